#include <migoi/migoi.hpp>

#include "cli/tool.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

using Running = Tool;

TEST_F(Running, EndsWithTheStepInWhichMainReturns) {
    write("a.migoi", "task tick() { while (true) { print(frame); wait; } }\ntask main() { start tick(); wait; }");
    EXPECT_EQ(output({"run", "a.migoi"}), "0\n1\n");
    EXPECT_EQ(output({"run", "a.migoi", "--frames", "0"}), "");
    EXPECT_EQ(output({"run", "a.migoi", "--frames", "1"}), "0\n");
    EXPECT_EQ(lines_of(output({"run", "a.migoi", "--frames", "010"})).size(), 10U);
}

TEST_F(Running, AFolderIsOneProgram) {
    write("game/start.migoi", "import \"ai/guard.migoi\"; void main() { print(answer()); }");
    write("game/ai/guard.migoi", "import \"util.migoi\"; int answer() { return half * 2; }");
    write("game/util.migoi", "const int half = 21;");
    write("game/boss.xml", one_shot);
    EXPECT_EQ(output({"run", "game"}), "42\n");
}

TEST_F(Running, NeedsAMain) {
    write("a.migoi", "int n;");
    write("patterns/boss.xml", one_shot);
    EXPECT_THAT(errors(1, {"run", "a.migoi"}), HasSubstr("`a.migoi` has no `main`"));
    EXPECT_THAT(errors(1, {"verify", "a.migoi"}), HasSubstr("`a.migoi` has no `main`"));
    EXPECT_THAT(errors(1, {"run", "patterns"}), HasSubstr("`patterns` has no `main`"));
}

TEST_F(Running, StopsIfMainCanNeverEnd) {
    write("a.migoi", "event Never {}\ntask main() {\n    wait Never;\n}");
    EXPECT_THAT(errors(1, {"run", "a.migoi"}), HasSubstr("can never end: it waits at a.migoi:3"));
    EXPECT_EQ(output({"run", "a.migoi", "--frames", "3000"}), "");
}

TEST_F(Running, WaitsForWhatIsMerelySlow) {
    write("a.migoi", R"(
        event Ring {}
        model Spark {}
        task ring() { sync { wait 3000 frames; wait 60 seconds; } send(me, Ring{}); }
        task main() {
            start ring();
            wait Ring;
            var spark = spawn Spark{aging: 0.0004};
            wait Destroyed on spark;
            spawn Spark{pos: vec3(3000, 0, 0), vel: vec3(-1, 0, 0), radius: 1, layer: 1};
            me.mask = 1;
            me.radius = 1;
            wait Touch;
            print("done");
        })");
    EXPECT_EQ(output({"run", "a.migoi"}), "done\n");
}

TEST_F(Running, TheSeedDecidesRandomNumbersAndTheHash) {
    write("a.migoi", "void main() { print(random(1000000)); }");
    const std::string seeded = output({"run", "a.migoi", "--seed", "18446744073709551615", "--hash"});
    EXPECT_THAT(seeded, ::testing::MatchesRegex("[0-9]+\nhash: [0-9a-f]{16}\n"));
    EXPECT_EQ(output({"run", "a.migoi", "--seed", "18446744073709551615", "--hash"}), seeded);
    const std::vector<std::string> unseeded = lines_of(output({"run", "a.migoi", "--hash"}));
    EXPECT_NE(unseeded.at(0), lines_of(seeded).at(0));
    EXPECT_NE(unseeded.at(1), lines_of(seeded).at(1));
}

TEST_F(Running, OptionsSetTheWorldUp) {
    write("a.migoi", R"(void main() { print("{rank} {aim_point.x} {aim_point.y} {me.vel.y}"); })");
    EXPECT_EQ(output({"run", "a.migoi"}), "0.5 0 0 0\n");
    EXPECT_EQ(output({"run", "a.migoi", "--rank", "0.7", "--target", "-3, 4.5", "--speed", "-2"}), "0.7 -3 4.5 -2\n");
}

TEST_F(Running, FinalLeavesOutAsserts) {
    write("a.migoi", R"(int n; void main() { assert(n == 1, "why"); print("on"); })");
    EXPECT_THAT(errors(3, {"run", "a.migoi", "--config", "debug"}), HasSubstr("assertion failed: why"));
    EXPECT_THAT(errors(3, {"run", "a.migoi", "--config", "release"}), HasSubstr("assertion failed: why"));
    EXPECT_EQ(output({"run", "a.migoi", "--config", "final"}), "on\n");
}

TEST_F(Running, BindsOnlyCpuSeconds) {
    write("a.migoi", "extern double cpu_seconds(); void main() { print(cpu_seconds() > 0); }");
    EXPECT_EQ(output({"run", "a.migoi"}), "true\n");
    write("b.migoi", "extern void explode(); void main() { explode(); }");
    EXPECT_THAT(errors(3, {"run", "b.migoi"}), HasSubstr("has not bound `void explode()`"));
}

