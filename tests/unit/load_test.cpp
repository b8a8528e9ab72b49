#include <gmock/gmock.h>

#include "driver/files.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

constexpr std::string_view pattern = R"(<bulletml><action label="top"><wait>1</wait></action></bulletml>)";

class Load : public ::testing::Test {
protected:
    /// Gives the diagnostics.
    std::string load(std::vector<fs::path> files, std::vector<fs::path> roots = {}) {
        compiler::Diagnostics diagnostics;
        units = compiler::load_units({std::move(files), std::move(roots), driver::read_file}, sources, diagnostics);
        return diagnostics_text(diagnostics, sources);
    }

    std::string load_text(std::string_view text) {
        write("main.migoi", text);
        return load({"main.migoi"});
    }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const compiler::ast::Unit& unit : units) all.push_back(unit.name);
        return all;
    }

    Scratch scratch;
    compiler::Sources sources;
    std::vector<compiler::ast::Unit> units;
};

TEST_F(Load, ThePreludeComesFirstThenRootsThenImports) {
    write("game/main.migoi", R"(import "ai/guard.migoi";)");
    write("game/ai/guard.migoi", R"(import "../util.migoi";)");
    write("game/util.migoi", "");
    EXPECT_EQ(load({"./game/main.migoi"}, {"game"}), "");
    ASSERT_THAT(names(), ElementsAre("prelude", "main.migoi", "ai/guard.migoi", "util.migoi"));
    EXPECT_TRUE(units[0].is_library);
    EXPECT_EQ(units[0].declarations.size(), 5U);
    EXPECT_TRUE(units[1].is_root);
    EXPECT_FALSE(units[2].is_root || units[2].is_library);
    EXPECT_EQ(units[2].imports[0].unit, 3U);
    EXPECT_EQ(sources[units[3].source].path(), "game/util.migoi");
}

TEST_F(Load, EachFileLoadsOnceHoweverItIsSpelt) {
    write("lib/a.migoi", R"(import "../main.migoi"; import "a.migoi";)");
    fs::create_directory_symlink("lib", "link");
    EXPECT_EQ(load_text(R"(import "lib/a.migoi"; import ".\lib\a.migoi"; import "link/a.migoi";)"), "");
    ASSERT_THAT(names(), ElementsAre("prelude", "main.migoi", "lib/a.migoi"));
    for (const compiler::ast::Import& import : units[1].imports) EXPECT_EQ(import.unit, 2U);
    EXPECT_EQ(units[2].imports[0].unit, 1U);
}

TEST_F(Load, TheImportersFolderComesBeforeTheRoots) {
    write("a/sub/main.migoi", R"(import "both.migoi"; import "far.migoi";)");
    for (const char* path : {"a/sub/both.migoi", "a/both.migoi", "b/far.migoi"}) write(path, "");
    EXPECT_EQ(load({"a/sub/main.migoi"}, {"a", "b"}), "");
    EXPECT_THAT(names(), ElementsAre("prelude", "sub/main.migoi", "sub/both.migoi", "far.migoi"));
}

TEST_F(Load, NamesAreUniqueAndStayBelowTheirRoot) {
    write("a/main.migoi", R"(import "../b/Main.migoi";)");
    write("b/Main.migoi", "");
    write("out.migoi", "");
    EXPECT_EQ(load({scratch.path() / "a/main.migoi", "out.migoi"}, {"a", "b"}), "");
    EXPECT_THAT(names(), ElementsAre("prelude", "main.migoi", "up/out.migoi", "2/Main.migoi"));
}

TEST_F(Load, ALongChainOfImportsNeedsNoStack) {
    constexpr std::size_t length = 20'000;
    const auto next_in_chain = [](const fs::path& path) -> Result<std::string> {
        const std::size_t next = std::stoul(path.stem().string()) + 1;
        return next < length ? fmt::format("import \"{}.migoi\";", next) : "";
    };
    compiler::Diagnostics diagnostics;
    EXPECT_EQ(compiler::load_units({{"0.migoi"}, {}, next_in_chain}, sources, diagnostics).size(), length + 1);
}

