// Calls whose values need no conversion take shorter ways in both directions, and must behave like any other.

#include <stdexcept>

#include "embedding/back_ends.hpp"

namespace migoi::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* script = R"(
extern int poke(int what);
extern pure int peek(int what);
extern entity chosen();
extern int64 sum(int a, int64 b, int c, int d, int e);
extern int floors();

int cleanups;

model Base {
    int hp = 1;
    int hurt(int amount) { hp += amount; return hp; }
}
model Derived : Base {
    override int hurt(int amount) { return super.hurt(amount * 10); }
}
model Other {}

int call_poke(int what) { return poke(what) + 1; }
int call_peek(int what) { return peek(what) + 1; }
entity call_chosen() { return chosen(); }
int64 call_sum(int64 b, int c) { return sum(1, b, c, 4, 5); }
int call_floors() { return floors(); }
int64 mixed(int a, int64 b, float c) { return a + b + int(c); }
entity relay(int before, entity given) { return given; }
entity self_with(int number) { return number == 7 ? me : null; }
void vanish() { destroy(me); }
int divide(int a, int b) {
    defer { cleanups++; }
    return a / b;
}
int spin(int turns) {
    int done = 0;
    for (var i in 0..turns) done++;
    return done;
}
int hoard(int count) {
    int[] all;
    all.resize(count);
    return all.length;
}

int ticks;
model Ticker {
    state Tick { ticks++; wait 3 frames; }
}
void launch_all() {
    for (var ticker in all(Ticker)) launch(ticker);
}
)";

struct Tower {
    [[nodiscard]] int floors() const { return count; }
    int count = 12;
};

class ShortWays : public ::testing::Test {
protected:
    Bindings bindings() {
        Bindings game;
        const auto run_action = [this](Context& cx, int what) { return action(cx, what); };
        game.function("poke", run_action);
        game.function("peek", run_action).pure();
        game.function("chosen", [this] { return chosen; });
        game.function("sum", [](int a, std::int64_t b, int c, int d, int e) { return a + b + c + d + e; });
        game.function("floors", &Tower::floors);
        return game;
    }

    template <class Signature, class... Arguments>
    auto call(std::string_view name, Arguments... arguments) {
        return world.call(take(program.function<Signature>(name)), arguments...);
    }

    std::function<int(Context&, int)> action;
    Entity chosen;
    Tower tower;
    std::vector<FaultReport> faults;
    Program program = take(compile_source(script, bindings()));
    World world{program,
                {.host = &tower, .limits = {.loop_budget = 1000}, .on_fault = [this](const FaultReport& fault) {
                     faults.push_back(fault);
                 }}};
};

TEST_F(ShortWays, ValuesArriveWhole) {
    constexpr std::int64_t large = std::int64_t{1} << 40;
    EXPECT_EQ(take(call<std::int64_t(int, std::int64_t, float)>("mixed", 1, large, 2.5F)), large + 3);
    EXPECT_EQ(take(call<std::int64_t(std::int64_t, int)>("call_sum", large, 3)), large + 13);
    EXPECT_EQ(take(call<int()>("call_floors")), 12);

    World homeless(program, {.on_fault = [](const FaultReport& /*fault*/) {}});
    EXPECT_THAT(message_of(homeless.call(take(program.function<int()>("call_floors")))), HasSubstr("needs a host"));
}

TEST_F(ShortWays, UnknownEntitiesBecomeNull) {
    const Entity alive = take(world.create());
    const Entity dead = take(world.create());
    world.destroy(dead);
    for (const Entity given : {alive, dead, Entity{1U << 20, 1}, Entity{1U << 20, 0}}) {
        chosen = given;
        EXPECT_EQ(take(call<Entity()>("call_chosen")), given == alive ? alive : Entity{});
        EXPECT_EQ(take(call<Entity(int, Entity)>("relay", 0, given)), given == alive ? alive : Entity{});
    }
}

