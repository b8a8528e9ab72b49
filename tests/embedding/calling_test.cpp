// Calling in, reflection, tracks and extern tasks.
#include "embedding/game.hpp"

namespace migoi::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using List = Value::List;

class Calling : public GameTest {};

TEST_P(Calling, SpawnSetsFieldsBeforeInit) {
    const Entity guard = take(
        world.spawn("Guard", {{"hp", 30}, {"name", "Bo"}, {"mood", "calm"}, {"pos", Vec3{1, 2, 3}}, {"radius", 2}}));
    EXPECT_EQ(take(world.get<int>(guard, "hp")), 30);
    EXPECT_EQ(take(world.get<std::string>(guard, "name")), "Bo");
    EXPECT_EQ(take(world.get<std::string>(guard, "mood")), "calm");
    EXPECT_EQ(take(world.position(guard)), (Vec3{1, 2, 3}));
    EXPECT_EQ(take(world.get<float>(guard, "radius")), 2);
    EXPECT_EQ(take(world.get<int>("Guard.count")), 1);

    EXPECT_EQ(message_of(world.spawn("Gaurd")), "there is no model `Gaurd`");
    EXPECT_EQ(message_of(world.spawn("Guard", {{"hq", 1}})), "`Guard` has no variable `hq`");
    EXPECT_EQ(message_of(world.spawn("Guard", {{"hp", Vec2{}}})), "`hp` is of type `int`, not `vec2`");
    EXPECT_EQ(message_of(world.spawn("Guard", {{"hp", -1}})), "a guard needs health");
    EXPECT_THAT(world.entities(), ElementsAre(guard));
}

TEST_P(Calling, AFieldKeepsItsTextAndANullPointerIsEmpty) {
    std::string name = "Bo";
    const std::vector<Field> fields{{"name", std::string_view(name)}};
    name = "Al";
    const Entity guard = take(world.spawn("Guard", fields));
    EXPECT_EQ(take(world.get<std::string>(guard, "name")), "Bo");

    const char* const nothing = nullptr;
    EXPECT_TRUE(world.set(guard, "name", nothing) && world.set(guard, "mood", "calm"));
    EXPECT_EQ(take(world.get<std::string>(guard, "name")) + take(world.get<std::string>(guard, "mood")), "calm");
    EXPECT_EQ(take(world.get<std::string>(take(world.spawn("Guard", {{"name", nothing}})), "name")), "");
    EXPECT_EQ(message_of(world.set(guard, "hp", nullptr)), "cannot set `hp`: the value does not fit the type `int`");
    EXPECT_EQ(message_of(world.spawn("Guard", {{"hp", nullptr}})),
              "cannot set `hp`: the value does not fit the type `int`");
}

TEST_P(Calling, FunctionsDispatchOnTheInstance) {
    const Entity entity = take(world.spawn("Actor", {{"name", "Al"}}));
    const InstanceRef guard = take(world.attach(entity, "Guard", {{"name", "Bo"}}));
    const auto greet = function<std::string(const char*)>("Actor.greet");
    EXPECT_EQ(take(world.call(entity, greet, "you")), "Al nods at you");
    EXPECT_EQ(take(world.call(guard, greet, "you")), "Bo salutes you");
    EXPECT_EQ(take(world.call(entity, function<Entity()>("whoami"))), entity);
    EXPECT_EQ(take(world.call(function<int(int)>("twice"), 4)), 1008);
    EXPECT_EQ(take(world.call(function<int()>("ask_level"))), 64);

    EXPECT_EQ(message_of(world.call(greet, "you")), "`Actor.greet` needs an entity to run on");
    EXPECT_EQ(message_of(world.call(take(world.create()), greet, "you")), "the entity has no model `Actor`");
    EXPECT_EQ(message_of(world.call(Function<void()>())), "the function's handle is null");
    EXPECT_EQ(message_of(program.function<void()>("Gaurd.rest")), "there is no model `Gaurd`");
    EXPECT_THAT(message_of(program.function<void()>("hidden")), HasSubstr("no public function"));
    EXPECT_EQ(
        message_of(program.function<int(float)>("twice")),
        "the scripts and the game disagree about `twice`\n  scripts: int twice(int)\n  game:    int twice(float)");
}

TEST_P(Calling, TasksStartAndCancel) {
    const Entity guard = take(world.spawn("Guard", {{"name", "Bo"}}));
    const auto rest = function<void(int)>("Guard.rest");
    const Fiber first = take(world.start(guard, rest, 1));
    const Fiber second = take(world.start(guard, rest, 1));
    steps(1);
    EXPECT_TRUE(world.cancel(second));
    EXPECT_TRUE(world.is_running(first));
    steps(1);
    EXPECT_THAT(log(), ElementsAre("Bo rested"));
    EXPECT_EQ(message_of(world.cancel(first)), "the fiber has ended");
    EXPECT_EQ(message_of(world.call(guard, rest, 1)), "`Guard.rest` is a task; use `start`");
    EXPECT_EQ(message_of(world.start(guard, function<int(int)>("twice"), 1)), "`twice` is a function; use `call`");
}

