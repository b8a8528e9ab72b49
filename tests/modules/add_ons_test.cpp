// A base and its add-ons, each built on its own.
#include "modules/keep.hpp"
#include "vm/package.hpp"

MIGOI_DECLARE_MODULE(keep);
MIGOI_DECLARE_MODULE(archers);

namespace migoi::testing {
namespace {

// The bits of a mixture: which modules are native. The others are packages.
constexpr int native_keep = 1;
constexpr int native_knights = 2;
constexpr int native_archers = 4;
constexpr int all_native = 7;

Program keep_of(int mixture) {
    return must((mixture & native_keep) != 0 ? load(migoi_module_keep, keep_bindings())
                                             : load_package(package_of("keep"), keep_bindings()));
}
Result<Program> with_knights(const Program& base, int mixture) {
    return (mixture & native_knights) != 0 ? load(MIGOI_KNIGHTS_MODULE, base)
                                           : load_package(package_of("knights"), base);
}
Result<Program> with_archers(const Program& base, int mixture) {
    return (mixture & native_archers) != 0 ? load(migoi_module_archers, base)
                                           : load_package(package_of("archers"), base);
}
Program with_all(const Program& keep, int mixture) {
    return must(load_package(package_of("paladins"), must(with_archers(must(with_knights(keep, mixture)), mixture))));
}
Program everything(int mixture) { return with_all(keep_of(mixture), mixture); }

void recruit(Play& play) {
    must(play.world.spawn("Guard"));
    for (const char* function : {"recruit_knight", "recruit_archer", "recruit_paladin", "muster"}) play.call(function);
}

/// What is said in ten frames, and then the hash.
std::vector<std::string> story_of(const Program& program, const std::function<void(World&)>& disturb = {}) {
    Play play(program);
    recruit(play);
    for (int frame = 0; frame < 10; ++frame) {
        if (disturb) disturb(play.world);
        play.world.step();
    }
    play.lines.push_back(std::to_string(play.world.hash()));
    return play.lines;
}

std::vector<std::string> without_hash(std::vector<std::string> story) {
    story.pop_back();
    return story;
}

TEST(AddOns, ExtendAndCallTheirBases) {
    EXPECT_THAT(
        without_hash(story_of(everything(all_native))),
        ElementsAre("banner 1", "banner 2", "trace: an archer", "banner 3", "0: guard has 6 hp",
                    "0: knight shouts for the keep", "0: knight has 8 hp", "0: archer from afar has 6 hp",
                    "0: knight shouts for the keep", "0: knight has 9 hp", "2: guard has rested after 8 notes",
                    "2: archer from afar has rested after 9 notes",
                    "4: {\"yew\": [Loot{name: \"arrow\", worth: 1}]} 101 4 4", "5: knight has rested after 11 notes",
                    "5: Loot{name: \"a pair of a pair of spurs of fine old silver\", worth: 4} 5 7 angry 1",
                    "5: knight has rested after 14 notes",
                    "5: Loot{name: \"a pair of a pair of spurs of fine old silver\", worth: 4} 6 10 angry 7"));
}

TEST(AddOns, DoTheSameOnEveryMixtureOfBackEnds) {
    const std::vector<std::string> story = story_of(everything(all_native));
    for (int mixture = 0; mixture < all_native; ++mixture) EXPECT_EQ(story_of(everything(mixture)), story) << mixture;

    const Program compiled =
        must(compile_add_on(scripts_of("archers"), must(with_knights(keep_of(all_native), all_native))));
    EXPECT_EQ(story_of(must(compile_add_on(scripts_of("paladins"), compiled))), story);
    for (const RoutineStatus& routine : compiled.routines()) {
        if (routine.name.starts_with("Guard.") || routine.name.starts_with("Archer.")) {
            EXPECT_EQ(routine.is_native, routine.name.starts_with("Guard.")) << routine.name;
        }
    }
}

TEST(AddOns, LoadInEitherOrder) {
    const Program archers_first = must(with_archers(keep_of(all_native), all_native));
    const Program all = must(load_package(package_of("paladins"), must(with_knights(archers_first, all_native))));
    EXPECT_EQ(without_hash(story_of(all)), without_hash(story_of(everything(all_native))));
}

TEST(AddOns, RunWithTheirBasesFromTheScripts) {
    const Program whole = must(compile_add_on(scripts_of("knights"), keep_bindings()));
    const Program joined = must(with_knights(keep_of(all_native), all_native));
    Play from_scripts(whole);
    Play from_modules(joined);
    for (Play* play : {&from_scripts, &from_modules}) {
        play->call("recruit_knight");
        play->step(3);
        ASSERT_EQ(message_of(play->world.swap(play == &from_scripts ? joined : whole)), "");
        play->step(5);
    }
    EXPECT_EQ(from_scripts.lines, from_modules.lines);
    EXPECT_EQ(from_scripts.world.hash(), from_modules.world.hash());
}

TEST(AddOns, SwapSaveReloadAndRollBackInEveryFrame) {
    std::vector<Program> mixtures;
    for (int mixture = 0; mixture <= all_native; ++mixture) mixtures.push_back(everything(mixture));
    const auto next = [&](const World& world) { return mixtures[static_cast<std::size_t>(world.frame() * 3 % 8)]; };
    const std::vector<std::string> story = story_of(mixtures.back());
    EXPECT_EQ(story_of(mixtures.back(), [&](World& world) { EXPECT_EQ(message_of(world.swap(next(world))), ""); }),
              story);
    EXPECT_EQ(story_of(mixtures.back(),
                       [&](World& world) {
                           const std::string save = must(world.save());
                           EXPECT_THAT(must(world.reload(next(world))).notes, IsEmpty());
                           EXPECT_THAT(must(world.load(save)).report.notes, IsEmpty());
                           Snapshot snapshot;
                           EXPECT_TRUE(world.snapshot(snapshot) && world.spawn("Guard") && world.restore(snapshot));
                       }),
              story);
}

TEST(AddOns, JoinAndLeaveARunningWorld) {
    const Program keep = keep_of(all_native);
    Play play(keep);
    must(play.world.spawn("Guard"));
    play.step(1);
    EXPECT_THAT(must(play.world.reload(everything(all_native))).notes, IsEmpty());
    play.call("recruit_knight");
    play.step(2);
    EXPECT_THAT(play.lines, ElementsAre("banner 1", "2: guard has rested after 0 notes"));

    Play unmodded(keep);
    EXPECT_THAT(to_text(must(unmodded.world.load(must(play.world.save()))).report), HasSubstr("Knight"));
    unmodded.call("muster");
    EXPECT_THAT(unmodded.lines, ElementsAre("3: guard has 6 hp"));
}

TEST(AddOns, ShowOneStackAcrossModules) {
    for (int mixture = 0; mixture <= all_native; ++mixture) {
        Play play(everything(mixture));
        EXPECT_FALSE(play.world.call(must(play.world.program().function<int()>("wound_archer"))));
        EXPECT_THAT(play.lines.back(),
                    ::testing::ContainsRegex("in share .*rules.migoi:11.*in Archer.armour .*archer.migoi:15.*in "
                                             "divide_spoils .*guard.migoi:33.*in wound_archer .*archer.migoi:23"));
    }
}

TEST(AddOns, OutliveAPatchOfTheirBase) {
    const ScriptsCopy copy;
    write("keep/a_new_file.migoi",
          "model Ant { int legs = 6; } event Bite { bool[] deep; } int ants = 2; task idle() {}");
    edit("keep/rules.migoi", "calm, angry", "calm, angry, sleepy");
    edit("keep/rules.migoi", "string[] log;", "string[] log; int later = 4; extern int unused();");
    edit("keep/rules.migoi", "{ purse -= toll; }", "{ purse -= later; me.radius = 1; }");
    edit("keep/guard.migoi", "    int armour()", R"(
        int first() { return 1; }
        on Destroyed { note("{title()} falls"); }
        state Asleep {}
        track Ears { state Listen { note("{title()} listens {first()}"); stop; } }
        int armour())");
    Bindings game = keep_bindings();
    game.function("unused", [] { return 0; });
    const Program patched = must(compile("keep", game));

    const std::vector<std::string> story = story_of(with_all(patched, all_native));
    EXPECT_EQ(story_of(with_all(patched, 0)), story);
    Program rebuilt = patched;
    for (const char* module : {"knights", "archers", "paladins"}) rebuilt = must(compile_add_on(module, rebuilt));
    EXPECT_EQ(story_of(rebuilt), story);
    EXPECT_THAT(story, AllOf(Contains("0: archer from afar listens 1"), Contains(::testing::EndsWith("5 10 angry 7"))));

    // The knight is inside the base's `rest` when that is replaced.
    Play play(with_all(must(load(migoi_module_keep, game)), all_native));
    play.call("recruit_knight");
    play.step(1);
    EXPECT_EQ(must(play.world.reload(with_all(patched, all_native))).tracks_kept, 1);
    play.step(5);
    EXPECT_TRUE(play.world.destroy(play.world.entities().front()));
    EXPECT_THAT(play.lines, AllOf(Contains(::testing::EndsWith("6 6 calm 1")), Contains("6: knight falls")));
}

TEST(AddOns, AreRefusedWhenWhatTheyEmbedHasChanged) {
    struct Patch {
        const char* file;
        const char* from;
        const char* to;
        const char* reason;
    };
    for (const Patch& patch : std::initializer_list<Patch>{
             {"guard.migoi", "Mood mood;", "Mood mood; double weight;",
              "`Guard` has changed\n  it was built for: 56 bytes\n  the program has:  64 bytes"},
             {"guard.migoi", "int hp = 10;\n    Mood mood;", "Mood mood; int hp = 10;", "has:  int hp at byte 52"},
             {"guard.migoi", "init { posted += 1; }", "", "and no init"},
             {"guard.migoi", "model Guard {", "model Actor {} model Guard : Actor {", "model Guard : Actor"},
             {"guard.migoi", "task rest()", "private task rest()", "which has no override"},
             {"rules.migoi", "int worth = 1;", "int worth = 2;", "struct Loot { string name; int worth = 2; }"},
             {"rules.migoi", "calm, angry", "angry, calm", "`Mood.calm` has changed"},
             {"rules.migoi", "int hits;", "double first; int hits;", "`log` has changed"},
             {"rules.migoi", "void pay(", "void spend(", "it needs `pay(inout int)`, which is gone"},
             {"rules.migoi", "task int count_to", "task double count_to", "has:  task double count_to"},
             {"rules.migoi", "int hits;", "int hits; model Knight {}", "it declares `Knight`, as a loaded module does"},
             {"rules.migoi", "int hits;", "int hits; void recruit_knight() {}", "it declares `recruit_knight()`"},
             {"migoi.module", "open", "", "its base `keep` was built closed to add-ons"},
             {"migoi.module", "keep", "castle", "its base `keep` is not loaded"},
         }) {
        const ScriptsCopy copy;
        edit(fs::path("keep") / patch.file, patch.from, patch.to);
        const Program patched = must(compile("keep", keep_bindings()));
        const std::string reason = error_of(with_knights(patched, all_native));
        EXPECT_THAT(reason, AllOf(StartsWith("error: the add-on `knights` does not fit: "), HasSubstr(patch.reason)));
        EXPECT_EQ(error_of(with_knights(patched, 0)), reason);
    }
}

/// Compiles the add-on against one base, and loads it onto another.
std::string misfit_of(const std::string& base, const std::string& patched, const std::string& add_on,
                      Config base_config = Config::release, Config config = Config::release) {
    const Scratch scratch;
    write("base/migoi.module", "name base\nopen");
    write("mod/migoi.module", "name mod\nbase ../base");
    write("mod/mod.migoi", "import \"base.migoi\";\n" + add_on);
    write("base/base.migoi", patched);
    const Program loaded = must(compile("base", {}, {.config = base_config}));
    write("base/base.migoi", base);
    return error_of(compile("mod", loaded, {.config = config}));
}

TEST(AddOns, AreHeldToConstantsSuperCallsAndTracks) {
    const std::string constants = "const int a = 1; const string b = \"x\"; const int c = 1;";
    const std::string user = "const int twice = a * 2; void f() { print(b); }";
    EXPECT_EQ(misfit_of(constants, "const int a = 1; const string b = \"x\"; const int c = 2;", user), "");
    EXPECT_THAT(misfit_of(constants, "const int a = -1; const string b = \"y\";", user),
                AllOf(HasSubstr("has:  const int a = -1"), HasSubstr("\"y\"")));

    const std::string family = "model A { void f() {} } model B : A { state S {} }";
    const std::string overriding =
        "model A { void f() {} } model B : A { override void f() {} track T { state U {} } }";
    EXPECT_EQ(misfit_of(family, overriding, "model C : B { override void f() {} }"), "");
    EXPECT_THAT(misfit_of(family, overriding, "model C : B { override void f() { super.f(); } }"), HasSubstr("B.f()"));
    EXPECT_THAT(misfit_of(family, overriding, "model C : B { state U {} }"), HasSubstr("a state of the track T"));
    EXPECT_THAT(misfit_of("", "", "extern component Place { vec3 pos; }"), HasSubstr("`pos` has changed"));
}

TEST(AddOns, MayNotMakeAnAssertChangeTheWorld) {
    const std::string base = "model A { int n; bool ok() { return n == 0; } init { assert(ok()); } }";
    EXPECT_EQ(misfit_of(base, base, "model B : A { override bool ok() { return n < 2; } }"), "");
    EXPECT_THAT(misfit_of(base, base, "model B : A { override bool ok() { n += 1; return true; } }"),
                HasSubstr("they may not change anything"));
}

TEST(AddOns, NeverReachWhatTheFinalConfigurationLeftOut) {
    const std::string base = "debug void trace() {} debug model Dummy { state S {} } model A { debug void show() {} }";
    const auto refusal = [&](const std::string& add_on, Config base_config, Config config) {
        return misfit_of(base, base, add_on, base_config, config);
    };
    const std::string overrides = "model B : A { override debug void show() {} }";
    EXPECT_THAT(refusal("void f() { trace(); }", Config::final, Config::release), HasSubstr("leaves out `trace()`"));
    EXPECT_THAT(refusal("debug void f() { spawn Dummy{}; }", Config::final, Config::debug), HasSubstr("`Dummy`"));
    EXPECT_THAT(refusal(overrides, Config::release, Config::final), HasSubstr("leaves out `B.show()`"));
    EXPECT_EQ(refusal("void f() { trace(); } " + overrides, Config::final, Config::final), "");
    EXPECT_EQ(refusal("debug void f() {}", Config::final, Config::release), "");
}

TEST(AddOns, ShareAFileThatAnotherReleaseHasCompiled) {
    vm::StoredPackage stored = must(vm::decode_package(read(package_of("archers"))));
    for (core::RoutineInfo& routine : stored.description.routines) ++routine.fingerprint;
    const Program knights = must(with_knights(keep_of(0), 0));
    const Program archers = must(load_package_bytes(must(vm::encode_package(stored)), knights));
    EXPECT_EQ(story_of(must(load_package(package_of("paladins"), archers))), story_of(everything(0)));
}

TEST(AddOns, AreRefusedInTheWrongPlace) {
    const Program knights = must(with_knights(keep_of(0), 0));
    EXPECT_THAT(error_of(load(migoi_module_archers, keep_bindings())), HasSubstr("`archers` is an add-on of `keep`"));
    EXPECT_THAT(error_of(with_knights(knights, all_native)), HasSubstr("already loaded"));
    EXPECT_THAT(error_of(load_package(package_of("paladins"), keep_of(0))), HasSubstr("base `knights` is not loaded"));
    EXPECT_THAT(error_of(load_package(package_of("arena"), knights)), HasSubstr("is no add-on"));

    const ScriptsCopy copy;
    edit("common/banner.migoi", "+= 1", "+= 2");
    EXPECT_THAT(error_of(compile_add_on("archers", knights)), HasSubstr("has another version of that"));
    edit("archers/archer.migoi", "private struct Kit", "extern void gone(); private struct Kit");
    EXPECT_THAT(error_of(compile_add_on("archers", keep_of(0))), HasSubstr("has not bound `void gone()`"));
}

TEST(ModuleFiles, ReportEachMistakeAtItsPlace) {
    const ScriptsCopy copy;
    const auto error_in = [](const std::string& text) {
        write("archers/migoi.module", text);
        return error_of(compile_add_on("archers", keep_bindings()));
    };
    EXPECT_EQ(error_in("\xef\xbb\xbf// Ours.\r\n\tname archers \r\n\r\nbase \"..\\keep\"  // Theirs."), "");
    EXPECT_THAT(error_in("base ../keep"), StartsWith("archers/migoi.module:1:1: error: the module has no name"));
    EXPECT_THAT(error_in("name a b"), StartsWith("archers/migoi.module:1:6: error: a module's name is"));
    EXPECT_THAT(error_in("name a\nname b"), HasSubstr(":2:6: error: the module already has a name"));
    EXPECT_THAT(error_in("name a\nbsae ../keep"), AllOf(HasSubstr(":2:1: error"), HasSubstr("`base`?")));
    EXPECT_THAT(error_in("name a\nbase"), HasSubstr("needs a folder"));
    EXPECT_THAT(error_in("name a\nopen up"), HasSubstr("nothing follows `open`"));
    EXPECT_THAT(error_in("name a\nbase ../arena"), HasSubstr(":2:6: error: cannot read `arena/migoi.module`"));
    EXPECT_THAT(error_in("name a\nbase ../paladins"), HasSubstr("add the line `open` to `paladins/migoi.module`"));
    EXPECT_THAT(error_in("name a\nopen\nbase ."), HasSubstr("cannot be its own base"));
    EXPECT_THAT(error_in("name keep\nbase ../keep"), HasSubstr("two modules are named `keep`"));

    edit("keep/guard.migoi", "import", "import \"../archers/archer.migoi\"; import");
    EXPECT_THAT(error_in("name archers\nbase ../keep"), HasSubstr("a base cannot import"));
}

TEST(ModuleFiles, KeepAnAddOnInsideItsBasesFolderApart) {
    const Scratch scratch;
    write("game/migoi.module", "name game\nopen");
    write("game/a.migoi", "model Own {}");
    write("game/mods/m/migoi.module", "name m\nbase ../..");
    write("game/mods/m/a.migoi", "import \"../../a.migoi\"; model Added : Own {}");
    const Program game = must(compile("game"));
    EXPECT_EQ(game.find_model("Added"), nullptr);
    EXPECT_NE(must(compile("game/mods/m", game)).find_model("Added"), nullptr);
}

}  // namespace
}  // namespace migoi::testing
