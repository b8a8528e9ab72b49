#include "cli/commands.hpp"

#include <fstream>
#include <unordered_set>

#include "cli/inspect.hpp"
#include "cli/real_time.hpp"
#include "compiler/notation.hpp"
#include "driver/backends.hpp"
#include "driver/cmake_project.hpp"
#include "driver/fault_log.hpp"
#include "driver/hot_scripts.hpp"
#include "driver/saves.hpp"
#include "driver/sources.hpp"
#include "driver/system.hpp"
#include "driver/trace.hpp"
#include "driver/verify.hpp"
#include "runtime/live/save_file.hpp"
#include "runtime/swap.hpp"

namespace migoi::cli {
namespace {

namespace fs = std::filesystem;
using compiler::Compilation;
using driver::ProgramPointer;

ExitStatus report(const Error& error, Console console) {
    console.errors << "migoi: error: " << error.message << '\n';
    return ExitStatus::bad_input;
}

/// Shows each diagnostic once, also if several programs import its file.
class Checker {
public:
    explicit Checker(Console console) : console_(console) {}

    /// Nothing if there are errors.
    std::optional<Compilation> compile(Result<compiler::Inputs> inputs) {
        if (!inputs) {
            report(inputs.error(), console_);
            return std::nullopt;
        }
        Compilation compilation = compiler::compile(*inputs);
        for (const compiler::Diagnostic& diagnostic : compilation.diagnostics.all()) {
            const auto [text, is_new] = shown_.insert(compiler::to_text(diagnostic, compilation.sources));
            if (is_new) console_.errors << *text;
        }
        if (!compilation.program) return std::nullopt;
        return compilation;
    }

private:
    Console console_;
    std::unordered_set<std::string> shown_;
};

/// The commands that work on one program without errors.
class Job {
public:
    /// `edits` is null without `--watch`.
    Job(const Request& request, const Compilation& compilation, driver::HotScripts* edits, Console console)
        : request_(request), compilation_(compilation), edits_(edits), console_(console), faults_(console.errors) {}

    Result<ExitStatus> execute() {
        switch (request_.command) {
            case Command::run: return run();
            case Command::verify: return verify();
            case Command::generate: return done_unless(generate());
            case Command::build: return done_unless(build());
            case Command::disassemble: disassemble(); break;
            case Command::check:
            case Command::inspect: break;
        }
        return ExitStatus::done;
    }

private:
    static Result<ExitStatus> done_unless(const Result<Done>& failure) {
        if (!failure) return failure.error();
        return ExitStatus::done;
    }

    [[nodiscard]] const fs::path& path() const { return request_.paths.front(); }
    [[nodiscard]] ExitStatus status_of_run() const {
        return faults_.is_empty() ? ExitStatus::done : ExitStatus::faulted;
    }

    [[nodiscard]] Result<ProgramPointer> load_runnable(bool native) const {
        const core::Description& description = *compilation_.description;
        std::error_code ignored;
        const bool has_main =
            description.main != core::none && !(description.main_is_pattern && fs::is_directory(path(), ignored));
        if (!has_main && !request_.load)
            return Error{fmt::format("`{}` has no `main` to run; add `task main() {{ }}`, or name a pattern's file",
                                     path().generic_string())};
        if (!native) return driver::load_interpreted(compilation_, request_.config);
        Result<driver::BuildSettings> settings = driver::default_build_settings(request_.config);
        if (!settings) return settings.error();
        return driver::load_native(compilation_, driver::module_name_for(path()), *settings);
    }

    runtime::Host quiet_host() {
        runtime::Host host;
        host.on_fault = [this](const runtime::FaultReport& fault) { faults_.add(fault); };
        host.externs["double cpu_seconds()"] = [](Entity /*me*/, void* const* values) {
            core::as<double>(values[0]) = driver::cpu_seconds();
        };
        return host;
    }

    /// A slip such as `-o game.migoi` must not cost the user a script.
    static Result<Done> check_output(const fs::path& output) {
        if (compiler::notation_of(output)) return driver::file_error("write", output, "that is the name of a source");
        return Done{};
    }

    Result<ExitStatus> run() {
        if (const Result<Done> allowed = request_.save ? check_output(*request_.save) : Done{}; !allowed)
            return allowed.error();
        Result<ProgramPointer> program = load_runnable(request_.native);
        if (!program) return program.error();
        if (!request_.trace) return run_with(*program, nullptr);
        if (*request_.trace == "-") return run_with(*program, &console_.out);

        if (const Result<Done> allowed = check_output(*request_.trace); !allowed) return allowed.error();
        std::ofstream file(*request_.trace, std::ios::binary);
        if (!file) return driver::file_error("write", *request_.trace, driver::last_system_error());
        Result<ExitStatus> status = run_with(*program, &file);
        if (!file.flush()) return driver::file_error("write", *request_.trace, driver::last_system_error());
        return status;
    }

