// Choosing among the builds of a module.
#include "modules/keep.hpp"
#include "runtime/shared_library.hpp"

namespace migoi::testing {
namespace {

std::string library_in(const std::string& config, const std::string& name = "arena") {
    return "bin/" + config + "/" + name + std::string(runtime::library_extension);
}

std::string choice(const Bindings& bindings = keep_bindings(), const Interpreter& interpreter = load_package) {
    const Result<ChosenBuild> chosen = load_folder("bin", "arena", bindings, interpreter);
    if (!chosen) return chosen.error().message;
    Play play(chosen->program);
    play.call("muster");
    EXPECT_THAT(play.lines, ElementsAre("hit on the helmet with Loot{gold: 0.5} and 10"));
    EXPECT_EQ(chosen->program.routines().front().is_native, chosen->is_native);
    return to_text(*chosen);
}

std::string absent(const std::string& config) {
    return "\n  passed over " + library_in(config) + ": there is no such file";
}

TEST(Folders, GiveFinalThenReleaseThenDebugThenTheInterpreter) {
    const Scratch scratch;
    const std::string no_libraries = absent("final") + absent("release") + absent("debug");
    EXPECT_EQ(choice(keep_bindings(), {}), "no build of `arena` loads" + no_libraries +
                                               "\n  passed over bin/arena.mgpack: the game has no interpreter");
    const auto from_scripts = [](std::string_view /*package*/, const Foundation& foundation) {
        return compile(scripts_of("arena"), foundation);
    };
    EXPECT_EQ(choice(keep_bindings(), from_scripts), "took the scripts, interpreted" + no_libraries);
    write("bin/arena.mgpack", read(package_of("arena")));
    EXPECT_EQ(choice(), "took bin/arena.mgpack, interpreted" + no_libraries);
    write(library_in("debug"), read(MIGOI_ARENA_DEBUG));
    EXPECT_EQ(choice(), "took " + library_in("debug") + absent("final") + absent("release"));
    EXPECT_EQ(must(load_folder("bin", "arena", keep_bindings())).program.config(), Config::debug);
    write(library_in("release"), read(MIGOI_ARENA_DEBUG));
    EXPECT_EQ(choice(), "took " + library_in("release") + absent("final"));
    write(library_in("final"), read(MIGOI_ARENA_FINAL));
    EXPECT_EQ(choice(), "took " + library_in("final"));
    EXPECT_EQ(must(load_folder("bin", "arena", keep_bindings())).program.config(), Config::final);
}

TEST(Folders, SayWhyEachBuildWasRefused) {
    const Scratch scratch;
    write(library_in("final"), read(MIGOI_ARENA_OF_ANOTHER_VERSION));
    write(library_in("release"), read(MIGOI_ARENA_OF_ANOTHER_LAYOUT));
    write(library_in("debug"), read(MIGOI_ARENA_DEBUG));
    EXPECT_THAT(choice(), AllOf(StartsWith("took " + library_in("debug")),
                                HasSubstr(library_in("final") + ": the module was built for interface version"),
                                HasSubstr(library_in("release") + ": the module lays out")));

    Bindings other;
    other.function("bonus", [](float level) { return level; });
    write(library_in("final"), "not a library");
    write("bin/arena.mgpack", read(package_of("arena")).substr(0, 100));
    EXPECT_THAT(choice(other), AllOf(StartsWith("no build of `arena` loads"),
                                     HasSubstr(library_in("final") + ": cannot load the module"),
                                     HasSubstr("\n      scripts: int bonus(int)\n      game:    float bonus(float)"),
                                     HasSubstr("the package is cut short")));
}

TEST(Folders, HoldAddOnsToo) {
    const Scratch scratch;
    write(library_in("release", "knights"), read(MIGOI_KNIGHTS_MODULE));
    const Program keep = must(load_package(package_of("keep"), keep_bindings()));
    EXPECT_NE(must(load_folder("bin", "knights", keep)).program.find_model("Knight"), nullptr);
}

}  // namespace
}  // namespace migoi::testing
