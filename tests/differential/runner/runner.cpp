// Runs programs with and without optimisations, as native code and disturbed, for `differential.py`.
//
// Its input is lines of `KEY VALUE`; `read_job` has the keys. For each program it writes one line: the path, a verdict
// and details, between tabs. The programs of one folder make one module, and all modules one library.
#include <iostream>
#include <map>
#include <random>

#include "differential/runner/plants.hpp"
#include "driver/sources.hpp"
#include "harness/script_transcript.hpp"
#include "harness/script_unoptimised.hpp"
#include "runtime/native.hpp"
#include "runtime/swap.hpp"
#include "support/programs.hpp"
#include "vm/vm.hpp"

namespace migoi::testing {
namespace {

using driver::Config;
using driver::ProgramPointer;

/// When memory or the work of built-ins runs out depends on what is shared, so such a program proves nothing.
bool is_greedy(const Transcript& transcript) {
    return transcript.most_bytes_in_use > tight_limits.memory / 16 ||
           transcript.errors.find("turns' worth of copying") != std::string::npos;
}

struct Job {
    std::vector<fs::path> programs;
    Config config = Config::release;
    std::string compiler;  ///< Empty for no native code.
    driver::Arguments flags;
    fs::path cache;
    std::string bug;
    std::string expectations;  ///< If given, a file with this extension beside each program gets its results.
};

Job read_job() {
    Job job;
    for (std::string key, value; std::cin >> key && std::getline(std::cin >> std::ws, value);) {
        if (key == "program") job.programs.emplace_back(value);
        if (key == "config") job.config = driver::config_named(value).value_or(job.config);
        if (key == "compiler") job.compiler = value;
        if (key == "flag") job.flags.push_back(value);
        if (key == "cache") job.cache = value;
        if (key == "bug") job.bug = value;
        if (key == "expectations") job.expectations = value;
    }
    return job;
}

struct Verdict {
    std::string word;
    std::string details;
};

void report(const fs::path& program, Verdict verdict) {
    std::ranges::replace(verdict.details, '\n', '\t');
    std::cout << program.string() << '\t' << verdict.word << '\t' << verdict.details << '\n' << std::flush;
}

compiler::Inputs inputs_for(const std::vector<fs::path>& programs) {
    compiler::Inputs inputs = must(driver::find_sources(programs.front()));
    inputs.files = programs;
    return inputs;
}

compiler::Compilation compile_planted(const std::vector<fs::path>& programs, const Job& job) {
    compiler::Compilation compilation = compiler::compile(inputs_for(programs));
    if (compilation.program) plant_in_ir(job.bug, compilation);
    return compilation;
}

/// By folder. One in which a program has errors gets no module.
std::map<fs::path, ProgramPointer> build_modules(const Job& job) {
    std::map<fs::path, std::vector<fs::path>> folders;
    for (const fs::path& program : job.programs) folders[program.parent_path()].push_back(program);
    // A module that is alone in its library would be compiled file by file.
    std::vector<driver::ModuleSource> sources{{"nothing", {}}};
    std::map<fs::path, std::string> names;
    for (const auto& [folder, programs] : folders) {
        const compiler::Compilation compilation = compile_planted(programs, job);
        if (!compilation.program) continue;
        sources.push_back(driver::generate_module(compilation, names[folder] = fmt::format("m{}", sources.size())));
        plant_in_cpp(job.bug, sources.back());
    }
    if (names.empty()) return {};
    const driver::BuildSettings settings{must(driver::find_toolchain(job.compiler)), job.cache, job.config, job.flags};
    const driver::Library library = must(driver::cached_library(sources, settings));
    std::map<fs::path, ProgramPointer> modules;
    for (const auto& [folder, name] : names) modules[folder] = must(runtime::load_module(library.loaded, name));
    return modules;
}

ProgramPointer load_planted(const compiler::Compilation& compilation, Config config, const Job& job) {
    core::Bytecode bytecode = compiler::generate_bytecode(*compilation.program, config);
    plant_in_bytecode(job.bug, bytecode);
    return must(vm::load_bytecode(compilation.description, std::move(bytecode)));
}

/// The program alone, with the code that it has in its module. So its world holds nothing of the other programs.
ProgramPointer all_native(const runtime::Program& interpreted, const runtime::Program& module) {
    ProgramPointer native = runtime::with_native_code(interpreted, module);
    const runtime::Backend& backend = native->backend();
    for (std::size_t routine = 0; routine < backend.code.size(); ++routine) {
        if (backend.code[routine].entry != nullptr && !backend.origin(routine).is_native)
            throw std::runtime_error("the module has no code for " + native->description().routines[routine].key);
    }
    return native;
}

ProgramPointer half_native(const runtime::Program& interpreted, const runtime::Program& module, std::uint64_t seed) {
    runtime::Backend half = module.backend();
    for (std::size_t routine = 0; routine < half.code.size(); ++routine) {
        const auto id = static_cast<std::uint64_t>(core::id_of(module.description().routines[routine].key));
        if ((id >> (seed % 32) & 1) != 0) half.code[routine] = {};
    }
    return runtime::with_native_code(interpreted, {module.shared_description(), half});
}

/// In each frame one of the disturbances, a swap to any of `programs`, or nothing.
Disturbance at_random(const std::vector<ProgramPointer>& programs, std::uint64_t seed) {
    std::vector<Disturbance> choices(programs.size(), [](driver::Run& /*run*/) {});
    for (const ProgramPointer& program : programs)
        choices.emplace_back([program](driver::Run& run) {
            if (const Status swapped = run.swap(program); !swapped) throw std::runtime_error(swapped.error().message);
        });
    for (auto& [name, disturbance] : disturbances(programs.front(), programs.back())) {
        if (!name.starts_with("swapped")) choices.push_back(std::move(disturbance));
    }
    return [choices, random = std::mt19937_64(seed)](driver::Run& run) mutable {
        choices[random() % choices.size()](run);
    };
}

/// So that many fit one module, a program may call its `main` by a longer name.
ScriptCase case_of(const fs::path& path, const core::Description& description) {
    ScriptCase script = read_case(path);
    for (std::uint32_t index = 0; index < description.routines.size(); ++index) {
        const std::string& key = description.routines[index].key;
        if (key.starts_with("main_") && key.ends_with("()")) script.request.run.main = index;
    }
    return script;
}

std::string fault_messages(const Transcript& transcript, std::string_view prefix) {
    std::string messages;
    for (const std::string& line : lines_of(transcript.errors)) {
        const std::size_t at = line.find("fault in frame");
        if (at != std::string::npos) messages += fmt::format("{}{}\n", prefix, line.substr(at));
    }
    return messages;
}

/// As the comments of a script test.
void write_expectations(const fs::path& path, const Transcript& transcript) {
    std::string comments;
    for (const std::string& line : transcript.output) comments += "// expect: " + line + '\n';
    comments += fault_messages(transcript, "// fault: ") + (transcript.errors.empty() ? "" : "// exit: 3\n");
    must(driver::write_if_changed(path, comments));
}

/// Each way in turn, until one differs from the reference.
class Comparison {
public:
    Comparison(const ScriptCase& script, const Transcript& reference) : script_(script), reference_(reference) {
        if (is_greedy(reference)) verdict = {"greedy"};
    }

