// Moves the models of the script tests to C++, which must not change what they do.
#include <gtest/gtest.h>

#include "compiler/ir/program.hpp"
#include "compiler/move_to_cpp.hpp"
#include "core/paths.hpp"
#include "driver/run.hpp"
#include "driver/sources.hpp"
#include "runtime/hand_written.hpp"
#include "runtime/native.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

struct Move {
    fs::path script;
    compiler::Compilation before;
    compiler::Compilation after;
};

/// Nothing if the script has no model that can move.
std::optional<Move> move_models_of(const fs::path& script) {
    std::map<std::string, std::string> written;
    compiler::Inputs inputs = must(driver::find_sources(script, {}));
    inputs.read = [&](const fs::path& file) {
        const auto found = written.find(text_of(file));
        return found != written.end() ? found->second : driver::read_file(file);
    };
    compiler::Compilation before = compiler::compile(inputs);
    for (const compiler::ir::Model* model : before.program->models) {
        const Result<compiler::MovedModel> moved = compiler::move_to_cpp(inputs, model->name);
        if (!moved) continue;
        written[moved->script_path] = moved->script_text;
        written[moved->cpp_path] = moved->cpp_text;
    }
    if (written.empty()) return std::nullopt;
    compiler::Compilation after = compiler::compile(inputs);
    EXPECT_TRUE(after.program) << diagnostics_text(after.diagnostics, after.sources);
    return after.program ? std::optional(Move{script, std::move(before), std::move(after)}) : std::nullopt;
}

/// What is printed and what faults. With `reloads`, the world goes through a migration after each frame.
std::string story_of(const driver::ProgramPointer& program, bool reloads = false) {
    constexpr int most_frames = 150;
    std::string story;
    driver::Host host{.print = [&](std::string_view line) { story += std::string(line) + '\n'; },
                      .on_fault = [&](const FaultReport& fault) { story += fault.message + '\n'; }};
    driver::Run run = must(driver::Run::start(program, {}, std::move(host)));
    for (int frame = 0; frame < most_frames && !run.is_over() && run.step(); ++frame) {
        if (reloads && frame < 20) {
            EXPECT_TRUE(must(run.reload(program)).notes.empty());
        }
    }
    return story;
}

std::vector<fs::path> scripts_to_move() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    if (std::getenv("MIGOI_MOVE_ALL") != nullptr) return test_files("scripts", {".migoi"});
    return {tests_folder() / "cpp_models/everything.migoi"};
}

TEST(Moving, TakesNoBraceInACommentForTheModels) {
    const std::string head = "model Gun /* { */ // Fires {at will}.\n{\n";
    const compiler::Inputs inputs = inputs_of(head + "    asset sound() { return asset(\"shot\"); }\n}\n");
    EXPECT_EQ(must(compiler::move_to_cpp(inputs, "Gun")).script_text,
              "extern " + head + "    private const asset asset_shot = asset(\"shot\");\n    pure asset sound();\n}\n");
}

TEST(Moving, LeavesWhatTheScriptsDoAsItWas) {
    std::vector<Move> moves;
    std::vector<driver::ModuleSource> modules;
    for (const fs::path& script : scripts_to_move()) {
        std::optional<Move> move = move_models_of(script);
        if (!move) continue;
        modules.push_back(driver::generate_module(move->after, "moved" + std::to_string(moves.size())));
        moves.push_back(std::move(*move));
    }
    ASSERT_FALSE(moves.empty());
    driver::BuildSettings settings = strict_settings(driver::Config::debug, Compiler::other);
    const driver::Library library = must(driver::cached_library(modules, settings));
    for (std::size_t i = 0; i < moves.size(); ++i) {
        SCOPED_TRACE(moves[i].script);
        const std::string story = story_of(must(driver::load_interpreted(moves[i].before, settings.config)));
        const auto native = must(runtime::load_module(library.loaded, modules[i].name));
        const auto interpreted = must(driver::load_interpreted(moves[i].after, settings.config));
        EXPECT_EQ(story_of(native), story);
        EXPECT_EQ(story_of(must(runtime::with_hand_written(*interpreted, *native)), true), story);
    }
}

}  // namespace
}  // namespace migoi::testing
