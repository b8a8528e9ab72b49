// One task that is marked `@test`, and how it fared.
#pragma once
#include "cli/request.hpp"

namespace migoi::cli {

struct TestCase {
    std::string file;  ///< Its path below its root.
    std::string name;
    std::uint32_t routine = 0;

    [[nodiscard]] std::string title() const { return file + ":" + name; }
};

struct TestFailure {
    enum class Kind : std::uint8_t { assertion, fault, unfinished };

    Kind kind = Kind::fault;
    std::string message;
    std::string report;  ///< Whole lines, with places and stacks.
};

struct TestResult {
    TestCase test;
    std::optional<TestFailure> failure;
    std::string printed;
    std::int32_t frames = 0;
    double seconds = 0;  ///< Real ones.
};

/// Those of the files that were asked for, by file and line.
std::vector<TestCase> find_tests(const compiler::Compilation& compilation);

/// Runs it in a fresh world, for at most `request.run.frames` steps. An error, such as a bad map, is not the test's.
Result<TestResult> run_test(const TestCase& test, const driver::ProgramPointer& program, WorldRequest request,
                            Console console);

}  // namespace migoi::cli
