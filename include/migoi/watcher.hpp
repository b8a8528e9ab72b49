// Hot reload. Needs `migoi::migoi`.
#pragma once
#include <migoi/world.hpp>

namespace migoi {

/// The watcher copies these.
struct WatchOptions {
    Config config = Config::release;
    std::vector<std::string> roots{};  ///< More folders in which imports are looked for.
    /// Also builds the scripts as C++ in the background, with `$CXX`, and swaps that in when it is ready.
    bool builds_native = false;
};

/// What one `Watcher::update` did. Owns what it holds.
struct WatchResult {
    std::optional<MigrationReport> reloaded;
    bool swapped_to_native = false;
    std::optional<Error> error;  ///< The world goes on as it was.
};

/// Watches a script with its imports, or a folder. Destroying it waits for a build that is under way.
class Watcher {
public:
    /// Takes the files as they are now for what the world is running.
    explicit Watcher(std::string_view path, const WatchOptions& options = {});
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();

    /// Call it between steps, a few times a second. An edit is taken up once the files have stayed the same from one
    /// call to the next. Routines whose fingerprint is unchanged stay native. It keeps no reference to the world.
    WatchResult update(World& world);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace migoi
