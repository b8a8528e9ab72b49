#include "fuzz/worlds.hpp"

#include "driver/backends.hpp"
#include "driver/sources.hpp"
#include "runtime/embed/session.hpp"

namespace migoi::fuzz {
namespace {

constexpr int frames_before_save = 5;
constexpr int frames_after_save = 3;

bool mentions(const std::string& message, std::string_view words) { return message.find(words) != std::string::npos; }

/// As a game's inspector would.
void look_at_entities(const World& world) {
    for (const Entity entity : world.entities()) {
        static_cast<void>(world.instances(entity));
        static_cast<void>(world.fibers(entity));
    }
    static_cast<void>(world.bodies());
}

}  // namespace

Program program_of(const compiler::Compilation& compilation, Config config, const Bindings& bindings) {
    expect(compilation.program != nullptr, compiler::errors_as_text(compilation.diagnostics, compilation.sources));
    const auto code = expect(driver::load_interpreted(compilation, static_cast<detail::Config>(config)));
    return embed::Session::blank_world(expect(embed::link(code, embed::Registry::partial(bindings))), {})->program();
}

Program program_at(std::string_view path, const Bindings& bindings, std::string (*edit)(std::string)) {
    compiler::Inputs inputs = expect(driver::find_sources(project_folder() / path));
    if (edit != nullptr) {
        inputs.read = [&](const fs::path& file) -> Result<std::string> {
            return file == project_folder() / path ? edit(contents_of(file)) : driver::read_file(file);
        };
    }
    return program_of(compiler::compile(inputs), Config::release, bindings);
}

WorldOptions Keeper::options() {
    const auto note = [this](const FaultReport& fault) {
        static_cast<void>(to_text(fault));
        has_met_limit_ = has_met_limit_ || mentions(fault.message, "memory") || mentions(fault.message, "fibers");
    };
    return {.limits = {.loop_budget = 1000,
                       .step_budget = 20000,
                       .call_depth = 30,
                       .state_changes = 10,
                       .entities = 100,
                       .fibers = 200,
                       .memory = 1 << 20},
            .print = [](std::string_view /*line*/) {},
            .on_fault = note};
}

bool Keeper::copy(const World& world, World& into) {
    const Result<LoadedSave> loaded = into.load(expect(world.save()));
    // A save may stand at the very end of what counters are allowed, and then a step takes the world past that.
    if (!loaded && mentions(loaded.error().message, "older than a world can be")) return false;
    if (!loaded && mentions(loaded.error().message, "this world's limits")) return false;
    expect(static_cast<bool>(loaded), loaded ? "" : "its own save is refused: " + loaded.error().message);
    expect(loaded->report.notes.empty(), "its own save changes in loading: " + to_text(loaded->report));
    expect(into.hash() == world.hash(), "the hash changes in saving and loading");
    return true;
}

void Keeper::check_save(const World& world) {
    look_at_entities(world);
    World other(world.program(), options());
    copy(world, other);
}

void Keeper::exercise(World& world) {
    look_at_entities(world);
    for (int frame = 0; frame < frames_before_save; ++frame) world.step();
    World other(world.program(), options());
    if (!copy(world, other)) return;
    for (int frame = 0; frame < frames_after_save; ++frame) {
        world.step();
        other.step();
    }
    expect(has_met_limit_ || other.hash() == world.hash(), "a loaded world goes on otherwise than the saved one");
}

}  // namespace migoi::fuzz
