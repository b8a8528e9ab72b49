// `migoi test`.
#include <pugixml.hpp>

#include <migoi/migoi.hpp>

#include "cli/tool.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

using ::testing::EndsWith;

constexpr std::string_view mixed_tests = R"(import "migoi/player";
int touched;
debug model Dummy { state Doomed { wait 2 frames; touched = 1 / touched; } }
task check(int n) { wait; assert(n == 2, "n is <{n}> & \"odd\""); }
task main() { print("not a test"); }
@test task passes() { print("quiet"); assert(++touched == 1 && frame == 0); wait 3600 seconds; }
@test private task is_fresh() { assert(++touched == 1 && frame == 0 && me != null); }
@test task asserts() { print("]]> \x01\xff é"); wait check(3); print("unreached"); }
@test task bystander_faults() { spawn Dummy{}; wait 9 frames; print("unreached"); }
@test task never_ends() { wait until false; }
@test task quits() { quit_game(); wait; }
@test task vanishes() { destroy(me); assert(false); }
)";

constexpr std::string_view mixed_report =
    "ok    all.migoi:passes (216001 frames)\n"
    "ok    all.migoi:is_fresh (1 frame)\n"
    "FAIL  all.migoi:asserts (2 frames)\n"
    "    | ]]> \x01\xff é\n"
    R"(all.migoi:4: fault in frame 1: assertion failed: n is <3> & "odd"
    in check (all.migoi:4)
    in asserts (all.migoi:8)
FAIL  all.migoi:bystander_faults (3 frames)
all.migoi:3: fault in frame 2: integer division by zero
    in Dummy.Doomed (all.migoi:3)
FAIL  all.migoi:never_ends (216001 frames)
all.migoi:10: the test was still waiting at `--frames 216001`
FAIL  all.migoi:quits (1 frame)
all.migoi:11: the test was still waiting when the game quit
FAIL  all.migoi:vanishes (1 frame)
all.migoi:12: the test was cancelled, since its own entity was destroyed
2 passed, 5 failed
)";

class TestCommand : public Tool {
protected:
    /// What it prints, when a test fails.
    [[nodiscard]] std::string failure(const driver::Arguments& arguments) const {
        const driver::ProcessResult result = migoi(arguments);
        EXPECT_EQ(result.status, 3) << result.errors;
        return result.output;
    }
};

TEST_F(TestCommand, ReportsEachWayToFailAlikeOnBothBackEndsWithOneModule) {
    write("all.migoi", mixed_tests);
    EXPECT_EQ(failure({"test", "all.migoi", "--frames", "216001"}), mixed_report);
    wrap_compiler("case \"$*\" in *-shared*) echo >> links;; esac");
    EXPECT_EQ(failure({"test", "all.migoi", "--frames", "216001", "--native", "--config", "debug"}), mixed_report);
    EXPECT_EQ(read("links"), "\n");
    EXPECT_THAT(failure({"test", "all.migoi", "--filter", "passes"}), HasSubstr("waiting at `--frames 36000`"));
    EXPECT_EQ(output({"run", "all.migoi"}), "not a test\n");
}

TEST_F(TestCommand, WritesJunitXml) {
    write("game/ai/all.migoi", mixed_tests);
    write("game/other.migoi", "@test task alone() {}");
    EXPECT_THAT(failure({"test", "game", "--seed", "7", "--frames", "9", "--junit", "out/report.xml"}),
                EndsWith("2 passed, 6 failed\n"));
    pugi::xml_document report;
    ASSERT_TRUE(report.load_file("out/report.xml"));
    const auto totals = [](const pugi::xml_node node) {
        return fmt::format("{} {} {}", node.attribute("tests").value(), node.attribute("failures").value(),
                           node.attribute("errors").value());
    };
    const pugi::xml_node suite = report.child("testsuites").child("testsuite");
    const auto test = [&](const char* name) { return suite.find_child_by_attribute("testcase", "name", name); };
    EXPECT_EQ(totals(suite.parent()), "8 1 5");
    EXPECT_EQ(totals(suite), "7 1 5");
    EXPECT_EQ(totals(suite.next_sibling()), "1 0 0");
    EXPECT_STREQ(suite.attribute("name").value(), "ai/all.migoi");
    EXPECT_THAT(suite.attribute("timestamp").value(), ::testing::MatchesRegex("2...-..-..T..:..:.."));
    EXPECT_STREQ(suite.child("properties").find_child_by_attribute("name", "seed").attribute("value").value(), "7");

    EXPECT_STREQ(test("is_fresh").attribute("classname").value(), "ai.all");
    EXPECT_TRUE(test("is_fresh").first_child().empty());
    EXPECT_STREQ(test("asserts").child("failure").attribute("message").value(), "assertion failed: n is <3> & \"odd\"");
    EXPECT_THAT(test("asserts").child_value("failure"), EndsWith("in asserts (game/ai/all.migoi:8)\n"));
    EXPECT_STREQ(test("asserts").child_value("system-out"), "]]> \ufffd\ufffd é\n");
    EXPECT_STREQ(test("bystander_faults").child("error").attribute("type").value(), "fault");
    EXPECT_STREQ(test("never_ends").child("error").attribute("type").value(), "unfinished");
    EXPECT_THAT(errors(1, {"test", "game", "--junit", "game/other.migoi"}), HasSubstr("the name of a source"));
    write("boss.xml", one_shot);
    EXPECT_THAT(errors(1, {"test", "game", "--junit", "boss.xml"}), HasSubstr("other than a test report"));
    EXPECT_THAT(output({"test", "game/other.migoi", "--junit", "out/report.xml"}), EndsWith("1 passed, 0 failed\n"));
    EXPECT_THAT(read("out/report.xml"), Not(HasSubstr("is_fresh")));
}

