// Contacts, `near`, `each_near` and `each` against brute force, whatever their indices and short cuts.
#include <cmath>
#include <map>
#include <random>

#include "embedding/back_ends.hpp"
#include "embedding/nearness/jolt.hpp"

MIGOI_DECLARE_MODULE(nearness);

namespace migoi::testing {
namespace {

struct Transform {
    Vec3 pos;
};
struct Bump {
    Entity who;
};
struct Number {
    std::uint32_t value;
};

float distance(Vec3 from, Vec3 to) {
    const Vec3 gap = to - from;
    return std::sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
}

/// Random places and sizes. Each seed has a scale, an offset from the origin, and a share of wild numbers of its own.
class Dice {
public:
    explicit Dice(unsigned seed)
        : random_(seed),
          scale_(std::array{1.0F, 1e-3F, 1e9F, 1e-22F, 1.0F}[seed % 5]),
          offset_(seed % 7 == 6 ? 3e7F * scale_ : 0),
          wildness_(seed % 3 * 2),
          flat_axis_(seed % 4) {}

    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }
    float size(float usual) {
        if (below(100) >= wildness_) return usual * scale_ * unit();
        return below(2) == 0 ? wild() : scale_ * std::pow(10.0F, unit() * 12 - 9);
    }
    auto tamely(const auto& draw) {
        const unsigned wildness = std::exchange(wildness_, 0);
        const auto drawn = draw();
        wildness_ = wildness;
        return drawn;
    }
    Vec3 place() { return {coordinate(0), coordinate(1), coordinate(2)}; }

private:
    float unit() { return static_cast<float>(below(1000)) / 1000; }
    float wild() { return std::array{NAN, INFINITY, -INFINITY, 3e38F, -1e30F, 1e18F, 0.0F, -scale_, 1e-40F}[below(9)]; }
    float coordinate(unsigned axis) {
        if (below(300) < wildness_) return wild();
        return axis == flat_axis_ ? 0 : offset_ + (unit() - 0.5F) * scale_ * (flat_axis_ == 3 ? 30 : 100);
    }

    std::mt19937 random_;
    float scale_;
    float offset_;
    unsigned wildness_;
    unsigned flat_axis_;
};

struct Ball {
    Entity entity;
    Vec3 pos;
    float radius;
    int layer;
    int mask;
};

/// Either a few hunt many, or the other way round, or both, or the bits are random.
Ball random_ball(World& world, Dice& dice, unsigned rules) {
    const bool is_ship = dice.below(30) == 0;
    // One wild ship is enough to turn the sieve off, so most worlds have none.
    const bool is_tame = is_ship && dice.below(10) != 0;
    const std::pair<Vec3, float> shape = is_tame ? dice.tamely([&] {
        return std::pair{dice.place(), dice.size(6)};
    })
                                                 : std::pair{dice.place(), dice.size(1)};
    Ball ball{take(world.create()), shape.first, shape.second, is_ship ? 1 : INT32_MIN, 0};
    if (rules == 3) ball.layer = static_cast<int>(dice.below(64));
    if (rules != (is_ship ? 0 : 1)) ball.mask = rules == 3 ? 1 << dice.below(8) : is_ship ? INT32_MIN : 1;
    world.set(ball.entity, "pos", ball.pos);
    world.set(ball.entity, "radius", ball.radius);
    world.set(ball.entity, "layer", ball.layer);
    world.set(ball.entity, "mask", ball.mask);
    return ball;
}

using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// A touch by an entity whose slot is a multiple of 5 destroys that entity.
Pairs contacts_by_brute_force(const std::vector<Ball>& balls) {
    Pairs pairs;
    std::vector<std::uint8_t> gone(balls.size());
    for (const Ball& seeker : balls) {
        if (seeker.mask == 0 || gone[static_cast<std::size_t>(&seeker - balls.data())] != 0) continue;
        for (std::size_t i = 0; i < balls.size(); ++i) {
            const Ball& target = balls[i];
            if ((seeker.mask & target.layer) == 0 || gone[i] != 0 || &seeker == &target) continue;
            if (!(distance(seeker.pos, target.pos) < seeker.radius + target.radius)) continue;
            pairs.emplace_back(seeker.entity.slot, target.entity.slot);
            gone[i] = target.entity.slot % 5 == 0 ? 1 : 0;
        }
    }
    return pairs;
}

TEST(Nearness, ContactsAreThoseOfBruteForce) {
    std::size_t total = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        World world;
        Pairs pairs;
        const Connection listening = world.on<Touch>([&](Entity /*sender*/, Entity target, const Touch& touch) {
            pairs.emplace_back(target.slot, touch.other.slot);
            if (touch.other.slot % 5 == 0) world.destroy(touch.other);
        });
        std::vector<Ball> balls;
        for (int frame = 0; frame < 2; ++frame) {
            std::erase_if(balls, [&](const Ball& ball) { return !world.is_alive(ball.entity); });
            while (balls.size() < (seed % 11 == 0 ? 40 : 500)) balls.push_back(random_ball(world, dice, seed / 15));
            world.pause(balls[dice.below(balls.size())].entity);
            pairs.clear();
            world.step();
            ASSERT_EQ(pairs, contacts_by_brute_force(balls)) << "seed " << seed;
            total += pairs.size();
        }
    }
    EXPECT_GT(total, 10'000U);
}

constexpr const char* herd_script = R"(
    model Animal {}
    model Wolf : Animal {}
    model Rock {}
    entity[] animals_near(vec3 centre, float radius) {
        entity[] found;
        for (var animal in near(Animal, centre, radius)) found.push(animal);
        return found;
    }
    void put(entity who, vec3 pos) { who.pos = pos; }
)";

