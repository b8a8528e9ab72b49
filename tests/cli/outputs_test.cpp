// What the commands find out about the places that they write to, before they begin.
#include "cli/tool.hpp"

namespace migoi::testing {
namespace {

class Outputs : public Tool {
protected:
    Outputs() { write("a.migoi", script); }

    const std::string script = R"(void main() { print("ran"); } @test task passes() {})";
};

TEST_F(Outputs, OneThatCannotBeWrittenIsFoundBeforeTheWork) {
    write("locked", "kept");
    fs::permissions("locked", fs::perms::owner_read);
    wrap_compiler("exit 1");
    for (const auto& [command, option] :
         {std::pair("run", "--save"), std::pair("profile", "--trace"), std::pair("profile", "--folded"),
          std::pair("test", "--junit"), std::pair("build", "-o")}) {
        EXPECT_EQ(errors(1, {command, "a.migoi", option, "locked"}),
                  "migoi: error: cannot write `locked`: it is read-only\n");
        EXPECT_EQ(errors(1, {command, "a.migoi", option, "locked/below"}),
                  "migoi: error: cannot write `locked/below`: Not a directory\n");
    }
    EXPECT_EQ(read("locked"), "kept");
}

TEST_F(Outputs, AReportGetsItsFoldersOnlyWhenItIsWritten) {
    errors(1, {"profile", "a.migoi", "--load", "absent", "--folded", "deep/er/stacks"});
    EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 1);
    EXPECT_EQ(migoi({"profile", "a.migoi", "--folded", "deep/er/stacks"}).status, 0);
    EXPECT_THAT(read("deep/er/stacks"), StartsWith("(step)"));
}

TEST_F(Outputs, ATestReportReplacesNoInput) {
    write("keys", "2 space\n");
    EXPECT_THAT(errors(1, {"test", "a.migoi", "--input", "keys", "--junit", "keys"}), HasSubstr("the same file"));
    EXPECT_EQ(read("keys"), "2 space\n");
}

TEST_F(Outputs, ANewProjectReplacesNoScriptHoweverItsFolderIsSpelt) {
    write("main.migoi", script);
    EXPECT_THAT(errors(2, {"new", ""}), HasSubstr("DIR is empty"));
    EXPECT_THAT(errors(1, {"new", "absent/.."}), HasSubstr("cannot start a project in"));
    EXPECT_EQ(read("main.migoi"), script);
}

TEST_F(Outputs, AModuleThatIsBuiltFileByFileKeepsItsLinkAndPermissions) {
    environment.emplace_back("CMAKE_CXX_COMPILER_LAUNCHER=env");
    const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
    write("far/real", "");
    fs::permissions("far/real", own);
    fs::create_symlink("far/real", "a.so");
    output({"build", "a.migoi", "-o", "a.so", "--config", "debug"});
    EXPECT_TRUE(fs::is_symlink("a.so"));
    EXPECT_EQ(fs::status("far/real").permissions(), own);
    EXPECT_EQ(output({"run", "a.migoi", "--module", "./a.so", "--native", "--config", "debug"}), "ran\n");
}

}  // namespace
}  // namespace migoi::testing
