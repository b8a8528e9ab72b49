// From SDL's events to the keys and sticks that scripts see.
#include "player/window/devices.hpp"

#include <gtest/gtest.h>

#include <map>

namespace migoi::testing {
namespace {

SDL_Event key_event(Uint32 type, SDL_Scancode code) { return {.key = {.type = type, .keysym = {.scancode = code}}}; }

/// The names of the keys that are down after these events.
std::string keys_after(std::initializer_list<SDL_Event> events) {
    player::Devices devices;
    const player::Window window;
    player::Input input;
    for (const SDL_Event& event : events) {
        devices.take(event);
        input = devices.next_input(window, {});
    }
    std::string names;
    for (std::size_t key = 0; key < input.down.size(); ++key) names += input.down[key] ? player::key_names.at(key) : "";
    return names;
}

TEST(Devices, GivesEachKeyItsName) {
    const std::map<std::string, std::string> names_in_sdl{{"A", "a"},
                                                          {"Z", "z"},
                                                          {"0", "digit0"},
                                                          {"1", "digit1"},
                                                          {"9", "digit9"},
                                                          {"F1", "f1"},
                                                          {"F12", "f12"},
                                                          {"Left", "left"},
                                                          {"Right", "right"},
                                                          {"Up", "up"},
                                                          {"Down", "down"},
                                                          {"Space", "space"},
                                                          {"Return", "enter"},
                                                          {"Keypad Enter", "enter"},
                                                          {"Escape", "escape"},
                                                          {"Tab", "tab"},
                                                          {"Backspace", "backspace"},
                                                          {"Left Shift", "shift"},
                                                          {"Right Shift", "shift"},
                                                          {"Left Ctrl", "ctrl"},
                                                          {"Right Ctrl", "ctrl"},
                                                          {"Left Alt", "alt"},
                                                          {"Right Alt", "alt"},
                                                          {"Home", ""}};
    for (const auto& [theirs, ours] : names_in_sdl)
        EXPECT_EQ(keys_after({key_event(SDL_KEYDOWN, SDL_GetScancodeFromName(theirs.c_str()))}), ours) << theirs;
}

TEST(Devices, GivesEachButtonOfAGamepadItsName) {
    const std::map<std::string, std::string> names_in_sdl{{"a", "pad_a"},
                                                          {"b", "pad_b"},
                                                          {"x", "pad_x"},
                                                          {"y", "pad_y"},
                                                          {"back", "pad_back"},
                                                          {"start", "pad_start"},
                                                          {"dpleft", "pad_left"},
                                                          {"dpright", "pad_right"},
                                                          {"dpup", "pad_up"},
                                                          {"dpdown", "pad_down"},
                                                          {"leftshoulder", "pad_left_shoulder"},
                                                          {"rightshoulder", "pad_right_shoulder"},
                                                          {"guide", ""}};
    for (const auto& [theirs, ours] : names_in_sdl) {
        const auto button = static_cast<Uint8>(SDL_GameControllerGetButtonFromString(theirs.c_str()));
        EXPECT_EQ(keys_after({{.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = button}}}), ours) << theirs;
    }
}

TEST(Devices, HoldsANameWhileEitherOfItsKeysIsDown) {
    const SDL_Event left = key_event(SDL_KEYDOWN, SDL_SCANCODE_LSHIFT);
    const SDL_Event right = key_event(SDL_KEYDOWN, SDL_SCANCODE_RSHIFT);
    const SDL_Event left_up = key_event(SDL_KEYUP, SDL_SCANCODE_LSHIFT);
    EXPECT_EQ(keys_after({left, right, left_up}), "shift");
    EXPECT_EQ(keys_after({left, left, right, left_up, key_event(SDL_KEYUP, SDL_SCANCODE_RSHIFT)}), "");
}

TEST(Devices, KeepsTheAxesApart) {
    const auto pushed = [](Uint8 axis) {
        player::Devices devices;
        devices.take({.caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = axis, .value = SDL_JOYSTICK_AXIS_MAX}});
        return devices.next_input(player::Window(), {});
    };
    EXPECT_EQ(pushed(SDL_CONTROLLER_AXIS_LEFTY).left_stick, (Vec3{0, 1, 0}));
    EXPECT_EQ(pushed(SDL_CONTROLLER_AXIS_RIGHTX).right_stick, (Vec3{1, 0, 0}));
    EXPECT_TRUE(pushed(SDL_CONTROLLER_AXIS_TRIGGERLEFT).down[player::key_named("pad_left_trigger")]);
}

TEST(Devices, TakesAGamepad) {
    player::Devices devices;
    const player::Window window;
    const auto axis = [&](Uint8 which, Sint16 value) {
        devices.take({.caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = which, .value = value}});
    };
    axis(SDL_CONTROLLER_AXIS_LEFTX, -32768);
    axis(SDL_CONTROLLER_AXIS_RIGHTY, 3000);
    axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 30000);
    for (const Uint32 type : {SDL_CONTROLLERBUTTONDOWN, SDL_CONTROLLERBUTTONUP})
        devices.take({.cbutton = {.type = type, .button = SDL_CONTROLLER_BUTTON_A}});
    const std::size_t button = player::key_named("pad_a");
    const std::size_t trigger = player::key_named("pad_right_trigger");

    player::Input input = devices.next_input(window, {});
    EXPECT_FLOAT_EQ(input.left_stick.x, -1);
    EXPECT_EQ(input.right_stick.y, 0);
    EXPECT_TRUE(input.pressed[button] && input.down[button] && input.pressed[trigger]);
    input = devices.next_input(window, {});
    EXPECT_TRUE(input.released[button] && !input.down[button] && input.down[trigger] && input.pressed.none());
    devices.take({.cdevice = {.type = SDL_CONTROLLERDEVICEREMOVED}});
    input = devices.next_input(window, {});
    EXPECT_TRUE(input.released[trigger] && input.left_stick.x == 0);
}

}  // namespace
}  // namespace migoi::testing
