// What the translations of both notations rely on.
#pragma once
#include <string_view>

#include "compiler/syntax/ast.hpp"

namespace migoi::compiler::pattern {

/// The import path of library/pattern.migoi.
inline constexpr std::string_view library_path = "migoi/pattern";

struct Library {
    std::uint32_t unit = 0;
    bool announces_shots = false;  ///< A script has imported it, and so may handle `Fired`.

    [[nodiscard]] ast::Borrowed lend(const std::string& name) const { return {name, unit, name}; }
};

struct Translation {
    SourceFile script;  ///< Its origins are lines of the pattern.
    std::vector<ast::Borrowed> borrowed;
};

/// Defines `radians_per_degree`, `wrapped(direction)` and `heading_of(direction)`.
inline constexpr std::string_view directions_text = R"(

private const double radians_per_degree = 0.017453292519943295;

// Brings a direction into 0..360, both ends included.
private double wrapped(double direction) {
    if (direction >= 0 && direction <= 360) return direction;
    var rest = direction % 360;
    return (rest < 0 || (rest == 0 && direction > 0)) ? rest + 360 : rest;
}

// The y of a unit step. Folding the angle first keeps it precise in float, and exact along the axes.
private float downward_part(double turns) {
    double from_level = 0.25 - abs(fract(turns) - 0.5);
    return sin(float(from_level * 6.283185307179586));
}

private vec2 heading_of(double direction) {
    var turns = direction / 360;
    return vec2(downward_part(turns + 0.25), downward_part(turns));
})";

/// Defines `aim()`, in -180..180. It needs `directions_text`.
inline constexpr std::string_view aim_text = R"(

private double aim() {
    var target = me.aim_at != null ? me.aim_at.pos : aim_point;
    return atan2(double(target.x) - double(me.pos.x), double(me.pos.y) - double(target.y)) / radians_per_degree;
})";

/// The statement that tells scripts of `shot`. It needs `Fired` from the library.
inline constexpr std::string_view announce_text = R"(
    if (shot != null) broadcast(Fired{shot: shot});)";

}  // namespace migoi::compiler::pattern
