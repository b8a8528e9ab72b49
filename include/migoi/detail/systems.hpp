// Finds the steps of a system, and the operations of a component.
#pragma once
#include <migoi/detail/callback.hpp>
#include <migoi/detail/store.hpp>

namespace migoi::detail {

enum class Phase : std::uint8_t { pre_update, update, post_update };

template <class System>
auto& system_in(System& held) {
    if constexpr (std::is_pointer_v<System>) {
        return *held;
    } else {
        return held;
    }
}

/// Calls `drive` with a function that runs the system's step for `phase`, if it has one.
template <class... Parameters, class System, class Drive>
void run_phase(System& system, Phase phase, const Drive& drive) {
    constexpr bool has_pre_update = requires(Parameters... all) { system.pre_update(all...); };
    constexpr bool has_update = requires(Parameters... all) { system.update(all...); };
    constexpr bool has_post_update = requires(Parameters... all) { system.post_update(all...); };
    constexpr bool is_function = std::is_invocable_v<System&, Parameters...>;
    static_assert(has_pre_update || has_update || has_post_update || is_function,
                  "a system is callable, or has `pre_update`, `update` or `post_update`, with its kind's parameters");
    if constexpr (has_pre_update) {
        if (phase == Phase::pre_update) drive([&](Parameters... all) { system.pre_update(all...); });
    }
    if constexpr (has_update) {
        if (phase == Phase::update) drive([&](Parameters... all) { system.update(all...); });
    } else if constexpr (is_function) {
        if (phase == Phase::update) drive([&](Parameters... all) { system(all...); });
    }
    if constexpr (has_post_update) {
        if (phase == Phase::post_update) drive([&](Parameters... all) { system.post_update(all...); });
    }
}

template <class T>
constexpr ObjectOps describe_object() {
    ObjectOps ops{sizeof(T), alignof(T), [](void* to, void* from) { new (to) T(std::move(*static_cast<T*>(from))); },
                  nullptr, [](void* at) { static_cast<T*>(at)->~T(); }};
    if constexpr (std::is_copy_constructible_v<T>)
        ops.copy = [](void* to, const void* from) { new (to) T(*static_cast<const T*>(from)); };
    if constexpr (std::is_move_assignable_v<T>)
        ops.assign = [](void* to, void* from) { *static_cast<T*>(to) = std::move(*static_cast<T*>(from)); };
    return ops;
}

template <class T>
inline constexpr ObjectOps object_ops = describe_object<T>();

}  // namespace migoi::detail
