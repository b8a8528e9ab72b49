#include <gmock/gmock.h>

#include "driver/sources.hpp"
#include "driver/system.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Files : public ::testing::Test {
    Scratch scratch_;
};

TEST_F(Files, OnlyAChangedFileIsWritten) {
    write("deep/er/file", "one");
    backdate("deep/er/file", 1);
    write("deep/er/file", "one");
    EXPECT_TRUE(is_backdated("deep/er/file"));
    write("deep/er/file", "two");
    EXPECT_EQ(read("deep/er/file"), "two");
    EXPECT_EQ(std::distance(fs::directory_iterator("deep/er"), {}), 1);
}

TEST_F(Files, ACopyIsWrittenOnlyIfSomeByteDiffers) {
    std::string bytes((std::size_t{5} << 19) + 3, 'a');
    write("source", bytes);
    must(driver::copy_to_users_file("source", "deep/copy"));
    backdate("deep/copy", 1);
    must(driver::copy_to_users_file("source", "deep/copy"));
    EXPECT_TRUE(is_backdated("deep/copy"));
    bytes.back() = 'b';
    for (const std::string& next : {bytes, bytes.substr(0, std::size_t{1} << 20), bytes, std::string()}) {
        write("source", next);
        must(driver::copy_to_users_file("source", "deep/copy"));
        EXPECT_TRUE(read("deep/copy") == next) << next.size();
    }
    EXPECT_EQ(error_of(driver::copy_to_users_file("gone", "deep/copy")),
              "cannot read `gone`: No such file or directory");
    EXPECT_EQ(std::distance(fs::directory_iterator("deep"), {}), 1);
}

TEST_F(Files, AFailureNamesTheFileAndTheCause) {
    write("folder/file", "");
    EXPECT_EQ(error_of(driver::read_file("gone")), "cannot read `gone`: No such file or directory");
    EXPECT_EQ(error_of(driver::read_file("folder")), "cannot read `folder`: it is a folder");
    EXPECT_EQ(error_of(driver::write_if_changed("folder", "")), "cannot write `folder`: it is a folder");
    EXPECT_THAT(error_of(driver::write_if_changed("folder/file/x", "")), HasSubstr("the folder `folder/file`"));
}

TEST_F(Files, APipeIsNeitherReadNorReplaced) {
    ASSERT_EQ(must(driver::run_process({"mkfifo", "pipe"})).status, 0);
    EXPECT_THAT(error_of(driver::read_file("pipe")), HasSubstr("not a regular file"));
    EXPECT_THAT(error_of(driver::write_if_changed("pipe", "")), HasSubstr("not a regular file"));
}

TEST_F(Files, AFolderStandsForItsScriptsAndPatternsInOrder) {
    for (const char* name : {"z.migoi", "sub.migoi", "sub/A.MIGOI", "notes.txt", ".git/x.migoi", "._z.migoi"})
        write(fs::path("game") / name, "");
    write("game/boss.xml", "<bulletml/>");
    write("game/settings.xml", "<settings/>");
    fs::create_directory_symlink(".", "game/loop");
    const compiler::Inputs inputs = must(driver::find_sources("game", {"game/sub"}));
    EXPECT_THAT(inputs.files, ElementsAre("game/boss.xml", "game/sub/A.MIGOI", "game/sub.migoi", "game/z.migoi"));
    EXPECT_THAT(inputs.roots, ElementsAre("game", "game/sub"));
}

TEST_F(Files, AFilesRootIsItsFolder) {
    write("game/a.migoi", "");
    write("game/b.migoi", "");
    const compiler::Inputs inputs = must(driver::find_sources("game/a.migoi"));
    EXPECT_THAT(inputs.files, ElementsAre("game/a.migoi"));
    EXPECT_THAT(inputs.roots, ElementsAre("game"));
}

TEST_F(Files, AProcessGetsItsArgumentsUntouched) {
    write_program("echo", R"(printf '%s|' "$@"; echo oops >&2; exit 7)");
    const driver::ProcessResult result = must(driver::run_process({"./echo", "a b", "$HOME", "*;"}));
    EXPECT_EQ(result.output, "a b|$HOME|*;|");
    EXPECT_EQ(result.errors, "oops\n");
    EXPECT_EQ(result.status, 7);
    EXPECT_THAT(error_of(driver::run_process({"./gone"})), HasSubstr("cannot run `./gone`"));
}

}  // namespace
}  // namespace migoi::testing
