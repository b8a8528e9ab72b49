// Native code from one version of the scripts, under another.
#include <gmock/gmock.h>

#include <thread>

#include "driver/rebuilder.hpp"
#include "driver/run.hpp"
#include "runtime/swap.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

using driver::ProgramPointer;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

const std::string original = R"(
const int step = 2;
struct Load { int kilos; string label; }
event Hit { int force; }
int total;
int twice(int n) { return n * step; }
int quadruple(int n) { return twice(twice(n)); }
int weigh(Load[] loads) { return loads.length; }
model Mule {
    int hits;
    on Hit(hit) { hits += hit.force; total += 1; }
    int speed() { return 1; }
    task trudge() { wait 2 frames; print("speed {speed()}"); }
}
model Horse : Mule { override int speed() { return 3; } }
task main() {
    Mule mule = spawn Horse{};
    send(mule, Hit{force: quadruple(1)});
    wait mule.trudge();
    print("{mule.hits} {total} {weigh([Load{}])} {mule is Horse}");
    print(1 / (total - 1));
}
)";

std::string edited(const std::string& from, const std::string& to) {
    return std::string(original).replace(original.find(from), from.size(), to);
}

driver::BuildSettings settings() { return strict_settings(driver::Config::debug); }
ProgramPointer native() { return must(driver::load_native(compile_text(original), "mule", settings())); }

std::vector<std::string> interpreted_routines(const runtime::Program& program) {
    std::vector<std::string> keys;
    for (std::size_t routine = 0; routine < program.description().routines.size(); ++routine) {
        if (!program.backend().origin(routine).is_native) keys.push_back(program.description().routines[routine].key);
    }
    return keys;
}

/// With the faults and the last hash.
std::vector<std::string> output_of(const ProgramPointer& program) {
    std::vector<std::string> lines;
    driver::Host host;
    host.print = [&](std::string_view line) { lines.emplace_back(line); };
    host.on_fault = [&](const runtime::FaultReport& report) { lines.push_back(to_text(report)); };
    driver::Run run = must(driver::Run::start(program, {}, host));
    must(run.finish([] {}));
    lines.push_back(driver::hash_text(run.world()));
    return lines;
}

/// Also holds the mixture to what the edited script does in the interpreter.
std::vector<std::string> stale_after(const std::string& from, const std::string& to) {
    static const ProgramPointer module = native();
    const ProgramPointer alone = interpreted(edited(from, to));
    const ProgramPointer mixed = runtime::with_native_code(*alone, *module);
    EXPECT_EQ(output_of(mixed), output_of(alone));
    return interpreted_routines(*mixed);
}

TEST(Fingerprints, IgnoreWhereARoutineStandsAndWhatElseThereIs) {
    EXPECT_THAT(stale_after("const int step", "// Moved down.\n\nconst int step"), IsEmpty());
    EXPECT_THAT(
        stale_after("const int step", "model Ant {} event Bite { bool[] deep; } task idle() {}\nconst int step"),
        ElementsAre("idle()"));
    EXPECT_THAT(stale_after("int total;", "int total; int later;"), IsEmpty());
}

TEST(Fingerprints, CoverDirectCalleesAndConstants) {
    EXPECT_THAT(stale_after("n * step", "n + step"), UnorderedElementsAre("twice(int)", "quadruple(int)", "main()"));
    EXPECT_THAT(stale_after("step = 2", "step = 5"), UnorderedElementsAre("twice(int)", "quadruple(int)", "main()"));
}

TEST(Fingerprints, LeaveOutTasksAndOverridesWhichAreFoundAtRunTime) {
    EXPECT_THAT(stale_after("wait 2 frames", "wait 4 frames"), ElementsAre("Mule.trudge()"));
    EXPECT_THAT(stale_after("return 3;", "return 4;"), ElementsAre("Horse.speed()"));
}

TEST(Fingerprints, CoverLayouts) {
    EXPECT_THAT(stale_after("int kilos;", "double kilos;"), UnorderedElementsAre("weigh(Load[])", "main()"));
    EXPECT_THAT(stale_after("int hits;", "int age; int hits;"), UnorderedElementsAre("Mule.on Hit", "main()"));
    EXPECT_THAT(stale_after("int total;", "int first; int total;"), UnorderedElementsAre("Mule.on Hit", "main()"));
}

TEST(Fingerprints, CoverWhetherAFunctionHasAnOverride) {
    EXPECT_THAT(stale_after("override int speed() { return 3; }", ""), ElementsAre("Mule.trudge()"));
}

TEST(Swap, RefusesOtherScripts) {
    driver::Run run = must(driver::Run::start(interpreted(original), {}, {}));
    EXPECT_THAT(error_of(runtime::swap_code(run.world(), interpreted(edited("step = 2", "step = 5")))),
                HasSubstr("reload"));
}

TEST(Rebuilder, EndsWithAllOfTheLastEditNative) {
    driver::Rebuilder rebuilder("mule", settings());
    const std::string last = edited("return 3;", "return 6;");
    rebuilder.request(inputs_of(original));
    rebuilder.request(inputs_of(edited("return 3;", "return 5;")));
    rebuilder.request(inputs_of(last));
    const auto with_next_build = [&] {
        std::optional<Result<ProgramPointer>> ended;
        while (!(ended = rebuilder.poll())) std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return runtime::with_native_code(*interpreted(last), *must(*ended));
    };
    EXPECT_THAT(interpreted_routines(*with_next_build()), ElementsAre("Horse.speed()"));
    const ProgramPointer program = with_next_build();
    EXPECT_THAT(interpreted_routines(*program), IsEmpty());
    EXPECT_EQ(output_of(program).front(), "speed 6");
}

}  // namespace
}  // namespace migoi::testing
