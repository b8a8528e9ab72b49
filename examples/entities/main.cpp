// The entity system with no script at all: components, queries, the four kinds of system, and events.
#include <cstdio>
#include <string>

#include <migoi/migoi.hpp>

namespace {

using migoi::Entity;

struct Name {
    std::string text;
};
struct Fuse {
    int frames_left;
};
struct Exploded {
    std::string name;
};

/// A system with steps of its own, before and after the rest.
struct Census {
    int seen = 0;

    void pre_update(Entity /*entity*/, const Name& /*name*/) { ++seen; }
    void post_update(Entity /*entity*/, const Name& /*name*/) { --seen; }
};

Entity place(migoi::World& world, const std::string& name, float x) {
    const Entity entity = world.create().value_or({});
    world.add(entity, Name{name});
    world.set(entity, "pos", migoi::Vec3{x, 0, 0});
    return entity;
}

}  // namespace

int main() {
    migoi::World world;
    const Entity player = place(world, "player", 0);
    world.add(place(world, "near mine", 15), Fuse{2});
    world.add(place(world, "far mine", 45), Fuse{2});

    // Only the fuses in the cells around the player burn.
    auto burn = world.system_near<Fuse, const Name>({.focus = player, .cell_size = 10},
                                                    [&](Entity mine, Fuse& fuse, const Name& name) {
                                                        if (--fuse.frames_left > 0) return;
                                                        world.broadcast(Exploded{name.text}, mine);
                                                        world.destroy(mine);
                                                    });
    // A higher priority runs first.
    auto walk = world.system_on(
        player,
        [&](Entity self) {
            world.set(self, "vel", migoi::Vec3{world.frame() < 2 ? 0.0F : 10.0F, 0, 0});
        },
        1);
    Census census;
    auto count = world.system<const Name>(&census);
    auto clock = world.system([&] { std::printf("frame %d\n", world.frame()); }, 2);

    auto first_blood = world.on<Exploded>([](Entity /*sender*/, const Exploded& /*event*/) {
        std::puts("the first explosion");
        return migoi::Handler::drop;
    });
    auto log = world.on<Exploded>(
        [](Entity /*sender*/, const Exploded& event) { std::printf("%s explodes\n", event.name.c_str()); });

    for (int frame = 0; frame < 7; ++frame) world.step();
    world.each<const Name>([](Entity /*entity*/, const Name& name) { std::printf("%s is left\n", name.text.c_str()); });
    std::printf("%d are gone\n", census.seen);
}
