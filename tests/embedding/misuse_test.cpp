// Misuse gives an error or a fault, and leaves the world usable. Also the hooks and limits.
#include <sstream>

#include "embedding/game.hpp"

namespace migoi::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Misuse : public GameTest {
protected:
    void TearDown() override {
        level.actions.clear();
        EXPECT_TRUE(world.step());
        EXPECT_EQ(take(world.call(function<int(int, int)>("divide"), 6, 2)), 3);
    }
};

TEST_P(Misuse, StaleAndForeignHandlesAreErrors) {
    const Entity stale = take(world.spawn("Guard"));
    world.destroy(stale);
    const Entity unborn{stale.slot, stale.generation + 1};
    for (const Entity entity : {stale, unborn, Entity{}, Entity{0, 1}, Entity{0xffffffff, 1}}) {
        const std::vector<std::string> errors{message_of(world.destroy(entity)),
                                              message_of(world.attach(entity, "Guard")),
                                              message_of(world.get<int>(entity, "hp")),
                                              message_of(world.set(entity, "pos", Vec3{})),
                                              message_of(world.position(entity)),
                                              message_of(world.send(entity, Damage{})),
                                              message_of(world.go(entity, "Idle")),
                                              message_of(world.pause(entity)),
                                              message_of(world.pause(entity, "Gun")),
                                              message_of(world.add<Health>(entity)),
                                              message_of(world.remove<Health>(entity)),
                                              message_of(world.call(entity, function<Entity()>("whoami"))),
                                              message_of(world.start(entity, function<void()>("impatient")))};
        EXPECT_THAT(errors, Each("the handle is null, or its entity has been destroyed"));
        EXPECT_TRUE(!world.is_alive(entity) && world.find<Health>(entity) == nullptr &&
                    world.instances(entity).empty());
    }
}

TEST_P(Misuse, AStepFromACallbackIsRefused) {
    std::vector<std::string> errors;
    const auto try_step = [&] { errors.push_back(message_of(world.step())); };
    const Entity entity = take(world.create());
    world.add<Health>(entity);
    EXPECT_TRUE(do_it("step", [&](Context& /*cx*/) { try_step(); }));
    world.each<Health>([&](Entity /*entity*/, Health& /*health*/) { try_step(); });
    const Connection handler = world.on<Damage>([&](Entity /*sender*/, const Damage& /*damage*/) { try_step(); });
    world.broadcast(Damage{});
    const Connection system = world.system(try_step);
    steps(1);
    EXPECT_THAT(errors, ::testing::AllOf(::testing::SizeIs(4), Each(HasSubstr("from inside a callback"))));
    EXPECT_EQ(world.frame(), 1);
    EXPECT_THAT(message_of(world.step(-1)), HasSubstr("`dt`"));
}

TEST_P(Misuse, ExceptionsBecomeFaults) {
    EXPECT_EQ(message_of(do_it("it", [](Context& /*cx*/) { throw std::runtime_error("no disc"); })),
              "`act` threw an exception: no disc");
    EXPECT_FALSE(do_it("it", [](Context& /*cx*/) { throw 1; }));
    EXPECT_FALSE(do_it("it", [](Context& cx) { cx.fail("no way"); }));
    EXPECT_THAT(log(), ElementsAre("fault: `act` threw an exception: no disc", "after it",
                                   "fault: `act` threw an exception", "after it", "fault: no way", "after it"));

    Connection system = world.system([] { throw std::runtime_error("a"); });
    const Connection bad =
        world.on<Damage>([](Entity /*sender*/, const Damage& /*damage*/) { throw std::runtime_error("b"); });
    const Connection good =
        world.on<Damage>([&](Entity /*sender*/, const Damage& /*damage*/) { level.log.emplace_back("heard"); });
    steps(1);
    EXPECT_TRUE(world.broadcast(Damage{}));
    EXPECT_THAT(log(), ElementsAre("fault: a system threw an exception: a",
                                   "fault: an event's handler threw an exception: b", "heard"));
}

TEST_P(Misuse, AWrongHostIsAFault) {
    int not_a_level = 0;
    for (const HostPointer host : {HostPointer(), HostPointer(&not_a_level)}) {
        WorldOptions wrong = options();
        wrong.host = host;
        World other(program, wrong);
        EXPECT_THAT(message_of(other.call(function<int()>("ask_level"))), HasSubstr("`WorldOptions::host`"));
    }
    EXPECT_TRUE(do_it("it", [](Context& cx) { EXPECT_EQ(cx.find_host<int>(), nullptr); }));
}

TEST_P(Misuse, AnEventThatWouldMissTheScriptsIsReported) {
    struct Noise {};
    EXPECT_THAT(message_of(world.broadcast(Noise{})), HasSubstr("not registered"));
    EXPECT_FALSE(world.on<Noise>([](Entity /*sender*/, const Noise& /*noise*/) {}).is_connected());
    EXPECT_THAT(log(), ElementsAre(HasSubstr("not registered")));
}

TEST_P(Misuse, APureFunctionCannotChangeTheWorld) {
    const Entity entity = take(world.spawn("Guard"));
    const auto look = function<int(std::string)>("look");
    level.actions["read"] = [&](Context& cx) { EXPECT_EQ(take(cx.world().get<int>(entity, "hp")), 100); };
    level.actions["write"] = [&](Context& cx) { EXPECT_FALSE(cx.world().destroy(entity)); };
    EXPECT_EQ(message_of(world.call(look, "write")), "`peek` is declared `pure` or `debug`, but changes the world");
    EXPECT_TRUE(world.call(look, "read"));
}

