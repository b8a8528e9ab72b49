// The panels that show and edit an entity, and the top-level variables.
#pragma once
#include <migoi/world.hpp>

#include "player/draw/view.hpp"
#include "player/window/window.hpp"

namespace migoi::player {

class Inspector {
public:
    /// Selects the body nearest to a pixel of the picture, or none if none is near.
    void pick(const World& world, const View& view, Vec2 pixel);
    void toggle_variables() { shows_variables_ = !shows_variables_; }

    /// Fails if the world has refused an edit.
    Status show(World& world, const Window& window, const View& view);

private:
    void show_entity(World& world, Entity entity);
    /// Without an instance they are the top-level ones.
    void show_variables(World& world, std::optional<InstanceRef> instance, std::span<const VariableInfo> variables);

    Entity selection_;
    bool shows_variables_ = false;
    Status refusal_;
};

}  // namespace migoi::player
