// What loading checks, and what outlasts a change of program.
#include <map>

#include "embedding/back_ends.hpp"
#include "runtime/embed/session.hpp"

namespace migoi::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Hit {
    int amount = 3;
};
struct Other {};
enum class SmallMood : std::uint8_t { calm, angry };
struct Temper {
    SmallMood mood;
};

std::string error_in(const std::string& text, const Bindings& game) { return message_of(compile_source(text, game)); }

TEST(Loading, ShowsBothSignatures) {
    Bindings game;
    game.function("can_see", [](Entity /*viewer*/, float /*range*/) { return true; });
    game.function("bump", [](int /*n*/) {});
    game.task(
        "walk", [] { return 0.0F; }, [](float& /*left*/) { return true; }, [](float /*left*/) {});
    EXPECT_EQ(error_in("extern bool can_see(entity a, entity b);\nextern void gone();\nextern task walk();\nextern "
                       "void bump(inout int n);",
                       game),
              "main.migoi:1: error: the scripts and the game disagree about `can_see`\n"
              "  scripts: bool can_see(entity, entity)\n"
              "  game:    bool can_see(entity, float)\n"
              "main.migoi:2: error: the game has not bound `void gone()`\n"
              "main.migoi:3: error: the scripts and the game disagree about `walk`\n"
              "  scripts: task void walk() with int\n"
              "  game:    task void walk() with float\n"
              "main.migoi:4: error: the scripts and the game disagree about `bump`\n"
              "  scripts: void bump(inout int)\n"
              "  game:    void bump(int)");
}

TEST(Loading, ShowsBothDeclarationsOfAType) {
    Bindings game;
    game.event<Hit>("Hit").field("amount", &Hit::amount);
    game.enumeration<SmallMood>("Mood").member("calm", SmallMood::calm).member("angry", SmallMood::angry);
    game.component<Temper>("Temper").field("mood", &Temper::mood);
    game.constant("lanes", 3);
    EXPECT_THAT(error_in("event Hit { float amount; }", game),
                AllOf(HasSubstr("scripts: event Hit { float amount; }"),
                      HasSubstr("game:    extern event Hit { int amount; }")));
    EXPECT_THAT(error_in("struct Hit { int amount; }", game), HasSubstr("disagree about `Hit`"));
    EXPECT_THAT(error_in("enum Mood { angry, calm }", game), HasSubstr("scripts: enum Mood { angry = 0, calm = 1, }"));
    EXPECT_THAT(error_in("extern component Temper { int heat; }", game),
                HasSubstr("game:    extern component Temper { Mood mood; }"));
    EXPECT_THAT(error_in("enum Mood { calm, angry } extern component Temper { Mood mood; }", game),
                HasSubstr("use `Temper.mood` in place"));
    EXPECT_THAT(error_in("extern event Miss {}", game), HasSubstr("has not registered `extern event Miss { }`"));
    EXPECT_THAT(error_in("extern component Fur {}", game), HasSubstr("has not registered `extern component Fur { }`"));
    EXPECT_THAT(error_in("const int lanes = 4;", game),
                AllOf(HasSubstr("scripts: const int lanes = 4"), HasSubstr("game:    const int lanes = 3")));
    EXPECT_EQ(error_in("event Hit { int amount; } event Touch { int own; } const int lanes = 3;", game), "");
}

TEST(Loading, ReportsMistakesInTheBindings) {
    struct Named {
        std::string_view name;
    };
    Bindings game;
    EXPECT_TRUE(game.status());
    game.event<Hit>("XT37PhIbXDGwtXVlfPMg");
    game.component<Other>("fWqdEZYeCb1Ulrp1fHtL");
    EXPECT_EQ(message_of(game.status()),
              "`XT37PhIbXDGwtXVlfPMg` and `fWqdEZYeCb1Ulrp1fHtL` have the same id; rename one");
    EXPECT_EQ(error_in("", game), message_of(game.status()));

    game = {};
    game.function("f", [](Temper /*temper*/) {});
    game.function("g", [] {});
    game.function("g", [] { return 1; });
    game.function("no name", [](int /*n*/) {}).parameters({"a", "b"});
    game.event<Hit>("Hit").field("amount", &Hit::amount).field("amount", &Hit::amount);
    game.event<Other>("Hit");
    EXPECT_THAT(
        message_of(game.declarations()),
        AllOf(HasSubstr("the C++ type `Temper`, which is not registered"), HasSubstr("`int g()` is bound twice"),
              HasSubstr("`no name` is not a name"), HasSubstr("another number of parameters"),
              HasSubstr("`Hit.amount` is registered twice"), HasSubstr("`Hit` is registered twice")));
    game = {};
    game.component<Named>("Named").field("name", &Named::name);
    EXPECT_EQ(message_of(game.status()), "the component `Named` has a field that is not plain data");
}

