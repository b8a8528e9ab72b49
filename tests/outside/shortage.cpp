#include "outside/shortage.hpp"

#include <execinfo.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "driver/system.hpp"
#include "heap_meter.hpp"

namespace migoi::testing {
namespace {

/// How a copy ends.
enum Verdict : int { passed, failed, had_fewer_allocations };

struct Plan {
    int allocation = 0;
    bool lasts = false;
    bool shows_stack = false;
};

constexpr int most_reports = 3;

int copy_stride = 0;  ///< 0 while no copies are to be made.
int copies = 0;
int failed_copies = 0;
bool is_copy = false;
Plan plan;
int allocations = 0;

bool follows_plan() {
    const int number = allocations++;
    if (number == plan.allocation && plan.shows_stack) {
        std::array<void*, 64> stack{};
        backtrace_symbols_fd(stack.data(), backtrace(stack.data(), stack.size()), STDOUT_FILENO);
    }
    return number == plan.allocation || (plan.lasts && number > plan.allocation);
}

void run_refusing(bool (*refuses)(), const std::function<void()>& call) {
    bench::refuse_allocations(refuses);
    try {
        call();
    } catch (...) {
        bench::refuse_allocations(nullptr);
        throw;
    }
    bench::refuse_allocations(nullptr);
}

[[noreturn]] void end_copy(Verdict verdict) {
    std::fflush(nullptr);
    _exit(verdict);
}

/// Gives nothing in the copy.
std::optional<int> verdict_of_copy(Plan wanted) {
    std::fflush(nullptr);
    plan = wanted;
    const pid_t copy = fork();
    is_copy = copy == 0;
    if (is_copy) return std::nullopt;
    int status = 0;
    return waitpid(copy, &status, 0) == copy && WIFEXITED(status) ? WEXITSTATUS(status) : failed;
}

/// Returns in each copy, and in the end in the original.
void make_copies() {
    for (int allocation = 0; failed_copies < most_reports; allocation += copy_stride) {
        for (const bool lasts : {false, true}) {
            const std::optional<int> verdict = verdict_of_copy({allocation, lasts});
            if (!verdict || *verdict == had_fewer_allocations) return;
            ++copies;
            if (*verdict == passed) continue;
            ++failed_copies;
            std::printf("It went wrong when allocation %d failed%s:\n", allocation, lasts ? ", and all after it" : "");
            if (!verdict_of_copy({allocation, lasts, true})) return;
            break;
        }
    }
}

int failures_so_far() { return ::testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count(); }

void run_and_check(const std::function<void()>& scenario) {
    const std::uint64_t held = bench::bytes_held();
    EXPECT_NO_THROW(scenario());
    EXPECT_EQ(bench::bytes_held(), held) << "memory has leaked";
}

struct Tally : ::testing::Environment {
    void TearDown() override {
        if (copies != 0) std::printf("Memory ran out in %d runs.\n", copies);
    }

    int copies = 0;
};

/// GoogleTest owns it.
Tally* const tally = static_cast<Tally*>(::testing::AddGlobalTestEnvironment(new Tally));

}  // namespace

void with_each_allocation_failing(const std::function<void()>& scenario, int stride) {
    scenario();  // For what is allocated only once.
    copy_stride = driver::environment_variable("MIGOI_EVERY_ALLOCATION") ? 1 : stride;
    copies = failed_copies = 0;
    const int failures = failures_so_far();
    run_and_check(scenario);
    if (is_copy) end_copy(failures_so_far() == failures ? passed : failed);
    copy_stride = 0;
    EXPECT_GT(copies, 0);
    EXPECT_EQ(failed_copies, 0);
    tally->copies += copies;
}

bool has_run_short() { return is_copy; }

void run_exposed(const std::function<void()>& call) {
    if (is_copy || copy_stride == 0) return call();
    make_copies();
    if (!is_copy) return call();
    run_refusing(follows_plan, call);
    if (allocations <= plan.allocation) end_copy(had_fewer_allocations);
}

void run_without_memory(const std::function<void()>& call) {
    run_refusing([] { return true; }, call);
}

}  // namespace migoi::testing