TEST_F(Load, ReadsWhatWindowsWrites) {
    write("OLD.MIGOI", std::string_view("\xff\xfei\0n\0t\0 \0n\0;\0\r\0\n\0", 18));
    EXPECT_EQ(load_text("\xef\xbb\xbfimport \"OLD.MIGOI\";\r\n"), "");
    EXPECT_EQ(sources[units.at(2).source].text(), "int n;\n");
}

TEST_F(Load, APatternIsNamedByItsAliasOrElseItsStem) {
    write("spiral.XML", pattern);
    EXPECT_EQ(load_text(R"(import "spiral.XML"; import "spiral.XML" as swirl;)"), "");
    EXPECT_TRUE(units.at(2).is_pattern && units.at(2).is_library);
    EXPECT_EQ(units[1].imports[0].alias.text, "spiral");
    EXPECT_EQ(units[1].imports[1].alias.text, "swirl");
    EXPECT_THAT(units[1].lost_words, IsEmpty());
}

TEST_F(Load, AStemThatIsNoNameNeedsAnAlias) {
    write("2-way.xml", pattern);
    EXPECT_THAT(load_text(R"(import "2-way.xml";)"), HasSubstr("write `as name`"));
    EXPECT_EQ(load_text(R"(import "2-way.xml" as two_way;)"), "");
}

TEST_F(Load, AScriptTakesNoAlias) {
    write("a.migoi", "");
    EXPECT_THAT(load_text(R"(import "a.migoi" as a;)"), HasSubstr("main.migoi:1:21: error: only a pattern"));
}

TEST_F(Load, AFailedImportLosesItsAliasAndAnyName) {
    EXPECT_THAT(load_text(R"(import "gone.xml" as gone;)"), HasSubstr("main.migoi:1:8: error: cannot find `gone.xml`"));
    EXPECT_EQ(units[1].imports[0].unit, std::nullopt);
    EXPECT_THAT(units[1].lost_words, UnorderedElementsAre("gone", "*"));
}

TEST_F(Load, ABrokenPatternIsReportedOnlyInItself) {
    write("bad.xml", "<bulletml>");
    const std::string errors = load_text(R"(import "bad.xml" as a; import "bad.xml" as b;)");
    EXPECT_THAT(errors, HasSubstr("bad.xml:1:"));
    EXPECT_THAT(errors, Not(HasSubstr("main.migoi")));
    EXPECT_THAT(units[1].lost_words, UnorderedElementsAre("a", "b", "*"));
}

TEST_F(Load, SuggestsANearMiss) {
    write("ai/guard.migoi", "");
    for (const char* slip : {"ai/gaurd.migoi", "ai/Guard.migoi", "ai/guard", "ai/guard.mgoi"})
        EXPECT_THAT(load_text(fmt::format("import \"{}\";", slip)), HasSubstr("did you mean `ai/guard.migoi`?"));
    EXPECT_THAT(load_text(R"(import "ai/boss.migoi";)"), Not(HasSubstr("did you mean")));
}

TEST_F(Load, SaysWhyAFileCannotBeImported) {
    write("folder.migoi/inside", "");
    write("notes.txt", "");
    EXPECT_THAT(load_text(R"(import "folder.migoi";)"), HasSubstr("it is a folder"));
    EXPECT_THAT(load_text(R"(import "notes.txt";)"), HasSubstr("neither a script"));
    EXPECT_THAT(load_text(R"(import "C:\game\a.migoi";)"), HasSubstr("absolute path"));
    EXPECT_THAT(load_text("import \"a\t.migoi\";"), HasSubstr("control character"));
    EXPECT_THAT(load_text(R"(import "";)"), HasSubstr("main.migoi:1:8: error"));
    EXPECT_THAT(load({"gone.migoi"}), HasSubstr("cannot read `gone.migoi`"));
}

}  // namespace
}  // namespace migoi::testing
