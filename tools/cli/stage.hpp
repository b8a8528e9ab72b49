// What the tool puts around a world in a game's place: the script libraries' externs, a map, and written input.
#pragma once
#include <migoi/tiled.hpp>

#include "cli/request.hpp"
#include "player/headless/externs.hpp"
#include "player/headless/input_file.hpp"

namespace migoi::cli {

/// Serves one run, and outlives it.
class Stage {
public:
    /// `faults` hears of the scripts' faults. What they print goes nowhere, until `host().print` is set.
    Stage(const WorldRequest& request, driver::FaultLog& faults, Console console);

    /// Reads the map and the input, and binds what `program` imports.
    Status prepare(const driver::ProgramPointer& program);
    [[nodiscard]] driver::Host& host() { return host_; }

    /// From the beginning, or from the save that the request names.
    Result<driver::Run> start(const driver::ProgramPointer& program);
    /// Follows a recording, which needs no `prepare`.
    Result<driver::Run> replay(const fs::path& recording, const driver::ProgramPointer& program);
    /// Puts `world` at the beginning, with its scripts and the map as they are now.
    Status restart(World& world);
    /// Keeps the old map if the new one is bad.
    Status read_map();

    /// For the next step, unless there is an input file.
    void set_input(const player::Input& input) { live_input_ = input; }
    /// What the scripts asked for in the last step, or why that failed. A failure ends the run, and a flood of faults
    /// counts as asking to quit.
    [[nodiscard]] const Result<player::Requests>& outcome() const { return outcome_; }

    [[nodiscard]] player::Externs& externs() { return externs_; }
    /// Null without `--map`.
    [[nodiscard]] const tiled::Map* map() const { return request_.map ? &map_ : nullptr; }

private:
    Status read_input();
    [[nodiscard]] std::shared_ptr<const Bindings> bindings_for(const driver::ProgramPointer& program);
    Status populate(World& world);
    bool finish_step(World& world);

    const WorldRequest& request_;
    driver::FaultLog& faults_;
    Console console_;
    driver::Host host_;
    player::Externs externs_;
    tiled::Map map_;
    std::optional<player::InputFile> input_file_;
    player::Input live_input_;
    /// The frame of the input file. Unlike the world's, it goes on through loads and restarts.
    std::optional<std::int64_t> input_frame_;
    Result<player::Requests> outcome_ = player::Requests{};
    std::unordered_set<std::string> warnings_shown_;
};

}  // namespace migoi::cli
