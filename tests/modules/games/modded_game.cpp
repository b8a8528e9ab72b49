// Links the interpreter and a static module, and not the compiler.
#include "modules/games/small_game.hpp"

namespace {

void play() {
    const migoi::Program keep = take(migoi::load(migoi_module_keep, bindings()));
    const migoi::ChosenBuild archers = take(migoi::load_folder("", "archers", keep, migoi::load_package));
    say(archers.path);
    migoi::World world(archers.program, {.on_fault = say_fault});
    world.call(take(archers.program.function<void()>("recruit_archer")));
    for (int frame = 0; frame < 8; ++frame) world.step();
    say(std::to_string(world.bodies().size()) + " bodies");
    say(world.call(take(archers.program.function<int()>("wound_archer"))) ? "no fault" : "the call failed");
}

}  // namespace

int main() { return run(play); }