TEST_F(ShortWays, TheGameMayFailThrowAndCallBack) {
    action = [](Context& cx, int what) {
        if (what == 1) cx.fail("refused");
        if (what == 2) throw std::runtime_error("broken");
        return what;
    };
    EXPECT_EQ(message_of(call<int(int)>("call_poke", 1)), "refused");
    EXPECT_EQ(message_of(call<int(int)>("call_poke", 2)), "`poke` threw an exception: broken");
    ASSERT_EQ(faults.size(), 2U);
    EXPECT_EQ(faults[1].stack.at(0).routine, "call_poke");

    action = [this](Context& cx, int what) {
        EXPECT_FALSE(cx.world().step());
        return what == 0 ? 100 : take(call<int(int)>("call_poke", what - 1));
    };
    EXPECT_EQ(take(call<int(int)>("call_poke", 3)), 104);
    EXPECT_TRUE(world.step());
}

TEST_F(ShortWays, APureFunctionMayOnlyRead) {
    action = [this](Context& cx, int what) {
        if (what == 1) return cx.world().create() ? 1 : 0;
        return what == 2 ? call<int(int)>("spin", 1).value_or(0) : what;
    };
    for (const int what : {1, 2})
        EXPECT_THAT(message_of(call<int(int)>("call_peek", what)), HasSubstr("`peek` is declared `pure`"));
    EXPECT_EQ(take(call<int(int)>("call_peek", 5)), 6);
    EXPECT_TRUE(world.entities().empty());
    EXPECT_EQ(take(call<int(int)>("call_poke", 1)), 2);
}

TEST_F(ShortWays, CallsFindTheirInstance) {
    const auto hurt = take(program.function<int(int)>("Base.hurt"));
    const Entity entity = take(world.spawn("Other"));
    EXPECT_EQ(message_of(world.call(entity, hurt, 1)), "the entity has no model `Base`");
    take(world.attach(entity, "Derived"));
    const InstanceRef base = take(world.attach(entity, "Base"));
    EXPECT_EQ(take(world.call(entity, hurt, 2)), 21);
    EXPECT_EQ(take(world.call(base, hurt, 2)), 3);
    EXPECT_EQ(message_of(world.call(hurt, 2)), "`Base.hurt` needs an entity to run on");
    EXPECT_EQ(take(world.call(entity, take(program.function<Entity(int)>("self_with")), 7)), entity);

    EXPECT_TRUE(world.call(entity, take(program.function<void()>("vanish"))));
    EXPECT_THAT(message_of(world.call(entity, hurt, 1)), HasSubstr("has been destroyed"));
    EXPECT_EQ(take(world.create()).slot, entity.slot);
}

TEST_F(ShortWays, EachCallIsAResumeOfItsOwn) {
    EXPECT_EQ(message_of(call<int(int, int)>("divide", 1, 0)), "integer division by zero");
    EXPECT_EQ(take(world.get<int>("cleanups")), 1);
    EXPECT_THAT((std::array{take(call<int(int)>("spin", 900)), take(call<int(int)>("spin", 900))}),
                ElementsAre(900, 900));
    EXPECT_THAT(message_of(call<int(int)>("spin", 1001)), HasSubstr("more than 1000 loop turns"));
}

TEST_F(ShortWays, AnExceptionFromTheRuntimeFailsOnlyThatCall) {
    struct Stingy final : Allocator {
        void* allocate(std::size_t bytes, std::size_t /*alignment*/) override {
            if (bytes > 4'000'000) throw std::runtime_error("no room");
            return nullptr;
        }
        void release(void* /*memory*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {}
    } stingy;
    World frugal(program, {.allocator = &stingy});
    const auto hoard = take(program.function<int(int)>("hoard"));
    EXPECT_EQ(message_of(frugal.call(hoard, 2'000'000)), "the call threw an exception: no room");
    EXPECT_EQ(take(frugal.call(hoard, 10)), 10);
    EXPECT_TRUE(frugal.step());
}

TEST_F(ShortWays, ALaunchBetweenStepsPutsOffAWaitThatIsAboutToEnd) {
    const auto ticks_after = [&](int steps) {
        while (steps-- > 0) EXPECT_TRUE(world.step());
        return take(world.get<int>("ticks"));
    };
    take(world.spawn("Ticker"));
    // The wait ends in frame 3, and the body would run again in frame 4.
    EXPECT_EQ(ticks_after(3), 1);
    EXPECT_TRUE(call<void()>("launch_all"));
    EXPECT_EQ(ticks_after(2), 1);
    EXPECT_EQ(ticks_after(1), 2);
}

}  // namespace
}  // namespace migoi::testing
