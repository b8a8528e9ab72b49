#ifndef _WIN32
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <utility>

#include <migoi/crash.hpp>

#include "runtime/crash_system.hpp"

namespace migoi {
namespace runtime {
namespace {

constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

/// Written once, each before its signal is taken over.
std::array<struct sigaction, crash_signals.size()> earlier_actions;

/// Where the handler runs, since the thread's own stack may be full. A thread keeps one that it has, if that will do.
class HandlerStack {
public:
    HandlerStack() {
        if (sigaltstack(nullptr, &earlier_) != 0) return;
        if ((earlier_.ss_flags & SS_DISABLE) == 0 && earlier_.ss_size >= least_bytes) return;
        void* memory = mmap(nullptr, own_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) return;
        own_.ss_sp = memory;
        own_.ss_size = own_bytes;
        sigaltstack(&own_, nullptr);
    }
    HandlerStack(const HandlerStack&) = delete;
    HandlerStack& operator=(const HandlerStack&) = delete;
    ~HandlerStack() {
        stack_t current{};
        if (own_.ss_sp == nullptr || sigaltstack(nullptr, &current) != 0) return;
        // Whoever has replaced it may put it back. And `exit` may have been called on it.
        if (current.ss_sp == own_.ss_sp && sigaltstack(&earlier_, nullptr) == 0) munmap(own_.ss_sp, own_bytes);
    }

private:
    static constexpr std::size_t least_bytes = std::size_t{32} << 10;
    static constexpr std::size_t own_bytes = std::size_t{256} << 10;  ///< The earlier handler may run on it too.

    stack_t earlier_{};
    stack_t own_{};
};

void write_report() {
    std::array<char, crash_report_bytes> buffer{};
    for (std::string_view rest = describe_crash(buffer); !rest.empty();) {
        const ssize_t written = write(STDERR_FILENO, rest.data(), rest.size());
        if (written <= 0 && errno != EINTR) return;
        if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
    }
}

/// An instruction that faulted does so again when the handler returns. A signal that was sent must be sent again.
bool was_sent(int number, const siginfo_t* info) {
    return number == SIGABRT || info == nullptr || info->si_code <= 0 || info->si_code == SI_USER ||
           info->si_code == SI_QUEUE;
}

/// The earlier handler, or the core dump, then gets the crash with its own registers and address.
void on_crash(int number, siginfo_t* info, void* /*context*/) {
    static constinit thread_local bool has_begun = false;  // The report itself may crash.
    const int error = errno;
    if (!std::exchange(has_begun, true)) write_report();
    for (std::size_t i = 0; i < crash_signals.size(); ++i) sigaction(crash_signals[i], &earlier_actions[i], nullptr);
    if (was_sent(number, info)) {
        sigset_t until_return;
        sigemptyset(&until_return);
        sigaddset(&until_return, number);
        pthread_sigmask(SIG_BLOCK, &until_return, nullptr);
        raise(number);
    }
    errno = error;
}

void take_over_signals() {
    struct sigaction action {};
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    sigemptyset(&action.sa_mask);
    for (std::size_t i = 0; i < crash_signals.size(); ++i) sigaction(crash_signals[i], nullptr, &earlier_actions[i]);
    for (const int number : crash_signals) sigaction(number, &action, nullptr);
}

}  // namespace

bool is_readable(const void* memory, std::size_t bytes) {
    std::array<int, 2> ends{};
    if (memory == nullptr) return false;
    if (pipe(ends.data()) != 0) return true;
    const bool is_whole = write(ends[1], memory, bytes) == static_cast<ssize_t>(bytes);
    for (const int end : ends) close(end);
    return is_whole;
}

}  // namespace runtime

void report_crashes() {
    thread_local const runtime::HandlerStack stack;
    static std::once_flag has_taken_over;
    std::call_once(has_taken_over, runtime::take_over_signals);
}

}  // namespace migoi
#endif
