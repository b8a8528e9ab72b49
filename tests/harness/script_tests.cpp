// Runs each script in `tests/scripts` on the interpreter with and without optimisations, as native code from both
// compilers, and then with each of the disturbances.
#include <gtest/gtest.h>

#include <list>
#include <map>

#include <migoi/profiler.hpp>

#include "driver/sources.hpp"
#include "driver/system.hpp"
#include "driver/verify.hpp"
#include "harness/script_batch.hpp"
#include "harness/script_case.hpp"
#include "harness/script_disturbances.hpp"
#include "harness/script_transcript.hpp"
#include "harness/script_unoptimised.hpp"
#include "runtime/swap.hpp"
#include "support/file_tests.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

using driver::ProgramPointer;

void expect_output(const std::vector<std::string>& output, const std::vector<std::string>& expected) {
    const auto [got, wanted] = std::ranges::mismatch(output, expected);
    if (got == output.end() && wanted == expected.end()) return;
    ADD_FAILURE() << "output line " << got - output.begin() + 1
                  << "\n        is: " << (got != output.end() ? *got : "(absent)")
                  << "\n  expected: " << (wanted != expected.end() ? *wanted : "(absent)");
}

void expect_as_commented(const Transcript& transcript, const ScriptCase& script) {
    expect_output(transcript.output, script.output);
    EXPECT_EQ(static_cast<int>(transcript.status), script.status) << transcript.errors;
    std::size_t at = 0;
    for (const std::string& text : script.faults) {
        at = transcript.errors.find(text, at);
        ASSERT_NE(at, std::string::npos) << "`" << text << "` is missing or out of order in:\n" << transcript.errors;
        at += text.size();
    }
}

struct Script {
    fs::path path;
    const ::testing::TestInfo* test = nullptr;
    ScriptCase wanted;
    compiler::Compilation compilation;
    ScriptBatch* batch = nullptr;
    std::size_t number = 0;
};

void expect_same_natively(const Script& script, const ProgramPointer& interpreted, const Transcript& reference,
                          Compiler compiler) {
    SCOPED_TRACE(compiler == Compiler::own ? "as native code" : "as native code from the other compiler");
    const ProgramPointer native = script.batch->load(script.number, compiler);
    const Transcript transcript = record(native, script.wanted);
    expect_output(transcript.output, reference.output);
    EXPECT_EQ(transcript.errors, reference.errors);
    EXPECT_TRUE(transcript.stacks == reference.stacks) << "the stacks of the faults differ";
    EXPECT_TRUE(transcript.hashes == reference.hashes)
        << must(driver::verify(interpreted, native, script.wanted.request.run, test_host(script.wanted)))
               .difference.value_or("");
}

void expect_same_unoptimised(const Script& script, const Transcript& reference) {
    const cli::Request& request = script.wanted.request;
    const compiler::Inputs inputs = must(driver::find_sources(fs::proximate(script.path), request.roots));
    const ProgramPointer unoptimised = load_unoptimised(inputs, script.compilation, request.config);
    EXPECT_EQ(difference(record(unoptimised, script.wanted), reference), "") << "without optimisations";
}

/// Tasks, states and handlers stay interpreted, and call their functions' native code.
void expect_same_with_native_functions(const Script& script, const ProgramPointer& interpreted,
                                       const Transcript& reference) {
    SCOPED_TRACE("with only the functions as native code");
    const ProgramPointer native = script.batch->load(script.number, Compiler::own);
    runtime::Backend functions = native->backend();
    for (std::size_t routine = 0; routine < functions.code.size(); ++routine) {
        if (native->description().routines[routine].kind != core::RoutineKind::function) functions.code[routine] = {};
    }
    const ProgramPointer mixed = runtime::with_native_code(*interpreted, {native->shared_description(), functions});
    const Transcript transcript = record(mixed, script.wanted);
    expect_output(transcript.output, reference.output);
    EXPECT_EQ(transcript.errors, reference.errors);
    EXPECT_TRUE(transcript.hashes == reference.hashes);
}

/// Long and large runs are disturbed at a stride, unless `MIGOI_EVERY_FRAME` is set.
std::size_t stride_for(const Transcript& reference) {
    constexpr std::size_t most_disturbances = 200;
    constexpr std::size_t most_bytes = std::size_t{4} << 20;
    if (driver::environment_variable("MIGOI_EVERY_FRAME")) return 1;
    const std::size_t count = std::clamp<std::size_t>(most_bytes / reference.bytes_in_use, 1, most_disturbances);
    return (reference.hashes.size() - 1) / count + 1;
}

void expect_same_when_disturbed(const Script& script, const ProgramPointer& interpreted, const Transcript& reference) {
    const ProgramPointer native = script.batch->load(script.number, Compiler::own);
    for (const auto& [name, disturbance] : disturbances(interpreted, native)) {
        SCOPED_TRACE(name);
        const Transcript transcript = record(native, script.wanted, disturbance, stride_for(reference));
        expect_output(transcript.output, reference.output);
        EXPECT_EQ(transcript.errors, reference.errors);
        ASSERT_EQ(transcript.hashes.size(), reference.hashes.size());
        for (std::size_t frame = 0; frame < reference.hashes.size(); ++frame) {
            if (transcript.hashes[frame].empty()) continue;
            ASSERT_EQ(transcript.hashes[frame], reference.hashes[frame]) << "before frame " << frame;
        }
    }
}