    Result<ExitStatus> run_with(const ProgramPointer& program, std::ostream* trace_stream) {
        std::optional<driver::Trace> trace;
        if (trace_stream != nullptr) trace.emplace(*trace_stream, request_.emitter);
        Result<ProgramPointer> other = request_.swap_every ? load_runnable(!request_.native) : ProgramPointer();
        if (!other) return other.error();
        Result<driver::Run> run = start(program);
        if (!run) return run.error();
        if (request_.swap_every) run->swap_every(*request_.swap_every, *other);
        const auto after_step = [&] {
            if (trace) trace->add_frame(*run);
        };
        const Result<Done> finished = request_.run.awaits_edits ? watch(*run, after_step) : run->finish(after_step);
        faults_.finish();
        if (!finished) return finished.error();
        if (request_.hash) console_.out << "hash: " << driver::hash_text(run->world()) << '\n';
        if (const Result<Done> saved = request_.save ? save(*run) : Done{}; !saved) return saved.error();
        return status_of_run();
    }

    Result<driver::Run> start(const ProgramPointer& program) {
        runtime::Host host = quiet_host();
        host.print = [this](std::string_view line) { console_.out << line << '\n'; };
        if (!request_.load) return driver::Run(program, request_.run, std::move(host));

        Result<runtime::live::Save> save = driver::read_save(*request_.load);
        if (!save) return save.error();
        driver::MigrationReport changes;
        Result<driver::Run> run = driver::Run::from_save(*save, program, request_.run, std::move(host), changes);
        if (!run) return driver::file_error("load", *request_.load, run.error().message);
        if (!changes.notes.empty()) show("the scripts have changed since the save", changes);
        return run;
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
        const auto swap = [&](const ProgramPointer& program) {
            const Result<Done> swapped = runtime::swap_code(run.world(), program);
            return swapped ? Status() : swapped.error();
        };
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

    Result<ExitStatus> verify() {
        Result<ProgramPointer> interpreted = load_runnable(false);
        if (!interpreted) return interpreted.error();
        Result<ProgramPointer> native = load_runnable(true);
        if (!native) return native.error();
        Result<driver::Verdict> verdict = driver::verify(*interpreted, *native, request_.run, quiet_host());
        faults_.finish();
        if (!verdict) return verdict.error();
        if (verdict->difference) {
            console_.errors << *verdict->difference;
            return ExitStatus::differ;
        }
        console_.out << fmt::format("the back ends are identical through {} frame{}; hash: {}\n", verdict->frames,
                                    verdict->frames == 1 ? "" : "s", verdict->hash);
        return status_of_run();
    }

    [[nodiscard]] Result<Done> generate() const {
        const driver::ModuleSource module = driver::generate_module(compilation_, driver::module_name_for(path()));
        return driver::write_cmake_project(module, request_.config, request_.output);
    }

    [[nodiscard]] Result<Done> build() const {
        if (Result<Done> allowed = check_output(request_.output); !allowed) return allowed;
        Result<driver::BuildSettings> settings = driver::default_build_settings(request_.config);
        if (!settings) return settings.error();
        const auto module = driver::generate_module(compilation_, driver::module_name_for(request_.output));
        Result<driver::Library> library = driver::cached_library({&module, 1}, *settings);
        if (!library) return library.error();
        Result<std::string> bytes = driver::read_file(library->path);
        if (!bytes) return bytes.error();
        return driver::write_if_changed(request_.output, *bytes);
    }

    void disassemble() const {
        console_.out << core::disassemble(*compilation_.description,
                                          compiler::generate_bytecode(*compilation_.program, request_.config));
    }

    const Request& request_;
    const Compilation& compilation_;
    driver::HotScripts* edits_;
    Console console_;
    driver::FaultLog faults_;
};

ExitStatus run_jobs(const Request& request, Console console) {
    Checker checker(console);
    ExitStatus worst = ExitStatus::done;
    for (const fs::path& path : request.paths) {
        std::optional<driver::HotScripts> edits;
        if (request.run.awaits_edits) edits.emplace(path, request.roots, request.config, request.native);
        const std::optional<Compilation> compilation = checker.compile(driver::find_sources(path, request.roots));
        Result<ExitStatus> status = compilation
                                        ? Job(request, *compilation, edits ? &*edits : nullptr, console).execute()
                                        : ExitStatus::bad_input;
        worst = std::max(worst, status ? *status : report(status.error(), console));
    }
    return worst;
}

ExitStatus run_inspect(const Request& request, Console console) {
    Result<std::string> listing = inspect(request.paths, request.json);
    if (!listing) return report(listing.error(), console);
    console.out << *listing;
    return ExitStatus::done;
}

}  // namespace

ExitStatus execute(const Request& request, Console console) {
    const ExitStatus status = (request.command == Command::inspect ? run_inspect : run_jobs)(request, console);
    if (!console.out.flush()) return report({"cannot write to standard output"}, console);
    return status;
}

}  // namespace migoi::cli
