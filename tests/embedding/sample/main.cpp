// The API as it is promised: the body of `main` must go on compiling and running word for word.
#include <cstdio>

#include <migoi/migoi.hpp>

namespace {

bool running = true;

struct Damage {
    int amount;
};

struct Level {
    [[nodiscard]] bool visible(migoi::Entity viewer, migoi::Entity other) const { return viewer != other; }
} level;

struct Hud {
    void flash(int amount) const { running = std::printf("flash %d\n", amount) < 0; }
} hud;

int report(const migoi::Error& error) { return std::puts(error.message.c_str()); }

}  // namespace

int main() {
    migoi::Bindings game;
    game.function("can_see", [](migoi::Context& cx, migoi::Entity viewer, migoi::Entity other) {
        return cx.host<Level>().visible(viewer, other);  // the Context parameter is optional
    });
    game.event<Damage>("Damage").field("amount", &Damage::amount);

    auto program = migoi::compile("scripts/", game);  // or migoi::load(native_module, game)
    if (!program) return report(program.error());

    migoi::World world(*program, {.seed = 7, .host = &level});
    auto guard = world.spawn("Guard");
    auto flash = world.on<Damage>([&](migoi::Entity sender, const Damage& d) { hud.flash(d.amount); });
    while (running) world.step();
}