TEST_P(Misuse, ReentryIsSafeAndBounded) {
    const Entity guard = take(world.spawn("Guard"));
    EXPECT_TRUE(do_it(
        "it",
        [&](Context& cx) {
            cx.world().destroy(cx.me());
            for (int i = 0; i < 1000; ++i) take(cx.world().spawn("Actor", {{"pos", Vec3{}}}));
            EXPECT_EQ(take(cx.world().call(function<int(int)>("twice"), 1)), 1002);
        },
        guard));
    EXPECT_THAT(log(), ElementsAre("did it", "after it"));

    take(world.spawn("Echo"));
    level.actions["noise"] = [&](Context& cx) { cx.world().call(function<void()>("shout")); };
    world.call(function<void()>("shout"));
    const Connection again =
        world.on<Damage>([&](Entity /*sender*/, const Damage& damage) { world.broadcast(damage); });
    world.broadcast(Damage{});
    EXPECT_THAT(log(), ElementsAre(HasSubstr("nested more than 1000 deep"), HasSubstr("nested more than 1000 deep")));
}

TEST_P(Misuse, EachWorldHasItsOwnLimits) {
    World small(program, options({.loop_budget = 1000, .call_depth = 20, .entities = 1, .memory = 1 << 20}));
    EXPECT_THAT(message_of(small.call(function<void()>("spin"))), HasSubstr("more than 1000 loop turns"));
    EXPECT_THAT(message_of(small.call(function<int(int)>("deep"), 0)), HasSubstr("more than 20 deep"));
    EXPECT_THAT(message_of(small.call(function<void()>("hoard"))), HasSubstr("1 MiB"));
    const Entity only = take(small.spawn("Guard"));
    EXPECT_EQ(message_of(small.create()), "more than 1 entities");
    EXPECT_THAT(message_of(small.set(only, "name", std::string(2 << 20, 'x'))), HasSubstr("1 MiB"));
    EXPECT_EQ(take(small.get<std::string>(only, "name")), "nobody");
    EXPECT_TRUE(small.step());
}

TEST_P(Misuse, HooksSeeAssertsAndMayOnlyRead) {
    WorldOptions hooks = options();
    std::optional<World> other;
    hooks.on_assert = [&](const FaultReport& fault) {
        level.log.push_back("assert in " + std::string(fault.stack.at(0).routine));
        EXPECT_THAT(message_of(other->create()), HasSubstr("cannot be changed from a hook"));
    };
    hooks.print = [](std::string_view /*line*/) { throw std::runtime_error("closed"); };
    other.emplace(program, hooks);
    EXPECT_FALSE(other->call(function<void(int)>("check"), 0));
    EXPECT_FALSE(other->call(function<int(int, int)>("divide"), 1, 0));
    EXPECT_THAT(log(), ElementsAre("mark 0", "assert in check", "fault: assertion failed: n is 0",
                                   "fault: integer division by zero"));
    EXPECT_TRUE(other->call(function<void(std::string)>("do_it"), "nothing"));
    EXPECT_THAT(log(),
                ::testing::AllOf(::testing::SizeIs(2), Each("fault: the hook for `print` threw an exception: closed")));
}

MIGOI_ON_BOTH_BACK_ENDS(Misuse);

TEST(WithoutAHook, RepeatsOfAFaultAreCountedUntilAReload) {
    const Program program = take(compile_source("void fail() { fault(\"why\"); }"));
    const auto fail = take(program.function<void()>("fail"));
    ::testing::internal::CaptureStderr();
    {
        World world(program);
        for (int count = 0; count < 100; ++count) EXPECT_EQ(message_of(world.call(fail)), "why");
        EXPECT_TRUE(world.reload(program));
        for (int count = 0; count < 7; ++count) EXPECT_FALSE(world.call(fail));
    }
    std::istringstream printed(::testing::internal::GetCapturedStderr());
    std::vector<std::string> lines;
    for (std::string line; std::getline(printed, line);) {
        if (line.starts_with("main.migoi:1: ")) lines.push_back(line.substr(line.find(' ') + 1));
    }
    std::vector<std::string> expected;
    for (const std::string total : {"100", "7"}) {
        expected.insert(expected.end(), 5, "fault in frame 0: why");
        expected.emplace_back("note: further faults here are only counted");
        expected.push_back("note: " + total + " faults here in all");
    }
    EXPECT_EQ(lines, expected);
}

TEST(DebugConfiguration, CatchesAPureFunctionThatWritesToAComponent) {
    Level level;
    const Program program = load_game(BackEnd::interpreter, Config::debug);
    World world(program, {.host = &level, .on_fault = [](const FaultReport& /*fault*/) {}});
    const Entity entity = take(world.create());
    world.add<Health>(entity);
    level.actions["read"] = [&](Context& cx) { EXPECT_EQ(cx.world().find<Health>(entity)->hp, 1); };
    level.actions["write"] = [&](Context& cx) { cx.world().find<Health>(entity)->hp = 2; };
    const auto look = take(program.function<int(std::string)>("look"));
    EXPECT_TRUE(world.call(look, "read"));
    EXPECT_THAT(message_of(world.call(look, "write")), HasSubstr("changes the world"));
}

}  // namespace
}  // namespace migoi::testing
