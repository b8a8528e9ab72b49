// What the keyboard, the mouse and a gamepad say in one frame.
#pragma once
#include <array>
#include <bitset>
#include <optional>
#include <string_view>

#include <migoi/vec.hpp>

namespace migoi::player {

/// The members of the scripts' `Keys`.
// clang-format off
inline constexpr auto key_names = std::to_array<std::string_view>({
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "digit0", "digit1", "digit2", "digit3", "digit4", "digit5", "digit6", "digit7", "digit8", "digit9",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace", "shift", "ctrl", "alt",
    "mouse_left", "mouse_middle", "mouse_right",
    "pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_start", "pad_left", "pad_right", "pad_up", "pad_down",
    "pad_left_shoulder", "pad_right_shoulder", "pad_left_trigger", "pad_right_trigger"});
// clang-format on

/// The place in `key_names`, or its size if there is no such key.
constexpr std::size_t key_named(std::string_view name) {
    std::size_t key = 0;
    while (key < key_names.size() && key_names.at(key) != name) ++key;
    return key;
}

using KeySet = std::bitset<key_names.size()>;

struct Input {
    KeySet down;
    KeySet pressed;
    KeySet released;
    Vec3 left_stick{};
    Vec3 right_stick{};
    std::optional<Vec3> aim;  ///< In the world. Without it, `aim_point` stays as it is.
};

/// `direction`, shortened to a length of 1 if it is longer.
Vec3 within_unit_circle(Vec3 direction);

/// What the scripts' `move_input` gives.
Vec3 movement_of(const Input& input);

}  // namespace migoi::player
