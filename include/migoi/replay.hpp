// Running again what `World::record` has written.
#pragma once
#include <migoi/world.hpp>

namespace migoi {
namespace embed {
class Replayer;
}

/// A world that follows a recording in place of a game. It calls none of the program's bindings, and of the components
/// it has only what scripts have looked at. One that has been moved from may only be assigned or destroyed.
class Replay {
public:
    /// Any bytes may be given; they are copied. `program` may be on either back end. The world starts from the recorded
    /// state, with the lower of the recorded and the given limits.
    static Result<Replay> open(std::string_view recording, const Program& program, WorldOptions options = {});

    [[nodiscard]] bool is_over() const;
    /// The recording was never stopped, as after a crash. It is whole up to its last step.
    [[nodiscard]] bool is_cut_short() const;
    /// Runs the next recorded step, with what the game did before it. After a failure the replay is over.
    Status step();
    /// The frame in which the scripts were first seen to do something other than they did. `step` has said what.
    [[nodiscard]] std::optional<std::int32_t> diverged_at() const;
    [[nodiscard]] const World& world() const { return *world_; }

private:
    Replay(std::unique_ptr<World> world, embed::Replayer& replayer) : world_(std::move(world)), replayer_(&replayer) {}

    std::unique_ptr<World> world_;
    embed::Replayer* replayer_;  ///< The world owns it.
};

}  // namespace migoi
