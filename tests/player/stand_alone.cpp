// walk/ as a game that has neither the compiler nor the interpreter.
#include <cstdio>
#include <migoi/player.hpp>

MIGOI_DECLARE_MODULE(walk);

int main() {
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    migoi::player::Player player({.title = "Walk"});
    migoi::Bindings bindings;
    player.bind(bindings);
    const migoi::Result<migoi::Program> program = migoi::load(migoi_module_walk, bindings);
    const migoi::Status played = program ? player.play(*program) : program.error();
    if (!played) std::fprintf(stderr, "%s\n", played.error().message.c_str());
    return played ? 0 : 1;
}
