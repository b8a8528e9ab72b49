#include "cli/test_case.hpp"

#include <chrono>
#include <deque>
#include <sstream>

#include "cli/stage.hpp"
#include "compiler/ir/program.hpp"
#include "driver/stall.hpp"

namespace migoi::cli {
namespace {

/// The last lines that a test has printed, since one that never ends may print without end.
class Printed {
public:
    void add(std::string_view line) {
        constexpr std::size_t most_bytes = std::size_t{1} << 20;
        const std::string_view cut_mark = line.size() > most_bytes / 2 ? " [cut short]\n" : "\n";
        bytes_ += lines_.emplace_back(line.substr(0, most_bytes / 2)).append(cut_mark).size();
        for (; bytes_ > most_bytes; ++dropped_) {
            bytes_ -= lines_.front().size();
            lines_.pop_front();
        }
    }

    [[nodiscard]] std::string text() const {
        std::string all = dropped_ != 0 ? fmt::format("[earlier lines left out: {}]\n", dropped_) : "";
        for (const std::string& line : lines_) all += line;
        return all;
    }

private:
    std::deque<std::string> lines_;
    std::size_t bytes_ = 0;
    std::uint64_t dropped_ = 0;
};

class TestRun {
public:
    TestRun(const WorldRequest& request, Console console) : stage_(request, log_, console) {
        stage_.host().print = [this](std::string_view line) { printed_.add(line); };
        stage_.host().on_fault = [this](const FaultReport& fault) {
            log_.add(fault);
            if (!first_fault_) first_fault_ = fault;
        };
    }

    Status run(const driver::ProgramPointer& program, TestResult& result) {
        if (Status ready = stage_.prepare(program); !ready) return ready;
        Result<driver::Run> run = stage_.start(program);
        if (!run && !first_fault_) return run.error();
        for (; !first_fault_ && run->main() != 0 && !run->is_over(); ++result.frames) {
            if (const Result<Done> stepped = run->step(); !stepped) return stepped.error();
            if (!stage_.outcome()) return stage_.outcome().error();
        }
        log_.finish();
        result.failure = first_fault_ ? failure_by(*first_fault_) : failure_to_finish(*run, result);
        result.printed = printed_.text();
        return {};
    }

private:
    [[nodiscard]] TestFailure failure_by(const FaultReport& fault) const {
        return {fault.is_assert ? TestFailure::Kind::assertion : TestFailure::Kind::fault, fault.message,
                reports_.str()};
    }

    /// The asserts that a test has not reached prove nothing, so it must get to its end.
    [[nodiscard]] std::optional<TestFailure> failure_to_finish(const driver::Run& run, const TestResult& result) const {
        const auto unfinished = [](const std::string& place, const std::string& message) {
            return TestFailure{TestFailure::Kind::unfinished, message, fmt::format("{}: {}\n", place, message)};
        };
        if (run.main() != 0) {
            return unfinished(driver::waiting_place(run.world(), run.main()),
                              stage_.outcome()->quit
                                  ? "the test was still waiting when the game quit"
                                  : fmt::format("the test was still waiting at `--frames {}`", result.frames));
        }
        if (run.game().is_alive(run.first_entity())) return std::nullopt;
        const core::Description& description = run.world().description;
        const core::RoutineInfo& task = description.routines[result.test.routine];
        return unfinished(fmt::format("{}:{}", description.files[task.file].path, task.line),
                          "the test was cancelled, since its own entity was destroyed");
    }

    std::ostringstream reports_;
    driver::FaultLog log_{reports_};
    Stage stage_;
    Printed printed_;
    std::optional<FaultReport> first_fault_;
};

}  // namespace

std::vector<TestCase> find_tests(const compiler::Compilation& compilation) {
    std::vector<TestCase> tests;
    for (const compiler::ir::Routine* task : compilation.program->tests)
        tests.push_back({task->file->name, task->name, task->index});
    std::ranges::sort(tests, {}, [](const TestCase& test) { return std::tie(test.file, test.routine); });
    return tests;
}

Result<TestResult> run_test(const TestCase& test, const driver::ProgramPointer& program, WorldRequest request,
                            Console console) {
    request.run.main = test.routine;
    // A pattern among the scripts would otherwise bring its own default.
    request.run.target = request.run.target.value_or(Vec3{});
    TestResult result{test};
    const auto began = std::chrono::steady_clock::now();
    if (const Status ran = TestRun(request, console).run(program, result); !ran) return ran.error();
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return result;
}

}  // namespace migoi::cli
