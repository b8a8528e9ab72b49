// Nightjar as a program of its own. Its scripts are linked in as C++, so it has no compiler and no interpreter.
#include <cstdio>

#include <migoi/player.hpp>

MIGOI_DECLARE_MODULE(nightjar);

int main() {
    migoi::player::Player player({.title = "Nightjar", .folder = "nightjar-data", .map = "level.tmx"});
    migoi::Bindings bindings;
    player.bind(bindings);
    const auto program = migoi::load(migoi_module_nightjar, bindings);
    const migoi::Status played = program ? player.play(*program) : program.error();
    if (!played) std::fprintf(stderr, "%s\n", played.error().message.c_str());
    return played ? 0 : 1;
}