/// Animals in the order of their instances, among other entities, which all come, move and go.
class Herd {
public:
    Herd(const Program& program, unsigned seed) : program_(program), world_(program), dice_(seed) {
        for (int i = 0; i < 300; ++i) add();
    }

    void disturb() {
        const Entity entity = everyone_[dice_.below(everyone_.size())];
        switch (dice_.below(40)) {
            case 0: return static_cast<void>(world_.step());
            case 1: return wander_and_roll_back();
            case 2:
            case 3: return remove(entity);
            case 4:
            case 5: return add();
            case 6: return give_model(entity);
            case 7: return static_cast<void>(world_.set(entity, "vel", dice_.place() / 50));
            case 8: return static_cast<void>(world_.set(entity, "pos", dice_.place()));
            default: world_.call(put_, entity, dice_.place());
        }
    }

    /// Gives how many it has found.
    std::size_t check_near() {
        const Vec3 centre = dice_.below(2) == 0 ? dice_.place() : position(everyone_[dice_.below(everyone_.size())]);
        const float radius = dice_.size(dice_.below(10) == 0 ? 100 : 8);
        std::vector<Entity> expected = animals_;
        std::erase_if(expected, [&](Entity animal) { return !(distance(position(animal), centre) <= radius); });
        EXPECT_EQ(take(world_.call(animals_near_, centre, radius)), expected);
        return expected.size();
    }

    /// Each visit moves an entity to the focus or away, whose turn may be still to come.
    std::size_t check_each_near() {
        const Grid grid{everyone_[dice_.below(everyone_.size())], dice_.size(6),
                        static_cast<Grid::Plane>(dice_.below(2))};
        const Vec3 focus = position(grid.focus);
        const auto is_beside = [&](double a, double b) {
            return std::abs(std::floor(a / grid.cell_size) - std::floor(b / grid.cell_size)) <= 1;
        };
        const auto is_within = [&](Entity entity) {
            const Vec3 pos = position(entity);
            return is_beside(pos.x, focus.x) &&
                   (grid.plane == Grid::Plane::xy ? is_beside(pos.y, focus.y) : is_beside(pos.z, focus.z));
        };
        std::vector<Entity> rows;
        world_.each<Number>([&](Entity entity, Number& /*number*/) { rows.push_back(entity); });
        auto next = std::ranges::find_if(rows, is_within);
        std::size_t visits = 0;
        world_.each_near<Number>(grid, [&](Entity entity, Number& /*number*/) {
            ASSERT_TRUE(next != rows.end() && *next == entity);
            world_.set(rows[dice_.below(rows.size())], "pos", dice_.below(4) == 0 ? focus : dice_.place());
            if (++visits % 7 == 0) world_.each_near<Number>(grid, [](Entity /*entity*/, Number& /*number*/) {});
            next = std::find_if(next + 1, rows.end(), is_within);
        });
        EXPECT_TRUE(next == rows.end());
        return visits;
    }

private:
    Vec3 position(Entity entity) const { return take(world_.position(entity)); }

    void add() {
        everyone_.push_back(take(world_.create()));
        if (dice_.below(20) != 0) world_.set(everyone_.back(), "pos", dice_.place());
        give_model(everyone_.back());
    }
    void give_model(Entity entity) {
        const std::uint32_t kind = dice_.below(3);
        take(world_.attach(entity, std::array{"Animal", "Wolf", "Rock"}[kind]));
        if (kind != 2) animals_.push_back(entity);
        kind != 0 ? world_.add(entity, Number{}) : world_.remove<Number>(entity);
    }
    void remove(Entity entity) {
        world_.destroy(entity);
        std::erase(everyone_, entity);
        std::erase(animals_, entity);
    }
    void wander_and_roll_back() {
        Snapshot before;
        world_.snapshot(before);
        for (std::size_t i = 0; i < everyone_.size(); i += 4) world_.set(everyone_[i], "pos", dice_.place());
        world_.step();
        for (int i = 0; i < 3; ++i) check_near();
        world_.restore(before);
    }

    Program program_;
    Function<std::vector<Entity>(Vec3, float)> animals_near_ =
        take(program_.function<std::vector<Entity>(Vec3, float)>("animals_near"));
    Function<void(Entity, Vec3)> put_ = take(program_.function<void(Entity, Vec3)>("put"));
    World world_;
    Dice dice_;
    std::vector<Entity> everyone_;
    std::vector<Entity> animals_;
};

