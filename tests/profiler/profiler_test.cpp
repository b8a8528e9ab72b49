// The profiler's API, on a clock that only the scripts move.
#include <map>
#include <nlohmann/json.hpp>

#include "embedding/back_ends.hpp"
#include "runtime/embed/session.hpp"
#include "support/environment.hpp"
#include "support/scratch.hpp"

MIGOI_DECLARE_MODULE(zoned_camp);
MIGOI_DECLARE_MODULE(plain_camp);

namespace migoi::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Noise {
    int time;
};

ZoneCost cost_in(const Profile& profile, const std::string& name) {
    const auto found = std::ranges::find(profile.zones, name, [](const ZoneCost& cost) { return cost.zone.name; });
    return found != profile.zones.end() ? *found : ZoneCost{};
}

class Profiling : public ::testing::TestWithParam<BackEnd> {
protected:
    Bindings make_bindings() {
        Bindings game;
        game.function("spend", [this](int time) { spent += time; });
        game.function("call_back", [this] { on_call_back(); });
        game.event<Noise>("Noise").field("time", &Noise::time);
        return game;
    }

    Program load_camp(BackEnd back_end, Config config = Config::release) {
        const std::string path = (tests_folder() / "profiler/camp.migoi").string();
        return take(back_end == BackEnd::native ? load(migoi_module_zoned_camp, bindings)
                                                : compile(path, bindings, {.config = config}));
    }

