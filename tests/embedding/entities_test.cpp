// Entities, components, systems and events, without scripts.
#include <map>
#include <random>

#include "embedding/back_ends.hpp"

namespace migoi::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

struct Plain {
    int value;
};
struct alignas(64) Object {
    std::shared_ptr<int> value;
};
struct Ping {
    int number;
};

class Entities : public ::testing::Test {
protected:
    static Program program() {
        Bindings game;
        game.component<Plain>("Plain").field("value", &Plain::value);
        return take(load(game));
    }
    Entity make(int value, Vec3 pos = {}) {
        const Entity entity = take(world.create());
        world.add(entity, Plain{value});
        world.set(entity, "pos", pos);
        return entity;
    }

    World world{program()};
    std::vector<std::string> log;
};

TEST_F(Entities, DestroyingRemovesComponentsAndHandlesGoStale) {
    const auto token = std::make_shared<int>();
    const Entity first = make(1);
    world.add(first, Object{token});
    world.add(first, std::make_unique<int>(5));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(world.find<Object>(first)) % 64, 0U);
    const Connection farewell = world.on<Destroyed>([&](Entity sender, const Destroyed& /*event*/) {
        log.push_back(std::to_string(world.find<Plain>(sender)->value));
    });
    world.destroy(first);
    EXPECT_EQ(token.use_count(), 1);
    EXPECT_THAT(log, ElementsAre("1"));

    const Entity second = make(2);
    EXPECT_EQ(second.slot, first.slot);
    EXPECT_EQ(world.find<Plain>(first), nullptr);
    EXPECT_EQ(world.find<Object>(second), nullptr);
    EXPECT_EQ(message_of(world.remove<Object>(second)), "the entity has no `Object`");
}

TEST_F(Entities, AQueryMayCreateAndDestroy) {
    const std::vector<Entity> all{make(0), make(1), make(2), make(3)};
    std::vector<int> seen;
    world.each<Plain>([&](Entity entity, Plain& plain) {
        world.destroy(entity);
        world.destroy(all[1]);
        for (int i = 0; i < 1000; ++i) make(9);
        seen.push_back(plain.value);
    });
    EXPECT_THAT(seen, ElementsAre(0, 2, 3));
    EXPECT_EQ(world.entities().size(), 3000U);
}

TEST_F(Entities, StoresAgreeWithAModelUnderRandomChanges) {
    std::mt19937 random(1);
    std::vector<Entity> known{make(0)};
    std::map<std::uint32_t, int> plains{{known[0].slot, 0}};
    std::map<std::uint32_t, int> objects;
    const auto change = [&] {
        const Entity entity = known[random() % known.size()];
        const int value = static_cast<int>(random() % 1000);
        const auto choice = random() % 8;
        if (choice < 2) known.push_back(take(world.create()));
        if (choice == 2 && world.add(entity, Plain{value})) plains[entity.slot] = value;
        if (choice / 2 == 2 && world.add(entity, Object{std::make_shared<int>(value)})) objects[entity.slot] = value;
        if (choice == 3 && world.remove<Object>(entity)) objects.erase(entity.slot);
        if (choice == 6 && world.add(entity, Plain{-value})) plains[entity.slot] = -value;
        if (choice == 7 && world.destroy(entity)) {
            plains.erase(entity.slot);
            objects.erase(entity.slot);
        }
    };
    for (int round = 0; round < 30; ++round) {
        for (int i = 0; i < 100; ++i) change();
        world.each<Object, Plain>([&](Entity entity, Object& object, Plain& plain) {
            ASSERT_EQ(*object.value, objects.at(entity.slot));
            ASSERT_EQ(plain.value, plains.at(entity.slot));
            change();
        });
        std::map<std::uint32_t, int> found;
        world.each<const Object>([&](Entity entity, const Object& object) { found[entity.slot] = *object.value; });
        ASSERT_EQ(found, objects);
    }
    EXPECT_GT(objects.size(), 256U);
}

TEST_F(Entities, SystemsRunByStepThenPriority) {
    struct Steps {
        std::vector<std::string>& log;
        std::string name;
        void pre_update() { log.push_back(name + " pre"); }
        void update() { log.push_back(name); }
        void post_update() { log.push_back(name + " post"); }
    };
    Connection late;
    const Connection low = world.system(Steps{log, "low"}, -1);
    const Connection high = world.system(Steps{log, "high"}, 5);
    Connection once = world.system([&] {
        once.disconnect();
        late = world.system([&] { log.emplace_back("late"); }, 9);
        log.emplace_back("once");
    });
    world.step();
    EXPECT_THAT(std::exchange(log, {}),
                ElementsAre("high pre", "low pre", "high", "once", "low", "high post", "low post"));
    world.step();
    EXPECT_THAT(log, ElementsAre("high pre", "low pre", "late", "high", "low", "high post", "low post"));
}