TEST(Nearness, QueriesAreThoseOfBruteForce) {
    const Program program = take(compile_source(herd_script));
    std::size_t found = 0;
    std::size_t visited = 0;
    for (unsigned seed = 0; seed < 21 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Herd herd(program, seed);
        for (int round = 0; round < 100; ++round) {
            herd.disturb();
            found += herd.check_near();
            visited += herd.check_each_near();
        }
    }
    EXPECT_GT(found, 5000U);
    EXPECT_GT(visited, 5000U);
}

/// Two stores of more than a page are filled together, and fall out of step and back, also during a query.
TEST(Nearness, StoresThatAreInStepAreStillFollowed) {
    Bindings game;
    game.component<Number>("Number").field("value", &Number::value);
    World world(take(load(game)));
    Dice dice(0);
    std::vector<Entity> all;
    const auto add = [&] {
        all.push_back(take(world.create()));
        world.add(all.back(), Number{all.back().slot});
        world.add(all.back(), std::to_string(all.back().slot));
    };
    const auto disturb = [&](int round) {
        const Entity entity = all[dice.below(all.size())];
        if (round % 4 == 0) add();
        if (round % 4 == 1) world.destroy(entity);
        if (round % 16 == 14) world.remove<std::string>(entity);
    };
    const auto has_both = [&](Entity entity) { return world.find<Number>(entity) && world.find<std::string>(entity); };
    while (all.size() < 1000) add();
    Snapshot snapshot;
    for (int round = 0; round < 64; ++round) {
        if (round % 10 == 0) world.snapshot(snapshot);
        if (round % 10 == 7) world.restore(snapshot);
        std::vector<Entity> rows;
        world.each<Number>([&](Entity entity, Number& /*number*/) { rows.push_back(entity); });
        auto next = std::ranges::find_if(rows, has_both);
        world.each<Number, std::string>([&](Entity entity, const Number& number, const std::string& name) {
            ASSERT_TRUE(next != rows.end() && *next == entity && number.value == entity.slot);
            ASSERT_EQ(name, std::to_string(entity.slot));
            if (dice.below(200) == 0) disturb(round);
            next = std::find_if(next + 1, rows.end(), has_both);
        });
        ASSERT_TRUE(next == rows.end());
    }
}

/// A game that keeps its own transforms, and moves them whenever it has the chance.
class OwnPositions : public ::testing::TestWithParam<BackEnd> {
public:
    void shove(Entity entity) {
        if (transforms.contains(entity.slot)) transforms[entity.slot].pos = dice.place();
    }

    static inline OwnPositions* running = nullptr;

protected:
    Program load_scripts() {
        Bindings game;
        game.component<Transform>("Transform",
                                  [this](Context& /*context*/, Entity entity) {
                                      ++lookups;
                                      const auto found = transforms.find(entity.slot);
                                      return found != transforms.end() ? &found->second : nullptr;
                                  })
            .field("pos", &Transform::pos);
        game.event<Bump>("Bump").field("who", &Bump::who);
        game.function("shove", [this](Entity entity) { shove(entity); });
        game.function("jolt", jolt);
        game.function("glance", [] { return 0; }).pure();
        game.function("call_back", [this](Entity entity) {
            shove(entity);
            EXPECT_EQ(message_of(call<Entity>("check_around", entity)), "");
            shove(entity);
        });
        return load_on(GetParam(), "nearness", migoi_module_nearness, game);
    }
    template <class... Parameters>
    Status call(const char* name, Parameters... arguments) {
        return world.call(take(program.function<void(Parameters...)>(name)), arguments...);
    }
    void add_units(int count) {
        running = this;
        call<int>("add_units", count);
        for (const Entity entity : world.entities()) {
            if (entity.slot % 4 != 0) transforms[entity.slot].pos = dice.place();
        }
    }

    Dice dice{10};
    std::map<std::uint32_t, Transform> transforms;
    int lookups = 0;
    Program program = load_scripts();
    World world{program, {.on_fault = [](const FaultReport& fault) { ADD_FAILURE() << to_text(fault); }}};
};

TEST_P(OwnPositions, NearFollowsWhateverMovesThem) {
    add_units(100);
    const Connection bumps = world.on<Bump>([&](Entity /*sender*/, const Bump& bump) { shove(bump.who); });
    EXPECT_EQ(message_of(call<int>("disturb", 70)), "");
    for (const Entity entity : world.entities()) {
        shove(entity);
        call<Entity>("check_around", entity);
        take(world.start(entity, take(program.function<void(Entity)>("check_next_frame")), entity));
        call<Entity>("check_around", entity);
        shove(entity);
        world.step();
        if (entity.slot == 8) break;
    }
    EXPECT_GE(take(world.get<int>("found")), 70);
}

TEST_P(OwnPositions, NearDoesNotAskForEachOfThemEveryTime) {
    add_units(500);
    lookups = 0;
    call("look_around");
    EXPECT_GT(take(world.get<int>("found")), 1000);
    EXPECT_LT(lookups, 500 * 20);
}

MIGOI_ON_BOTH_BACK_ENDS(OwnPositions);

}  // namespace

void jolt(Entity entity) { OwnPositions::running->shove(entity); }

}  // namespace migoi::testing
