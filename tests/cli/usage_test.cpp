#include "cli/tool.hpp"

namespace migoi::testing {
namespace {

using Usage = Tool;
using Check = Tool;

TEST_F(Usage, HelpAndVersion) {
    for (const char* command : {"check", "run", "verify", "generate", "build", "disassemble"}) {
        EXPECT_THAT(output({"--help"}), HasSubstr(command));
        EXPECT_THAT(output({command, "--help"}), HasSubstr("PATH"));
        EXPECT_EQ(output({"help", command}), output({command, "--help"}));
    }
    EXPECT_EQ(output({"help"}), output({"--help"}));
    EXPECT_THAT(output({"--version"}), ::testing::MatchesRegex("migoi [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    EXPECT_THAT(errors(2, {}), HasSubstr("Usage:"));
}

TEST_F(Usage, NamesWhatIsUnknownOrMissing) {
    EXPECT_THAT(errors(2, {"verfy", "a.migoi"}), HasSubstr("unknown command `verfy`; did you mean `verify`?"));
    EXPECT_THAT(errors(2, {"run", "a.migoi", "--nativ"}), HasSubstr("`--nativ`; did you mean `--native`?"));
    EXPECT_THAT(errors(2, {"check", "a.migoi", "--hash"}), HasSubstr("unknown option `--hash`"));
    EXPECT_THAT(errors(2, {"run", "a.migoi", "b.migoi"}), HasSubstr("unexpected `b.migoi`"));
    EXPECT_THAT(errors(2, {"run"}), AllOf(HasSubstr("PATH is required"), HasSubstr("migoi run --help")));
    EXPECT_THAT(errors(2, {"generate", "a.migoi"}), HasSubstr("--output is required"));
    EXPECT_THAT(errors(2, {"build", "a.migoi"}), HasSubstr("--output is required"));
    EXPECT_THAT(errors(2, {"run", "a.migoi", "--emitter"}), HasSubstr("--trace"));
}

TEST_F(Usage, RefusesBadValues) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"--frames", "-1"}, {"--frames", "1.5"},   {"--frames", "2147483648"}, {"--seed", "-1"},
        {"--seed", "x"},    {"--rank", "nan"},     {"--rand", "0,5"},          {"--speed", "1e99"},
        {"--target", "30"}, {"--target", "1,2,3"}, {"--target", "1,"},         {"--config", "fast"}};
    for (const auto& [option, value] : mistakes) {
        EXPECT_THAT(errors(2, {"run", "a.migoi", option, value}),
                    AllOf(HasSubstr(option + " takes"), HasSubstr("not `" + value + "`")));
    }
}

TEST_F(Check, IsSilentAboutAGoodProgram) {
    write("a.migoi", "void main() { print(1); }");
    write("b.migoi", "void main() { print(2); }");
    write("shot.xml", one_shot);
    EXPECT_EQ(output({"check", "a.migoi", "b.migoi", "shot.xml"}), "");
}

TEST_F(Check, ShowsThePlaceTheLineAndTheFix) {
    write("game/a.migoi", "int count;\nint twice() { return cuont * 2; }\n");
    EXPECT_THAT(errors(1, {"check", "game"}),
                AllOf(StartsWith("game/a.migoi:2:22: error: "),
                      HasSubstr("    2 | int twice() { return cuont * 2; }\n      |                      ^~~~~\n"),
                      HasSubstr("did you mean `count`?")));
}

TEST_F(Check, GoesOnAfterAFailureAndShowsASharedErrorOnce) {
    write("lib.migoi", "int n = missing;");
    write("a.migoi", "import \"lib.migoi\";");
    write("b.migoi", "import \"lib.migoi\"; int m = absent;");
    write("good.migoi", "");
    const std::string text = errors(1, {"check", "gone.migoi", "a.migoi", "b.migoi", "good.migoi"});
    EXPECT_THAT(text, AllOf(HasSubstr("gone.migoi"), HasSubstr("lib.migoi:1:9:"), HasSubstr("b.migoi:1:29:")));
    EXPECT_EQ(text.find("lib.migoi:1:9:"), text.rfind("lib.migoi:1:9:"));
}

TEST_F(Check, SaysWhyAPathIsNoProgram) {
    write("empty/notes.txt", "");
    EXPECT_EQ(errors(1, {"check", "gone.migoi"}),
              "migoi: error: cannot read `gone.migoi`: No such file or directory\n");
    EXPECT_THAT(errors(1, {"check", "empty"}), HasSubstr("`empty` holds no scripts"));
    EXPECT_THAT(errors(1, {"check", "empty/notes.txt"}), HasSubstr("neither a script"));
}

TEST_F(Check, LooksForImportsInEachRoot) {
    write("game/a.migoi", R"(import "b.migoi"; import "c.migoi";)");
    write("one/b.migoi", "");
    write("two/c.migoi", "");
    EXPECT_THAT(errors(1, {"check", "game"}), HasSubstr("cannot find `b.migoi`"));
    EXPECT_EQ(output({"check", "--root", "one", "--root", "two", "game"}), "");
    EXPECT_THAT(errors(1, {"check", "game", "--root", "three"}), HasSubstr("`three` is not a folder"));
}

TEST_F(Check, EveryCommandStopsAtAnError) {
    write("a.migoi", "void main() { print(missing); }");
    for (const char* command : {"run", "verify", "disassemble"})
        EXPECT_THAT(errors(1, {command, "a.migoi"}), StartsWith("a.migoi:1:21: error: "));
    for (const char* command : {"generate", "build"})
        EXPECT_THAT(errors(1, {command, "a.migoi", "-o", "out"}), StartsWith("a.migoi:1:21: error: "));
    EXPECT_FALSE(fs::exists("out"));
}

}  // namespace
}  // namespace migoi::testing