    WorldOptions world_options() {
        return {.limits = {.loop_budget = 120'000},
                .on_fault = [this](const FaultReport& fault) { faults.push_back(to_text(fault)); }};
    }

    Profiler start(ProfilerOptions options = {}) {
        options.clock = [this] { return spent + take(world.get<int>("burnt")); };
        return take(Profiler::start(world, std::move(options)));
    }

    Profiler play(int frames, ProfilerOptions options = {}) {
        Profiler profiler = start(std::move(options));
        take(world.start_main());
        steps(frames);
        return profiler;
    }

    void steps(int count) {
        for (int i = 0; i < count; ++i) ASSERT_TRUE(world.step());
    }

    template <class Returned = void, class... Arguments>
    auto call(std::string_view name, Arguments... arguments) {
        return world.call(take(world.program().function<Returned(Arguments...)>(name)), arguments...);
    }

    std::int64_t spent = 0;
    std::function<void()> on_call_back;
    std::vector<std::string> faults;
    Bindings bindings = make_bindings();
    World world{load_camp(GetParam()), world_options()};
};
MIGOI_ON_BOTH_BACK_ENDS(Profiling);

TEST_P(Profiling, NamesTheStateAndTheFrameThatWereSlow) {
    const Profiler profiler = play(70, {.frames_per_window = 30});
    const Profile profile = profiler.profile();
    EXPECT_THAT(profile.whole, FieldsAre(0, 70, 22'286, 790, 0, 5700, 37, "Guard.Chase", "burn"));
    EXPECT_EQ(profile.whole.total(), spent + take(world.get<int>("burnt")));
    EXPECT_THAT(profile.notes, IsEmpty());

    const ZoneCost chase = cost_in(profile, "Guard.Chase");
    EXPECT_THAT(chase, FieldsAre(FieldsAre(Zone::Kind::state, "Guard.Chase", HasSubstr("camp.migoi"), 31), 1, 29, 8693,
                                 0, 790, 5500, 37));
    EXPECT_EQ(cost_in(profile, "spend").own, 790);
    EXPECT_EQ(cost_in(profile, "search").calls, 30U);
    EXPECT_EQ(cost_in(profile, "Dog").total, 14'000);
    EXPECT_EQ(cost_in(profile, "Guard").total, 9076);
    EXPECT_EQ(cost_in(profile, "Guard").in_game, 790);

    EXPECT_THAT(profiler.windows(), ElementsAre(FieldsAre(0, 30, 7210, 100, 0, 320, 20, "Dog.Patrol", "burn"),
                                                FieldsAre(30, 30, 12'976, 690, 0, 5700, 37, "Guard.Chase", "burn"),
                                                FieldsAre(60, 10, 2100, 0, 0, 210, 60, "Dog.Patrol", "burn")));
    EXPECT_EQ(cost_in(profiler.last_window(), "search").calls, 20U);
    EXPECT_THAT(profiler.table(), HasSubstr("The worst was frame 37, at 0.006 ms: Guard.Chase, hottest in burn.\n"));
}

TEST_P(Profiling, WhatIsResumedOrCancelledStandsUnderItsCallersAndItsState) {
    const Profiler profiler = play(40);
    world.broadcast(Noise{50});
    steps(30);
    EXPECT_EQ(profiler.folded_stacks(),
              "(step);(scheduler);Dog.Patrol;burn 14000\n"
              "(step);(scheduler);Guard.Chase;Guard.Chase.exit;burn 3\n"
              "(step);(scheduler);Guard.Chase;search;burn 7900\n"
              "(step);(scheduler);Guard.Chase;search;spend 790\n"
              "(step);(scheduler);Guard.Patrol;burn 370\n"
              "(step);(scheduler);Guard.Return;a branch of Guard.Return;walk;a defer of walk;burn 1\n"
              "(step);(scheduler);Guard.Return;a branch of Guard.Return;walk;burn 12\n"
              "Guard.Chase;Guard.Chase.on Noise;burn 50\n");
    const ZoneCost walk = cost_in(profiler.profile(), "walk");
    EXPECT_EQ(walk.calls, 1U);
    EXPECT_EQ(walk.resumes, 5U);
}

TEST_P(Profiling, FocusesOnOneState) {
    EXPECT_THAT(message_of(Profiler::start(world, {.focus = "Nap"})), HasSubstr("no state `Nap`"));
    EXPECT_THAT(message_of(Profiler::start(world, {.focus = "Patrol"})),
                AllOf(HasSubstr("`Guard.Patrol`"), HasSubstr("`Dog.Patrol`")));
    const Profiler profiler = play(70, {.focus = "Chase"});
    EXPECT_THAT(profiler.profile().whole, FieldsAre(0, 70, 7903, 790, 0, 5500, 37, "Guard.Chase", "burn"));
    EXPECT_EQ(profiler.folded_stacks(),
              "Guard.Chase;Guard.Chase.exit;burn 3\nGuard.Chase;search;burn 7900\nGuard.Chase;search;spend 790\n");
}

TEST(Profiler, FocusesOnAZoneByItsFileAndName) {
    const Scratch scratch;
    write("game/a.migoi", "import \"b.migoi\"; model Guard { state Chase {} } void main() { spawn Guard{}; other(); }");
    write("game/b.migoi", "private model Guard { state Chase {} } void other() { spawn Guard{}; }");
    World world(take(compile("game", Bindings())));
    take(world.start_main());
    const auto states_seen = [&](const std::string& focus) {
        const Profiler profiler = take(Profiler::start(world, {.focus = focus}));
        for (int frame = 0; frame < 2; ++frame) EXPECT_TRUE(world.step());
        std::vector<std::string> states;
        for (const auto& cost : profiler.profile().zones) {
            if (cost.zone.kind == Zone::Kind::state) states.push_back(cost.zone.file + ":" + cost.zone.name);
        }
        return states;
    };
    const std::vector<std::string> both = states_seen("");
    ASSERT_EQ(both.size(), 2U);
    for (const std::string& state : both) EXPECT_THAT(states_seen(state), ElementsAre(state));
}

/// As after a load in a new process. The system takes long to say where the stack ends.
TEST_P(Profiling, FindsTheStackBeforeTheFirstFrameOfAWorldThatHasRunNothing) {
    const auto blank = embed::Session::blank_world(embed::Session::of(world).linked, {});
    const runtime::Context& level = embed::Session::of(*blank).world->levels[1];
    ASSERT_EQ(level.stack_floor, 0U);
    ASSERT_TRUE(Profiler::start(*blank));
    EXPECT_NE(level.stack_floor, 0U);
}

TEST_P(Profiling, OneThatIsAssignedToStopsTimingItsOwnWorld) {
    World other(world.program());
    Profiler profiler = start();
    profiler = take(Profiler::start(other));
    EXPECT_TRUE(Profiler::start(world));
    EXPECT_EQ(message_of(Profiler::start(other)), "the world already has a profiler");
}

TEST_P(Profiling, CountsCallsThatTheBytecodeWritesOut) {
    for (const Config config : {Config::release, Config::debug, Config::final}) {
        ASSERT_TRUE(world.reload(load_camp(GetParam(), config)));
        const Profiler profiler = start();
        ASSERT_TRUE(call("call_small_ones"));
        std::map<std::string, std::uint64_t> calls;
        for (const ZoneCost& cost : profiler.profile().zones) calls[cost.zone.name] = cost.calls;
        const decltype(calls) expected{
            {"call_small_ones", 1}, {"is_even", 20},      {"nothing", 5}, {"yes", 10}, {"pick", 5},
            {"step_on", 40},        {"count_to_four", 20}};
        EXPECT_EQ(calls, expected);
    }
}

TEST_P(Profiling, HooksNestThroughFaultsAndTheGame) {
    std::string heard;
    const Profiler profiler = start({.on_begin = [&](const Zone& zone) { heard += "<" + zone.name; },
                                     .on_end =
                                         [&](const Zone& /*zone*/) {
                                             heard += world.create() ? "changed" : ">";
                                             throw std::runtime_error("dropped");
                                         }});
    on_call_back = [&] { EXPECT_FALSE(call("trip")); };
    EXPECT_TRUE(call("go_through_game"));
    EXPECT_EQ(heard, "<go_through_game<call_back<trip<burn><stumble>><a defer of stumble<burn>>>>");
    EXPECT_THAT(cost_in(profiler.profile(), "call_back"), FieldsAre(::testing::_, 1, 0, 12, 0, 0, 12, 0));
}

TEST_P(Profiling, FaultsAreTheSameWithAndWithout) {
    const auto fail = [&] {
        EXPECT_FALSE(call("trip") || call("spin") || call<int>("descend", 5000));
        return std::exchange(faults, {});
    };
    const std::vector<std::string> without = fail();
    Profiler profiler = start({.trace_zones = 0});
    EXPECT_EQ(fail(), without);
    EXPECT_EQ(cost_in(profiler.profile(), "search").calls, 60'000U);
    profiler.stop();
    EXPECT_EQ(fail(), without);
    EXPECT_EQ(cost_in(profiler.profile(), "trip").calls, 1U);
}

TEST_P(Profiling, GoesOnThroughSwapsReloadsLoadsAndRestores) {
    const Program own = world.program();
    const Program other = load_camp(GetParam() == BackEnd::native ? BackEnd::interpreter : BackEnd::native);
    const Profiler profiler = play(22);
    ASSERT_TRUE(world.swap(other));
    steps(3);
    ASSERT_TRUE(world.reload(own));
    steps(3);
    EXPECT_FALSE(world.load("not a save"));
    ASSERT_TRUE(world.load(take(world.save())));
    Snapshot snapshot;
    ASSERT_TRUE(world.snapshot(snapshot));
    steps(3);
    ASSERT_TRUE(world.restore(snapshot));
    steps(3);
    EXPECT_EQ(profiler.profile().whole.frames, 34);
    EXPECT_EQ(cost_in(profiler.profile(), "search").calls, 14U);
    EXPECT_EQ(cost_in(profiler.profile(), "spend").calls, 14U);
}

TEST_P(Profiling, MayEndInsideACallOrAfterItsWorld) {
    std::optional<Profiler> profiler = start();
    EXPECT_THAT(message_of(Profiler::start(world)), HasSubstr("already has a profiler"));
    on_call_back = [&] {
        profiler.reset();
        EXPECT_THAT(message_of(Profiler::start(world)), HasSubstr("inside a callback"));
        EXPECT_TRUE(call("search", 10));
    };
    EXPECT_TRUE(call("go_through_game"));
    steps(1);
    EXPECT_THAT(message_of(Profiler::start(world, {.frames_per_window = 0})), HasSubstr("at least one frame"));
    {
        World brief(world.program());
        profiler = take(Profiler::start(brief));
        brief.step();
    }
    EXPECT_EQ(cost_in(profiler->profile(), "(motion)").calls, 1U);
}

TEST_P(Profiling, TheGamesSystemsAndHandlersAreTheGamesTime) {
    const Connection system = world.system([&] { spent += 4; });
    const Connection handler = world.on<Noise>([&](Entity /*sender*/, const Noise& noise) { spent += noise.time; });
    const Profiler profiler = start();
    world.broadcast(Noise{9});
    steps(2);
    EXPECT_EQ(profiler.folded_stacks(), "(event handlers) 9\n(step);(systems) 8\n");
    EXPECT_THAT(profiler.profile().whole, FieldsAre(0, 2, 0, 17, 0, 13, 0, "(event handlers)", "(event handlers)"));
}

TEST_P(Profiling, DeepAndManyStacksAreCutButStillCounted) {
    const Profiler profiler = start({.frames_per_window = 1, .trace_zones = 0});
    EXPECT_EQ(take(call<int>("descend", 300)), 300);
    EXPECT_THAT(cost_in(profiler.profile(), "descend"), FieldsAre(::testing::_, 301, 0, 301, 0, 0, 301, 0));
    const std::string deep = profiler.folded_stacks();
    EXPECT_EQ(std::ranges::count(deep, '\n'), 128);
    EXPECT_THAT(deep, HasSubstr(";descend 174\n"));
    EXPECT_THAT(profiler.profile().notes, ElementsAre(HasSubstr("Call stacks are cut")));

    ASSERT_TRUE(call("fork_left", 14));
    EXPECT_EQ(cost_in(profiler.profile(), "fork_left").calls, 32'767U);
    EXPECT_LT(std::ranges::count(profiler.folded_stacks(), '\n'), 25'000);
    steps(4200);
    EXPECT_EQ(profiler.windows().size(), 4096U);
    EXPECT_EQ(profiler.profile().whole.worst, 301 + 32'767);
}

TEST_P(Profiling, TheTraceKeepsTheLatestFramesAndTheWorst) {
    const Profiler profiler = play(70, {.trace_zones = 20});
    std::vector<int> frames;
    std::vector<nlohmann::json> open;
    std::map<std::string, double> longest;
    const nlohmann::json trace = nlohmann::json::parse(profiler.trace());
    for (const nlohmann::json& event : trace.at("traceEvents")) {
        if (event.at("ph") == "B" && open.empty()) frames.push_back(event.at("args").at("frame"));
        if (event.at("ph") == "B") open.push_back(event);
        if (event.at("ph") != "E") continue;
        ASSERT_FALSE(open.empty());
        double& most = longest[open.back().at("name")];
        most = std::max(most, event.at("ts").get<double>() - open.back().at("ts").get<double>());
        open.pop_back();
    }
    EXPECT_THAT(open, IsEmpty());
    EXPECT_THAT(frames, ElementsAre(37, 68, 69));
    EXPECT_NEAR(longest["Guard.Chase"], 5.5, 1e-6);
    EXPECT_NEAR(longest["spend"], 0.5, 1e-6);
}

TEST_P(Profiling, NativeCodeWithoutZonesStillShowsItsStatesAndExterns) {
    ASSERT_TRUE(world.swap(take(load(migoi_module_plain_camp, bindings))));
    const Profile profile = play(70).profile();
    EXPECT_THAT(profile.whole, FieldsAre(0, 70, 22'286, 790, 0, 5700, 37, "Guard.Chase", "Guard.Chase"));
    EXPECT_EQ(cost_in(profile, "spend").calls, 30U);
    EXPECT_THAT(profile.notes, Contains(HasSubstr("MIGOI_PROFILE")));
}

}  // namespace
}  // namespace migoi::testing
