#include "driver/large_stack.hpp"

#include <utility>

#include <migoi/detail/stack.hpp>

#include "driver/thread.hpp"
#include "runtime/system.hpp"

namespace migoi::driver {
namespace {

constexpr std::size_t enough_stack = std::size_t{6} << 20;
/// Only what is used takes memory, and an unoptimised or sanitised compiler uses much more.
constexpr std::size_t own_stack = std::size_t{32} << 20;

/// Not on a job system's fiber, whose end is unknown.
bool has_enough_stack() {
    const runtime::StackBounds bounds = runtime::thread_stack();
    const std::uintptr_t here = detail::stack::position();
    return here < bounds.high && here >= bounds.low + enough_stack;
}

std::exception_ptr failure_of(const std::function<void()>& job) {
    try {
        job();
        return nullptr;
    } catch (...) {
        return std::current_exception();
    }
}

}  // namespace

Status LargeStack::run_job(const Job& job) {
    if (has_enough_stack()) {
        job();
    } else if (const std::error_code error = run_elsewhere(job)) {
        return Error{"this stack is too small for the compiler, and it cannot start a thread: " + error.message()};
    }
    return {};
}

void LargeStack::run_come_what_may(const Job& job) {
    if (has_enough_stack() || run_elsewhere(job)) job();
}

std::error_code LargeStack::run_elsewhere(const Job& job) {
    auto work = [&] {
        std::exception_ptr failure = failure_of(job);
        const std::lock_guard lock(mutex_);
        failure_ = std::move(failure);
        is_elsewhere_ = false;
        changed_.notify_all();
    };
    auto serve = [this] { serve_hooks(); };
    is_elsewhere_ = true;
    const std::error_code error = run_on_new_thread(own_stack, std::ref(work), std::ref(serve));
    is_elsewhere_ = false;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return error;
}

void LargeStack::serve_hooks() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return hook_ != nullptr || !is_elsewhere_; });
        if (hook_ == nullptr) return;
        failure_ = failure_of(*hook_);
        hook_ = nullptr;
        changed_.notify_all();
    }
}

void LargeStack::call_back(const std::function<void()>& hook) {
    if (!is_elsewhere_) return hook();
    std::unique_lock lock(mutex_);
    hook_ = &hook;
    changed_.notify_all();
    changed_.wait(lock, [&] { return hook_ == nullptr; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace migoi::driver
