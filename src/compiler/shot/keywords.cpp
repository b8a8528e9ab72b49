#include "compiler/shot/keywords.hpp"

#include <algorithm>
#include <array>

namespace migoi::compiler::shot {
namespace {

constexpr auto all_keywords = std::to_array<Keyword>({
    {"pos", "Puts the object there.", "x, y, z", Command::Kind::pos, 3, "pos 100, 50"},
    {"vel", "Sets how far the object moves in each frame.", "x, y, z", Command::Kind::vel, 3, "vel 0, 2"},
    {"acc", "Sets how much its velocity changes in each frame.", "x, y, z", Command::Kind::acc, 3, "acc 0, 0.1"},
    {"aging", "Adds this to its `age` in each frame. It vanishes when its age is above 1.", "rate",
     Command::Kind::aging, 1, "aging 0.01"},
    {"wait", "Waits for so many frames, of which a second has 60.", "frames", Command::Kind::wait, 1, "wait 30"},
    {"fire", "Fires a `bullet`, or an object with that pattern or model. 0 degrees is up, and 90 is right.",
     "name, direction, speed", Command::Kind::fire, most_numbers, "fire bullet, aim, 2"},
    {"call", "Runs a pattern, or a script's function or task, and goes on when it has ended.", "name",
     Command::Kind::call, most_numbers, "call ring, 12"},
    {"fiber", "Starts a pattern or a task on the same object, and goes on at once.", "name", Command::Kind::fiber,
     most_numbers, "fiber zigzag, 2"},
    {"vanish", "Removes the object, and so ends all its patterns.", "", Command::Kind::vanish, 0, "vanish"},
    {"return", "Ends this pattern. The object flies on.", "", Command::Kind::return_from, 0, "return"},
    {"print", "Writes up to four numbers out.", "numbers", Command::Kind::print, most_numbers, "print x, y"},
    {"repeat", "Runs the lines up to `end` so many times.", "times", Command::Kind::repeat, 1, "repeat 5"},
    {"loop", "Runs the lines up to `end` for ever. One of them must wait.", "", Command::Kind::loop, 0, "loop"},
    {"var", "Makes a variable of your own, as in `var turn = 0`."},
    {"if", "Runs the lines up to `else` or `end` if the condition is not 0.", "condition"},
    {"else", "Begins the lines to run if no condition before it holds."},
    {"end", "Closes a `pattern`, `if`, `repeat` or `loop`."},
    {"pattern", "Gives the lines up to `end` a name, as in `pattern ring(count, speed) : Model`."},
    {"include", "Lets this file use the patterns of another, as in `include \"bullets.shot\"`."},
});

}  // namespace

std::span<const Keyword> keywords() { return all_keywords; }

const Keyword* find_command(std::string_view key) {
    const auto found = std::ranges::find(all_keywords, key, &Keyword::word);
    return found != all_keywords.end() && found->kind != Command::Kind::invalid ? &*found : nullptr;
}

}  // namespace migoi::compiler::shot
