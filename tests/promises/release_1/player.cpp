// A game that is all script, as it was written against release 1. Its map is missing, so it ends without a window.
#include <migoi/player.hpp>

int main() {
    const migoi::player::Player plain;
    const migoi::player::Options options{
        .title = "Keep", .folder = "data", .map = "missing.tmx", .save_file = "slot", .world = {.seed = 7}};
    migoi::player::Player player(options);
    migoi::Bindings bindings;
    player.bind(bindings);
    const migoi::Result<migoi::Program> program = migoi::load(bindings);
    if (!program) return 1;
    const migoi::Status played = player.play(*program);
    return !played && played.error().message.find("missing.tmx") != std::string::npos ? 0 : 1;
}