TEST_F(Running, ARecurringFaultIsCounted) {
    write("a.migoi",
          "int zero;\ntask fail() { print(1 / zero); }\ntask main() { while (true) { start fail(); wait; } }");
    const std::string text = errors(3, {"run", "a.migoi", "--frames", "500"});
    EXPECT_THAT(text, StartsWith("a.migoi:2: fault in frame 0: integer division by zero\n    in fail (a.migoi:2)\n"));
    EXPECT_THAT(text, ::testing::EndsWith("a.migoi:2: note: 500 faults here in all\n"));
    EXPECT_THAT(text, AllOf(HasSubstr("in frame 4:"), Not(HasSubstr("in frame 5:"))));
}

TEST_F(Running, AFloodOfFaultsEndsTheRunAfterItsStep) {
    write("a.migoi", R"(int zero; task fail() { print(1 / zero); }
        task main() {
            for (var count in [100000, 100001, 0]) {
                print(count);
                for (var i in 0..count) start fail();
                wait 2 frames;
            }
        })");
    const driver::ProcessResult result = migoi({"run", "a.migoi"});
    EXPECT_EQ(result.status, 3);
    EXPECT_EQ(result.output, "100000\n100001\n");
    EXPECT_THAT(result.errors, AllOf(HasSubstr("more than 100000 faults"), HasSubstr("200001 faults here in all")));
}

TEST_F(Running, TracesEveryBodyAfterEachStep) {
    write("a.migoi", "model Ball {} task main() { spawn Ball{}; spawn Ball{vel: vec3(1, -0.5, 0)}; wait; }");
    const std::string balls = "frame,id,x,y\n0,2,1.0000,-0.5000\n1,2,2.0000,-1.0000\n";
    EXPECT_EQ(output({"run", "a.migoi", "--trace", "-", "--speed", "1"}), balls);
    EXPECT_EQ(output({"run", "a.migoi", "--trace", "out.csv"}), "");
    EXPECT_EQ(read("out.csv"), balls);
    EXPECT_EQ(output({"run", "a.migoi", "--trace", "-", "--emitter", "--frames", "1"}),
              "frame,id,x,y\n0,0,0.0000,0.0000\n0,2,1.0000,-0.5000\n");
}

TEST_F(Running, SaysWhyATraceCannotBeWritten) {
    write("a.migoi", "void main() {}");
    EXPECT_THAT(errors(1, {"run", "a.migoi", "--trace", "gone/out.csv"}), HasSubstr("cannot write `gone/out.csv`"));
    EXPECT_THAT(errors(1, {"run", "a.migoi", "--trace", "a.migoi"}), HasSubstr("the name of a source"));
    EXPECT_EQ(read("a.migoi"), "void main() {}");
}

TEST_F(Running, APatternRunsFor600FramesAndAimsAtItsOwnTarget) {
    write("shot.xml", one_shot);
    const std::vector<std::string> rows = lines_of(output({"run", "shot.xml", "--trace", "-", "--rand", "0.5"}));
    ASSERT_EQ(rows.size(), 601U);
    EXPECT_EQ(rows[2], "1,1,0.2967,1.9779");
    EXPECT_EQ(output({"run", "shot.xml", "--trace", "-", "--frames", "2", "--rank", "1", "--rand", "0.25", "--target",
                      "3,4"}),
              "frame,id,x,y\n0,1,0.0000,0.0000\n1,1,1.3500,1.8000\n");
}

TEST_F(Running, DisassembleShowsEachRoutineOfTheConfiguration) {
    write("a.migoi", R"(int triple(int n) { assert(n > 0, "why"); return n * 3; })");
    const std::string release = output({"disassemble", "a.migoi"});
    EXPECT_THAT(release, HasSubstr("triple"));
    EXPECT_LT(lines_of(output({"disassemble", "a.migoi", "--config", "final"})).size(), lines_of(release).size());
}

TEST_F(Running, DisassembleNamesWhatAnInstructionRefersTo) {
    write("a.migoi", R"(extern int roll(int sides); event Ping {} int total;
        model Base { int size() { return roll(total); } task nap() { wait; } }
        model Big : Base { override int size() { return 9; } }
        task main() { Base any = spawn Big{}; total = any.size(); wait any.nap(); send(any, Ping{}); })");
    EXPECT_THAT(
        output({"disassemble", "a.migoi"}),
        AllOf(::testing::ContainsRegex("call_extern.* roll"), ::testing::ContainsRegex("call_override.* Base.size"),
              ::testing::ContainsRegex("send.* Ping"), HasSubstr("[variables+")));
}

TEST_F(Running, AGamesSaveNeedsANumberOfFrames) {
    write("a.migoi", "task main() { wait 9 frames; }");
    write("slot", must(World(must(compile("a.migoi", Bindings()))).save()));
    EXPECT_THAT(errors(1, {"run", "a.migoi", "--load", "slot"}), HasSubstr("say how long to run with --frames"));
    EXPECT_EQ(output({"run", "a.migoi", "--load", "slot", "--frames", "2"}), "");
}

}  // namespace
}  // namespace migoi::testing
