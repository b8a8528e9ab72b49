// How steering lies in memory.
#pragma once
#include <cstdint>

namespace migoi::runtime {

/// A direction is in these units, 0 up and clockwise, so that it wraps as an integer does.
inline constexpr double units_per_turn = 0x1p32;

/// X(name, C++ type, script type). With `n` frames left, a quantity is its last value less `n` steps.
#define MIGOI_STEERING_PROPERTIES(X)       \
    X(frames_left, std::int32_t, "int")    \
    X(last_direction, std::int32_t, "int") \
    X(direction_step, std::int32_t, "int") \
    X(last_speed, float, "float")          \
    X(speed_step, float, "float")          \
    X(last_drift_x, float, "float")        \
    X(drift_x_step, float, "float")        \
    X(last_drift_y, float, "float")        \
    X(drift_y_step, float, "float")

/// One body's. All zeros unless there are frames left.
struct Steering {
#define MIGOI_DECLARE(name, Type, script_type) Type name;
    MIGOI_STEERING_PROPERTIES(MIGOI_DECLARE)
#undef MIGOI_DECLARE
};

/// That of several bodies in a row. A lane without frames left means nothing.
struct SteeringBlock {
    static constexpr std::int32_t lanes = 8;

#define MIGOI_DECLARE(name, Type, script_type) Type name[lanes];
    MIGOI_STEERING_PROPERTIES(MIGOI_DECLARE)
#undef MIGOI_DECLARE
};

}  // namespace migoi::runtime
