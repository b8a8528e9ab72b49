#ifdef _WIN32
#include <array>
#include <csignal>
#include <mutex>
#include <utility>

#include <migoi/crash.hpp>

#include "core/windows.hpp"
#include "runtime/crash_system.hpp"

namespace migoi {
namespace runtime {
namespace {

// Written once.
LPTOP_LEVEL_EXCEPTION_FILTER earlier_filter = nullptr;
void (*earlier_abort_handler)(int) = SIG_DFL;

void write_report() {
    static constinit thread_local bool has_begun = false;  // The report may crash, or the earlier filter may abort.
    if (std::exchange(has_begun, true)) return;
    std::array<char, crash_report_bytes> buffer{};
    const std::string_view report = describe_crash(buffer);
    DWORD written = 0;
    if (!report.empty())
        WriteFile(GetStdHandle(STD_ERROR_HANDLE), report.data(), static_cast<DWORD>(report.size()), &written, nullptr);
}

LONG WINAPI on_exception(EXCEPTION_POINTERS* exception) {
    write_report();
    return earlier_filter != nullptr ? earlier_filter(exception) : EXCEPTION_CONTINUE_SEARCH;
}

/// `abort` raises no exception that a filter sees. It ends the process when this returns.
void on_abort(int number) {
    write_report();
    if (earlier_abort_handler != SIG_DFL && earlier_abort_handler != SIG_IGN && earlier_abort_handler != SIG_ERR)
        earlier_abort_handler(number);
}

void take_over_crashes() {
    earlier_filter = SetUnhandledExceptionFilter(on_exception);
    earlier_abort_handler = std::signal(SIGABRT, on_abort);
}

bool is_readable_byte(const char* byte) {
    MEMORY_BASIC_INFORMATION region{};
    return VirtualQuery(byte, &region, sizeof region) != 0 && region.State == MEM_COMMIT &&
           (region.Protect & (PAGE_NOACCESS | PAGE_GUARD | PAGE_EXECUTE)) == 0;
}

}  // namespace

bool is_readable(const void* memory, std::size_t bytes) {
    const auto* first = static_cast<const char*>(memory);
    return is_readable_byte(first) && is_readable_byte(first + bytes - 1);
}

}  // namespace runtime

void report_crashes() {
    // The filter runs on what is left of a stack that has overflowed. A larger guarantee stays as it is.
    ULONG guaranteed_bytes = 32 * 1024;
    SetThreadStackGuarantee(&guaranteed_bytes);
    static std::once_flag has_taken_over;
    std::call_once(has_taken_over, runtime::take_over_crashes);
}

}  // namespace migoi
#endif