TEST_F(Entities, PostUpdateFollowsMotionAndContacts) {
    struct Watch {
        World& world;
        std::vector<std::string>& log;
        void note(Entity entity) {
            log.push_back(std::to_string(static_cast<int>(take(world.position(entity)).x)) + " in " +
                          std::to_string(world.frame()));
        }
        void update(Entity entity, Plain& /*plain*/) { note(entity); }
        void post_update(Entity entity, Plain& /*plain*/) { note(entity); }
    };
    const Entity mover = make(0);
    const Entity wall = make(1, {3, 0, 0});
    world.set(mover, "vel", Vec3{3, 0, 0});
    world.set(mover, "mask", 1);
    world.set(wall, "layer", 1);
    world.set(wall, "radius", 1);
    const Connection touch = world.on<Touch>(
        [&](Entity /*sender*/, const Touch& event) { log.emplace_back(event.other == wall ? "touch" : "?"); });
    const Connection watch = world.system_on<Plain>(mover, Watch{world, log});
    world.step();
    world.destroy(mover);
    world.step();
    EXPECT_THAT(log, ElementsAre("0 in 0", "touch", "3 in 0"));
}

TEST_F(Entities, AGridSystemFollowsItsFocus) {
    const Entity focus = take(world.create());
    make(1, {-10, 99, 19});
    make(2, {-10.5F, 0, 0});
    make(3, {19, 0, -10});
    make(4, {20, 0, 0});
    std::vector<int> seen;
    const Connection grid = world.system_near<Plain>(
        {focus, 10, Grid::Plane::xz}, [&](Entity /*entity*/, Plain& plain) { seen.push_back(plain.value); });
    world.step();
    EXPECT_THAT(std::exchange(seen, {}), UnorderedElementsAre(1, 3));
    world.set(focus, "pos", Vec3{10, 0, 0});
    world.step();
    world.destroy(focus);
    world.step();
    EXPECT_THAT(seen, UnorderedElementsAre(3, 4));
}

TEST_F(Entities, HandlersComeAndGoDuringADispatch) {
    struct Ear {
        std::vector<std::string>& log;
        Handler hear(Entity /*sender*/, const Ping& ping) {
            log.push_back("ear " + std::to_string(ping.number));
            return ping.number < 2 ? Handler::keep : Handler::drop;
        }
    } ear{log};
    const auto named = [&](const std::string& name) {
        return [this, name](Entity /*sender*/, const Ping& /*ping*/) { log.push_back(name); };
    };
    Connection victim;
    Connection self = world.on<Ping>([&, text = std::string(40, 'x')](Entity /*sender*/, const Ping& /*ping*/) {
        self.disconnect();
        victim.disconnect();
        for (int i = 0; i < 100; ++i) static_cast<void>(world.on<Ping>(named("scoped")));
        world.on<Ping>(named("newcomer")).detach();
        log.push_back(text.substr(39));
    });
    victim = world.on<Ping>(named("victim"));
    const Connection member = world.on<Ping>(&Ear::hear, &ear);
    for (int number = 1; number <= 3; ++number) world.broadcast(Ping{number});
    EXPECT_THAT(log, ElementsAre("x", "ear 1", "ear 2", "newcomer", "newcomer"));
    EXPECT_FALSE(member.is_connected());
}

TEST(EndOfAWorld, EndsComponentsAndConnections) {
    struct Meddler {
        World* world;
        std::string* error;
        Meddler(World* its_world, std::string* its_error) : world(its_world), error(its_error) {}
        ~Meddler() { *error = message_of(world->create()); }
    };
    std::string error;
    Connection outliving;
    {
        World world;
        outliving = world.system([] {});
        world.add(take(world.create()), std::make_shared<Meddler>(&world, &error));
        EXPECT_TRUE(outliving.is_connected());
    }
    EXPECT_THAT(error, HasSubstr("a component's destructor"));
    EXPECT_FALSE(outliving.is_connected());
}

class CountingAllocator final : public Allocator {
public:
    void* allocate(std::size_t bytes, std::size_t alignment) override {
        if (is_exhausted) return nullptr;
        in_use += bytes;
        return ::operator new (bytes, std::align_val_t{alignment});
    }
    void release(void* memory, std::size_t bytes, std::size_t alignment) override {
        in_use -= bytes;
        ::operator delete (memory, std::align_val_t{alignment});
    }

    std::size_t in_use = 0;
    bool is_exhausted = false;
};

TEST(Allocation, GoesThroughTheHook) {
    CountingAllocator allocator;
    {
        World world({}, {.allocator = &allocator});
        const Entity entity = take(world.create());
        const std::size_t before = allocator.in_use;
        EXPECT_GT(before, 0U);
        EXPECT_TRUE(world.add<Object>(entity));
        EXPECT_GT(allocator.in_use, before);
        allocator.is_exhausted = true;
        EXPECT_EQ(message_of(world.add<Ping>(entity)), "there is no memory for another `Ping`");
        for (int i = 0; i < 10'000; ++i) ASSERT_TRUE(world.create());
    }
    EXPECT_EQ(allocator.in_use, 0U);
}

}  // namespace
}  // namespace migoi::testing
