// A game that keeps its own entities. Scripts use its storage in place, and wait on its own movement.
// Usage: own_entities SCRIPTS, where SCRIPTS is a folder or a native module; or own_entities --declarations.
#include <cstdio>
#include <string>
#include <vector>

#include <migoi/migoi.hpp>

namespace engine {

constexpr int max_stamina = 100;

struct Actor {
    std::string name;
    migoi::Vec3 position{};
    int stamina = max_stamina;
    std::optional<float> goal{};
    migoi::Entity scripted{};  ///< From the engine's handle to Migoi's.
};

/// From Migoi's handle to the engine's: a component that scripts do not see.
struct ActorIndex {
    std::size_t value;
};

struct Scene {
    std::vector<Actor> actors;

    Actor* find(const migoi::World& world, migoi::Entity entity) {
        const ActorIndex* index = world.find<ActorIndex>(entity);
        return index != nullptr ? &actors[index->value] : nullptr;
    }

    void move() {
        for (Actor& actor : actors) {
            if (!actor.goal) continue;
            actor.position.x += *actor.goal > actor.position.x ? 1.0F : -1.0F;
            actor.stamina -= 10;
            if (actor.position.x == *actor.goal) actor.goal.reset();
        }
    }
};

Actor* actor_of(migoi::Context& cx, migoi::Entity entity) { return cx.host<Scene>().find(cx.world(), entity); }

migoi::Bindings bindings() {
    migoi::Bindings game;
    game.component<Actor>("Actor", actor_of).field("pos", &Actor::position).field("stamina", &Actor::stamina);
    game.constant("max_stamina", max_stamina);

    const auto begin = [](migoi::Context& cx, migoi::Vec3 goal) {
        if (Actor* actor = actor_of(cx, cx.me())) actor->goal = goal.x;
        return 0;
    };
    const auto poll = [](migoi::Context& cx, int& steps) -> std::optional<int> {
        const Actor* actor = actor_of(cx, cx.me());
        if (actor == nullptr || !actor->goal) return steps;
        ++steps;
        return std::nullopt;
    };
    const auto cancel = [](migoi::Context& cx, int /*steps*/) {
        if (Actor* actor = actor_of(cx, cx.me())) actor->goal.reset();
    };
    game.task("walk_to", begin, poll, cancel).parameters({"goal"}).doc("Walks along x, and gives the number of steps.");
    return game;
}

}  // namespace engine

int main(int argc, char** argv) {
    const std::string argument = argc == 2 ? argv[1] : "scripts/";
    const migoi::Bindings game = engine::bindings();
    if (argument == "--declarations") return std::fputs(game.declarations().value_or("").c_str(), stdout) < 0 ? 1 : 0;

    const bool is_module = argument.ends_with(".so") || argument.ends_with(".dll");
    const auto program = is_module ? migoi::load(argument, game) : migoi::compile(argument, game);
    if (!program) {
        std::fprintf(stderr, "%s\n", program.error().message.c_str());
        return 1;
    }

    engine::Scene scene{{{.name = "statue"}, {.name = "Ada"}}};
    migoi::World world(*program, {.host = &scene});
    engine::Actor& ada = scene.actors[1];
    ada.scripted = world.create().value_or({});
    world.add(ada.scripted, engine::ActorIndex{1});
    if (!world.attach(ada.scripted, "Courier", {{"depot", migoi::Vec3{4, 0, 0}}})) return 1;

    for (int frame = 0; frame < 10; ++frame) {
        world.step();
        scene.move();
    }
    std::printf("%s is at %g with %d stamina\n", ada.name.c_str(), static_cast<double>(ada.position.x), ada.stamina);
}
