// Times the AI scene in hand-written C++, through a native module and in the interpreter. For each it prints
// `name checksum seconds seconds_without_the_game's_work`.
#include <cstdio>
#include <ctime>
#include <stdexcept>

#include <migoi/migoi.hpp>

#include "scene_actors.hpp"
#include "timing.hpp"

namespace {

using migoi::Context;
using migoi::Entity;
using migoi::Vec2;
using migoi::bench::must;
using scene::Physics;

/// The host of the scripts' world.
struct Game {
    Physics* physics;
    std::vector<Entity> owners{};  ///< By body.
};

Physics& physics_of(const Context& cx) { return *cx.host<Game>().physics; }

migoi::Bindings bindings() {
    migoi::Bindings game;
    game.function("add_body", [](Context& cx, Entity owner, Vec2 at) {
        cx.host<Game>().owners.push_back(owner);
        return physics_of(cx).add_body(at);
    });
    game.function("move_body", [](Context& cx, int body, Vec2 step) { return physics_of(cx).move_body(body, step); });
    game.function("overlap", [](Context& cx, Vec2 at, float radius) { return physics_of(cx).overlap(at, radius); });

    const auto overlapped = [](Context& cx, int index) {
        return cx.host<Game>().owners[static_cast<std::size_t>(physics_of(cx).overlapped(index))];
    };
    const auto ray_cast = [](Context& cx, Vec2 from, Vec2 direction, float range) {
        return physics_of(cx).ray_cast(from, direction, range);
    };
    const auto is_visible = [](Context& cx, Vec2 from, Vec2 to) { return physics_of(cx).is_visible(from, to); };
    game.function("overlapped", overlapped).pure();
    game.function("ray_cast", ray_cast).pure();
    game.function("is_visible", is_visible).pure();
    return game;
}

class ScriptedTown {
public:
    ScriptedTown(Physics& physics, const migoi::Program& program)
        : game_{&physics},
          world_(program, {.host = &game_}),
          place_(must(program.function<void(int, Vec2)>("place"))),
          checksum_(must(program.function<int()>("checksum"))) {}

    void place(int number, Vec2 at) { must(world_.call(place_, number, at)); }
    void step() { must(world_.step()); }
    int checksum() { return must(world_.call(checksum_)); }

private:
    Game game_;
    migoi::World world_;
    migoi::Function<void(int, Vec2)> place_;
    migoi::Function<int()> checksum_;
};

struct Size {
    int population;
    int frames;
};

struct Outcome {
    int checksum = 0;
    double seconds = 0;
};

template <class Town>
Outcome play_in(Town town, scene::Level& level, Size size) {
    for (int number = 0; number < size.population; ++number) town.place(number, level.open_spot());
    const std::clock_t began = std::clock();
    for (int frame = 0; frame < size.frames; ++frame) town.step();
    const double seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    return {town.checksum(), seconds};
}

struct Contender {
    const char* name;
    const migoi::Program* program;  ///< Null for the C++.
    Outcome whole{0, HUGE_VAL};
    double own_seconds = HUGE_VAL;

    [[nodiscard]] Outcome play(Physics& physics, scene::Level& level, Size size) const {
        return program != nullptr ? play_in(ScriptedTown(physics, *program), level, size)
                                  : play_in(scene::Town(physics), level, size);
    }

    void measure(const scene::Answers& answers, Size size) {
        scene::Level level(size.population);
        const Outcome live = play(level, level, size);
        scene::Level unused(size.population);
        scene::Playback playback(answers);
        const Outcome alone = play(playback, unused, size);
        if (alone.checksum != live.checksum) throw std::runtime_error(std::string(name) + " strays from the recording");
        whole = {live.checksum, std::min(whole.seconds, live.seconds)};
        own_seconds = std::min(own_seconds, alone.seconds);
    }
};

void compete(const char* script, const char* module, Size size, int runs) {
    const migoi::Bindings game = bindings();
    const migoi::Program native = must(migoi::load(module, game));
    const migoi::Program interpreted = must(migoi::compile(script, game));
    Contender contenders[] = {{"c++", nullptr}, {"final", &native}, {"interpreter", &interpreted}};

    scene::Answers answers;
    scene::Level level(size.population);
    scene::Recorder recorder(level, answers);
    static_cast<void>(contenders[0].play(recorder, level, size));
    for (int run = 0; run < runs; ++run) {
        for (Contender& contender : contenders) contender.measure(answers, size);
    }
    for (const Contender& one : contenders)
        std::printf("%s %d %f %f\n", one.name, one.whole.checksum, one.whole.seconds, one.own_seconds);
}

}  // namespace

int main(int argc, char** argv) {
    return migoi::bench::report_failure([&] {
        if (argc != 6) throw std::runtime_error("usage: scene_bench SCRIPT MODULE POPULATION FRAMES RUNS");
        compete(argv[1], argv[2], {std::stoi(argv[3]), std::stoi(argv[4])}, std::stoi(argv[5]));
    });
}
