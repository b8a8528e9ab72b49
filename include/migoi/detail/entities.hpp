// Handles, bodies, states and the clock, as built-ins.
#pragma once
#include <migoi/detail/array.hpp>

namespace migoi::detail {

/// The handle of an instance of `Model` or of a model derived from it. See `ordinal_shift`.
template <class Model>
struct Handle : Entity {};

/// A model and those derived from it: they are numbered so that each such family is a range.
struct ModelRange {
    std::uint32_t first;
    std::uint32_t count;
};

MIGOI_INLINE EntityRecord& record_of(WorldState& world, Entity handle) {
    return world.entities[handle.slot & slot_mask];
}
MIGOI_INLINE bool is_alive(WorldState& world, Entity handle) {
    return record_of(world, handle).generation == handle.generation;
}

MIGOI_INLINE EntityRecord& live_record(Site site, Entity handle) {
    EntityRecord& record = record_of(site.world(), handle);
    if (record.generation != handle.generation) [[unlikely]]
        fail(site, Fault::null_handle);
    return record;
}

MIGOI_INLINE Instance* instance_of(Site site, Entity handle) {
    Instance* instance = live_record(site, handle).first_instance;
    for (std::uint32_t rest = handle.slot >> ordinal_shift; rest > 0; --rest) instance = instance->migoi_next_on_entity;
    return instance;
}

/// Prefers the instance that `handle` itself names, then the entity's oldest that fits. Gives null if none does.
MIGOI_INLINE Entity cast_handle(WorldState& world, Entity handle, ModelRange models) {
    if (!is_alive(world, handle)) return {};
    Entity found{};
    for (Instance* at = record_of(world, handle).first_instance; at != nullptr; at = at->migoi_next_on_entity) {
        if (at->migoi_model - models.first >= models.count) continue;
        if (at->migoi_handle == handle) return handle;
        if (found.is_null()) found = at->migoi_handle;
    }
    return found;
}

/// Code that runs on an entity may use its body even after destroying it: the slot is not reused meanwhile.
struct Own {
    Entity entity;
};

MIGOI_INLINE std::uint32_t body_row(Site site, Entity entity) { return live_record(site, entity).body; }
MIGOI_INLINE std::uint32_t body_row(Site site, Own own) { return record_of(site.world(), own.entity).body; }
MIGOI_INLINE std::uint32_t slot_of(Entity entity) { return entity.slot & slot_mask; }
MIGOI_INLINE std::uint32_t slot_of(Own own) { return slot_of(own.entity); }

template <class Owner>
MIGOI_INLINE std::uint32_t writable_body_row(Site site, Owner owner) {
    const std::uint32_t row = body_row(site, owner);
    return row != 0 ? row : checked(site.api().add_body(site.mark(), slot_of(owner)));
}

/// Goes with every write of a position.
MIGOI_INLINE void note_move(Site site, std::uint32_t slot) {
    if (site.api().note_move != nullptr) [[unlikely]]
        site.api().note_move(*site.level, slot);
}

/// X(name, C++ type, script type), in the order of `BodyColumns`.
#define MIGOI_BODY_PROPERTIES(X)  \
    X(pos, Vec3, "vec3")          \
    X(vel, Vec3, "vec3")          \
    X(acc, Vec3, "vec3")          \
    X(age, float, "float")        \
    X(aging, float, "float")      \
    X(radius, float, "float")     \
    X(layer, std::int32_t, "int") \
    X(mask, std::int32_t, "int")  \
    X(aim_at, Entity, "entity")

}  // namespace migoi::detail

namespace migoi::lib {

using detail::Instance;
using detail::Site;
using detail::State;

#define MIGOI_BODY_ACCESSORS(name, Type, script_type)                                            \
    template <class Owner>                                                                       \
    MIGOI_INLINE detail::Exactly<Type> name(Site site, Owner owner) {                            \
        return site.world().bodies.name[detail::body_row(site, owner)];                          \
    }                                                                                            \
    template <class Owner>                                                                       \
    MIGOI_INLINE detail::Exactly<Type>& edit_##name(Site site, Owner owner) {                    \
        const std::uint32_t row = detail::writable_body_row(site, owner);                        \
        if constexpr (offsetof(detail::BodyColumns, name) == offsetof(detail::BodyColumns, pos)) \
            detail::note_move(site, detail::slot_of(owner));                                     \
        return site.world().bodies.name[row];                                                    \
    }
