// Turns SDL's events into the scripts' input.
#pragma once
#include <set>

#include "player/draw/view.hpp"
#include "player/headless/input.hpp"
#include "player/window/window.hpp"

namespace migoi::player {

class Devices {
public:
    /// Also opens the gamepads that are plugged in. All of them act as one.
    void take(const SDL_Event& event);

    /// What has happened since the last call. A key that was only tapped meanwhile is down in it. Once the mouse has
    /// moved, the aim is what lies under it in the window's picture, which has this view.
    Input next_input(const Window& window, const View& view);

private:
    void set(std::size_t key, bool is_down);
    void take_key(SDL_Scancode code, bool is_down);
    void move_axis(const SDL_ControllerAxisEvent& event);
    void unplug(SDL_JoystickID gamepad);

    std::set<SDL_Scancode> held_codes_;
    KeySet held_;
    KeySet pressed_;
    KeySet down_before_;
    Vec3 left_stick_{};
    Vec3 right_stick_{};
    std::optional<Vec2> mouse_;
};

}  // namespace migoi::player
