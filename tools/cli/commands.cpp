#include "cli/commands.hpp"

#include <fstream>
#include <unordered_set>

#include "compiler/notation.hpp"
#include "driver/backends.hpp"
#include "driver/cmake_project.hpp"
#include "driver/fault_log.hpp"
#include "driver/sources.hpp"
#include "driver/system.hpp"
#include "driver/trace.hpp"
#include "driver/verify.hpp"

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
    Checker(const Request& request, Console console) : roots_(request.roots), console_(console) {}

    /// Nothing if there are errors.
    std::optional<Compilation> compile(const fs::path& path) {
        Result<compiler::Inputs> inputs = driver::find_sources(path, roots_);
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
    const std::vector<fs::path>& roots_;
    Console console_;
    std::unordered_set<std::string> shown_;
};

/// The commands that work on one program without errors.
class Job {
public:
    Job(const Request& request, const Compilation& compilation, Console console)
        : request_(request), compilation_(compilation), console_(console), faults_(console.errors) {}

    Result<ExitStatus> execute() {
        switch (request_.command) {
            case Command::run: return run();
            case Command::verify: return verify();
            case Command::generate: return done_unless(generate());
            case Command::build: return done_unless(build());
            case Command::disassemble: disassemble(); break;
            case Command::check: break;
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
        if (description.main == core::none || (description.main_is_pattern && fs::is_directory(path(), ignored)))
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
        runtime::Host host = quiet_host();
        host.print = [this](std::string_view line) { console_.out << line << '\n'; };
        driver::Run run(program, request_.run, std::move(host));
        const Result<Done> finished = run.finish([&] {
            if (trace) trace->add_frame(run);
        });
        faults_.finish();
        if (!finished) return finished.error();
        if (request_.hash) console_.out << "hash: " << driver::hash_text(run.world()) << '\n';
        return status_of_run();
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
    Console console_;
    driver::FaultLog faults_;
};

}  // namespace

ExitStatus execute(const Request& request, Console console) {
    Checker checker(request, console);
    ExitStatus worst = ExitStatus::done;
    for (const fs::path& path : request.paths) {
        const std::optional<Compilation> compilation = checker.compile(path);
        Result<ExitStatus> status = compilation ? Job(request, *compilation, console).execute() : ExitStatus::bad_input;
        worst = std::max(worst, status ? *status : report(status.error(), console));
    }
    if (!console.out.flush()) return report({"cannot write to standard output"}, console);
    return worst;
}

}  // namespace migoi::cli
