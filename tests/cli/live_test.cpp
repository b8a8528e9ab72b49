// Saves, `inspect`, `--watch` and `--swap-every`.
#include "cli/tool.hpp"

namespace migoi::testing {
namespace {

constexpr const char* counting =
    R"(model Guard { int hp = 100; string name = "a \"b\"\n"; state Idle { hunt: wait 50 frames; } }
int dropped;
task main() {
    var guard = spawn Guard{};
    for (var i in 0..4) { guard.hp -= random(5) + 1; print("{i} {guard.hp}"); wait; }
})";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST_F(Tool, ARunGoesOnFromItsSaveOnEitherBackEnd) {
    write("game.migoi", counting);
    const std::string whole = output({"run", "game.migoi", "--seed", "3", "--hash"});
    const std::string start = output({"run", "game.migoi", "--seed", "3", "--frames", "1", "--save", "slot"});
    const std::string middle =
        output({"run", "game.migoi", "--load", "slot", "--frames", "2", "--save", "slot", "--native"});
    EXPECT_EQ(std::ranges::count(middle, '\n'), 2);
    EXPECT_EQ(start + middle + output({"run", "game.migoi", "--load", "slot", "--hash"}), whole);
    EXPECT_EQ(output({"run", "game.migoi", "--seed", "3", "--hash", "--swap-every", "1"}), whole);
}

TEST_F(Tool, ARecordedRunReplaysAndNamesTheFrameWhereItDiffers) {
    const std::string script =
        "extern double cpu_seconds(); double sum;\n" + replaced(counting, "wait; }", "sum += cpu_seconds(); wait; }");
    write("game.migoi", script);
    const std::string whole = output({"run", "game.migoi", "--seed", "3", "--hash", "--record", "run"});
    EXPECT_EQ(output({"run", "game.migoi", "--replay", "run", "--hash"}), whole);
    EXPECT_EQ(output({"run", "game.migoi", "--replay", "run", "--hash", "--swap-every", "1"}), whole);
    EXPECT_EQ(output({"run", "game.migoi", "--replay", "run", "--frames", "1"}), whole.substr(0, whole.find('\n') + 1));

    write("crashed", read("run").substr(0, read("run").size() - 12));
    EXPECT_THAT(migoi({"run", "game.migoi", "--replay", "crashed"}).errors, HasSubstr("was cut short"));
    EXPECT_THAT(errors(1, {"run", "game.migoi", "--replay", "game.migoi"}), HasSubstr("not a Migoi recording"));
    EXPECT_THAT(errors(1, {"run", "game.migoi", "--record", "game.migoi"}), HasSubstr("the name of a source"));
    EXPECT_THAT(errors(2, {"run", "game.migoi", "--replay", "run", "--record", "run"}), HasSubstr("excludes"));

    write("game.migoi", replaced(script, "sum +=", "dropped = i / 2; sum +="));
    const driver::ProcessResult result = migoi({"run", "game.migoi", "--replay", "run"});
    EXPECT_EQ(result.status, 4);
    EXPECT_THAT(result.errors, StartsWith("the replay differs from the recording in frame 2\n"));
}

TEST_F(Tool, AGamesRecordingReplaysWithoutTheGame) {
    const fs::path folder = tests_folder() / "embedding/replay";
    const driver::ProcessResult result =
        migoi({"run", (folder / "arena.migoi").string(), "--replay", (folder / "version_1.recording").string()});
    EXPECT_THAT(result.output, HasSubstr("found"));
    EXPECT_THAT(result.errors, AllOf(HasSubstr("tripped"), Not(HasSubstr("differs")), Not(HasSubstr("not bound"))));
    EXPECT_EQ(result.status, 3) << "the game made a script fault";
}

/// It starts from a save, so this fails if a translation's routines or locals change, as well as for another result.
TEST_F(Tool, AVersion1RecordingWithPatternsInFlightStillReplays) {
    const std::string folder = (tests_folder() / "live/patterns").string();
    const std::string recording = folder + "/version_1.recording";
    if (driver::environment_variable("MIGOI_WRITE_FIXTURES")) {
        output({"run", folder, "--frames", "31", "--save", "slot"});
        output({"run", folder, "--load", "slot", "--record", recording});
    }
    EXPECT_EQ(output({"run", folder, "--replay", recording}), "34 shots\n");
}

TEST_F(Tool, AnEditElsewhereInAPatternKeepsASleepingBulletsClock) {
    const std::string plain = R"(<bulletml><action label="top"><fire><direction type="absolute">180</direction>
        <bullet label="b"><action><wait>10</wait></action><action><wait>5</wait><fire><bullet/></fire></action></bullet>
        </fire><!-- --></action></bulletml>)";
    const std::string changing =
        replaced(plain, "<!-- -->", "<changeSpeed><speed>0</speed><term>1</term></changeSpeed>");
    const auto trace_after = [&](const std::string& saved, const std::string& loaded) {
        write("pattern.xml", saved);
        output({"run", "pattern.xml", "--frames", "5", "--save", "slot"});
        write("pattern.xml", loaded);
        return migoi({"run", "pattern.xml", "--load", "slot", "--frames", "30", "--trace", "-"}).output;
    };
    const std::string unedited = trace_after(plain, plain);
    EXPECT_THAT(unedited, AllOf(HasSubstr("\n16,2,"), Not(HasSubstr("\n15,2,"))));
    EXPECT_EQ(trace_after(plain, changing), unedited);
    EXPECT_EQ(trace_after(changing, plain), unedited);
}

