// Run it in the folder above, with the folder that holds its modules.
#include "game.hpp"

MIGOI_DECLARE_MODULE(keep);

namespace release_1 {

std::string read_file(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    PROMISED(file != nullptr);
    std::string text;
    for (int c = std::fgetc(file); c != EOF; c = std::fgetc(file)) text += static_cast<char>(c);
    std::fclose(file);
    return text;
}

void write_file(const std::string& path, const std::string& text) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    PROMISED(file != nullptr && std::fputs(text.c_str(), file) >= 0 && std::fclose(file) == 0);
}

}  // namespace release_1

int main(int count, char** arguments) {
    using namespace release_1;
    PROMISED(count == 2);
    const std::string built = arguments[1];
    migoi::report_crashes();

    const migoi::Bindings game = make_bindings();
    use_values();
    use_bindings(game);
    use_maps();

    const migoi::NativeModule module = migoi_module_keep;
    const migoi::Program interpreted = use_programs(game, built);
    const migoi::Program native = must(migoi::load(module, game));
    for (const migoi::Program& program : {interpreted, native}) {
        use_reflection(program);
        use_scripts(program);
        use_components_and_events(program);
        use_saves_and_recordings(program, built);
    }
    use_tools(interpreted, built);

    PROMISED(native.routines().at(0).is_native && native.config() == migoi::Config::debug);
    PROMISED(migoi::World(interpreted).swap(must(interpreted.with_native(native))));
    PROMISED(migoi::World(interpreted).swap(native));
}
