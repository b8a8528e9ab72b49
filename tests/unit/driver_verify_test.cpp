// Two scripts that differ stand in for two back ends that do.
#include <gmock/gmock.h>

#include "driver/verify.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// Runs the script with each text in place of its `$`.
std::string difference(const std::string& script, const std::string& left, const std::string& right,
                       const driver::Host& host = {}) {
    const auto with = [&](const std::string& text) {
        return interpreted(std::string(script).replace(script.find('$'), 1, text));
    };
    return must(driver::verify(with(left), with(right), {}, host)).difference.value_or("");
}

TEST(Verify, NamesTheFirstFrameEntityAndVariable) {
    const std::string script = R"(
        model Guard { int hp; }
        task main() { var guard = spawn Guard{}; wait 3 frames; guard.hp = $; wait; guard.hp = 0; })";
    EXPECT_EQ(difference(script, "7", "7"), "");
    EXPECT_EQ(difference(script, "7", "8"),
              "the back ends differ in frame 3, in `entity#1.Guard.hp`\n    interpreter: 7\n    native:      8\n");
}

TEST(Verify, ComparesTheVariablesFirstValues) {
    EXPECT_THAT(difference("int n = $; void main() { n = 0; }", "1", "2"), HasSubstr("before the first frame, in `n`"));
}

TEST(Verify, ComparesOutput) {
    EXPECT_THAT(difference("void main() { print(1); $ }", "print(2);", ""),
                AllOf(HasSubstr("interpreter: prints \"2\""), HasSubstr("native:      nothing more")));
}

TEST(Verify, ComparesTheStacksOfFaults) {
    const std::string script = "int zero; void fail() { print(1 / zero); }\nvoid main() {$fail(); }";
    EXPECT_THAT(difference(script, " ", "\n"),
                AllOf(HasSubstr("main (test.migoi:2)"), HasSubstr("main (test.migoi:3)")));
}

TEST(Verify, ReplaysTheResultsOfExterns) {
    int calls = 0;
    const auto bindings = std::make_shared<Bindings>();
    bindings->function("roll", [&] { return ++calls; });
    const driver::Host host{.bindings = bindings};
    const std::string script = "extern int roll(); int kept; void main() { print(roll()); kept = roll(); $ }";
    EXPECT_EQ(difference(script, "", "", host), "");
    EXPECT_EQ(calls, 2);
    EXPECT_THAT(difference(script, "", "roll();", host), HasSubstr("native:      calls `int roll()`"));
}

}  // namespace
}  // namespace migoi::testing
