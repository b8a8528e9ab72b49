#include <migoi/events.hpp>

#include "game.hpp"

namespace release_1 {
namespace {

struct Sprite {
    std::string image = "none";
};

struct Steps {
    void pre_update() { order += "<"; }
    void update() { order += "u"; }
    void post_update() { order += ">"; }

    std::string order;
};

struct Ear {
    migoi::Handler hear(Entity /*sender*/, const Damage& /*damage*/) {
        return ++heard < 2 ? migoi::Handler::keep : migoi::Handler::drop;
    }

    int heard = 0;
};

void use_components(migoi::World& world, Entity guard) {
    PROMISED(world.add(guard, Health{10}) && world.add<Sprite>(guard));
    world.find<Health>(guard)->hp += 1;
    PROMISED(std::as_const(world).find<Sprite>(guard)->image == "none");
    PROMISED(must(world.call(must(world.program().function<int(Entity)>("wealth")), guard)) == 16);

    int visits = 0;
    world.each<Health, const Sprite>(
        [&](Entity /*entity*/, Health& /*health*/, const Sprite& /*sprite*/) { ++visits; });
    for (const migoi::Grid::Plane plane : {migoi::Grid::Plane::xy, migoi::Grid::Plane::xz}) {
        const migoi::Grid grid{.focus = guard, .cell_size = 10, .plane = plane};
        world.each_near<Health>(grid, [&](Entity /*entity*/, Health& /*health*/) { ++visits; });
    }
    PROMISED(visits == 3 && world.remove<Sprite>(guard) && world.find<Sprite>(guard) == nullptr);
}

void use_systems(migoi::World& world, Entity guard) {
    Steps steps;
    const auto writing = [&](char letter) {
        return [&steps, letter](Entity /*entity*/, Health& /*health*/) { steps.order += letter; };
    };
    const migoi::Connection systems[] = {
        world.system(&steps),
        world.system<Health>(writing('a'), 3),
        world.system_on<Health>(guard, writing('b'), 2),
        world.system_near<Health>({guard, 10}, writing('c'), 1),
        world.system_on<Health>(guard, writing('d')),
        world.system_near<Health>({guard, 10}, writing('e')),
    };
    PROMISED(world.step() && steps.order == "<abcude>" && systems[0].is_connected());
}

void use_events(migoi::World& world, Entity guard) {
    Ear ear;
    int from_guard = 0;
    migoi::Connection member;
    member = world.on<Damage>(&Ear::hear, &ear);
    migoi::Connection plain = world.on<Damage>([&](Entity sender, const Damage& damage) {
        if (sender == guard) from_guard += damage.amount;
    });
    const migoi::Value eight{migoi::Value::List{{std::int64_t{8}}}};
    PROMISED(world.send(guard, Damage{1}) && world.send(guard, Damage{2}, guard));
    PROMISED(world.broadcast(Damage{3}) && world.broadcast(Damage{4}, guard));
    PROMISED(world.send(guard, "Damage"_id, eight) && world.send(guard, "Damage"_id, eight, guard));
    PROMISED(world.broadcast("Damage"_id, eight) && world.broadcast("Damage"_id, eight, guard));
    PROMISED(must(world.get<int>(guard, "hp")) == 58 && from_guard == 22 && ear.heard == 2 && !member.is_connected());
    plain.disconnect();

    bool is_heard = false;
    const migoi::Connection any = world.on_any([&](Entity /*sender*/, migoi::Id type, const migoi::EventData& event) {
        is_heard = type == "Damage"_id && event.name == "Damage" && event.target == guard && event.fields == eight &&
                   static_cast<const Damage*>(event.object)->amount == 8;
    });
    PROMISED(world.send(guard, Damage{8}) && is_heard);
}

void use_built_in_events() {
    int events = 0;
    migoi::World world;
    const Entity seeker = must(world.create());
    const Entity wall = must(world.create());
    PROMISED(world.set(seeker, "mask", 1) && world.set(wall, "layer", 1) && world.set(wall, "radius", 1));
    migoi::Connection touches =
        world.on<migoi::Touch>([&](Entity /*sender*/, Entity target, const migoi::Touch& touch) {
            if (target == seeker && touch.other == wall) ++events;
        });
    touches.detach();
    const auto ends = world.on<migoi::Destroyed>([&](Entity /*sender*/, const migoi::Destroyed& /*end*/) { ++events; });
    PROMISED(world.step() && world.destroy(wall) && events == 2);
}

}  // namespace

void use_components_and_events(const migoi::Program& program) {
    Level level;
    migoi::World world(program, options_for(level));
    const Entity guard = must(world.spawn("Guard"));
    use_components(world, guard);
    use_systems(world, guard);
    use_events(world, guard);
    use_built_in_events();
}

}  // namespace release_1
