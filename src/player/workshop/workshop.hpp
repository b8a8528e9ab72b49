// The window of `migoi play`: a game, and the panels for working on it.
#pragma once
#include "player/draw/painter.hpp"

namespace migoi::player {

/// What looking for edits has found.
struct News {
    std::vector<std::string> notices;
    /// Why what is in the files is not what is running. Empty if it is.
    std::string errors;
    bool has_reloaded = false;  ///< The scripts, so their faults so far may have been mended.
};

/// The game as its maker has it: with sources that can be compiled again, which is beyond this library.
class Project {
public:
    Project() = default;
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;
    virtual ~Project() = default;

    /// The same one throughout.
    virtual World& world() = 0;
    /// Runs a frame, and does what its scripts ask. `quit` is also set when the run is over for another reason.
    virtual Result<Requests> step(const Input& input) = 0;
    virtual Status restart() = 0;
    /// It also holds after a restart.
    virtual Status set_rank(float rank) = 0;
    virtual Status paint(Painter& painter, int scale) = 0;

    /// Called a few times a second.
    virtual News take_up_edits() = 0;
    /// The text of each fault since the last call.
    virtual std::vector<std::string> take_faults() = 0;

    /// Native code takes over later, when it has been built.
    virtual Status change_back_end() = 0;
    [[nodiscard]] virtual bool is_building() const = 0;
};

/// Runs until the window is closed or the game quits. The painter draws through `externs`.
Status run_workshop(const std::string& title, Project& project, const Externs& externs, Painter& painter);

}  // namespace migoi::player