    void add(const std::string& way, const ProgramPointer& program, const Disturbance& disturb = {}) {
        if (verdict) return;
        const Transcript transcript = record(program, script_, disturb);
        const std::string found = difference(transcript, reference_);
        if (!found.empty()) verdict = {"differs", way + '\t' + found};
    }

    std::optional<Verdict> verdict;

private:
    const ScriptCase& script_;
    const Transcript& reference_;
};

Verdict judge(const fs::path& path, const Job& job, const std::map<fs::path, ProgramPointer>& modules) {
    const compiler::Compilation compilation = compile_planted({path}, job);
    if (!compilation.program) return {"invalid", diagnostics_text(compilation.diagnostics, compilation.sources)};
    const auto module = modules.find(path.parent_path());
    if (!job.compiler.empty() && module == modules.end()) return {"unbuilt"};
    const ScriptCase script = case_of(path, *compilation.description);
    const std::uint64_t seed = script.request.run.seed;
    const ProgramPointer unoptimised = load_unoptimised(inputs_for({path}), compilation, job.config);
    const Transcript reference = record(unoptimised, script);
    if (!job.expectations.empty()) write_expectations(fs::path(path).replace_extension(job.expectations), reference);

    Comparison comparison(script, reference);
    std::vector programs{load_planted(compilation, job.config, job)};
    comparison.add("optimised", programs.front());
    if (job.compiler.empty()) {
        // The debug configuration has the optimised IR, and an interpreter that inlines and fuses nothing.
        if (job.config == Config::release) programs.push_back(load_planted(compilation, Config::debug, job));
    } else if (job.config == Config::final && reference.errors.find("loop turns and calls") != std::string::npos) {
        return comparison.verdict.value_or(Verdict{"endless"});
    } else {
        programs.push_back(half_native(*programs.front(), *module->second, seed));
        programs.push_back(all_native(*programs.front(), *module->second));
        comparison.add("native", programs.back());
    }
    comparison.add("disturbed", programs.back(), at_random(programs, seed));
    return comparison.verdict.value_or(Verdict{"same", fault_messages(reference, "")});
}

void run(const Job& job) {
    const auto modules = job.compiler.empty() ? std::map<fs::path, ProgramPointer>{} : build_modules(job);
    for (const fs::path& program : job.programs) {
        try {
            report(program, judge(program, job, modules));
        } catch (const std::runtime_error& error) {
            report(program, {"differs", std::string("refused\t") + error.what()});
        }
    }
}

}  // namespace
}  // namespace migoi::testing

int main() {
    try {
        migoi::testing::run(migoi::testing::read_job());
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
