// Links the runtime and two static modules, and neither the compiler nor the interpreter.
#include <migoi/crash.hpp>

#include "modules/games/small_game.hpp"

MIGOI_DECLARE_MODULE(arena);

// Both modules have types of these names too.
struct Guard {
    int rank = 2;
};
struct Loot {
    Guard owner;
};

namespace {

void save_and_load(const migoi::Program& keep) {
    migoi::World world(keep);
    take(world.spawn("Guard"));
    world.step();
    migoi::World loaded(keep);
    say(take(loaded.load(take(world.save("slot 1")))).game_data);
    say(loaded.hash() == world.hash() ? "the same state" : "another state");
    for (int frame = 0; frame < 3; ++frame) loaded.step();
}

void load_older_save(const migoi::Program& keep) {
    migoi::World world(keep);
    std::fputs(to_text(take(world.load_from("older.save")).report).c_str(), stdout);
    for (int frame = 0; frame < 3; ++frame) world.step();
    world.call(take(keep.function<void()>("muster")));
    say("hits: " + std::to_string(take(world.get<int>("hits"))));
}

void report_a_stack(const migoi::Program& keep) {
    migoi::World world(keep, {.on_fault = say_fault});
    const migoi::Entity guard = take(world.spawn("Guard"));
    say(world.call(take(keep.function<int(migoi::Entity)>("divide_spoils")), guard) ? "no fault" : "the call failed");
}

void play() {
    migoi::report_crashes();
    const migoi::Program keep = take(migoi::load(migoi_module_keep, bindings()));
    save_and_load(keep);
    load_older_save(keep);
    report_a_stack(keep);

    const migoi::Program arena = take(migoi::load(migoi_module_arena, bindings()));
    migoi::World(arena).call(take(arena.function<void()>("muster")));
    say("the game's own guard has rank " + std::to_string(Loot{}.owner.rank));
}

}  // namespace

int main() { return run(play); }
