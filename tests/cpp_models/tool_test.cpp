// The commands that make, move, build and run hand-written models.
#include <migoi/migoi.hpp>

#include "cli/tool.hpp"

namespace migoi::testing {
namespace {

void replace_in(const fs::path& file, const std::string& from, const std::string& to) {
    std::string text = read(file);
    write(file, text.replace(text.find(from), from.size(), to));
}

class Turret : public Tool {
protected:
    Turret() { fs::copy(tests_folder() / "../examples/cpp_model", ".", fs::copy_options::recursive); }

    void build(const std::string& library) const { output({"build", "after", "-o", library, "--config", "debug"}); }
};

TEST_F(Turret, TheExampleIsWhatTheToolMakesAndNothingIsOverwritten) {
    const std::string script = read("before/turret.migoi");
    write("before/Turret.model.cpp", "mine");
    EXPECT_THAT(errors(1, {"to-cpp", "before", "--model", "Turret"}), HasSubstr("it exists"));
    EXPECT_EQ(read("before/Turret.model.cpp") + read("before/turret.migoi"), "mine" + script);
    fs::remove("before/Turret.model.cpp");

    EXPECT_THAT(output({"to-cpp", "before", "--model", "Turret"}), HasSubstr("wrote before/Turret.model.cpp"));
    EXPECT_EQ(read("before/turret.migoi"), read("after/turret.migoi"));
    EXPECT_EQ(read("before/Turret.model.cpp"), read("after/Turret.model.cpp"));
    EXPECT_EQ(read("before/turret.migoi.before-Turret"), script);
    EXPECT_THAT(errors(1, {"to-cpp", "before", "--model", "Turret"}), HasSubstr("already `extern`"));
    EXPECT_THAT(errors(1, {"to-cpp", "before", "--model", "Tower"}), HasSubstr("no model `Tower`"));
    write("before/hut.migoi", "private model Hut { state Idle {} }");
    EXPECT_THAT(errors(1, {"to-cpp", "before", "--model", "Hut"}), HasSubstr("`Hut` is `private`"));
}

TEST_F(Turret, BehavesTheSameAfterTheMoveAndIsRebuiltAndSwappedInMidWait) {
    const std::string story = output({"run", "before"});
    for (const char* command : {"run", "verify"})
        EXPECT_THAT(errors(1, {command, "after"}), AllOf(HasSubstr("turret.migoi:19"), HasSubstr("--module FILE")));
    build("one/turret.so");
    EXPECT_EQ(output({"run", "after", "--module", "one/turret.so", "--record", "tape"}), story);
    EXPECT_EQ(output({"run", "after", "--module", "one/turret.so", "--replay", "tape", "--swap-every", "7"}), story);
    EXPECT_THAT(errors(1, {"run", "after", "--replay", "tape"}), HasSubstr("--module FILE"));
    EXPECT_THAT(output({"verify", "after", "--module", "one/turret.so"}), HasSubstr("identical"));

    // A save from before the move goes on in C++, at either wait.
    for (const char* frames : {"30", "90"}) {
        const std::string start = output({"run", "before", "--frames", frames, "--save", "slot"});
        const driver::ProcessResult rest = migoi({"run", "after", "--module", "one/turret.so", "--load", "slot"});
        EXPECT_EQ(start + rest.output, story);
        EXPECT_THAT(rest.errors, Not(HasSubstr("restarted")));
    }

    std::string said;
    const Program scripts = must(compile("after"));
    World world(must(scripts.with_native(must(load("one/turret.so")))),
                {.print = [&](std::string_view line) { said += std::string(line) + '\n'; }});
    must(world.start_main());
    while (world.frame() < 30) ASSERT_TRUE(world.step());
    replace_in("after/Turret.model.cpp", "return 1;", "return 5;");
    build("two/turret.so");
    ASSERT_TRUE(world.swap(must(scripts.with_native(must(load("two/turret.so"))))));
    while (world.frame() < 130) ASSERT_TRUE(world.step());
    EXPECT_EQ(said,
              "0: the drone has 11 hp\n20: the drone has 10 hp\n40: the drone has 5 hp\n121: the drone has 0 hp\n"
              "121: the turret rests\n");

    replace_in("after/turret.migoi", "int shot;", "int shot; int misses;");
    EXPECT_THAT(errors(1, {"run", "after", "--module", "one/turret.so"}), HasSubstr("build its module again"));
}

TEST_F(Turret, AWatchedEditToItsCppOrItsDeclarationsWaitsForTheBuild) {
    replace_in("after/turret.migoi", "hp = 12", "hp = 9000");
    write_program("session", R"(: >log
        timeout --foreground 300 env MIGOI_CACHE=cache "$1" run after --watch --native --config debug >>log 2>&1 &
        tool=$!
        await() { until grep -q "$1" log; do kill -0 $tool || grep -q "$1" log || exit 99; sleep 0.02; done; }
        await 'has 8999'
        sed -i 's/return 1;/return 1000;/' after/Turret.model.cpp
        await 'has 7... hp'
        sed -i 's/return 1000;/return power;/' after/Turret.model.cpp
        sed -i 's/asset sound;/int power = 9000; asset sound;/' after/turret.migoi
        wait $tool)");
    EXPECT_EQ(must(driver::run_process({"./session", tool.string()})).status, 0) << read("log");
    EXPECT_THAT(read("log"), AllOf(HasSubstr("swapped new native code in"), HasSubstr("the edit follows once"),
                                   HasSubstr("the turret rests"), Not(HasSubstr("restarted"))));
}

TEST_F(Turret, CppThatDisagreesWithItsScriptDoesNotCompile) {
    replace_in("after/Turret.model.cpp", "MIGOI_AWAIT(recoil, wait_frames(20));", "");
    replace_in("after/Turret.model.cpp", "wait_seconds(cx, 1.0)", "wait_event<Hit>(cx, me)");
    replace_in("after/Turret.model.cpp", "Turret_asset_shot", "\"sfx/other\"_asset");
    replace_in("after/Turret.model.cpp", "MIGOI_RESUME_IN(TurretStateRestFrame);", "");
    EXPECT_THAT(errors(1, {"build", "after", "-o", "turret.so", "--config", "debug"}),
                AllOf(HasSubstr("after/Turret.model.cpp:"), HasSubstr("migoi_resume_recoil"),
                      HasSubstr("wait_for::Seconds"), HasSubstr("deleted"), HasSubstr("needs_MIGOI_RESUME_IN")));
}

TEST_F(Turret, AnAddOnExtendsItInCppOfItsOwnAndShipsAPart) {
    write("after/migoi.module", "name base\nopen\n");
    write("guns/migoi.module", "name guns\nbase ../after\n");
    write("guns/cannon.migoi", R"(import "turret.migoi";
        model Cannon : Turret { override int damage() { return super.damage() + 5; } }
        model Unused {}
        void attack() { spawn Cannon{target: spawn Drone{}}; })");
    output({"to-cpp", "guns", "--model", "Cannon"});
    build("base.so");
    EXPECT_THAT(output({"build", "guns", "-o", "guns.so", "--config", "debug", "--only", "attack"}),
                Not(HasSubstr("turret")));
    const Program both = must(load("guns.so", must(load("base.so"))));
    for (const Program& program : {both, must(must(compile("guns")).with_native(both))}) {
        std::string said;
        World world(program, {.print = [&](std::string_view line) { said += line; }});
        ASSERT_TRUE(world.call(must(program.function<void()>("attack"))));
        ASSERT_TRUE(world.step());
        EXPECT_EQ(said, "0: the drone has 6 hp");
    }
}

TEST_F(Tool, GenerateWritesASkeletonThatBuildsAndNeverWritesItAgain) {
    fs::copy(tests_folder() / "cpp_models/fort", "fort");
    fs::remove("fort/Sentry.model.cpp");
    const driver::Arguments run{"run", "fort", "--native", "--config", "debug", "--frames", "8"};
    EXPECT_THAT(errors(1, run), HasSubstr("there is no fort/Sentry.model.cpp; `migoi generate` writes a skeleton"));
    EXPECT_THAT(errors(0, {"generate", "fort", "-o", "out"}), HasSubstr("wrote fort/Sentry.model.cpp"));
    EXPECT_THAT(read("out/module.extern/Sentry.model.cpp"), HasSubstr("MIGOI_AWAIT(rest, wait_seconds(cx, 1));"));
    EXPECT_EQ(output(run), "Actor.init hp 20\n 0 23 0\n");

    write("fort/Sentry.model.cpp", "// mine\n");
    replace_in("fort/sentry.migoi", "init;", "init; void more();");
    EXPECT_EQ(errors(0, {"generate", "fort", "-o", "fort/out"}), "");
    EXPECT_EQ(read("fort/Sentry.model.cpp"), "// mine\n");
    EXPECT_THAT(read("fort/out/module.extern.hpp"), HasSubstr("void run_more(Cx cx);"));
}

}  // namespace
}  // namespace migoi::testing
