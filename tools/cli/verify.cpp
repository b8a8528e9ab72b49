// `migoi verify`.
#include "driver/verify.hpp"

#include <set>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/stage.hpp"
#include "driver/suspects.hpp"

namespace migoi::cli {
namespace {

class Verify : public Command {
    void declare(Options& options) override {
        request_.declare(options);
        declare_format(options, is_json_);
    }

    Result<ExitStatus> execute(Console console) override {
        if (!is_json_) return verify(console);
        std::ostringstream unread;
        const Result<ExitStatus> status = verify({unread, unread});
        if (!status) json_.add(status.error());
        console.out << json_.text();
        return status ? *status : ExitStatus::bad_input;
    }

    Result<ExitStatus> verify(Console console) {
        const std::optional<compiler::Compilation> compilation =
            Checker(console, is_json_ ? &json_ : nullptr).compile(request_);
        if (!compilation) return ExitStatus::bad_input;
        if (const Result<Done> runnable = request_.require_main(*compilation); !runnable) return runnable.error();
        Result<driver::ProgramPointer> interpreted = request_.load_program(*compilation, false);
        if (!interpreted) return interpreted.error();
        Result<driver::ProgramPointer> native = request_.load_program(*compilation, true, &console.errors);
        if (!native) return native.error();

        driver::FaultLog faults(console.errors);
        Stage stage(request_, faults, console);
        if (const Status ready = stage.prepare(*interpreted); !ready) return ready.error();
        stage.host().on_fault = [&](const FaultReport& fault) {
            faults.add(fault);
            if (is_json_) add_to_json(fault);
        };
        Result<driver::Verdict> verdict = driver::verify(*interpreted, *native, request_.run, stage.host());
        faults.finish();
        if (!verdict) return verdict.error();
        if (!stage.outcome()) return stage.outcome().error();
        if (verdict->difference) {
            show_difference(*verdict, *compilation, console);
            return ExitStatus::differ;
        }
        console.out << fmt::format("the back ends are identical through {} frame{}; hash: {}\n", verdict->frames,
                                   verdict->frames == 1 ? "" : "s", verdict->hash);
        return status_after(faults);
    }

    void add_to_json(const FaultReport& fault) {
        const StackLine top = fault.stack.empty() ? StackLine{} : fault.stack.front();
        if (!faulty_lines_.emplace(top.file, top.line).second) return;
        std::vector<ScriptLine> stack;
        for (const StackLine& line : fault.stack)
            stack.push_back({std::string(line.file), line.line, fmt::format("in {}", line.routine)});
        json_.add("fault", fmt::format("fault in frame {}: {}", fault.frame, fault.message), stack);
    }

    void show_difference(const driver::Verdict& verdict, const compiler::Compilation& compilation, Console console) {
        const std::string text = verdict.difference.value_or("");
        console.errors << text;
        std::vector<ScriptLine> lines;
        for (const driver::Suspect& suspect : driver::lines_that_set(compilation, verdict.path)) {
            lines.push_back({suspect.file, suspect.line, "it may have been set here"});
            console.errors << fmt::format("{}:{}: note: {}\n", suspect.file, suspect.line, lines.back().note);
        }
        json_.add("back_ends_differ", text.substr(0, text.find_last_not_of('\n') + 1), lines);
    }

    WorldRequest request_;
    bool is_json_ = false;
    JsonReport json_;
    std::set<std::pair<std::string, std::uint32_t>> faulty_lines_;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace migoi::cli
