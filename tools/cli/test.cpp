// `migoi test`.
#include <sstream>

#include "cli/commands.hpp"
#include "cli/junit.hpp"
#include "core/paths.hpp"

namespace migoi::cli {
namespace {

/// Ten minutes of the game.
constexpr std::int32_t default_frame_limit = 36'000;

/// A filter that matches nothing is an error, so that a slip of the pen cannot pass for success.
Result<std::vector<TestCase>> filtered(std::vector<TestCase> tests, const std::vector<std::string>& filters) {
    if (filters.empty()) return tests;
    std::unordered_set<std::uint32_t> chosen;
    for (const std::string& filter : filters) {
        const bool is_title = std::ranges::count(tests, filter, &TestCase::title) != 0;
        const auto matches = [&](const TestCase& test) {
            return is_title ? test.title() == filter : test.title().find(filter) != std::string::npos;
        };
        if (std::ranges::none_of(tests, matches))
            return Error{fmt::format("no test has `{}` in its name; `--list` shows them all", filter)};
        for (const TestCase& test : tests) {
            if (matches(test)) chosen.insert(test.routine);
        }
    }
    std::erase_if(tests, [&](const TestCase& test) { return !chosen.contains(test.routine); });
    return tests;
}

/// BulletML ends in `.xml` too, so only an earlier report may be replaced.
Result<Done> check_report_path(const fs::path& path, const WorldRequest& request) {
    if (Result<Done> writable = driver::check_writable(path); !writable) return writable;
    if (extension_of(path) != ".xml") return request.check_outputs({path}, {});
    const Result<std::string> earlier = driver::read_file(path);
    if (!earlier || earlier->empty() || earlier->find("<testsuite") != std::string::npos) return Done{};
    return driver::file_error("write", path, "it holds something other than a test report");
}

class Test : public Command {
    void declare(Options& options) override {
        request_.run.frames = default_frame_limit;
        request_.declare(options, "Fail a test that has not ended after N steps (36000)");
        request_.declare_native(options);
        options.list("--filter", Syntax<std::string>{"TEXT", "a part of a test's name", any_name.parse}, filters_,
                     "Only the tests with this in their FILE:NAME");
        options.flag("--show-output", shows_output_, "Show what passing tests print too");
        options.value("--junit", file_name, junit_, "Write the results as JUnit XML");
        options.flag("--list", only_lists_, "Name the tests, and run none").excludes({"--junit"});
    }

    Result<ExitStatus> execute(Console console) override {
        if (request_.config == driver::Config::final) {
            report({"the final configuration leaves out tests and asserts; use `--config release`"}, console);
            return ExitStatus::bad_usage;
        }
        if (const Result<Done> allowed = junit_ ? check_report_path(*junit_, request_) : Done{}; !allowed)
            return allowed.error();
        const std::optional<compiler::Compilation> compilation = Checker(console).compile(request_);
        if (!compilation) return ExitStatus::bad_input;
        const Result<std::vector<TestCase>> tests = choose(*compilation);
        if (!tests) return tests.error();
        if (only_lists_) {
            for (const TestCase& test : *tests) console.out << test.title() << '\n';
            return ExitStatus::done;
        }
        const Result<driver::ProgramPointer> program =
            request_.load_program(*compilation, request_.native, &console.errors);
        if (!program) return program.error();
        return run(*tests, *program, console);
    }

    [[nodiscard]] Result<std::vector<TestCase>> choose(const compiler::Compilation& compilation) const {
        std::vector<TestCase> tests = find_tests(compilation);
        if (!tests.empty()) return filtered(std::move(tests), filters_);
        return Error{
            fmt::format("`{}` has no tests of its own; add `@test task name() {{ }}`", text_of(request_.path))};
    }

    [[nodiscard]] Result<ExitStatus> run(const std::vector<TestCase>& tests, const driver::ProgramPointer& program,
                                         Console console) const {
        std::vector<TestResult> results;
        std::size_t failed = 0;
        for (const TestCase& test : tests) {
            // Every test gets the same warnings about the map.
            std::ostringstream said_before;
            Result<TestResult> result =
                run_test(test, program, request_, results.empty() ? console : Console{console.out, said_before});
            if (!result) return result.error();
            show(*result, console.out);
            if (result->failure) ++failed;
            results.push_back(std::move(*result));
        }
        console.out << fmt::format("{} passed, {} failed\n", results.size() - failed, failed);
        if (const Result<Done> written = write_junit(results); !written) return written.error();
        return failed == 0 ? ExitStatus::done : ExitStatus::faulted;
    }

    void show(const TestResult& result, std::ostream& out) const {
        out << fmt::format("{:<6}{} ({} frame{})\n", result.failure ? "FAIL" : "ok", result.test.title(), result.frames,
                           result.frames == 1 ? "" : "s");
        if (result.failure || shows_output_) {
            std::istringstream printed(result.printed);
            for (std::string line; std::getline(printed, line);) out << "    | " << line << '\n';
        }
        if (result.failure) out << result.failure->report;
        out.flush();
    }

    [[nodiscard]] Result<Done> write_junit(std::span<const TestResult> results) const {
        if (!junit_) return Done{};
        const JunitProperties properties{{"back_end", request_.native ? "native" : "interpreter"},
                                         {"seed", std::to_string(request_.run.seed)}};
        return driver::write_users_file(*junit_, junit_xml(results, properties));
    }

    WorldRequest request_;
    std::vector<std::string> filters_;
    std::optional<fs::path> junit_;
    bool shows_output_ = false;
    bool only_lists_ = false;
};

}  // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<Test>(); }

}  // namespace migoi::cli
