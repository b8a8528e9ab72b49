#include "stacks.hpp"

#include <stdexcept>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>
#endif

namespace migoi::testing {
namespace {

using Work = std::function<void()>;

void require(bool has_worked) {
    if (!has_worked) throw std::runtime_error("cannot make a stack of that size");
}

}  // namespace

#ifdef _WIN32

void on_thread(std::size_t stack_bytes, Work work) {
    const auto start = [](void* given) -> DWORD {
        (*static_cast<Work*>(given))();
        return 0;
    };
    const HANDLE thread = CreateThread(nullptr, stack_bytes, start, &work, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    require(thread != nullptr);
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void on_fiber(std::size_t stack_bytes, Work work) {
    void* home = ConvertThreadToFiber(nullptr);
    Work whole = [&] {
        work();
        SwitchToFiber(home);
    };
    const auto start = [](void* given) { (*static_cast<Work*>(given))(); };
    void* fiber = CreateFiberEx(0, stack_bytes, 0, start, &whole);
    require(home != nullptr && fiber != nullptr);
    SwitchToFiber(fiber);
    DeleteFiber(fiber);
    ConvertFiberToThread();
}

#else

void on_thread(std::size_t stack_bytes, Work work) {
    const auto start = [](void* given) -> void* {
        (*static_cast<Work*>(given))();
        return nullptr;
    };
    pthread_attr_t attributes{};
    pthread_t thread{};
    pthread_attr_init(&attributes);
    require(pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
            pthread_create(&thread, &attributes, start, &work) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

void on_fiber(std::size_t stack_bytes, Work work) {
    constexpr std::size_t guard_bytes = 1 << 20;
    void* memory = mmap(nullptr, guard_bytes + stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(memory != MAP_FAILED && mprotect(memory, guard_bytes, PROT_NONE) == 0);
    ucontext_t home{};
    ucontext_t fiber{};
    getcontext(&fiber);
    fiber.uc_stack.ss_sp = static_cast<char*>(memory) + guard_bytes;
    fiber.uc_stack.ss_size = stack_bytes;
    fiber.uc_link = &home;
    thread_local Work next;
    next = std::move(work);
    const auto start = [] { Work(std::move(next))(); };
    makecontext(&fiber, start, 0);
    swapcontext(&home, &fiber);
    munmap(memory, guard_bytes + stack_bytes);
}

#endif

}  // namespace migoi::testing