TEST_F(TestCommand, ChoosesTestsAndRefusesToPassWithNone) {
    write("game/b.migoi", "import \"a.migoi\"; @test task walk_far() {} @test task walk() { print(1); }");
    write("game/a.migoi", "@test private task walk() {} @test task run() {}");
    write("game/c.migoi", "import \"a.migoi\";");
    EXPECT_EQ(output({"test", "game", "--list"}), "a.migoi:walk\na.migoi:run\nb.migoi:walk_far\nb.migoi:walk\n");
    EXPECT_EQ(output({"test", "game/b.migoi", "--list"}), "b.migoi:walk_far\nb.migoi:walk\n");
    EXPECT_EQ(output({"test", "game", "--list", "--filter", "far", "--filter", "a.migoi"}),
              "a.migoi:walk\na.migoi:run\nb.migoi:walk_far\n");
    EXPECT_EQ(output({"test", "game", "--filter", "b.migoi:walk", "--show-output"}),
              "ok    b.migoi:walk (1 frame)\n    | 1\n1 passed, 0 failed\n");
    EXPECT_THAT(errors(1, {"test", "game", "--filter", "run", "--filter", "wlak"}), HasSubstr("no test has `wlak`"));
    EXPECT_THAT(errors(1, {"test", "game/c.migoi"}), HasSubstr("has no tests of its own"));
    EXPECT_THAT(errors(1, {"test", "game", "--map", "absent.tmx"}), HasSubstr("absent.tmx"));
    EXPECT_THAT(errors(2, {"test", "game", "--config", "final"}), HasSubstr("leaves out tests and asserts"));
    write("game/c.migoi", "@test task broken() { 1 +; }");
    EXPECT_THAT(errors(1, {"test", "game"}), HasSubstr("c.migoi:1:26: error"));
}

TEST_F(TestCommand, GivesEveryTestTheSeedAndTheInputAnewAndNoSavedGame) {
    write("keys", "2 space\n");
    write("dice.migoi", R"(import "migoi/player";
        task play() {
            assert(!has_saved_game());
            save_game();
            wait until key_pressed(Keys.space);
            print("{frame} {rank} {random()}");
        }
        task main() { wait play(); }
        @test task first() { wait play(); }
        @test task second() { wait play(); })");
    const std::string line = output({"run", "dice.migoi", "--seed", "5", "--rank", "1", "--input", "keys"});
    EXPECT_EQ(output({"test", "dice.migoi", "--seed", "5", "--rank", "1", "--input", "keys", "--show-output"}),
              fmt::format("ok    dice.migoi:first (3 frames)\n    | {0}ok    dice.migoi:second (3 frames)\n    | {0}"
                          "2 passed, 0 failed\n",
                          line));
}

TEST_F(TestCommand, FailsOnAFaultBeforeTheFirstStepAndKeepsOnlyTheEndOfEndlessOutput) {
    write("early.migoi", "int zero; int broken = 1 / zero; @test task empty() {}");
    EXPECT_THAT(failure({"test", "early.migoi"}), AllOf(HasSubstr("(0 frames)"), HasSubstr("value of broken")));
    write("loud.migoi", R"(@test task loud() { while (true) { print("{frame}".pad_left(1023)); wait; } })");
    EXPECT_THAT(failure({"test", "loud.migoi", "--frames", "2000"}),
                AllOf(HasSubstr("| [earlier lines left out: 976]\n"), HasSubstr(" 1999\n"), Not(HasSubstr(" 975\n"))));
}

TEST_F(TestCommand, TestsDoNotShip) {
    write("game.migoi", "model Guard {} debug model Dummy {} @test task secret() { spawn Dummy{}; }");
    EXPECT_THAT(output({"generate", "game.migoi", "-o", "out", "--only", "game.migoi"}),
                HasSubstr("out   game.migoi: test secret\n"));
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator("out"))
        EXPECT_THAT(entry.is_regular_file() ? read(entry.path()) : "", Not(HasSubstr("secret")));
    EXPECT_THAT(errors(1, {"generate", "game.migoi", "-o", "out", "--only", "secret"}), HasSubstr("do not ship"));

    const Program shipped = must(compile("game.migoi", Bindings(), {.config = Config::final}));
    EXPECT_THAT(shipped.function<void()>("secret").error().message, HasSubstr("final configuration leaves out"));
}

TEST_F(TestCommand, AGameCanStartATestWithItsOwnExterns) {
    write("game.migoi", "extern pure int lives(); @test task has_lives() { wait; assert(lives() == 3); }");
    Bindings game;
    game.function("lives", [] { return 2; }).pure();
    const Program program = must(compile("game.migoi", game));
    int faults = 0;
    World world(program, {.on_fault = [&](const FaultReport& /*fault*/) { ++faults; }});
    const Fiber test = must(world.start(must(world.create()), must(program.function<void()>("has_lives"))));
    while (world.is_running(test)) ASSERT_TRUE(world.step());
    EXPECT_EQ(faults, 1);
}

TEST_F(TestCommand, TheTestsOfANewProjectAndOfTheExampleGamePass) {
    EXPECT_THAT(output({"new", "fresh"}), HasSubstr("migoi test fresh"));
    EXPECT_THAT(output({"test", "fresh"}), EndsWith("3 passed, 0 failed\n"));
    EXPECT_EQ(output({"fmt", "fresh", "--check"}), "");
    const fs::path game = tests_folder().parent_path() / "examples/nightjar/game";
    EXPECT_THAT(output({"test", game.string(), "--map", (game / "level.tmx").string()}),
                EndsWith("5 passed, 0 failed\n"));
}

}  // namespace
}  // namespace migoi::testing