TEST_P(Calling, ModelsDescribeThemselves) {
    const ModelInfo* guard = program.find_model("Guard");
    ASSERT_NE(guard, nullptr);
    EXPECT_EQ(program.models().size(), 3U);
    EXPECT_EQ(guard->base, "Actor");
    EXPECT_EQ(guard->doc, "Watches the gate.");
    const std::vector<VariableInfo>& variables = guard->variables;
    ASSERT_EQ(variables.size(), 7U);
    EXPECT_EQ(variables[0].name + ": " + variables[0].type + ", " + variables[0].doc,
              "name: string, What it is called.");
    EXPECT_TRUE(variables[0].default_value == Value{"nobody"});
    EXPECT_TRUE(variables[1].is_export && variables[1].default_value == Value{std::int64_t{100}});
    EXPECT_TRUE(variables[2].default_value == (Value{List{{List{{Vec3{1, 2, 3}}, {0.5}}}}}));
    EXPECT_TRUE(variables[3].default_value == Value{"angry"});
    EXPECT_TRUE(!variables[4].is_export && !variables[4].default_value);

    ASSERT_EQ(guard->tracks.size(), 2U);
    EXPECT_EQ(guard->tracks[0].initial_state, "Idle");
    EXPECT_EQ(guard->tracks[0].states.front().doc, "Stands still.");
    EXPECT_TRUE(guard->tracks[0].states.back().is_final);
    EXPECT_EQ(guard->tracks[1].name + "." + guard->tracks[1].states.at(0).name, "Gun.Reload");

    EXPECT_EQ(program.find_type(variables[2].type)->element, "Waypoint");
    EXPECT_TRUE(program.find_type("Waypoint")->fields.at(1).default_value == Value{0.5});
    EXPECT_THAT(program.find_type("Mood")->members, ElementsAre("calm", "angry"));
    EXPECT_THAT(program.variables(), Contains(::testing::Field(&VariableInfo::name, "Guard.count")));
    ASSERT_EQ(program.assets().size(), 1U);
    EXPECT_EQ(program.assets()[0].path, "sfx/boom");
    EXPECT_EQ(take(world.get<Asset>("boom")), program.assets()[0].asset);
}

TEST_P(Calling, APanelEditsAnyVariable) {
    const Entity guard = take(world.spawn("Guard"));
    for (const VariableInfo& variable : program.find_model("Guard")->variables) {
        const Value value = take(world.get<Value>(guard, variable.name));
        EXPECT_TRUE(value == variable.default_value.value_or(value)) << variable.name;
        EXPECT_TRUE(world.set(guard, variable.name, value)) << variable.name;
    }
    Value route = take(world.get<Value>(guard, "route"));
    route.as<List>()->push_back({List{{Vec3{}}, {2.0}}});
    EXPECT_TRUE(world.set(guard, "route", route));
    EXPECT_TRUE(take(world.get<Value>(guard, "route")) == route);
    EXPECT_TRUE(world.set(guard, "loot", std::map<std::string, int>{{"gold", 3}}));
    EXPECT_TRUE(take(world.get<Value>(guard, "loot")) == (Value{List{{List{{"gold"}, {std::int64_t{3}}}}}}));
    EXPECT_TRUE(world.set("kills", 4) && world.set("rank", 1));
    EXPECT_EQ(take(world.get<double>("kills")) + take(world.get<double>("rank")), 5);

    EXPECT_EQ(message_of(world.set(guard, "rank_badge", 200)),
              "cannot set `rank_badge`: the value does not fit the type `int8`");
    EXPECT_THAT(message_of(world.set(guard, "hp", 1.5)), HasSubstr("does not fit the type `int`"));
    EXPECT_EQ(message_of(world.get<int>(guard, "name")), "`name` is of type `string`, not `int`");
    EXPECT_EQ(message_of(world.get<int>(guard, "mana")), "the entity has no variable `mana`");
    EXPECT_EQ(message_of(world.set("title", "another")), "`title` is a constant");
    EXPECT_EQ(take(world.get<int>(guard, "hp")), 100);
}