TEST(Loading, DeclarationsKeepMarksNamesAndDefaults) {
    Bindings game;
    game.event<Hit>("Hit").field("amount", &Hit::amount);
    game.function("height", [](Vec2 /*at*/) { return 0.0F; }).pure().parameters({"at"}).doc("Of the ground.");
    game.function("draw", [](std::string_view /*text*/, int& /*line*/) {}).debug();
    EXPECT_THAT(take(game.declarations()), ::testing::EndsWith("extern event Hit {\n    int amount = 3;\n}\n\n"
                                                               "// Of the ground.\nextern pure float height(vec2 at);\n"
                                                               "extern debug void draw(string p1, inout int p2);\n"));
}

TEST(Loading, ReportsRarerMistakesInTheBindings) {
    enum class Wide : std::int64_t { far = std::int64_t{1} << 40 };
    struct alignas(64) Aligned {
        int n = 0;
    };
    Bindings game;
    game.function("size", &std::string::clear, static_cast<std::string*>(nullptr));
    game.task(
            "walk", [] { return 0; }, [](int& /*progress*/) { return true; }, [](int /*progress*/) {})
        .pure();
    game.enumeration<Wide>("Wide").member("far", Wide::far);
    game.component<Hit>("Hit");
    game.event<Hit>("Blow");
    game.function("take", [](Hit /*hit*/) {});
    EXPECT_THAT(
        message_of(game.status()),
        AllOf(HasSubstr("`size` is bound to a null object"), HasSubstr("can be neither `pure` nor `debug`"),
              HasSubstr("`Wide.far` does not fit an `int`"), HasSubstr("`Hit` and `Blow` are the same C++ type"),
              HasSubstr("uses the component `Hit` as a value")));
    game = {};
    game.component<Aligned>("Aligned");
    EXPECT_THAT(message_of(game.status()), HasSubstr("the component `Aligned` needs an alignment above"));

    const std::string first = "XT37PhIbXDGwtXVlfPMg";
    const std::string second = "fWqdEZYeCb1Ulrp1fHtL";
    const std::string clash = "`" + first + "` and `" + second + "` have the same id";
    EXPECT_THAT(error_in("event " + first + " {} event " + second + " {}", {}), HasSubstr(clash));
    game = {};
    game.structure<Other>(first);
    EXPECT_THAT(error_in("struct " + second + " {}", game), HasSubstr(clash));
}

