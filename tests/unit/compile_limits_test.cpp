// The limits that only a generated script is long enough to reach.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compiler/recompiler.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<std::string> messages_for(const std::string& text) {
    const Scratch scratch;
    write("test.migoi", text);
    const compiler::Compilation compilation = compile_file("test.migoi");
    std::vector<std::string> messages;
    for (const compiler::Diagnostic& diagnostic : compilation.diagnostics.all()) messages.push_back(diagnostic.message);
    return messages;
}

/// `count` lines, in which `{0}` is the line's index and `{1}` the next one's.
std::string numbered_lines(std::string_view pattern, int count) {
    std::string text;
    for (int index = 0; index < count; ++index) text += fmt::format(fmt::runtime(pattern), index, index + 1) + "\n";
    return text;
}

constexpr const char* expands_too_far = "constants, defaults and inherited members up to here have more than";

TEST(CompileLimits, AModelHasAtMost64BasesAboveIt) {
    const auto family = [](int bases) { return "model M0 {}\n" + numbered_lines("model M{1} : M{0} {{}}", bases); };
    EXPECT_THAT(messages_for(family(64)), IsEmpty());
    EXPECT_THAT(messages_for(family(65)), ElementsAre("`M65` has more than 64 bases above it"));
}

TEST(CompileLimits, AChainOfDeclarationsThatNeedLaterOnesIsCutOff) {
    const auto chain = [](int length) {
        return numbered_lines("const int c{0} = c{1};", length) + fmt::format("const int c{} = 1;", length);
    };
    EXPECT_THAT(messages_for(chain(150)), IsEmpty());
    EXPECT_THAT(messages_for(chain(200)), ElementsAre(HasSubstr("ends too long a chain of declarations")));
}

TEST(CompileLimits, AModelHasAtMost30000StatesAndTracks) {
    const auto machine = [](int states) { return "model M {\n" + numbered_lines("state S{0} {{}}", states) + "}"; };
    EXPECT_THAT(messages_for(machine(30'000)), ElementsAre("`M` has more than 30000 states and tracks"));
}

TEST(CompileLimits, AModelHasAtMost256OverloadsOfOneName) {
    const auto model = [](int count) {
        return "model M {\n" + numbered_lines("void f(int[{1}] xs) {{}}", count) + "}";
    };
    EXPECT_THAT(messages_for(model(256)), IsEmpty());
    EXPECT_THAT(messages_for(model(257)), ElementsAre("`f` has more than 256 overloads"));
}

TEST(CompileLimits, ALocalsInferredTypeCannotDoubleForEver) {
    const std::string loops = numbered_lines("for (var t{1} in [(t{0}, t{0})])", 60);
    EXPECT_THAT(messages_for("void f(int t0) {\n" + loops + "{} }"),
                ElementsAre("this type takes more than 4096 characters to write"));
}

TEST(CompileLimits, ALocalConstantCannotDoubleForEver) {
    const std::string constants = numbered_lines("const c{1} = c{0} + c{0};", 60);
    EXPECT_THAT(messages_for("void f() { const c0 = \"ab\";\n" + constants + "}"),
                ElementsAre(HasSubstr(expands_too_far)));
}

TEST(CompileLimits, ADefaultThatIsMadeOfOthersHasABoundedHeight) {
    const std::string structs =
        numbered_lines("struct S{1} {{ int a = S{0}{{}}.a" + numbered_lines(" + 1", 20) + "; }}", 60);
    EXPECT_THAT(messages_for("struct S0 { int a = 1; }\n" + structs),
                Contains("written out, this value is nested more than 1000 deep"));
}

TEST(CompileLimits, ATypeCountsOnceForEachVariableOfItsList) {
    const std::string length = std::string(90, '(') + "1" + std::string(90, ')');
    EXPECT_THAT(messages_for("int[" + length + "] first" + numbered_lines(", v{0}", 23'000) + ";"),
                ElementsAre(HasSubstr("with a type written out for each variable")));
}

TEST(CompileLimits, ARoutineHasAtMost65534Waits) {
    const auto task = [](int waits) { return "task main() {\n" + numbered_lines("wait;", waits) + "}"; };
    EXPECT_THAT(messages_for(task(65'534)), IsEmpty());
    EXPECT_THAT(messages_for(task(65'535)), ElementsAre("`main` has more than 65534 waits or `defer`s"));
}

TEST(CompileLimits, CodeThatAnEditHasReplacedHasNoLocalsToLookAfter) {
    const std::string body =
        numbered_lines("int v{0};", 1500) + numbered_lines("wait;", 1500) + numbered_lines("v{0}++;", 1500);
    std::string text;
    const compiler::Inputs inputs{{"a.migoi"}, {"."}, [&](const fs::path& /*path*/) { return text; }};
    compiler::Recompiler recompiler;
    for (const char* last : {"print(1);", "print(2);", "print(3);"}) {
        text = "task main() {" + body + last + "}";
        EXPECT_TRUE(recompiler.compile(inputs).program) << last;
    }
}

}  // namespace
}  // namespace migoi::testing