TEST_P(Calling, TracksSayWhatTheyWaitFor) {
    const Entity guard = take(world.spawn("Guard"));
    const auto main_track = [&] { return world.instances(guard).at(0).tracks.at(0); };
    EXPECT_EQ(main_track().wait.kind, Waiting::turn);
    steps(4);
    const WaitInfo idle = main_track().wait;
    EXPECT_EQ(idle.kind, Waiting::frames);
    EXPECT_EQ(idle.remaining, 6);
    EXPECT_EQ(idle.routine, "Guard.Idle");
    EXPECT_THAT(idle.file, HasSubstr("game.migoi"));
    EXPECT_EQ(world.instances(guard).at(0).tracks.at(1).wait.kind, Waiting::nothing);

    world.go(guard, "Alert");
    steps(1);
    const WaitInfo alert = main_track().wait;
    EXPECT_EQ(alert.kind, Waiting::race);
    ASSERT_EQ(alert.branches.size(), 2U);
    EXPECT_EQ(alert.branches[0].event, "Noise");
    EXPECT_EQ(alert.branches[1].line, alert.line + 2);
    EXPECT_NEAR(alert.branches[1].remaining, 2 - 1.0 / 60, 1e-6);
}

TEST_P(Calling, TheGameRecordsAGoto) {
    const Entity guard = take(world.spawn("Guard"));
    const auto state = [&] { return world.instances(guard).at(0).tracks.at(0).state; };
    steps(1);
    EXPECT_TRUE(world.go(guard, "Alert") && world.go(guard, "Dead") && world.go(guard, "Idle"));
    EXPECT_EQ(state(), "Dead");
    EXPECT_THAT(log(), IsEmpty());
    steps(1);
    EXPECT_THAT(log(), ElementsAre("leaves Idle"));
    EXPECT_EQ(world.instances(guard).at(0).tracks.at(0).wait.kind, Waiting::condition);
    EXPECT_EQ(message_of(world.go(guard, "Asleep")), "the entity has no state `Asleep`");
}

TEST_P(Calling, TracksAndEntitiesPause) {
    const Entity guard = take(world.spawn("Guard"));
    steps(1);
    EXPECT_TRUE(world.pause(guard, "Gun"));
    steps(2);
    const TrackStatus gun = world.instances(guard).at(0).tracks.at(1);
    EXPECT_TRUE(gun.is_paused);
    EXPECT_EQ(gun.wait.remaining, 2);
    EXPECT_TRUE(world.resume(guard, "Gun") && world.pause(guard));
    steps(3);
    EXPECT_TRUE(world.resume(guard));
    steps(3);
    EXPECT_THAT(log(), ElementsAre("reloaded in frame 8"));
    EXPECT_EQ(message_of(world.pause(guard, "Legs")), "the entity has no track `Legs`");
}

TEST_P(Calling, BoundFunctionsKnowTheirCaller) {
    const Entity entity = take(world.spawn("Actor"));
    const InstanceRef guard = take(world.attach(entity, "Guard"));
    std::vector<Caller> callers;
    level.actions["caller"] = [&](Context& cx) {
        callers.push_back(cx.caller());
        if (!cx.caller().track.empty()) cx.world().go(cx.caller().instance, "Dead");
    };
    world.call(entity, function<void()>("Guard.ask"));
    world.go(guard, "Alert");
    steps(1);
    world.call(entity, function<void(std::string)>("do_it"), "caller");
    ASSERT_EQ(callers.size(), 3U);
    EXPECT_TRUE(callers[0].instance == guard && callers[0].model == "Guard" && callers[0].track.empty());
    EXPECT_TRUE(callers[1].instance == guard && callers[1].state == "Alert");
    EXPECT_EQ(callers[1].track, program.find_model("Guard")->tracks[0].name);
    EXPECT_GT(callers[1].line, callers[0].line);
    EXPECT_TRUE(callers[2].instance == InstanceRef(entity) && callers[2].model.empty());
    // The running track has changed within the same step.
    EXPECT_EQ(world.instances(entity).at(1).tracks.at(0).wait.routine, "Guard.Dead");
}

TEST_P(Calling, AnExternTaskIsPolledOnceAFrame) {
    take(world.start(take(world.create()), function<void(std::string, int)>("travel"), "gate", 3));
    steps(6);
    EXPECT_THAT(log(),
                ElementsAre("begin gate", "a long and winding path for ticket 4 in frame 2", "played in frame 4"));
}

TEST_P(Calling, CancellingTheWaitCancelsTheWork) {
    const Entity guard = take(world.spawn("Guard"));
    world.pause(guard, "Gun");
    take(world.start(guard, function<void()>("impatient")));
    steps(3);
    EXPECT_THAT(log(), ElementsAre("begin far", "cancel 3 with 97 to go"));

    world.go(guard, "Search");
    steps(1);
    world.go(guard, "Search");
    steps(1);
    world.destroy(guard);
    EXPECT_THAT(log(), ElementsAre("leaves Idle", "begin gate", "cancel 4 with 99 to go", "begin gate",
                                   "cancel 4 with 99 to go"));
}

