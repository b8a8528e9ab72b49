// The compiler recurses as deeply as a script nests, and so does freeing its trees. A game's stack may be too small.
#pragma once
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>

#include "core/result.hpp"

namespace migoi::driver {

class LargeStack {
public:
    /// Gives the `Result` of `work()`. That runs on this thread if enough of its stack is free, and otherwise on a new
    /// one while this waits. An exception passes through.
    template <class Work>
    std::invoke_result_t<Work> run(Work work) {
        std::optional<std::invoke_result_t<Work>> result;
        const Status ran = run_job([&] { result.emplace(work()); });
        if (!ran) return ran.error();
        return std::move(*result);
    }

    /// From within `work`: runs the game's code on the thread that called `run`. An exception passes through.
    void call_back(const std::function<void()>& hook);

    /// For what holds the compiler's trees. It throws nothing: if no thread can be had, they are freed on this one.
    template <class Owner>
    static void reset(Owner& owner) {
        auto empty = [&owner] { owner.reset(); };
        if (owner) LargeStack().run_come_what_may(std::ref(empty));
    }

private:
    using Job = std::function<void()>;

    Status run_job(const Job& job);
    void run_come_what_may(const Job& job);
    std::error_code run_elsewhere(const Job& job);
    void serve_hooks();

    std::mutex mutex_;
    std::condition_variable changed_;
    bool is_elsewhere_ = false;
    const Job* hook_ = nullptr;   ///< That the waiting thread is to run.
    std::exception_ptr failure_;  ///< On its way to the other thread.
};

}  // namespace migoi::driver
