// A model that is written by hand, in a game.
#include <migoi/migoi.hpp>

#include "cli/tool.hpp"
#include "compiler/recompiler.hpp"
#include "core/archive.hpp"
#include "driver/run.hpp"
#include "driver/sources.hpp"
#include "runtime/hand_written.hpp"
#include "runtime/native.hpp"
#include "support/programs.hpp"

MIGOI_DECLARE_MODULE(fort);

namespace migoi::testing {
namespace {

constexpr std::string_view fort_story = R"(Actor.init hp 20
Actor.init hp 10
trace init
42 4 true 10 2 25 1
0 blinks
2 slept 20
4 halts after 2
7 rested at post 0 after 2
10 halts after 3
13 rested at post 1 after 3
14 hears a noise in the dark of the night
14 leaves the patrol
17 the dog fetched 7
20 the captain frowns
20 ouch!, sir: hp 16
20 felt 9 after the dog's 7, from someone: true
25 blinks
28 the dog said ''
31 slept 20
35 halts after 3
36 walked 3, playing sfx/horn, angry, 1 alarm
36 the captain frowns
36 ouch!, sir: hp -78
36 halts after 4
36 leaves the patrol
36 the captain falls
)";

void expect_ok(const Status& status) { EXPECT_TRUE(status) << status.error().message; }

class Fort : public ::testing::Test {
protected:
    Fort() {
        fs::copy(tests_folder() / "cpp_models/fort", "fort");
        bindings.function("roll", [](int sides) { return sides - 2; });
    }

    [[nodiscard]] Program native() const { return must(load(migoi_module_fort, bindings)); }
    [[nodiscard]] Program scripts(Config config = Config::debug) const {
        return must(compile("fort", bindings, {.config = config}));
    }
    /// With the module's hand-written code, and none of its generated code.
    [[nodiscard]] Program interpreted(Config config = Config::debug) const {
        const auto bytecode = must(driver::load_interpreted(compile_file("fort"), static_cast<driver::Config>(config)));
        const auto module = must(runtime::load_module(*migoi_module_fort()));
        return must(driver::link_partly(must(runtime::with_hand_written(*bytecode, *module)), bindings));
    }

    WorldOptions options() {
        return {.print = [this](std::string_view line) { said += std::string(line) + '\n'; },
                .on_fault = [this](const FaultReport& report) { said += to_text(report); }};
    }

    /// Gives each frame's hash.
    std::vector<std::uint64_t> play(const Program& program, const std::function<void(World&)>& between = {}) {
        said.clear();
        World world(program, options());
        must(world.start_main());
        std::vector<std::uint64_t> hashes;
        for (int frame = 0; frame < 40; ++frame) {
            expect_ok(world.step());
            if (between) between(world);
            hashes.push_back(world.hash());
        }
        return hashes;
    }

    static void edit(const fs::path& file, const std::string& from, const std::string& to) {
        std::string text = read(file);
        write(file, text.replace(text.find(from), from.size(), to));
    }