TEST_F(Tool, BulletsStayInFlightWhenPatternsAreAddedRemovedOrRenamed) {
    for (const char* name : {"swirl.xml", "other.xml"}) write(name, read(tests_folder() / "live/patterns/swirl.xml"));
    const std::string one = R"(import "swirl.xml" as swirl; task main() { wait swirl(); })";
    const std::string two = R"(import "other.xml" as other; )" + one;
    const auto report_after = [&](const std::string& saved, const std::string& loaded) {
        write("game.migoi", saved);
        output({"run", "game.migoi", "--frames", "20", "--save", "slot"});
        write("game.migoi", loaded);
        return migoi({"run", "game.migoi", "--load", "slot"}).errors;
    };
    EXPECT_EQ(report_after(one, two), "");
    EXPECT_EQ(report_after(two, one), "");
    EXPECT_EQ(report_after(one, replaced(one, "swirl.xml", "other.xml")), "");
}

TEST_F(Tool, LoadingIntoPatchedScriptsReportsWhatChanged) {
    write("game.migoi", counting);
    output({"run", "game.migoi", "--frames", "3", "--save", "slot"});
    write("game.migoi", replaced(replaced(counting, "int dropped;", ""), "{i} {guard.hp}", "now {i}"));
    const driver::ProcessResult result = migoi({"run", "game.migoi", "--load", "slot"});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.output, "now 3\n");
    EXPECT_EQ(result.errors,
              "migoi: the scripts have changed since the save: kept 2 entities, 1 track and 1 fiber\n"
              "dropped dropped: the variable is gone\n");
}

TEST_F(Tool, BadSavesAndBadPlacesForThemAreErrors) {
    write("game.migoi", "void main() {}");
    output({"run", "game.migoi", "--save", "slot"});
    write("short", read("slot").substr(0, 30));
    EXPECT_THAT(errors(1, {"run", "game.migoi", "--load", "short"}),
                HasSubstr("cannot load `short`: the save is cut short"));
    EXPECT_THAT(errors(1, {"inspect", "slot", "game.migoi"}), HasSubstr("`game.migoi`: this is not a Migoi save"));
    EXPECT_THAT(errors(1, {"inspect", "missing"}), HasSubstr("cannot read `missing`"));
    EXPECT_THAT(errors(1, {"run", "game.migoi", "--save", "game.migoi"}), HasSubstr("the name of a source"));
    EXPECT_THAT(errors(1, {"run", "game.migoi", "--save", "no/slot"}), HasSubstr("cannot write `no/slot`"));
    EXPECT_THAT(errors(2, {"run", "game.migoi", "--load", "slot", "--seed", "1"}), HasSubstr("excludes"));
    EXPECT_THAT(errors(2, {"run", "game.migoi", "--swap-every", "0"}), HasSubstr("from 1"));
    EXPECT_THAT(errors(2, {"inspect", "slot", "slot", "slot"}), HasSubstr("At Most 2"));
}

TEST_F(Tool, InspectComparesValuesThatShareAPathInTheirOrder) {
    write("game.migoi", "struct Clock { int frame = 99; } Clock world; int[40] more; void main() {}");
    output({"run", "game.migoi", "--frames", "1", "--save", "one"});
    output({"run", "game.migoi", "--frames", "2", "--save", "two"});
    EXPECT_EQ(output({"inspect", "one", "one"}), "");
    EXPECT_THAT(output({"inspect", "one", "two"}), AllOf(HasSubstr("world.frame: 1 -> 2\n"), Not(HasSubstr("99"))));
}

