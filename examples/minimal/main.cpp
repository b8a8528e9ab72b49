// The least that a game does: bind, load, spawn, listen and step.
#include <cmath>
#include <cstdio>

#include <migoi/migoi.hpp>

#ifdef NATIVE_SCRIPTS
MIGOI_DECLARE_MODULE(scripts);
#endif

namespace {

struct Damage {
    int amount;
};

struct Level {
    const migoi::World* world = nullptr;

    [[nodiscard]] bool visible(migoi::Entity viewer, migoi::Entity other) const {
        const auto from = world->position(viewer);
        const auto to = world->position(other);
        return from && to && std::abs(from->x - to->x) <= 5;
    }
};

struct Hud {
    bool has_flashed = false;

    void flash(int amount) {
        std::printf("flash %d\n", amount);
        has_flashed = true;
    }
};

int report(const migoi::Error& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return 1;
}

}  // namespace

int main() {
    Level level;
    Hud hud;

    migoi::Bindings game;
    game.function("can_see", [](migoi::Context& cx, migoi::Entity viewer, migoi::Entity other) {
        return cx.host<Level>().visible(viewer, other);  // The Context parameter is optional.
    });
    game.event<Damage>("Damage").field("amount", &Damage::amount);

#ifdef NATIVE_SCRIPTS
    auto program = migoi::load(migoi_module_scripts, game);
#else
    auto program = migoi::compile("scripts/", game);
#endif
    if (!program) return report(program.error());

    migoi::World world(*program, {.seed = 7, .host = &level});
    level.world = &world;
    auto guard = world.spawn("Guard");
    if (!guard) return report(guard.error());
    auto flash = world.on<Damage>([&](migoi::Entity /*sender*/, const Damage& d) { hud.flash(d.amount); });
    while (!hud.has_flashed) world.step();
}
