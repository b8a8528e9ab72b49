// Runs a game in a window of its own, as `migoi play` does but without the panels. Needs `migoi::player`.
#pragma once
#include <migoi/world.hpp>

namespace migoi::player {

/// The player copies these.
struct Options {
    std::string title = "Migoi";
    /// Where sprites and the map lie. A relative path starts at the executable's folder.
    std::string folder{};
    /// A Tiled map within `folder`, whose objects are spawned before `main` starts. Empty for none.
    std::string map{};
    /// Where `save_game` writes. By default that is in the user's folder for a program with this title.
    std::string save_file{};
    WorldOptions world{};
};

/// It must outlive the programs that it is bound to. Use it on the main thread.
class Player {
public:
    explicit Player(Options options = {});
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player();

    /// Binds the externs of `import "migoi/player"` and `import "migoi/tiled"`.
    void bind(Bindings& bindings);

    /// Starts `main` in a new world, and runs until the window is closed or a script calls `quit_game`. Fails if there
    /// is no display or the map does not fit. What goes wrong later, such as a save, is written to standard error.
    Status play(const Program& program);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace migoi::player