TEST_F(Tool, InspectListsASaveAndComparesTwo) {
    write("game.migoi", replaced(counting, "random(5) + 1", "10"));
    output({"run", "game.migoi", "--frames", "1", "--save", "one"});
    output({"run", "game.migoi", "--frames", "2", "--save", "two"});
    EXPECT_THAT(output({"inspect", "one"}),
                AllOf(HasSubstr("\nentity#1.Guard.hp = 90\n"), HasSubstr(R"(entity#1.Guard.name = "a \"b\"\n")"),
                      HasSubstr("\nentity#1.track#2.state = Idle\n"), HasSubstr("track#2.stack[0].label = hunt\n"),
                      HasSubstr("fiber#1.stack[0].locals.guard = entity#1.Guard\n"), HasSubstr("\nworld.frame = 1\n")));
    EXPECT_THAT(output({"inspect", "one", "two"}),
                AllOf(HasSubstr("entity#1.Guard.hp: 90 -> 80\n"), Not(HasSubstr("name"))));
    EXPECT_EQ(output({"inspect", "one", "one"}), "");

    write("one.json", output({"inspect", "--json", "one"}));
    write("changes.json", output({"inspect", "--json", "one", "two"}));
    const driver::ProcessResult parsed = must(driver::run_process({"python3", "-c", R"(import json
print(json.load(open("one.json"))["entities"]["entity#1"]["Guard"])
print([change for change in json.load(open("changes.json")) if "hp" in change["path"]]))"}));
    EXPECT_EQ(parsed.output + parsed.errors, R"({'hp': 90, 'name': 'a "b"\n'}
[{'path': 'entity#1.Guard.hp', 'left': '90', 'right': '80'}]
)");
}

class Watch : public Tool {
protected:
    /// Runs shell commands beside `migoi run --watch`, whose output goes to `log`, and gives the tool's exit status.
    /// They may `await TEXT`, and signal `$tool`.
    int beside_the_tool(const std::string& arguments, const std::string& commands, const std::string& variables = "") {
        write_program("session", ": >log\n" + variables + " timeout --foreground 100 \"$1\" run --watch " + arguments +
                                     R"( >>log 2>&1 &
            tool=$!
            await() { until grep -q "$1" log; do kill -0 $tool || grep -q "$1" log || exit 99; sleep 0.02; done; }
            )" + commands + "\nwait $tool");
        return must(driver::run_process({"./session", tool.string()})).status;
    }
};

TEST_F(Watch, KeepsTheGameThroughErrorsAndEditorsThatRename) {
    write("game.migoi", R"(import "lib.migoi";
        task main() { int kept = random(1) + 7; print("ready"); wait until is_done(); print("kept {kept}"); })");
    write("lib.migoi", "bool is_done() { return false; }");
    EXPECT_EQ(beside_the_tool("game.migoi", R"(await ready
        echo 'bool is_done() { return ture; }' >lib.migoi
        await 'not reloaded'
        echo 'bool is_done() { return true; }' >.swap
        mv lib.migoi lib.migoi~
        mv .swap lib.migoi)"),
              0);
    EXPECT_THAT(read("log"), AllOf(HasSubstr("lib.migoi:1:25: error"), HasSubstr("reloaded before frame"),
                                   HasSubstr("kept 1 entity, 0 tracks and 1 fiber\nkept 7\n")));
}

TEST_F(Watch, InterpretsAnEditOfNativeCodeUntilThatIsBuilt) {
    // The compiler waits for the file `go`, so the edit is seen to run before its build has ended.
    write_program("gate", R"([ "$2" = --version ] || until [ -e go ]; do sleep 0.02; done; exec "$@")");
    write("go", "");
    write("game.migoi", R"(int version() { return 1; }
        task main() { int kept = random(1) + 7; while (true) { print("{kept} in {version()}"); wait 5 frames; } })");
    EXPECT_EQ(beside_the_tool("game.migoi --native --config debug", R"(await '7 in 1'
        rm go
        sed -i 's/return 1/return 20/' game.migoi
        await '7 in 20'
        cp log before
        touch go
        await 'swapped new native code in'
        : >log
        await '7 in 20'
        kill -INT $tool)",
                              "MIGOI_CACHE=cache CXX='./gate c++'"),
              0)
        << read("log");
    EXPECT_THAT(read("before"), AllOf(HasSubstr("kept 1 entity, 0 tracks and 1 fiber\n"), Not(HasSubstr("swapped"))));
    EXPECT_THAT(read("log"), Not(HasSubstr("migoi:")));
}

TEST_F(Watch, DoesNotStartOnScriptsThatAreMissingOrWrong) {
    EXPECT_EQ(errors(1, {"run", "game.migoi", "--watch"}), errors(1, {"run", "game.migoi"}));
    write("game.migoi", "void main() { print(ture); }");
    EXPECT_EQ(errors(1, {"run", "game.migoi", "--watch"}), errors(1, {"run", "game.migoi"}));
}

TEST_F(Watch, SeesAFolderBecomeAModule) {
    write("game/main.migoi", R"(task main() { print("ready"); wait until false; })");
    EXPECT_EQ(beside_the_tool("game", R"(await ready
        echo 'name game' >.draft
        mv .draft game/migoi.module
        await reloaded
        kill -INT $tool)"),
              0)
        << read("log");
}

TEST_F(Watch, SeesNewFilesOutlivesMainAndSavesWhenInterrupted) {
    write("game/main.migoi", R"(task main() { print("ready"); wait until false; })");
    EXPECT_EQ(beside_the_tool("game --save slot", R"(await ready
        echo 'task main() { }' >game/main.migoi
        await 'dropped fiber main'
        echo 'int greet() { print("greetings"); return 5; } int added = greet();' >game/more.migoi
        await greetings
        kill -INT $tool)"),
              0)
        << read("log");
    EXPECT_THAT(output({"inspect", "slot"}), HasSubstr("added = 5\n"));
}

}  // namespace
}  // namespace migoi::testing
