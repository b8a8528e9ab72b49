// Times one scene of bodies or components beside a plain loop, or beside itself at a tenth of the size, and checks its
// results by brute force.
#include <cmath>
#include <map>
#include <random>

#include "heap_meter.hpp"
#include "timing.hpp"

namespace {

namespace bench = migoi::bench;
using bench::must;
using bench::require;
using migoi::Body;
using migoi::Entity;
using migoi::Vec3;

struct Job {
    migoi::Program program;
    int count;
    int runs;
};

std::unique_ptr<migoi::World> populated(const Job& job, const char* function, int count) {
    auto world = std::make_unique<migoi::World>(job.program);
    must(world->call(must(job.program.function<void(int)>(function)), count));
    return world;
}

float distance(Vec3 from, Vec3 to) {
    const Vec3 gap = to - from;
    return std::sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
}

// Motion.

struct Movers {
    std::vector<float> pos, vel, acc, age, aging;
    bool has_expired = false;
};

inline void move_arrays(float* __restrict pos, float* __restrict vel, const float* __restrict acc,
                        float* __restrict age, const float* __restrict aging, std::size_t count, bool& has_expired) {
    for (std::size_t i = 0; i < count * 3; ++i) {
        pos[i] += vel[i] + acc[i] * 0.5F;
        vel[i] += acc[i];
    }
    int expired = 0;
    for (std::size_t i = 0; i < count; ++i) expired |= int{(age[i] += aging[i]) > 1};
    has_expired = expired != 0;
}

void move_plainly(Movers& all) {
    move_arrays(all.pos.data(), all.vel.data(), all.acc.data(), all.age.data(), all.aging.data(), all.age.size(),
                all.has_expired);
}

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
[[gnu::target("avx2"), gnu::flatten]] void move_with_avx2(Movers& all) { move_plainly(all); }
void move_by_hand(Movers& all) { __builtin_cpu_supports("avx2") ? move_with_avx2(all) : move_plainly(all); }
#else
void move_by_hand(Movers& all) { move_plainly(all); }
#endif

void measure_motion(const Job& job) {
    const auto world = populated(job, "add_movers", job.count);
    Movers movers;
    for (const Body& body : world->bodies()) {
        movers.pos.insert(movers.pos.end(), {body.pos.x, body.pos.y, body.pos.z});
        movers.vel.insert(movers.vel.end(), {body.vel.x, body.vel.y, body.vel.z});
        movers.acc.insert(movers.acc.end(), {0, 0.125F, 0});
        movers.age.push_back(0);
        movers.aging.push_back(1e-7F);
    }
    bench::race({{"peer", 10, [&] { move_by_hand(movers); }}, {"migoi", 10, [&] { must(world->step()); }}}, job.runs);
    const std::vector<Body> bodies = world->bodies();
    bool is_same = bodies.size() == movers.age.size() && !movers.has_expired;
    for (std::size_t i = 0; is_same && i < bodies.size(); ++i) {
        is_same = bodies[i].pos == Vec3{movers.pos[i * 3], movers.pos[i * 3 + 1], movers.pos[i * 3 + 2]} &&
                  bodies[i].age == movers.age[i];
    }
    require(is_same, "the bodies have moved differently");
}

// Queries.

struct Position {
    Vec3 value;
};
struct Velocity {
    Vec3 value;
};

enum class Order : std::uint8_t { together, shuffled, every_other };

/// The peer has just the entities that have both, in two arrays.
void measure_query(const Job& job, Order order) {
    migoi::Bindings game;
    game.component<Position>("Position").field("value", &Position::value);
    game.component<Velocity>("Velocity").field("value", &Velocity::value);
    migoi::World world(must(migoi::load(game)));
    const auto velocity_of = [](Entity entity) { return Velocity{{static_cast<float>(entity.slot % 100), 1, 2}}; };
    std::vector<Entity> moving;
    std::vector<Velocity> velocities;
    for (int i = 0; i < job.count; ++i) {
        const Entity entity = must(world.create());
        must(world.add(entity, Position{}));
        if (order == Order::every_other && i % 2 != 0) continue;
        moving.push_back(entity);
        velocities.push_back(velocity_of(entity));
        if (order != Order::shuffled) must(world.add(entity, velocities.back()));
    }
    std::vector<Entity> late = order == Order::shuffled ? moving : std::vector<Entity>();
    std::shuffle(late.begin(), late.end(), std::mt19937(1));
    for (const Entity entity : late) must(world.add(entity, velocity_of(entity)));

    std::vector<Position> positions(moving.size());
    const auto by_hand = [&] {
        for (std::size_t i = 0; i < positions.size(); ++i) positions[i].value += velocities[i].value;
    };
    const auto by_query = [&] {
        world.each<const Velocity, Position>(
            [](Entity /*entity*/, const Velocity& velocity, Position& position) { position.value += velocity.value; });
    };
    bench::race({{"peer", 10, by_hand}, {"migoi", 10, by_query}}, job.runs);
    bool is_same = true;
    for (std::size_t i = 0; i < moving.size(); ++i)
        is_same &= world.find<Position>(moving[i])->value == positions[i].value;
    require(is_same, "the query and the loop disagree");
}

// Growth.

/// Times `round` in a world of the job's size, and in one of a tenth of that, which it then gives to `check`.
void measure_growth(const Job& job, const char* function, int rounds, const std::function<void(migoi::World&)>& round,
                    const std::function<void(migoi::World&)>& check) {
    const auto small = populated(job, function, job.count / 10);
    const auto large = populated(job, function, job.count);
    round(*small);
    round(*large);
    bench::race({{"peer", rounds * 10, [&] { round(*small); }}, {"migoi", rounds, [&] { round(*large); }}}, job.runs);
    // The second time through the same frames, every buffer is large enough.
    migoi::Snapshot snapshot;
    must(small->snapshot(snapshot));
    round(*small);
    must(small->restore(snapshot));
    const std::uint64_t calls = bench::allocator_calls();
    round(*small);
    const bool has_allocated = bench::allocator_calls() != calls;
    require(!has_allocated, "a steady step has called the allocator");
    check(*small);
}

void step(migoi::World& world) { must(world.step()); }

void check_contacts(migoi::World& world) {
    must(world.set("touches", 0));
    step(world);
    std::vector<Body> bullets = world.bodies();
    const auto first_target = std::ranges::find(bullets, 16.0F, &Body::radius);
    std::ptrdiff_t expected = 0;
    std::for_each(first_target, bullets.end(), [&](const Body& target) {
        expected += std::count_if(bullets.begin(), first_target, [&](const Body& bullet) {
            return distance(target.pos, bullet.pos) < target.radius + bullet.radius;
        });
    });
    require(expected > 0 && must(world.get<int>("touches")) == expected, "the contacts are not those of brute force");
}

/// A boid that strides sees the older ones where they have got to in this frame.
void check_boids(migoi::World& world) {
    const std::vector<Body> before = world.bodies();
    step(world);
    const std::vector<Body> after = world.bodies();
    for (std::size_t i = 0; i < before.size(); i += before.size() / 50 + 1) {
        int expected = 0;
        for (std::size_t j = 0; j < before.size(); ++j) {
            const bool has_moved = j < i && before[j].vel == Vec3{};
            expected += int{distance((has_moved ? after : before)[j].pos, before[i].pos) <= 10};
        }
        require(must(world.get<int>(before[i].entity, "neighbours")) == expected, "`near` differs from brute force");
    }
}

struct Marker {};

/// One entity in ten is the focus of a query, after which all move.
void measure_each_near(const Job& job) {
    constexpr float cell_size = 10;
    std::map<const migoi::World*, std::vector<Entity>> entities;
    std::vector<int> counts;
    const auto round = [&](migoi::World& world) {
        std::vector<Entity>& all = entities[&world];
        if (all.empty()) {
            all = world.entities();
            for (const Entity entity : all) must(world.add(entity, Marker{}));
        }
        counts.clear();
        for (std::size_t i = 0; i < all.size(); i += 10)
            world.each_near<const Marker>({all[i], cell_size},
                                          [&count = counts.emplace_back()](auto&&...) { ++count; });
        step(world);
    };
    measure_growth(job, "add_drifters", 2, round, [&](migoi::World& world) {
        const std::vector<Body> bodies = world.bodies();
        round(world);
        const auto is_beside = [](double a, double b) {
            return std::abs(std::floor(a / cell_size) - std::floor(b / cell_size)) <= 1;
        };
        for (std::size_t i = 0; i < counts.size(); i += counts.size() / 50 + 1) {
            const Vec3 focus = bodies[i * 10].pos;
            const auto is_within = [&](const Body& body) {
                return is_beside(body.pos.x, focus.x) && is_beside(body.pos.y, focus.y);
            };
            require(std::ranges::count_if(bodies, is_within) == counts[i], "`each_near` differs from brute force");
        }
    });
}

void measure(std::string_view scene, const Job& job) {
    if (scene == "motion") return measure_motion(job);
    if (scene == "query") return measure_query(job, Order::together);
    if (scene == "shuffled_query") return measure_query(job, Order::shuffled);
    if (scene == "partial_query") return measure_query(job, Order::every_other);
    if (scene == "contacts") return measure_growth(job, "add_bullets_and_targets", 10, step, check_contacts);
    if (scene == "near") return measure_growth(job, "add_drifting_boids", 1, step, check_boids);
    if (scene == "near_with_writes") return measure_growth(job, "add_striding_boids", 1, step, check_boids);
    require(scene == "each_near", "there is no such scene");
    measure_each_near(job);
}

}  // namespace

int main(int argc, char** argv) {
    return bench::report_failure([&] {
        require(argc == 5, "usage: bodies_bench MODULE SCENE COUNT RUNS");
        measure(argv[2], {must(migoi::load(argv[1])), std::stoi(argv[3]), std::stoi(argv[4])});
    });
}
