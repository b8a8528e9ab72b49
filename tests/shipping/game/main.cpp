// Runs `main` of the module that is linked in, or of the library that its argument names.
#include <cstdio>
#include <span>

#include <migoi/migoi.hpp>

MIGOI_DECLARE_MODULE(scripts);

int main(int argc, char** argv) {
    const std::span arguments(argv, static_cast<std::size_t>(argc));
    const auto program = argc > 1 ? migoi::load(arguments[1]) : migoi::load(migoi_module_scripts);
    if (!program) return std::fputs(program.error().message.c_str(), stderr), 1;
    migoi::World world(*program);
    if (!world.start_main()) return 1;
    for (int frame = 0; frame < 10; ++frame) world.step();
}
