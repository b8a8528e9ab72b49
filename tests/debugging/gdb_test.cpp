// Runs gdb in batch mode against debug modules.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <regex>

#include "driver/system.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using Texts = std::vector<std::string>;

fs::path tour_folder() { return tests_folder() / "debugging/tour"; }

/// `FILE:LINE`, for the line that ends in `// @mark`.
std::string place(const std::string& mark, const std::string& file = "tour.migoi") {
    const std::string text = read(tour_folder() / file);
    const std::size_t found = text.find("// @" + mark + "\n");
    if (found == std::string::npos) throw std::runtime_error("no line is marked " + mark);
    return fmt::format("{}:{}", file, std::ranges::count(text.substr(0, found), '\n') + 1);
}

Texts all_matches(const std::string& text, const char* pattern) {
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

/// The marks of the lines that gdb has shown.
Texts marks_in(const std::string& output) { return all_matches(output, R"(// @(\w+)\n)"); }

/// All that gdb prints for these commands, one to a line. It goes on after an error.
std::string gdb(const std::string& commands, const driver::Arguments& program, const std::string& compiler = "") {
    driver::Arguments all{"sh", "-c", "exec \"$@\" 2>&1", "sh", "env", "LC_ALL=C.UTF-8", "PYTHONDONTWRITEBYTECODE=1"};
    // LeakSanitizer does not work under a debugger.
    all.insert(all.end(), {"ASAN_OPTIONS=detect_leaks=0", "MIGOI_CACHE=cache", "CXX=" + compiler});
    all.insert(all.end(), {"gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off"});
    const fs::path script = tests_folder().parent_path() / "share/migoi/gdbinit.py";
    const std::string lines = fmt::format("source {}\nset breakpoint pending on\n{}\n", script.string(), commands);
    for (const std::string& line : all_matches(lines, "(.+)\n")) all.insert(all.end(), {"-ex", line});
    all.emplace_back("--args");
    all.insert(all.end(), program.begin(), program.end());
    std::string output = must(driver::run_process(all)).output;
    EXPECT_THAT(output, Not(HasSubstr("Python Exception")));
    return output;
}

std::string repeated(const std::string& command, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += command + "\n";
    return all;
}

/// A compiler's tests share one module, which the tool builds into its cache.
class Tour {
public:
    explicit Tour(Compiler compiler)
        : compiler_(strict_settings(driver::Config::debug, compiler).toolchain.command[0]) {
        fs::copy(tour_folder(), "tour");
    }

    void check_values() const {
        const std::string output = run("break " + place("values") + R"(
run
migoi locals
migoi print captain
migoi print captain.pos
migoi print template
migoi print Guard.alarms
migoi print spots["a"].y
migoi print loot.tags[0]
migoi print rows[2]
migoi print dead.hp
migoi print missing
print long_
print loot.mood)");
        EXPECT_THAT(output, HasSubstr(R"(short = "Zoë \"Z\""
long = "more than fifteen bytes, on the heap"
rows = {{1, 2}, {}}
bytes = {1, 2, 200}
flags = {false, false, false, false, false, false, false, false, false, true}
spots = {["z"] = (0.1, 2), ["a"] = (3, 4)}
loot = Loot = {class = -3, mood = delete, tags = {"rare"}}
boss = #Boss
next = Watch
nobody = null
dead = null (destroyed)
crate = entity#4
leader = Guard#1
captain = Guard#1 in Watch, Loaded = {hp = 30, operator = "Ada"}
captain.pos = (1, 2, 3)
template = 7
Guard.alarms = 0
spots["a"].y = 4
loot.tags[0] = "rare"
There is no element [2].
The handle is null, or its entity has been destroyed.
No script variable here matches `missing`.
$1 = "more than fifteen bytes, on the heap"
$2 = delete
)"));
    }

    void check_uninitialised_values() const {
        std::string commands = "break " + place("unset") + "\nrun\nmigoi locals\ninfo locals\n";
        for (const char* name : {"long_", "rows", "spots", "leader"})
            commands += fmt::format("set var *(long(*)[1])&{0} = {{0x7171717171717171}}\n", name);
        const std::string output = run(commands + R"(set var long_.high_ = 0xff00000000000100
set var rows.raw_.size = 1000000
print long_
print rows
print spots
print leader)");
        EXPECT_THAT(output, HasSubstr("No locals.\n"));
        EXPECT_THAT(output, HasSubstr("$1 = <invalid>\n$2 = <invalid>\n$3 = <invalid>\n$4 = <invalid>\n"));
    }

    void check_breakpoints() const {
        std::string commands = "break " + place("never") + "\ntbreak " + place("turn", "spin.shot") + "\n";
        for (const char* mark : {"add", "handler", "state", "branch", "resumed", "after_race", "rest"})
            commands += "tbreak " + place(mark) + "\n";
        const std::string output = run(commands + "run\n" + repeated("migoi locals\nmigoi backtrace\ncontinue", 8));
        EXPECT_THAT(marks_in(output),
                    ElementsAre("add", "handler", "turn", "state", "branch", "resumed", "after_race", "rest"));
        EXPECT_THAT(output, HasSubstr("exited normally"));
        EXPECT_THAT(output,
                    HasSubstr("new = 10\ntotal = 10\ncount = 2\nnote = \"a string too long to lie inline, 2\"\n"));
        EXPECT_THAT(output, HasSubstr("hit = Hit = {damage = 4}\nthis = Guard#1"));
        EXPECT_THAT(output,
                    HasSubstr("a = 0\nb = 5\nc = 0\nd = 0\ne = 0\nf = 0\ng = 0\nh = 0\nme = Registers#0\nturn = 10\n"));
        EXPECT_THAT(output, HasSubstr("rounds = 2\nscratch = 26\n"));
        EXPECT_THAT(output, HasSubstr("// @branch\nrounds = 2\nscratch = <not kept>\n"));
        EXPECT_THAT(output, HasSubstr("// @after_race\nrounds = 2\nscratch = <not kept>\n"));
        EXPECT_THAT(output, HasSubstr(fmt::format(R"(laps = 2
lap = 0
hp = 100
this = Guard#1 in Watch, Loaded = {{hp = 26, operator = "Ada"}}
#0   Guard.patrol (tour/{})
     a branch of Guard.Watch (tour/{}), waiting
     Guard.Watch (tour/{}), waiting
)",
                                                  place("resumed"), place("branch"), place("race"))));
    }

    void check_steps() const {
        Texts marks = marks_in(run("break " + place("total") + "\nrun\n" + repeated("next", 11)));
        std::erase_if(marks, [](const std::string& mark) { return mark.starts_with("end_"); });
        marks.resize(9);
        EXPECT_THAT(marks, ElementsAre("total", "for", "if", "for", "if", "note", "add", "for", "return"));

        const std::string output =
            run("break " + place("spawn") + "\nrun\nbreak " + place("send") + "\n" + repeated("step", 70));
        const std::string before_send = output.substr(0, output.find("// @send"));
        EXPECT_THAT(marks_in(output), IsSupersetOf({"tally", "note", "values", "send"}));
        EXPECT_THAT(all_matches(before_send, R"( at (\S+):\d+\n)"), ::testing::Each("tour/tour.migoi"));
    }

    /// The other guard runs the same lines in between.
    void check_steps_across_waits() const {
        const std::string output = run("tbreak " + place("wait") + R"x( if $migoi("this.hp") == 5
run
migoi next
migoi print frame
migoi print me
set var $migoi("laps") = 1
)x" + repeated("migoi next", 9));
        EXPECT_THAT(output, HasSubstr("// @resumed\nframe = 2\nme = Guard#2 "));
        EXPECT_THAT(marks_in(output), ::testing::Contains("branch"));
        EXPECT_THAT(output, Not(HasSubstr(".hpp")));

        const std::string leaving = run("tbreak " + place("handler") + "\ntbreak " + place("after_race") + "\nrun\n" +
                                        repeated("migoi next", 3) + "continue\n" + repeated("migoi next", 2));
        EXPECT_THAT(leaving, HasSubstr("wait spin();"));
        EXPECT_THAT(marks_in(leaving), ::testing::Contains("rest"));
        EXPECT_THAT(leaving, Not(HasSubstr(".hpp")));
    }

private:
    [[nodiscard]] std::string run(const std::string& commands) const {
        return gdb(commands, {tool_path().string(), "run", "tour/tour.migoi", "--native", "--config", "debug"},
                   compiler_);
    }

    Scratch scratch_;
    std::string compiler_;
};

class Gdb : public ::testing::TestWithParam<Compiler> {};

TEST_P(Gdb, DebugsAModuleFromTheCache) {
    const Tour tour(GetParam());
    tour.check_values();
    tour.check_uninitialised_values();
    tour.check_breakpoints();
    tour.check_steps();
    tour.check_steps_across_waits();
}

INSTANTIATE_TEST_SUITE_P(, Gdb, ::testing::Values(Compiler::own, Compiler::other));

TEST(GdbWithCMake, DebugsASharedModuleFromAnyFolder) {
    const Scratch scratch;
    const std::string output = gdb(
        "break " + place("defer") + " if $_caller_matches(\".*defer.*\", 0)\nrun\nmigoi print laps\nmigoi print alarms",
        {MIGOI_CRASHING_GAME, MIGOI_TOUR_MODULE, "main"});
    EXPECT_THAT(output, HasSubstr("// @defer\nlaps = 2\nalarms = "));
}

TEST(GdbWithCMake, ShowsTheScriptsBelowACrashInAStaticModule) {
    const std::string output = gdb("migoi locals\nrun\nmigoi backtrace\nmigoi print this\nmigoi print plan",
                                   {MIGOI_CRASHING_GAME, "debug", "by_hand", "default"});
    EXPECT_THAT(output, HasSubstr("No script of a debug module is running here.\n"));
    EXPECT_THAT(all_matches(output, R"(\n[#0-9 ]+ ([\w:.]+) \(\S+yard/)"),
                ElementsAre("Turret::run_aim", "Guard.strike", "Guard.hunt", "Guard.Chase"));
    EXPECT_THAT(output, HasSubstr("this = Turret#1 in Armed\nplan = \"by_hand\"\n"));
}

/// The same scripts in another folder have the same C++, and the first folder may be gone.
TEST(GdbWithTheCache, FindsTheSourceOfABuiltModuleFromAnotherFolder) {
    const Scratch scratch;
    const std::string tool = tool_path().string();
    for (const std::string folder : {"first", "second"}) {
        fs::create_directory(folder);
        write(folder + "/a.migoi", "task main() {\n    print(1);  // @print\n}\n");
        const driver::ProcessResult built =
            must(driver::run_process({"env", "-C", folder, "MIGOI_CACHE=" + fs::absolute("cache").string(),
                                      "CXX=", tool, "build", "a.migoi", "--config", "debug", "-o", "a.so"}));
        ASSERT_EQ(built.status, 0) << built.errors;
    }
    fs::remove_all("first");
    EXPECT_THAT(marks_in(gdb("break a.migoi:2\nrun", {MIGOI_CRASHING_GAME, "second/a.so", "main"})),
                ElementsAre("print"));
}

}  // namespace
}  // namespace migoi::testing
