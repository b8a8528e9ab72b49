#include "cli/request.hpp"

#include <algorithm>

#include "cli/cpp_models.hpp"
#include "cli/maps.hpp"
#include "core/paths.hpp"
#include "runtime/hand_written.hpp"

namespace migoi::cli {
namespace {

Result<driver::ProgramPointer> build_native(const compiler::Compilation& compilation, const WorldRequest& scripts,
                                            std::ostream* progress) {
    const Result<driver::BuildSettings> settings =
        settings_to_build(compilation, scripts.config, {.has_zones = scripts.has_zones}, progress);
    if (!settings) return settings.error();
    return driver::load_native(compilation, driver::module_name_for(scripts.path), *settings);
}

/// Neither need exist yet. A device may serve twice.
bool is_same_file(const fs::path& first, const fs::path& second) {
    std::error_code ignored;
    if (fs::exists(first, ignored))
        return fs::is_regular_file(first, ignored) && fs::equivalent(first, second, ignored);
    return fs::absolute(first, ignored).lexically_normal() == fs::absolute(second, ignored).lexically_normal();
}

}  // namespace

void WorldRequest::declare(Options& options, const char* frames_help) {
    ScriptOptions::declare(options);
    options.value("--frames", frame_count, run.frames, frames_help);
    options.value("--seed", seed_number, run.seed, "The random seed (0)");
    options.value("--rank", double_number, run.rank, "The first value of rank (0.5)");
    options.value("--rand", double_number, run.fixed_rand, "A constant for the patterns' rand");
    options.value("--target", point, run.target, "aim_point (0,0; for a pattern 30,200)");
    options.value("--speed", float_number, run.speed, "The first entity's initial speed, downwards (0)");
    options.value("--module", file_name, module, "A module from `migoi build`, for the models that are written in C++");
    options.value("--map", file_name, map, "A Tiled map, whose objects are spawned before main starts");
    options.value("--input", file_name, input,
                  "Keys for \"migoi/player\": lines of a frame and its changes, as 30 +space");
}

void WorldRequest::declare_native(Options& options) {
    options.flag("--native", native, "Generate, build, cache and load C++");
}

void WorldRequest::declare_start(Options& options) {
    declare_native(options);
    options.value("--load", file_name, load, "Start from a save")
        .excludes({"--seed", "--rank", "--rand", "--target", "--speed"});
}

std::vector<fs::path> WorldRequest::folders() const { return project_folders(path, roots); }

Result<driver::ProgramPointer> WorldRequest::load_program(const compiler::Compilation& compilation, bool is_native,
                                                          std::ostream* progress) const {
    if (is_native && !module) return build_native(compilation, *this, progress);
    Result<driver::ProgramPointer> interpreted = driver::load_interpreted(compilation, config);
    if (!interpreted) return interpreted;
    if (module) return with_module(**interpreted, *module, is_native);
    const Result<Done> whole = runtime::require_hand_written(**interpreted);
    if (whole) return interpreted;
    return Error{whole.error().message + "; make one with `migoi build`, and give it with `--module FILE`"};
}

Result<Done> WorldRequest::require_main(const compiler::Compilation& compilation) const {
    const core::Description& description = *compilation.description;
    const bool map_is_enough = map && description.main == core::none && (run.frames || run.awaits_edits);
    if (load || map_is_enough) return Done{};
    std::error_code ignored;
    if (description.main != core::none && !(description.main_is_pattern && fs::is_directory(path, ignored)))
        return Done{};
    return Error{fmt::format("`{}` has no `main` to run; add `task main() {{ }}`, or name a pattern's file",
                             migoi::text_of(path))};
}

Result<Done> WorldRequest::check_outputs(const Files& outputs, Files others) const {
    others.insert(others.end(), {module, map, input});
    for (const std::optional<fs::path>& output : outputs) {
        if (!output) continue;
        if (Result<Done> allowed = check_output(*output); !allowed) return allowed;
        const auto is_output = [&](const auto& other) { return other && is_same_file(*output, *other); };
        if (std::ranges::any_of(others, is_output))
            return driver::file_error("write", *output, "another option names the same file");
        others.push_back(output);
    }
    return Done{};
}

void Request::declare(Options& options) {
    WorldRequest::declare(options);
    declare_start(options);
    options.flag("--hash", hash, "End the output with the hash of the world's state");
    options.value("--trace", file_name, trace,
                  "Write frame,id,x,y for every body after each step; - is standard output");
    options.flag("--emitter", emitter, "Trace the first entity too").needs("--trace");
    options.value("--save", file_name, save, "Save the world at the end");
    options.flag("--watch", run.awaits_edits, "Run in real time, and reload the scripts when they change");
    options.value("--swap-every", step_count, swap_every, "Change back end every N frames").excludes({"--watch"});
    options.value("--record", file_name, record, "Record the run");
    options.value("--replay", file_name, replay, "Follow a recording, from the tool or from a game")
        .excludes(
            {"--seed", "--rank", "--rand", "--target", "--speed", "--load", "--watch", "--record", "--map", "--input"});
}

}  // namespace migoi::cli
