#ifdef _WIN32
#include "core/windows.hpp"
#include "driver/thread.hpp"

namespace migoi::driver {
namespace {

DWORD WINAPI enter(void* work) {
    (*static_cast<std::function<void()>*>(work))();
    return 0;
}

}  // namespace

std::error_code run_on_new_thread(std::size_t stack_bytes, std::function<void()> work,
                                  const std::function<void()>& meanwhile) {
    const windows::Handle thread =
        windows::own(CreateThread(nullptr, stack_bytes, enter, &work, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
    if (!thread) return windows::last_error();
    meanwhile();
    WaitForSingleObject(thread.get(), INFINITE);
    return {};
}

}  // namespace migoi::driver
#endif
