#include <gmock/gmock.h>

#include <future>

#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

using ::testing::HasSubstr;

/// Its function counts up from `first` for as long as the library stays loaded. By default g++ would make the
/// counter a unique symbol, which pins a library.
driver::ModuleSource counter(const std::string& name, int first) {
    const std::string text = fmt::format(
        "#include <migoi/header.hpp>\n"
        "EXPORT inline int* {0}_count() {{ static int count = {1}; return &count; }}\n"
        "EXPORT int {0}() {{ return (*{0}_count())++; }}\n",
        name, first);
    return {name, {{"sub/counter.cpp", text}}};
}

int call(const driver::Library& library, const std::string& name) {
    return reinterpret_cast<int (*)()>(runtime::find_symbol(library.loaded, name))();
}

class Cache : public ::testing::Test {
protected:
    Cache() {
        write("include/migoi/header.hpp", header);
        settings.toolchain.headers = "include";
        settings.cache = "cache";
    }

    Result<driver::Library> try_build(const driver::ModuleSource& module) {
        return driver::cached_library({&module, 1}, settings);
    }
    driver::Library build(int first = 1) { return must(try_build(counter("next", first))); }

    const std::string header = "#define EXPORT extern \"C\" [[gnu::visibility(\"default\")]]\n";
    Scratch scratch;
    driver::BuildSettings settings = strict_settings(driver::Config::debug);
};

TEST_F(Cache, TheSameModuleIsBuiltOnce) {
    const fs::path library = build().path;
    backdate(library, 1);
    EXPECT_EQ(build().path, library);
    EXPECT_TRUE(is_backdated(library));
}

TEST_F(Cache, TextHeadersCompilerAndFlagsAllCount) {
    std::set<fs::path> libraries{build().path};
    EXPECT_TRUE(libraries.insert(build(2).path).second);
    write("include/migoi/header.hpp", header + "\n");
    EXPECT_TRUE(libraries.insert(build().path).second);
    settings.toolchain.version += " patched";
    EXPECT_TRUE(libraries.insert(build().path).second);
    settings.config = driver::Config::final;
    EXPECT_TRUE(libraries.insert(build().path).second);
}

TEST_F(Cache, OneLibraryHoldsSeveralModules) {
    const std::vector modules{counter("tens", 10), counter("hundreds", 100)};
    const driver::Library library = must(driver::cached_library(modules, settings));
    EXPECT_EQ(call(library, "tens"), 10);
    EXPECT_EQ(call(library, "hundreds"), 100);
}

TEST_F(Cache, ALibraryReallyUnloads) {
    {
        const driver::Library library = build();
        EXPECT_EQ(call(library, "next"), 1);
        EXPECT_EQ(call(library, "next"), 2);
    }
    EXPECT_EQ(call(build(), "next"), 1);
}

TEST_F(Cache, RivalBuildsAllSucceed) {
    std::vector<std::future<fs::path>> rivals(4);
    for (auto& rival : rivals) rival = std::async(std::launch::async, [&] { return build().path; });
    for (auto& rival : rivals) EXPECT_EQ(rival.get(), build().path);
}

TEST_F(Cache, ADamagedLibraryIsBuiltAgain) {
    const fs::path library = build().path;
    write(library, "");
    EXPECT_EQ(call(build(), "next"), 1);
}

TEST_F(Cache, ABuildDropsOnlyItsOwnUnusedEntries) {
    const fs::path unused = build(1).path.parent_path();
    const fs::path used = build(2).path.parent_path();
    write("cache/module-notes/mine.txt", "");
    for (const fs::path& folder : {unused, used, fs::path("cache/module-notes")}) backdate(folder, 40);
    build(2);
    build(3);
    EXPECT_FALSE(fs::exists(unused));
    EXPECT_TRUE(fs::exists(used));
    EXPECT_TRUE(fs::exists("cache/module-notes/mine.txt"));
}

TEST_F(Cache, AFailedBuildShowsWhatTheCompilerSaid) {
    EXPECT_THAT(error_of(try_build({"bad", {{"bad.cpp", "#error out of cheese"}}})), HasSubstr("out of cheese"));
}

TEST(ModuleName, IsAnIdentifierMadeOfTheStem) {
    EXPECT_EQ(driver::module_name_for("game/boss.migoi"), "boss");
    EXPECT_EQ(driver::module_name_for("game/level one/"), "level_one");
    EXPECT_EQ(driver::module_name_for("[G_DARIUS]_homing.xml"), "G_DARIUS_homing");
    EXPECT_EQ(driver::module_name_for("2way.xml"), "scripts_2way");
    EXPECT_EQ(driver::module_name_for("弾.xml"), "scripts");
}

}  // namespace
}  // namespace migoi::testing
