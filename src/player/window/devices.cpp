#include "player/window/devices.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace migoi::player {
namespace {

constexpr std::size_t no_key = key_names.size();
constexpr float dead_zone = 0.2F;

std::size_t key_of(SDL_Scancode code) {
    const auto in_row = [&](SDL_Scancode first, std::string_view name) {
        return key_named(name) + static_cast<std::size_t>(code - first);
    };
    if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_Z) return in_row(SDL_SCANCODE_A, "a");
    if (code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_9) return in_row(SDL_SCANCODE_1, "digit1");
    if (code >= SDL_SCANCODE_F1 && code <= SDL_SCANCODE_F12) return in_row(SDL_SCANCODE_F1, "f1");
    switch (code) {
        case SDL_SCANCODE_0: return key_named("digit0");
        case SDL_SCANCODE_LEFT: return key_named("left");
        case SDL_SCANCODE_RIGHT: return key_named("right");
        case SDL_SCANCODE_UP: return key_named("up");
        case SDL_SCANCODE_DOWN: return key_named("down");
        case SDL_SCANCODE_SPACE: return key_named("space");
        case SDL_SCANCODE_RETURN:
        case SDL_SCANCODE_KP_ENTER: return key_named("enter");
        case SDL_SCANCODE_ESCAPE: return key_named("escape");
        case SDL_SCANCODE_TAB: return key_named("tab");
        case SDL_SCANCODE_BACKSPACE: return key_named("backspace");
        case SDL_SCANCODE_LSHIFT:
        case SDL_SCANCODE_RSHIFT: return key_named("shift");
        case SDL_SCANCODE_LCTRL:
        case SDL_SCANCODE_RCTRL: return key_named("ctrl");
        case SDL_SCANCODE_LALT:
        case SDL_SCANCODE_RALT: return key_named("alt");
        default: return no_key;
    }
}

std::size_t key_of_mouse(Uint8 button) {
    const bool is_known = button >= SDL_BUTTON_LEFT && button <= SDL_BUTTON_RIGHT;
    return is_known ? key_named("mouse_left") + button - SDL_BUTTON_LEFT : no_key;
}

std::size_t key_of_gamepad(Uint8 button) {
    switch (button) {
        case SDL_CONTROLLER_BUTTON_A: return key_named("pad_a");
        case SDL_CONTROLLER_BUTTON_B: return key_named("pad_b");
        case SDL_CONTROLLER_BUTTON_X: return key_named("pad_x");
        case SDL_CONTROLLER_BUTTON_Y: return key_named("pad_y");
        case SDL_CONTROLLER_BUTTON_BACK: return key_named("pad_back");
        case SDL_CONTROLLER_BUTTON_START: return key_named("pad_start");
        case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return key_named("pad_left");
        case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return key_named("pad_right");
        case SDL_CONTROLLER_BUTTON_DPAD_UP: return key_named("pad_up");
        case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return key_named("pad_down");
        case SDL_CONTROLLER_BUTTON_LEFTSHOULDER: return key_named("pad_left_shoulder");
        case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: return key_named("pad_right_shoulder");
        default: return no_key;
    }
}

/// Rises from zero at the edge of the dead zone.
Vec3 beyond_dead_zone(Vec3 stick) {
    const float length = std::hypot(stick.x, stick.y);
    return length > dead_zone ? within_unit_circle(stick * ((length - dead_zone) / (1 - dead_zone) / length)) : Vec3{};
}

}  // namespace

void Devices::take(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP: return take_key(event.key.keysym.scancode, event.type == SDL_KEYDOWN);
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            mouse_ = Vec2{static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
            return set(key_of_mouse(event.button.button), event.type == SDL_MOUSEBUTTONDOWN);
        case SDL_MOUSEMOTION:
            mouse_ = Vec2{static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
            return;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            return set(key_of_gamepad(event.cbutton.button), event.type == SDL_CONTROLLERBUTTONDOWN);
        case SDL_CONTROLLERAXISMOTION: return move_axis(event.caxis);
        case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event.cdevice.which); return;
        case SDL_CONTROLLERDEVICEREMOVED: return unplug(event.cdevice.which);
        default: return;
    }
}

void Devices::set(std::size_t key, bool is_down) {
    if (key == no_key) return;
    if (is_down && !held_[key]) pressed_.set(key);
    held_[key] = is_down;
}

/// Two keys may share a name, as those for Shift do.
void Devices::take_key(SDL_Scancode code, bool is_down) {
    if (is_down) {
        held_codes_.insert(code);
    } else {
        held_codes_.erase(code);
    }
    const std::size_t key = key_of(code);
    set(key, std::ranges::any_of(held_codes_, [&](SDL_Scancode held) { return key_of(held) == key; }));
}

void Devices::move_axis(const SDL_ControllerAxisEvent& event) {
    const float value = static_cast<float>(event.value) / SDL_JOYSTICK_AXIS_MAX;
    switch (event.axis) {
        case SDL_CONTROLLER_AXIS_LEFTX: left_stick_.x = value; return;
        case SDL_CONTROLLER_AXIS_LEFTY: left_stick_.y = value; return;
        case SDL_CONTROLLER_AXIS_RIGHTX: right_stick_.x = value; return;
        case SDL_CONTROLLER_AXIS_RIGHTY: right_stick_.y = value; return;
        case SDL_CONTROLLER_AXIS_TRIGGERLEFT: return set(key_named("pad_left_trigger"), value > dead_zone);
        case SDL_CONTROLLER_AXIS_TRIGGERRIGHT: return set(key_named("pad_right_trigger"), value > dead_zone);
        default: return;
    }
}

void Devices::unplug(SDL_JoystickID gamepad) {
    if (SDL_GameController* open = SDL_GameControllerFromInstanceID(gamepad)) SDL_GameControllerClose(open);
    left_stick_ = right_stick_ = {};
    for (std::size_t key = key_named("pad_a"); key < key_names.size(); ++key) held_.reset(key);
}

Input Devices::next_input(const Window& window, const View& view) {
    const Vec2 aim = view.to_world(window.to_canvas(mouse_.value_or(Vec2{})));
    const KeySet down = held_ | pressed_;
    return {.down = down,
            .pressed = std::exchange(pressed_, {}),
            .released = std::exchange(down_before_, down) & ~down,
            .left_stick = beyond_dead_zone(left_stick_),
            .right_stick = beyond_dead_zone(right_stick_),
            .aim = mouse_ ? std::optional(Vec3{aim.x, aim.y, 0}) : std::nullopt};
}

}  // namespace migoi::player
