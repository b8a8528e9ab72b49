// `migoi run`.
#include <ostream>

#include "cli/commands.hpp"
#include "cli/real_time.hpp"
#include "cli/stage.hpp"
#include "driver/draft_stream.hpp"
#include "driver/hot_scripts.hpp"
#include "driver/trace.hpp"
#include "runtime/hand_written.hpp"
#include "runtime/live/save_file.hpp"

namespace migoi::cli {
namespace {

using driver::ProgramPointer;

/// Runs a program without errors.
class Job {
public:
    /// `edits` is null without `--watch`.
    Job(const Request& request, const compiler::Compilation& compilation, driver::HotScripts* edits, Console console)
        : request_(request),
          compilation_(compilation),
          edits_(edits),
          console_(console),
          faults_(console.errors),
          stage_(request, faults_, console) {}

    Result<ExitStatus> run() {
        if (const Result<Done> allowed = check_outputs(); !allowed) return allowed.error();
        if (const Result<Done> runnable = request_.replay ? Done{} : request_.require_main(compilation_); !runnable)
            return runnable.error();
        const bool is_loaded = !request_.native && !request_.module && edits_ != nullptr &&
                               edits_->interpreted() != nullptr &&
                               runtime::lacks_hand_written(*edits_->interpreted()) == nullptr;
        Result<ProgramPointer> program =
            is_loaded ? edits_->interpreted() : request_.load_program(compilation_, request_.native, &console_.errors);
        if (!program) return program.error();
        if (!request_.trace) return run_with(*program, nullptr);
        if (*request_.trace == "-") return run_with(*program, &console_.out);

        Result<runtime::Draft> draft = runtime::Draft::of(*request_.trace, runtime::FileKind::stream);
        if (!draft) return draft.error();
        driver::DraftStream file(std::move(*draft));
        Result<ExitStatus> status = run_with(*program, &file.out());
        const Result<Done> written = status || has_stepped_ ? file.commit() : Done{};
        return written ? status : written.error();
    }

private:
    /// Only a save may replace the one that the run starts from.
    [[nodiscard]] Result<Done> check_outputs() const {
        const Result<Done> allowed = request_.check_outputs({request_.save}, {request_.replay});
        if (!allowed) return allowed.error();
        if (request_.save) {
            // Unlike a report, a save makes no folders.
            const Result<runtime::Draft> trial = runtime::Draft::of(*request_.save, runtime::FileKind::precious);
            if (!trial) return trial.error();
        }
        return request_.check_outputs({request_.record, request_.trace},
                                      {request_.save, request_.load, request_.replay});
    }

    Result<ExitStatus> run_with(const ProgramPointer& program, std::ostream* trace_stream) {
        std::optional<driver::Trace> trace;
        if (trace_stream != nullptr) trace.emplace(*trace_stream, request_.emitter);
        Result<ProgramPointer> other =
            request_.swap_every ? request_.load_program(compilation_, !request_.native) : ProgramPointer();
        if (!other) return other.error();
        Result<driver::Run> run = start(program);
        if (!run) return run.error();
        if (request_.swap_every) run->swap_every(*request_.swap_every, *other);
        if (const Status recording = request_.record ? run->record_to(*request_.record) : Status(); !recording)
            return recording.error();
        const auto after_step = [&] {
            has_stepped_ = true;
            if (trace) trace->add_frame(*run);
        };
        const Result<Done> finished = request_.run.awaits_edits ? watch(*run, after_step) : run->finish(after_step);
        faults_.finish();
        const bool has_diverged = run->has_diverged();
        if (!finished && !has_diverged) return finished.error();
        if (!stage_.outcome()) return stage_.outcome().error();
        if (const Status recorded = request_.record ? run->game().stop_recording() : Status(); !recorded)
            return recorded.error();
        if (has_diverged) console_.errors << finished.error().message << '\n';
        if (request_.hash) console_.out << "hash: " << driver::hash_text(run->world()) << '\n';
        if (const Result<Done> saved = request_.save ? save(*run) : Done{}; !saved) return saved.error();
        return has_diverged ? ExitStatus::differ : status_after(faults_);
    }

    Result<driver::Run> start(const ProgramPointer& program) {
        stage_.host().print = [this](std::string_view line) { console_.out << line << '\n'; };
        if (request_.replay) return stage_.replay(*request_.replay, program);
        if (const Status ready = stage_.prepare(program); !ready) return ready.error();
        return stage_.start(program);
    }

    [[nodiscard]] Result<Done> save(const driver::Run& run) const {
        Result<std::string> bytes = run.save();
        if (!bytes) return bytes.error();
        return runtime::live::write_save_file(*request_.save, *bytes);
    }

    Result<Done> watch(driver::Run& run, const std::function<void()>& after_step) {
        constexpr int frames_between_looks = 6;
        int frames = 0;
        return run_in_real_time(run, [&] {
            after_step();
            console_.out.flush();
            if (++frames % frames_between_looks == 0) take_up_edits(run);
        });
    }

    void take_up_edits(driver::Run& run) {
        const auto swap = [&](const ProgramPointer& program) { return run.swap(program); };
        const WatchResult news = edits_->update(
            {run.world().program, [&](const ProgramPointer& program) { return run.reload(program); }, swap});
        const std::int32_t frame = run.world().memory.frame;
        if (news.reloaded) show(fmt::format("reloaded before frame {}", frame), *news.reloaded);
        if (news.swapped_to_native)
            console_.errors << "migoi: swapped new native code in before frame " << frame << '\n';
        if (news.error)
            console_.errors << "migoi: not reloaded, and the game goes on as it was: " << news.error->message << '\n';
    }

    void show(std::string_view occasion, const driver::MigrationReport& changes) const {
        console_.errors << "migoi: " << occasion << ": " << to_text(changes);
    }

    const Request& request_;
    const compiler::Compilation& compilation_;
    driver::HotScripts* edits_;
    Console console_;
    driver::FaultLog faults_;
    Stage stage_;
    bool has_stepped_ = false;
};

class Run : public Command {
    void declare(Options& options) override { request_.declare(options); }

    Result<ExitStatus> execute(Console console) override {
        if (request_.run.awaits_edits) return watch(console);
        const std::optional<compiler::Compilation> compilation = Checker(console).compile(request_);
        if (!compilation) return ExitStatus::bad_input;
        return Job(request_, *compilation, nullptr, console).run();
    }

    [[nodiscard]] Result<ExitStatus> watch(Console console) const {
        driver::HotScripts edits(request_.path, request_.roots, request_.config, request_.native);
        if (!edits.first_compilation()) return edits.first_compilation().error();
        const compiler::Compilation& compilation = **edits.first_compilation();
        for (const compiler::Diagnostic& diagnostic : compilation.diagnostics.all())
            console.errors << compiler::to_text(diagnostic, compilation.sources);
        if (!compilation.program) return ExitStatus::bad_input;
        return Job(request_, compilation, &edits, console).run();
    }

    Request request_;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<Run>(); }

}  // namespace migoi::cli
