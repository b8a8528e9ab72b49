// What stands behind `import "migoi/player"`. It needs no window.
#pragma once
#include <migoi/world.hpp>

#include "player/headless/input.hpp"
#include "player/headless/scene.hpp"

namespace migoi::player {

/// What the scripts asked for in a frame.
struct Requests {
    bool save = false;
    bool load = false;
    bool restart = false;
    bool quit = false;
};

/// Whether the scripts import the library.
bool uses_player(const Program& program);

/// Serves one world at a time, and must outlive the programs that it is bound to.
class Externs {
public:
    Externs() = default;
    Externs(const Externs&) = delete;
    Externs& operator=(const Externs&) = delete;
    ~Externs() = default;

    void bind(Bindings& bindings);

    /// Makes this the input of the next step.
    void feed(World& world, const Input& input);

    /// Call it after each step. It saves and loads as asked, and leaves restarting and quitting to the caller.
    Result<Requests> finish_step(World& world);
    /// In its place, for a step that is about to be taken back.
    void forget_requests() { requests_ = {}; }

    /// From now on the saved game is also kept in this file, which may hold one already.
    void keep_saves_in(std::string path);

    /// Sends `Draw`, and then puts the world back as it was.
    Result<Scene> draw(World& world);

    /// Whether a script has ever asked about this key.
    [[nodiscard]] bool reads(std::size_t key) const { return keys_read_[key]; }

private:
    void bind_input(Bindings& bindings);
    void bind_view(Bindings& bindings);
    template <class Point>
    void bind_shapes(Bindings& bindings);
    void bind_requests(Bindings& bindings);

    /// Null, after a fault, outside `Draw`.
    Scene* scene_for(const Context& context);
    void add(const Context& context, Shape shape);
    Status save(const World& world);
    Status load(World& world);

    Input input_;
    KeySet keys_read_;
    Requests requests_;
    bool has_saved_game_ = false;
    std::string saved_game_;  ///< Empty if it is only in the file.
    std::string save_path_;
    Scene* scene_ = nullptr;
    std::size_t scene_size_ = 0;
    Snapshot before_drawing_;
};

}  // namespace migoi::player
