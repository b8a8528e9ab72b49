// `migoi profile`.
#include <ostream>

#include <migoi/profiler.hpp>

#include "cli/commands.hpp"
#include "cli/stage.hpp"

namespace migoi::cli {
namespace {

constexpr std::size_t most_trace_zones = 500'000;
constexpr const char* standard_output = "-";

Result<Done> write_report(const fs::path& path, const std::string& text, Console console) {
    if (path != standard_output) return driver::write_users_file(path, text);
    console.out << text;
    return Done{};
}

class ProfileCommand : public Command {
    void declare(Options& options) override {
        request_.declare(options);
        request_.declare_start(options);
        options.value("--replay", file_name, replay_, "Follow a recording, from the tool or from a game")
            .excludes({"--seed", "--rank", "--rand", "--target", "--speed", "--load", "--map", "--input"});
        options.value("--focus", any_name, settings_.focus, "Time only one state, as Guard.Chase, with its handlers");
        options.value("--window", step_count, settings_.frames_per_window, "The frames in each window of time (60)");
        options.value("--rows", step_count, rows_, "The most lines in each part of the table (12)");
        options.value("--trace", file_name, trace_, "Write a trace for Perfetto: the latest frames and the worst");
        options.value("--folded", file_name, folded_, "Write folded stacks for a flame graph");
    }

    Result<ExitStatus> execute(Console console) override {
        const std::optional<compiler::Compilation> compilation = Checker(console).compile(request_);
        if (!compilation) return ExitStatus::bad_input;
        if (const Result<Done> allowed = check_outputs(); !allowed) return allowed.error();
        if (const Result<Done> runnable = replay_ ? Done{} : request_.require_main(*compilation); !runnable)
            return runnable.error();
        request_.has_zones = true;
        const Result<driver::ProgramPointer> program =
            request_.load_program(*compilation, request_.native, &console.errors);
        return program ? profile(*program, console) : program.error();
    }

    [[nodiscard]] Result<Done> check_outputs() const {
        Result<Done> allowed = request_.check_outputs({trace_, folded_}, {request_.load, replay_});
        for (const std::optional<fs::path>& output : {trace_, folded_}) {
            if (allowed && output && *output != standard_output) allowed = driver::check_writable(*output);
        }
        return allowed;
    }

    Result<ExitStatus> profile(const driver::ProgramPointer& program, Console console) {
        driver::FaultLog faults(console.errors);
        Stage stage(request_, faults, console);
        stage.host().print = [&](std::string_view line) { console.errors << line << '\n'; };
        if (const Status ready = replay_ ? Status() : stage.prepare(program); !ready) return ready.error();
        Result<driver::Run> run = replay_ ? stage.replay(*replay_, program) : stage.start(program);
        if (!run) return run.error();
        settings_.trace_zones = trace_ ? most_trace_zones : 0;
        const Result<Profiler> profiler = Profiler::start(run->game(), settings_);
        if (!profiler) return profiler.error();

        const Result<Done> finished = run->finish([] {});
        faults.finish();
        if (const Result<Done> written = write_reports(*profiler, console); !written) return written.error();
        if (!finished && run->has_diverged()) {
            console.errors << finished.error().message << '\n';
            return ExitStatus::differ;
        }
        if (!finished) return finished.error();
        if (!stage.outcome()) return stage.outcome().error();
        return status_after(faults);
    }

    [[nodiscard]] Result<Done> write_reports(const Profiler& profiler, Console console) const {
        const bool is_piped = trace_ == standard_output || folded_ == standard_output;
        (is_piped ? console.errors : console.out) << profiler.table(static_cast<std::size_t>(rows_));
        if (Result<Done> written = trace_ ? write_report(*trace_, profiler.trace(), console) : Done{}; !written)
            return written;
        return folded_ ? write_report(*folded_, profiler.folded_stacks(), console) : Done{};
    }

    WorldRequest request_;
    std::optional<fs::path> replay_;
    ProfilerOptions settings_;
    std::int32_t rows_ = 12;
    std::optional<fs::path> trace_;
    std::optional<fs::path> folded_;
};

}  // namespace

std::unique_ptr<Command> profile_command() { return std::make_unique<ProfileCommand>(); }

}  // namespace migoi::cli
