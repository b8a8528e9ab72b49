// A game to attach to. It prints its port, steps until the scripts set `is_done`, and takes up edits meanwhile.
#include <chrono>
#include <iostream>
#include <thread>

#include <migoi/debugger.hpp>
#include <migoi/watcher.hpp>

namespace {

int report(const migoi::Error& error) {
    std::cerr << error.message << '\n';
    return 1;
}

}  // namespace

/// Takes the scripts' path, and perhaps `final` or `waits`.
int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    const std::string path = argc > 1 ? argv[1] : "";
    const std::string mode = argc > 2 ? argv[2] : "";
    int calls = 0;
    migoi::Bindings bindings;
    bindings.function("count_call", [&] { return ++calls; });
    bindings.function("calls_so_far", [&] { return calls; }).pure();
    const migoi::Config config = mode == "final" ? migoi::Config::final : migoi::Config::release;
    const migoi::Result<migoi::Program> program = migoi::compile(path, bindings, {.config = config});
    if (!program) return report(program.error());

    migoi::World world(*program);
    migoi::Watcher watcher(path);
    migoi::Result<migoi::Debugger> debugger =
        migoi::Debugger::listen(world, path, {.port = 0, .waits = mode == "waits"});
    if (!debugger) return report(debugger.error());
    std::cout << debugger->port() << std::endl;

    if (const auto started = world.start_main(); !started) return report(started.error());
    while (!world.get<bool>("is_done").value_or(true)) {
        if (const migoi::WatchResult news = watcher.update(world); news.error) report(*news.error);
        if (const migoi::Status served = debugger->update(); !served) return report(served.error());
        world.step();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}