TEST_P(Calling, WorkThatHasBegunIsAlwaysCancelledOrFinished) {
    const auto travel = [&](const std::string& when, const std::function<void(Context&)>& action, int polls) {
        level.actions = {{when, action}};
        take(world.start(take(world.create()), function<void(std::string, int)>("travel"), "x", polls));
        steps(2);
        return log();
    };
    const auto vanish = [](Context& cx) { cx.world().destroy(cx.me()); };
    const auto fail = [](Context& cx) { cx.fail("no mesh"); };
    EXPECT_THAT(travel("begin", vanish, 5), ElementsAre("begin x", "cancel 1 with 5 to go"));
    EXPECT_THAT(travel("poll", vanish, 5), ElementsAre("begin x", "cancel 1 with 4 to go"));
    EXPECT_THAT(travel("poll", vanish, 1), ElementsAre("begin x"));
    EXPECT_THAT(travel("begin", fail, 5), ElementsAre("begin x", "fault: no mesh"));
    EXPECT_THAT(travel("poll", fail, 5), ElementsAre("begin x", "fault: no mesh", "cancel 1 with 5 to go"));
}

TEST_P(Calling, ScriptsShareComponentsWithTheGame) {
    const auto heal = function<int(Entity)>("heal");
    const auto has_healer = function<bool(Entity)>("has_healer");
    const Entity entity = take(world.create());
    EXPECT_EQ(take(world.call(heal, entity)), -1);
    EXPECT_EQ(message_of(world.call(has_healer, entity)), "the entity has no `Health`");
    world.add(entity, Health{.hp = 7, .healer = entity});
    EXPECT_EQ(take(world.call(heal, entity)), 12);
    EXPECT_EQ(world.find<Health>(entity)->hp, 12);
    EXPECT_TRUE(take(world.call(has_healer, entity)));
    world.find<Health>(entity)->healer = {1U << 20, 3};
    EXPECT_FALSE(take(world.call(has_healer, entity)));

    const Health* made = world.find<Health>(take(world.call(function<Entity()>("spawn_healthy"))));
    ASSERT_NE(made, nullptr);
    EXPECT_EQ(made->hp, 42);
    EXPECT_EQ(made->regeneration, 0.25);
}

TEST_P(Calling, OneBusServesScriptsAndTheGame) {
    const Entity guard = take(world.spawn("Guard", {{"name", "Bo"}}));
    const Entity other = take(world.create());
    const Connection typed = world.on<Damage>([&](Entity sender, Entity target, const Damage& damage) {
        level.log.push_back("C++ " + damage.cause + (sender == other && target == guard ? " from the other" : ""));
    });
    EXPECT_TRUE(world.send(guard, Damage{5, "fire"}, other));
    EXPECT_TRUE(world.call(function<void(Entity, int)>("hurt"), guard, 1));
    EXPECT_TRUE(world.call(function<void(Entity, int)>("hurt"), Entity{}, 1));
    EXPECT_TRUE(world.send(guard, "Damage"_id, {List{{std::int64_t{2}}, {"a tool"}}}));
    EXPECT_THAT(
        log(), ElementsAre("Bo takes 5 from fire, sent by entity#1", "C++ fire from the other",
                           "Bo takes 1 from a rather long and painful fall, sent by null",
                           "C++ a rather long and painful fall", "Bo takes 2 from a tool, sent by null", "C++ a tool"));
    EXPECT_EQ(message_of(world.broadcast("Unheard"_id, {})), "the scripts have no event with this id");
}

TEST_P(Calling, ToolsHearEveryEvent) {
    std::vector<std::pair<Id, Value>> heard;
    const Connection any = world.on_any([&](Entity /*sender*/, Id type, const EventData& data) {
        EXPECT_EQ(data.object != nullptr, type != "Noise"_id);
        heard.emplace_back(type, data.fields);
    });
    world.call(function<void()>("shout"));
    world.broadcast(Damage{1, "x"});
    world.destroy(take(world.create()));
    ASSERT_EQ(heard.size(), 3U);
    EXPECT_TRUE(heard[0] == std::pair("Noise"_id, Value{List{{2.0}}}));
    EXPECT_TRUE(heard[1] == std::pair("Damage"_id, Value{List{{std::int64_t{1}}, {"x"}}}));
    EXPECT_EQ(heard[2].first, "Destroyed"_id);
}

MIGOI_ON_BOTH_BACK_ENDS(Calling);

}  // namespace
}  // namespace migoi::testing
