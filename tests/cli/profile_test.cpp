// `migoi profile`. The clock is the real one, so nothing here depends on how long anything but the planted frame takes.
#include "cli/tool.hpp"

namespace migoi::testing {
namespace {

using ::testing::ContainsRegex;

class ProfileTool : public Tool {};

/// One frame takes a third of a second of the processor, and the others some microseconds together.
constexpr std::string_view slow_frame = R"(extern double cpu_seconds();
void dawdle() {
    var until = cpu_seconds() + 0.3;
    while (cpu_seconds() < until) {}
}
int twice(int n) { return n * 2; }
model Guard {
    int n;
    initial state Patrol { n = twice(n); if (frame == 3) goto Chase; }
    state Chase { if (frame == 7) dawdle(); }
}
task main() { spawn Guard{}; wait 11 frames; }
)";

TEST_F(ProfileTool, NamesThePlantedFrameOnBothBackEnds) {
    write("slow.migoi", slow_frame);
    for (const char* back_end : {"--config=release", "--native"}) {
        const std::string table = output({"profile", "slow.migoi", back_end, "--window", "5", "--folded", "stacks"});
        EXPECT_THAT(table, AllOf(StartsWith("12 frames took "), Not(HasSubstr("Note:")),
                                 ContainsRegex("The worst was frame 7, at [0-9.]+ ms: Guard.Chase"),
                                 ContainsRegex(" 4 +- +[0-9.]+ +[0-3]  twice  \\(slow.migoi:6\\)"),
                                 ContainsRegex("\n +5 +5 [0-9. ]+ 7  Guard.Chase")));
        EXPECT_THAT(read("stacks"), HasSubstr("(step);(scheduler);Guard.Chase;dawdle;cpu_seconds "));
    }
}

TEST_F(ProfileTool, FollowsARecordingAndFocuses) {
    write("slow.migoi", slow_frame);
    output({"run", "slow.migoi", "--record", "tape", "--frames", "6"});
    EXPECT_THAT(
        output({"profile", "slow.migoi", "--replay", "tape", "--focus", "Patrol"}),
        AllOf(StartsWith("Only Guard.Patrol was timed.\n6 frames"), HasSubstr("twice"), Not(HasSubstr("Chase"))));
    EXPECT_THAT(errors(1, {"profile", "slow.migoi", "--focus", "Nap"}), HasSubstr("no state `Nap`"));
    EXPECT_THAT(errors(1, {"profile", "slow.migoi", "--trace", "slow.migoi"}), HasSubstr("the name of a source"));
    EXPECT_THAT(errors(2, {"profile", "slow.migoi", "--window", "0"}), HasSubstr("--window takes"));
    EXPECT_THAT(errors(1, {"build", "slow.migoi", "-o", "slow.so", "--profile", "--config", "final"}),
                HasSubstr("no zones"));
}

TEST_F(ProfileTool, NoOutputReplacesAFileThatAnotherOptionNames) {
    write("a.migoi", "task main() { wait 3 frames; }");
    output({"run", "a.migoi", "--record", "tape", "--save", "slot", "--frames", "1"});
    const std::string before = read("tape") + read("slot");
    const auto is_refused = HasSubstr("another option names the same file");
    EXPECT_THAT(errors(1, {"profile", "a.migoi", "--replay", "tape", "--trace", "./tape"}), is_refused);
    EXPECT_THAT(errors(1, {"profile", "a.migoi", "--load", "slot", "--folded", "slot"}), is_refused);
    EXPECT_THAT(errors(1, {"profile", "a.migoi", "--trace", "new", "--folded", "./new"}), is_refused);
    EXPECT_THAT(errors(1, {"run", "a.migoi", "--replay", "tape", "--trace", "tape"}), is_refused);
    EXPECT_THAT(errors(1, {"run", "a.migoi", "--replay", "tape", "--save", "tape"}), is_refused);
    EXPECT_THAT(errors(1, {"run", "a.migoi", "--load", "slot", "--record", "slot"}), is_refused);
    EXPECT_EQ(read("tape") + read("slot"), before);
}

TEST_F(ProfileTool, ADashIsStandardOutput) {
    write("a.migoi", "task main() { wait 3 frames; }");
    const auto piped = migoi({"profile", "a.migoi", "--trace", "-"});
    EXPECT_THAT(piped.output, StartsWith(R"({"traceEvents":)"));
    EXPECT_THAT(piped.errors, StartsWith("4 frames took "));
    EXPECT_THAT(migoi({"profile", "a.migoi", "--folded", "-"}).output, StartsWith("(step)"));
}

TEST_F(ProfileTool, FocusesOnAPrivateModelThatHasANamesake) {
    write("game/a.migoi", "private model Guard { state Chase {} state Nap {} } void main() {}");
    write("game/b.migoi", "private model Guard { state Chase {} }");
    for (const char* state : {"Chase", "Guard.Chase"}) {
        EXPECT_THAT(errors(1, {"profile", "game", "--focus", state}),
                    AllOf(HasSubstr("`a.migoi:Guard.Chase`"), HasSubstr("`b.migoi:Guard.Chase`")));
    }
    EXPECT_THAT(output({"profile", "game", "--focus", "b.migoi:Guard.Chase"}), StartsWith("Only Guard.Chase was"));
    EXPECT_THAT(output({"profile", "game", "--focus", "Guard.Nap"}), StartsWith("Only Guard.Nap was"));
}

TEST_F(ProfileTool, EscapesThePatternsName) {
    write("a;\"b\\\té.xml", one_shot);
    output({"profile", "a;\"b\\\té.xml", "--frames", "3", "--trace", "trace.json", "--folded", "stacks"});
    EXPECT_THAT(read("trace.json"), HasSubstr(R"("name":"a;\"b\\ é.xml")"));
    EXPECT_THAT(read("stacks"), HasSubstr(R"(;a:"b\ é.xml)"));
}

}  // namespace
}  // namespace migoi::testing
