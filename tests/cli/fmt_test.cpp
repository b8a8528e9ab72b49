#include "cli/tool.hpp"

namespace migoi::testing {
namespace {

TEST_F(Tool, FmtRewritesAFolderAndKeepsHowItsFilesAreSaved) {
    write("game/a.migoi", "\xef\xbb\xbfint  a=1;\r\nint b;");
    write("game/b.shot", "repeat 2\nwait 1\nend\n");
    write("game/c.xml", one_shot);
    const driver::ProcessResult checked = migoi({"fmt", "game", "--check"});
    EXPECT_EQ(checked.status, 1);
    EXPECT_EQ(checked.output, "game/a.migoi\ngame/b.shot\n");
    EXPECT_EQ(output({"fmt", "game"}), "");
    EXPECT_EQ(read("game/a.migoi"), "\xef\xbb\xbfint a = 1;\r\nint b;\r\n");
    EXPECT_EQ(read("game/b.shot"), "repeat 2\n  wait 1\nend\n");
    EXPECT_EQ(read("game/c.xml"), one_shot);
    EXPECT_EQ(output({"fmt", "game", "--check"}), "");

    write("game/a.migoi", "int  a=;");
    EXPECT_THAT(errors(1, {"fmt", "game"}), HasSubstr("a.migoi:1:8: error: expected an expression"));
    EXPECT_EQ(read("game/a.migoi"), "int  a=;");
}

TEST_F(Tool, FmtKeepsPermissionsAndLinksAndGoesOnPastWhatItCannotWrite) {
    for (const char* name : {"locked.migoi", "shared.migoi", "target"}) write(name, "int  a;  // \xe9\n");
    const fs::perms shared = fs::perms::owner_all | fs::perms::group_write;
    fs::permissions("locked.migoi", fs::perms::owner_read);
    fs::permissions("shared.migoi", shared);
    fs::create_symlink("target", "link.migoi");
    EXPECT_THAT(errors(1, {"fmt", "absent.migoi", "locked.migoi", "shared.migoi", "link.migoi"}),
                AllOf(HasSubstr("cannot read `absent.migoi`"), HasSubstr("`locked.migoi`: it is read-only")));
    EXPECT_EQ(read("locked.migoi"), "int  a;  // \xe9\n");
    EXPECT_EQ(read("shared.migoi"), "int a;  // \xe9\n");
    EXPECT_EQ(fs::status("shared.migoi").permissions(), shared);
    EXPECT_EQ(read("target"), "int a;  // \xe9\n");
}

}  // namespace
}  // namespace migoi::testing