    Scratch scratch;
    Bindings bindings;
    std::string said;
};

TEST_F(Fort, BehavesAlikeAmongNativeAndInterpretedScripts) {
    const std::vector<std::uint64_t> hashes = play(native());
    EXPECT_EQ(said, fort_story);
    EXPECT_EQ(play(interpreted()), hashes);
    EXPECT_EQ(said, fort_story);
    EXPECT_EQ(native().assets()[0].path, "sfx/horn");

    play(interpreted(Config::final));
    EXPECT_EQ(said, std::string(fort_story).erase(fort_story.find("trace"), sizeof "trace init"));
}

TEST_F(Fort, IsSavedReloadedSwappedAndRolledBackAtEveryWait) {
    const std::array programs{native(), interpreted()};
    const auto other = [&](const World& world) { return programs[static_cast<std::size_t>(world.frame() % 2)]; };
    Snapshot snapshot;
    const std::function<void(World&)> disturbances[] = {
        [&](World& world) { expect_ok(world.swap(other(world))); },
        [&](World& world) { EXPECT_THAT(must(world.reload(other(world))).notes, ::testing::IsEmpty()); },
        [&](World& world) { EXPECT_THAT(must(world.load(must(world.save()))).report.notes, ::testing::IsEmpty()); },
        [&](World& world) {
            const std::string before = said;
            expect_ok(world.snapshot(snapshot));
            for (int frame = 0; frame < 5; ++frame) expect_ok(world.step());
            expect_ok(world.restore(snapshot));
            said = before;
        }};
    const std::vector<std::uint64_t> hashes = play(programs[0]);
    for (const auto& disturb : disturbances) {
        EXPECT_EQ(play(programs[0], disturb), hashes) << &disturb - disturbances;
        EXPECT_EQ(said, fort_story) << &disturb - disturbances;
    }
}

TEST_F(Fort, NeedsNoRebuildForEditsToBodiesDefaultsAndFilesThatItDoesNotSee) {
    // These give two callees a hidden parameter, and a third its first override.
    edit("fort/actor.migoi", "return n * 2;", "return me == null ? 0 : n * 3;");
    edit("fort/actor.migoi", "return frames * 10;", "return me == null ? 0 : frames * 100;");
    edit("fort/actor.migoi", "an actor with", "someone with");
    edit("fort/main.migoi", "on Damage {",
         "int rank = 2; override task march(int steps) { print(\"marches {steps}\"); wait; } on Damage {");
    play(must(scripts().with_native(native())));
    EXPECT_THAT(said, AllOf(HasSubstr("\n63 4 true"), HasSubstr("2 slept 200\n"), HasSubstr("marches 2\n"),
                            HasSubstr("the captain falls"), Not(HasSubstr("fault"))));
}

TEST_F(Fort, IsRefusedOnceADeclarationThatItSeesHasChanged) {
    const std::array<std::array<std::string, 3>, 7> edits{{
        {"fort/actor.migoi", "int barks;", "int64 age_in_days; int barks;"},
        {"fort/actor.migoi", "full_hp = 30", "full_hp = 31"},
        {"fort/actor.migoi", "{ calm, angry }", "{ angry, calm }"},
        {"fort/actor.migoi", "int twice(", "int64 twice("},
        {"fort/actor.migoi", "int barks;", "int barks; init {}"},
        {"fort/sentry.migoi", "rest: wait seconds;", "rest: wait frames;"},
        {"fort/sentry.migoi", "int post;", "int post; int lap;"},
    }};
    for (const auto& [file, from, to] : edits) {
        const std::string before = read(file);
        edit(file, from, to);
        EXPECT_THAT(error_of(scripts().with_native(native())), HasSubstr("have changed; build its module again")) << to;
        write(file, before);
    }
    EXPECT_EQ(error_of(scripts().with_native(native())), "");
}

TEST_F(Fort, IsDescribedAlikeAfterAnEditAndAfresh) {
    const auto text = [](const compiler::Compilation& compilation) {
        core::ArchiveWriter archive;
        archive(*compilation.description);
        return archive.text();
    };
    const std::array<std::array<std::string, 3>, 5> edits{{
        {"fort/actor.migoi", "return n * 2;", "return me == null ? 0 : n * 3;"},
        {"fort/sentry.migoi", "int post;", "int post;\nint lap;"},
        {"fort/sentry.migoi", "rest: wait seconds;", "rest: wait frames; tidy: defer;"},
        {"fort/sentry.migoi", "state Dead with {}", "state Dead {}"},
        {"fort/sentry.migoi", "state Dead {}", "state Dead with {}"},
    }};
    const compiler::Inputs inputs = must(driver::find_sources("fort", {}));
    compiler::Recompiler recompiler;
    recompiler.compile(inputs);
    for (const auto& [file, from, to] : edits) {
        edit(file, from, to);
        EXPECT_TRUE(text(recompiler.compile(inputs)) == text(compiler::compile(inputs))) << to;
    }
}

TEST_F(Fort, SaysSoWhenItsModuleIsMissing) {
    World running(native(), options());
    must(running.start_main());
    expect_ok(running.step());
    constexpr const char* refusal = "`Sentry.init` (fort/sentry.migoi:11) is written in C++, and needs a module";
    EXPECT_THAT(running.swap(scripts()).error().message, HasSubstr(refusal));
    EXPECT_THAT(error_of(running.reload(scripts())), HasSubstr(refusal));

    World bare(scripts(), options());
    EXPECT_THAT(error_of(bare.spawn("Sentry")), HasSubstr("`Sentry.init` is written in C++"));
    must(bare.load(must(running.save())));
    for (int frame = 0; frame < 3; ++frame) expect_ok(bare.step());
    EXPECT_THAT(said, HasSubstr("`Sentry.Patrol` is written in C++, and its module has not been loaded"));
}

TEST_F(Fort, FaultsAtItsOwnLinesAndTheWorldGoesOn) {
    const std::vector<std::string> lines = lines_of(read("fort/Sentry.model.cpp"));
    const auto place = [&](std::string_view code) {
        const auto found =
            std::ranges::find_if(lines, [&](const std::string& line) { return line.find(code) != std::string::npos; });
        return "Sentry.model.cpp:" + std::to_string(found - lines.begin() + 1) + ": fault in frame 0: ";
    };
    World world(native(), options());
    const Entity sentry = must(world.spawn("Sentry"));
    const auto misbehave = must(native().function<void(int)>("Sentry.misbehave"));
    for (const int how : {0, 1, 2, 4}) EXPECT_FALSE(world.call(sentry, misbehave, how));
    expect_ok(world.call(sentry, misbehave, 3));
    expect_ok(world.step());
    EXPECT_THAT(said, AllOf(HasSubstr(place("route.edit") + "index 5 is out of range"),
                            HasSubstr("sentry.migoi:16: fault in frame 0: out of ideas"), HasSubstr("calls are nested"),
                            HasSubstr("the C++ code threw an exception"),
                            HasSubstr(place("AWAIT(pause") + "the armed `defer`s are not"), HasSubstr("0 blinks")));
}

}  // namespace
}  // namespace migoi::testing
