// A game's functions that a static module calls directly.
#pragma once
#include <stdexcept>

#include <migoi/migoi.hpp>

namespace game {

inline migoi::World* world = nullptr;
inline migoi::Entity next_found{};

inline int twice(int value) { return value * 2; }
inline float twice(float value) { return value * 2; }
inline void nudge(migoi::Vec3& at, std::string_view by) { at.x += static_cast<float>(by.size()); }
inline bool is_there(migoi::Entity entity) { return !entity.is_null(); }
inline migoi::Entity find() { return next_found; }
inline void refuse() { throw std::runtime_error("no entry"); }

inline int ask_scripts() {
    const auto answer = world->call(*world->program().function<int()>("fail_inside"));
    return answer ? *answer : -1;
}

}  // namespace game
