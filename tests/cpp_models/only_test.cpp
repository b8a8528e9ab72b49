// `--only`.
#include <migoi/migoi.hpp>

#include "cli/tool.hpp"
#include "compiler/select/select.hpp"
#include "driver/sources.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

class Only : public Tool {
protected:
    Only() {
        write("game/all.migoi", R"(import "actors.migoi"; import "boss.migoi"; import "spray.xml" as spray;)");
        write("game/actors.migoi", R"(event Hit { int damage; }
            model Actor { int hp = 5; on Hit(hit) { hp -= hit.damage; } }
            model Bullet { asset look = asset("art/bullet"); }
            private int helper() { return 1; }
            debug model Dummy : Actor { Probe probe; }
            struct Probe { int x; }
            debug int dummies() { return all(Dummy).length; }
            debug void census() { print(dummies()); })");
        write("game/boss.migoi", R"(import "all.migoi";
            model Boss : Actor { asset roar = asset("sfx/roar"); state Rage { wait spray(); } })");
        write("game/guard.migoi", R"(import "all.migoi";
            private int helper() { return 2; }
            model Guard : Actor {
                state Watch { census(); assert(all(Dummy).length == 0); spawn Bullet{}; print(helper()); stop; }
            }
            void cheat() {})");
        write("game/spray.xml", one_shot);
    }

    [[nodiscard]] std::string report(driver::Arguments arguments) const {
        arguments.insert(arguments.begin(), {"generate", "game", "-o", "out"});
        return output(arguments);
    }
};

TEST_F(Only, ShipsWhatAModelReachesAndSaysWhy) {
    EXPECT_EQ(report({"--only", "Guard", "--config", "final"}), R"(in    actors.migoi: event Hit (for Actor)
in    actors.migoi: model Actor (for Guard)
in    actors.migoi: model Bullet (for Guard)
out   actors.migoi: function helper
out   actors.migoi: debug model Dummy
out   actors.migoi: struct Probe
out   actors.migoi: function dummies
in    actors.migoi: function census (for Guard)
out   boss.migoi: model Boss
in    guard.migoi: function helper (for Guard)
in    guard.migoi: model Guard (asked for)
out   guard.migoi: function cheat
out   spray.xml
asset art/bullet
kept 6 of 13 declarations, in 2 of 4 files
)");
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator("out")) {
        const std::string text = entry.path().string() + (entry.is_regular_file() ? read(entry.path()) : "");
        for (const char* word : {"Boss", "boss", "Dummy", "spray", "cheat"}) EXPECT_THAT(text, Not(HasSubstr(word)));
    }
    EXPECT_THAT(report({"--only", "Guard"}), HasSubstr("in    actors.migoi: debug model Dummy (for Guard)"));
}

TEST_F(Only, BuildsAModuleThatTheGameUsesByName) {
    EXPECT_THAT(output({"build", "game", "-o", "ship.so", "--config", "final", "--only", "Guard", "--only", "cheat"}),
                HasSubstr("kept 7 of 13"));
    const Program program = must(load("ship.so"));
    EXPECT_TRUE(program.function<void()>("cheat"));
    EXPECT_EQ(program.models().size(), 3);
    std::string said;
    World world(program, {.print = [&](std::string_view line) { said += line; }});
    must(world.spawn("Guard"));
    EXPECT_FALSE(world.spawn("Boss"));
    EXPECT_TRUE(world.step());
    EXPECT_EQ(said, "2");

    output({"build", "game", "--bytecode", "-o", "ship.mgpack", "--only", "Boss"});
    EXPECT_THAT(read("ship.mgpack"), AllOf(HasSubstr("Boss"), Not(HasSubstr("Guard"))));
}

TEST_F(Only, TakesFilesAndMaps) {
    for (const char* file : {"game/boss.migoi", "boss.migoi"}) {
        EXPECT_THAT(report({"--only", file}),
                    AllOf(HasSubstr("model Boss (asked for)"), HasSubstr("in    spray.xml (for Boss)"),
                          HasSubstr("out   guard.migoi: model Guard")));
    }
    EXPECT_THAT(report({"--only", "actors.migoi", "--config", "final"}),
                HasSubstr("out   actors.migoi: debug model Dummy"));
    write("level.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>
        <object id="1" type="Boss"/><object id="2" type="Dummy"/><object id="3" type="cheat"/><object id="4" type="Door"/>
        </objectgroup></map>)");
    EXPECT_THAT(report({"--only", "level.tmx", "--config", "final"}),
                AllOf(HasSubstr("model Boss (for level.tmx)"), HasSubstr("out   actors.migoi: debug model Dummy"),
                      HasSubstr("out   guard.migoi: function cheat")));
}

TEST_F(Only, KeepsWhatMattersWithoutBeingNamed) {
    write("game/boss.migoi", R"(model Boss { state Rage {} } model Door {} Door door = spawn Door{}; int plain = 4;)");
    write("game/engine.migoi", "extern component Transform { vec3 pos; } extern component Sprite { int frame; }");
    write("game/mood.migoi", R"(import "all.migoi"; state worst() { return Rage; })");
    EXPECT_THAT(
        report({"--only", "worst"}),
        AllOf(HasSubstr("model Boss (for its state Rage)"), HasSubstr("variable door (its first value runs code)"),
              HasSubstr("model Door (for door)"), HasSubstr("out   boss.migoi: variable plain"),
              HasSubstr("in    engine.migoi: component Transform"), HasSubstr("out   engine.migoi: component Sprite")));

    fs::copy(tests_folder() / "cpp_models/fort", "game/fort");
    fs::remove("game/actors.migoi");
    write("game/all.migoi", "");
    EXPECT_THAT(report({"--only", "Sentry"}), AllOf(HasSubstr("function twice (for the C++ of Sentry)"),
                                                    HasSubstr("out   fort/main.migoi: model Captain")));
}

TEST_F(Only, RefusesWhatIsNotThere) {
    const auto refusal = [&](const char* wanted) {
        return errors(1, {"generate", "game", "-o", "out", "--config", "final", "--only", wanted});
    };
    EXPECT_THAT(refusal("Gaurd"), HasSubstr("the scripts declare no `Gaurd`; did you mean `Guard`?"));
    EXPECT_THAT(refusal("Dummy"), HasSubstr("`Dummy` is a debug model"));
    EXPECT_THAT(refusal("none.migoi"), HasSubstr("`none.migoi` is not among the scripts"));
    EXPECT_THAT(refusal("none.tmx"), HasSubstr("none.tmx"));
    EXPECT_FALSE(fs::exists("out"));
}

TEST(Selecting, WhatMainReachesCompilesInEveryScriptTest) {
    int cut_programs = 0;
    for (const fs::path& script : test_files("scripts", {".migoi"})) {
        compiler::Inputs inputs = must(driver::find_sources(script, {}));
        inputs.filter = [&](std::vector<compiler::ast::Unit>& units) {
            const auto verdicts = compiler::select({.names = {{"main"}}, .is_final = true}, units);
            cut_programs += verdicts && !std::ranges::all_of(*verdicts, &compiler::Verdict::is_in) ? 1 : 0;
        };
        const compiler::Compilation compilation = compiler::compile(inputs);
        EXPECT_TRUE(compilation.program) << script << diagnostics_text(compilation.diagnostics, compilation.sources);
    }
    EXPECT_GT(cut_programs, 0);
}

}  // namespace
}  // namespace migoi::testing