TEST(Loading, AValueOfEveryKindIsReadAndWrittenBack) {
    World world(take(compile_source(R"(enum Mood { calm, angry }
        model M { state Nap {} }
        task idle() { wait 9 frames; }
        bool[10] lamps; mat4 turn = translation(vec3(1, 2, 3)); fiber job, other; id tag; state goal; Mood mood;
        void main() { lamps[9] = true; job = start idle(); }
        string all() { return "{lamps[9]} {job == other} {tag == #"x"} {goal == Nap} {mood}"; })")));
    take(world.start_main());
    ASSERT_TRUE(world.step());
    Value::List lamps(10, Value{false});
    lamps.back() = {true};
    EXPECT_TRUE(take(world.get<Value>("lamps")) == Value{lamps});
    const Value turn = take(world.get<Value>("turn"));
    ASSERT_EQ(turn.as<Value::List>()->size(), 16U);
    EXPECT_EQ(*turn.as<Value::List>()->at(13).as<double>(), 2);

    EXPECT_TRUE(world.set("other", take(world.get<Value>("job"))));
    EXPECT_TRUE(world.set("tag", Value{make_id("x", 1)}));
    EXPECT_TRUE(world.set("goal", Value{make_id("Nap", 3)}));
    EXPECT_TRUE(world.set("mood", Value{std::int64_t{1}}));
    EXPECT_FALSE(world.set("job", Value{std::string("idle")}));
    EXPECT_TRUE(take(world.get<Value>("goal")) == Value{std::string("Nap")});
    EXPECT_EQ(take(world.call(take(world.program().function<std::string()>("all")))), "true true true true angry");
}

TEST(Loading, EntitiesDeepInsideAComponentAreCheckedToo) {
    struct Link {
        Entity to;
    };
    struct Squad {
        std::array<Entity, 2> members;
        Link leader;
    };
    Bindings game;
    game.structure<Link>("Link").field("to", &Link::to);
    game.component<Squad>("Squad").field("members", &Squad::members).field("leader", &Squad::leader);
    World world(take(compile_source(take(game.declarations()) + R"(string show(entity e) {
        var squad = e as Squad;
        return "{squad.members} {squad.leader.to}";
    })",
                                    game)));
    const Entity entity = take(world.create());
    const Entity forged{70'000, 1};
    ASSERT_TRUE(world.add(entity, Squad{{entity, forged}, {forged}}));
    EXPECT_EQ(take(world.call(take(world.program().function<std::string(Entity)>("show")), entity)),
              "[entity#0, null] null");
}

TEST(Loading, FinalNeedsNoDebugBindings) {
    const std::string text =
        "extern debug void draw(); debug model Range {} debug void dump() {} int f() { draw(); return 1; }";
    EXPECT_THAT(error_in(text, {}), HasSubstr("has not bound `void draw()`"));
    const Program program = take(compile_source(text, {}, Config::final));
    World world(program);
    EXPECT_EQ(take(world.call(take(program.function<int()>("f")))), 1);
    EXPECT_EQ(message_of(program.function<void()>("dump")), "the final configuration leaves out `dump`");
    EXPECT_EQ(message_of(world.spawn("Range")), "the final configuration leaves out `Range`");
}

TEST(Loading, AnUnknownAssetNamesItsLine) {
    std::vector<std::string> asked;
    Bindings game;
    game.assets([&](Asset asset, std::string_view path) {
        EXPECT_EQ(static_cast<Id>(asset), make_id(path.data(), path.size()));
        return asked.emplace_back(path) == "boom";
    });
    EXPECT_EQ(error_in("asset a = asset(\"boom\");\nasset b = asset(\"bang\");\nasset c = asset(\"boom\");", game),
              "main.migoi:2: error: the game has no asset \"bang\"");
    EXPECT_THAT(asked, ElementsAre("boom", "bang"));
}

TEST(Loading, SourcesComeFromTheHook) {
    const std::map<std::string, std::string> archive{
        {"pak/main.migoi", R"(import "ai/a.migoi"; import "b.migoi"; int sum = a + b;)"},
        {"pak/ai/a.migoi", "const int a = 1;"},
        {"pak/bad.migoi", "import \"lost.migoi\";"},
        {"shared/b.migoi", "const int b = 2;"}};
    const CompileOptions options{.roots = {"shared"}, .read = [&](const std::string& path) {
                                     return archive.contains(path) ? std::optional(archive.at(path)) : std::nullopt;
                                 }};
    EXPECT_EQ(take(World(take(compile("pak/main.migoi", {}, options))).get<int>("sum")), 3);
    EXPECT_THAT(message_of(compile("pak/bad.migoi", {}, options)),
                HasSubstr("pak/bad.migoi:1:8: error: cannot find `lost.migoi`"));
    EXPECT_THAT(message_of(compile("pak/none.migoi", {}, options)), HasSubstr("no such source"));
    EXPECT_THAT(message_of(compile("no/such/folder/")), HasSubstr("cannot read"));
    EXPECT_THAT(message_of(load("no/such/module.so")), HasSubstr("cannot load"));
}

TEST(Loading, HandlersSystemsAndFunctionsOutlastAReplacedWorld) {
    Bindings game;
    game.event<Hit>("Hit").field("amount", &Hit::amount);
    const std::string shared = "extern event Hit { int amount; }";
    const Program before =
        take(compile_source(shared + "void hit() { broadcast(Hit{amount: 1}); } void gone() {}", game));
    World donor(take(
        compile_source("event First {} void first() {}" + shared + "void hit() { broadcast(Hit{amount: 2}); }", game)));
    World world(before);
    std::vector<int> heard;
    const Connection handler = world.on<Hit>([&](Entity /*sender*/, const Hit& hit) { heard.push_back(hit.amount); });
    const Connection system = world.system<int>([&](Entity /*entity*/, int& number) { heard.push_back(number); });
    const auto hit = take(before.function<void()>("hit"));
    world.add(take(world.create()), 7);
    world.call(hit);

    take(world.reload(donor.program()));
    world.call(hit);
    world.step();
    EXPECT_THAT(heard, ElementsAre(1, 2, 7));
    EXPECT_EQ(message_of(world.call(take(before.function<void()>("gone")))),
              "the scripts have no public function or task `gone`");
}

TEST(Loading, StoresAreListedWithTheirFieldsAndObjectsAreCopied) {
    Bindings game;
    game.component<Hit>("Hit").field("amount", &Hit::amount);
    World world(take(load(game)));
    const Entity entity = take(world.create());
    world.add(entity, Hit{9});
    world.add<std::string>(entity, "before");
    runtime::World& inner = *embed::Session::of(world).world;
    const std::vector<runtime::StoreView> stores = runtime::stores_of(inner);
    ASSERT_EQ(stores.size(), 1U);
    EXPECT_EQ(stores[0].info.name + "." + stores[0].type->fields.at(0).name + ": " +
                  stores[0].type.of(stores[0].type->fields[0])->name,
              "Hit.amount: int");
    EXPECT_EQ(core::as<int>(stores[0].rows.at(0)), 9);

    const runtime::ObjectStore snapshot = inner.components->objects.front();
    *world.find<std::string>(entity) = "after";
    inner.components->objects.front() = snapshot;
    EXPECT_EQ(*world.find<std::string>(entity), "before");
}

}  // namespace
}  // namespace migoi::testing