void expect_same_when_replayed(const Script& script, const ProgramPointer& interpreted, const Transcript& reference) {
    std::string recording;
    driver::Run run = must(driver::Run::start(interpreted, script.wanted.request.run, test_host(script.wanted)));
    const auto stride = static_cast<std::int32_t>(stride_for(reference));
    ASSERT_TRUE(run.game().record([&](std::string_view piece) { recording += piece; }, stride));
    static_cast<void>(run.finish([] {}));
    ASSERT_TRUE(run.game().stop_recording());
    driver::Run replay = must(driver::Run::from_recording(recording, script.batch->load(script.number, Compiler::own),
                                                          {}, {.limits = script.wanted.limits}));
    EXPECT_EQ(error_of(replay.finish([] {})), "");
    EXPECT_EQ(driver::hash_text(replay.world()), driver::hash_text(run.world()));
}

/// Gives each zone's calls and resumes.
std::map<std::string, std::pair<std::uint64_t, std::uint64_t>> counts_when_profiled(const Script& script,
                                                                                    const ProgramPointer& program,
                                                                                    const Transcript& reference) {
    std::optional<Profiler> profiler;
    const auto start_once = [&](driver::Run& run) {
        if (!profiler) profiler = must(Profiler::start(run.game(), {.trace_zones = 0, .clock = [] { return 0; }}));
    };
    const Transcript transcript = record(program, script.wanted, start_once, reference.hashes.size() * 2);
    expect_output(transcript.output, reference.output);
    EXPECT_EQ(transcript.errors, reference.errors);
    EXPECT_TRUE(transcript.stacks == reference.stacks) << "the stacks of the faults differ";
    EXPECT_EQ(transcript.hashes.back(), reference.hashes.back());
    std::map<std::string, std::pair<std::uint64_t, std::uint64_t>> counts;
    for (const ZoneCost& cost : profiler->profile().zones) {
        auto& [calls, resumes] = counts[cost.zone.name];
        calls += cost.calls;
        resumes += cost.resumes;
    }
    return counts;
}

void expect_same_when_profiled(const Script& script, const ProgramPointer& interpreted, const Transcript& reference) {
    SCOPED_TRACE("profiled");
    // A whole loop budget of calls would take many seconds.
    if (reference.errors.find("loop turns and calls") != std::string::npos) return;
    const auto counts = counts_when_profiled(script, interpreted, reference);
    if (interpreted->is_final()) return;
    EXPECT_EQ(counts_when_profiled(script, script.batch->load(script.number, Compiler::other), reference), counts);
}

class Scripts : public ::testing::Environment {
public:
    Scripts() {
        for (const fs::path& path : test_files("scripts", {".migoi", ".shot"})) {
            Script& script = scripts_.emplace_back(Script{path});
            script.test = add_file_test(path, [&script] { run(script); });
        }
    }

    /// Only the scripts that the filter selects are compiled.
    void SetUp() override {
        for (Script& script : scripts_) {
            if (script.test->should_run()) prepare(script);
        }
    }

    void TearDown() override {
        if (::testing::UnitTest::GetInstance()->failed_test_count() != 0) return;
        for (const auto& [config, batches] : batches_) {
            for (const ScriptBatch& batch : batches) EXPECT_EQ(batch.failure(), "") << "they build only one by one";
        }
    }

private:
    void prepare(Script& script) {
        script.wanted = read_case(script.path);
        script.compilation = compile_file(fs::proximate(script.path), script.wanted.request.roots);
        if (!script.compilation.program) return;
        std::list<ScriptBatch>& batches = batches_[script.wanted.request.config];
        if (batches.empty() || batches.back().is_full()) batches.emplace_back(script.wanted.request.config);
        script.batch = &batches.back();
        script.number = script.batch->add(script.compilation, driver::module_name_for(script.path));
    }

    static void run(const Script& script) {
        const compiler::Compilation& compilation = script.compilation;
        ASSERT_TRUE(compilation.program) << diagnostics_text(compilation.diagnostics, compilation.sources);
        ASSERT_NE(compilation.description->main, core::none) << "a script without `main` belongs in a folder `lib`";
        ASSERT_FALSE(script.wanted.output.empty() && script.wanted.faults.empty()) << "it expects nothing";

        const ProgramPointer interpreted = must(driver::load_interpreted(compilation, script.wanted.request.config));
        const Transcript reference = record(interpreted, script.wanted);
        expect_as_commented(reference, script.wanted);
        expect_same_unoptimised(script, reference);
        for (const Compiler compiler : {Compiler::own, Compiler::other})
            expect_same_natively(script, interpreted, reference, compiler);
        expect_same_with_native_functions(script, interpreted, reference);
        expect_same_when_disturbed(script, interpreted, reference);
        expect_same_when_replayed(script, interpreted, reference);
        expect_same_when_profiled(script, interpreted, reference);
    }

    std::list<Script> scripts_;
    std::map<driver::Config, std::list<ScriptBatch>> batches_;
};

const ::testing::Environment* const scripts = ::testing::AddGlobalTestEnvironment(new Scripts);

}  // namespace
}  // namespace migoi::testing
