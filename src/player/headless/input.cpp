#include "player/headless/input.hpp"

#include <cmath>

namespace migoi::player {
namespace {

using Alternatives = std::array<std::size_t, 3>;
constexpr Alternatives leftwards{key_named("left"), key_named("a"), key_named("pad_left")};
constexpr Alternatives rightwards{key_named("right"), key_named("d"), key_named("pad_right")};
constexpr Alternatives upwards{key_named("up"), key_named("w"), key_named("pad_up")};
constexpr Alternatives downwards{key_named("down"), key_named("s"), key_named("pad_down")};

float push(const Input& input, const Alternatives& keys) {
    return input.down[keys[0]] || input.down[keys[1]] || input.down[keys[2]] ? 1.0F : 0.0F;
}

}  // namespace

Vec3 within_unit_circle(Vec3 direction) {
    const float length = std::sqrt(direction.x * direction.x + direction.y * direction.y);
    return length > 1 ? direction / length : direction;
}

Vec3 movement_of(const Input& input) {
    const Vec3 keys{push(input, rightwards) - push(input, leftwards), push(input, downwards) - push(input, upwards), 0};
    return within_unit_circle(keys + input.left_stick);
}

}  // namespace migoi::player