MIGOI_BODY_PROPERTIES(MIGOI_BODY_ACCESSORS)
#undef MIGOI_BODY_ACCESSORS

/// `pos`, in a program with a component that has one.
inline Vec3& position(Site site, Entity entity, bool is_written = false) {
    return *detail::checked(site.api().position(site.mark(), entity, false, is_written));
}
inline Vec3& position(Site site, detail::Own own, bool is_written = false) {
    return *detail::checked(site.api().position(site.mark(), own.entity, true, is_written));
}

MIGOI_INLINE detail::Own own(Entity me) { return {me}; }
MIGOI_INLINE Entity to_entity(Entity handle) { return {detail::slot_of(handle), handle.generation}; }
MIGOI_INLINE Entity entity_of(const Instance& instance) { return to_entity(instance.migoi_handle); }
MIGOI_INLINE bool is_null(Site site, Entity handle) { return !detail::is_alive(site.world(), handle); }

/// All that is destroyed equals null, and so each other.
MIGOI_INLINE bool same(Site site, Entity left, Entity right) {
    return left == right || (is_null(site, left) && is_null(site, right));
}

/// Faults on a null handle.
inline Entity alive(Site site, Entity entity) {
    detail::live_record(site, entity);
    return entity;
}

inline Entity create_entity(Site site) { return detail::checked(site.api().create_entity(site.mark())); }
inline void destroy(Site site, Entity entity) { detail::checked(site.api().destroy(site.mark(), entity)); }
inline void launch(Site site, Entity entity) { detail::checked(site.api().launch(site.mark(), entity)); }
/// For translated patterns. As each of the next `frames` steps begins, the x and y of the entity's velocity are set
/// from a direction, a speed and a drift, which come to the given values by equal steps.
MIGOI_INLINE void steer(Site site, Entity me, std::int32_t frames, double direction, double direction_step,
                        double speed, double speed_step, Vec2 drift, Vec2 drift_step) {
    detail::checked(
        site.api().steer(site.mark(), me, frames, {direction, speed, drift}, {direction_step, speed_step, drift_step}));
}
inline void pause(Site site, Entity entity) { detail::checked(site.api().set_paused(site.mark(), entity, true)); }
inline void resume(Site site, Entity entity) { detail::checked(site.api().set_paused(site.mark(), entity, false)); }
inline bool is_paused(Site site, Entity entity) { return detail::live_record(site, entity).paused; }

inline void go(Site site, Instance& self, State state) {
    detail::checked(site.api().go(site.mark(), self, state, false));
}
inline void go_next(Site site, Instance& self, State state) {
    detail::checked(site.api().go(site.mark(), self, state, true));
}
inline void stop(Site site) { site.api().stop(*site.level); }
inline bool in_state(Site site, Instance& self, State state) { return site.api().in_state(*site.level, self, state); }
inline State current_state(Site site, Instance& self) { return site.api().track_state(*site.level, self, false); }
inline State previous_state(Site site, Instance& self) { return site.api().track_state(*site.level, self, true); }
inline void pause_track(Site site, Instance& self, Id track) {
    detail::checked(site.api().set_track_paused(site.mark(), self, track, true));
}
inline void resume_track(Site site, Instance& self, Id track) {
    detail::checked(site.api().set_track_paused(site.mark(), self, track, false));
}

MIGOI_INLINE Entity sender(Site site) { return site.world().sender; }
MIGOI_INLINE std::int32_t frame(Site site) { return site.world().frame; }
MIGOI_INLINE double time(Site site) { return site.world().time; }
MIGOI_INLINE float dt(Site site) { return site.world().dt; }

}  // namespace migoi::lib
