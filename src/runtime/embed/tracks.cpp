// How the game steers and inspects tracks.
#include "runtime/embed/session.hpp"
#include "runtime/frames.hpp"
#include "runtime/states.hpp"

namespace migoi {
namespace {

Status hold_entity(embed::Session& session, Entity entity, bool is_paused) {
    return session.change([&](runtime::Context& level) -> Status {
        session.require_alive(entity);
        session.note(embed::Act::hold_entity, [&] { return Value::List{{entity}, {is_paused}}; });
        detail::checked(runtime::set_paused(level, entity, is_paused));
        return {};
    });
}

Status hold_track(embed::Session& session, InstanceRef instance, std::string_view track, bool is_paused) {
    return session.change([&](runtime::Context& level) -> Status {
        const auto has_it = [&](std::uint32_t model) {
            return std::ranges::count(session.linked->description.models[model].tracks, track,
                                      &core::TrackInfo::name) != 0;
        };
        runtime::Instance& found = session.find_instance(instance, has_it, "track", track);
        session.note(embed::Act::hold_track, [&] {
            return Value::List{{instance.entity}, {std::int64_t{instance.index}}, {std::string(track)}, {is_paused}};
        });
        detail::checked(runtime::set_track_paused(level, found, core::id_of(track), is_paused));
        return {};
    });
}

/// The times of a held root's strands are relative to the moment it was paused.
WaitInfo wait_of(const runtime::World& world, const runtime::Strand& strand, bool is_held) {
    using runtime::Wait;
    const runtime::Memory& memory = world.memory;
    if (strand.wait == Wait::resting || strand.wait == Wait::ended) return {};
    WaitInfo info{Waiting::turn};
    if (strand.leaf == nullptr || strand.leaf->migoi_resume == 0) return info;
    const core::RoutineInfo& routine = runtime::routine_of(world, *strand.leaf);
    const core::ResumeInfo& point = runtime::resume_point_of(world, *strand.leaf);
    info.routine = routine.name;
    info.file = world.description.files[routine.file].path;
    info.line = point.line;
    if (strand.wait == Wait::frames && point.kind != core::WaitKind::next_turn) {
        info.kind = point.kind == core::WaitKind::until ? Waiting::condition : Waiting::frames;
        if (info.kind == Waiting::frames)
            info.remaining = static_cast<double>(strand.wake_frame - (is_held ? 0 : memory.frame));
    } else if (strand.wait == Wait::seconds) {
        info.kind = Waiting::seconds;
        info.remaining = std::max(strand.deadline - (is_held ? 0 : memory.time), 0.0);
    } else if (strand.wait == Wait::waiter) {
        info.kind = strand.waiter->event != core::none ? Waiting::event : Waiting::fiber;
        if (info.kind == Waiting::event) info.event = world.description.types[strand.waiter->event].name;
    } else if (strand.wait == Wait::branches) {
        info.kind = point.kind == core::WaitKind::race ? Waiting::race : Waiting::sync;
        for (runtime::StrandId id = strand.first_branch; id != 0; id = memory.strand(id).next)
            info.branches.push_back(wait_of(world, memory.strand(id), is_held));
    }
    return info;
}

TrackStatus status_of_track(const runtime::World& world, const core::ModelInfo& model, std::size_t index,
                            const runtime::Track& track) {
    using runtime::Strand;
    TrackStatus status{model.tracks[index].name,
                       track.bound_for != runtime::no_state ? model.states[track.bound_for].name : ""};
    if (track.strand == 0) return status;
    const Strand& root = world.memory.strand(track.strand);
    status.is_paused = root.has(Strand::is_held | Strand::track_paused);
    status.wait = root.has(Strand::is_busy | Strand::must_change) ? WaitInfo{Waiting::turn}
                                                                  : wait_of(world, root, root.has(Strand::is_held));
    return status;
}

}  // namespace

Status World::go(InstanceRef instance, std::string_view state) {
    embed::Session& session = *session_;
    return session.change([&](runtime::Context& level) -> Status {
        const auto has_it = [&](std::uint32_t model) {
            return std::ranges::count(session.linked->description.models[model].states, state,
                                      &core::StateInfo::name) != 0;
        };
        runtime::Instance& found = session.find_instance(instance, has_it, "state", state);
        session.note(embed::Act::go, [&] {
            return Value::List{{instance.entity}, {std::int64_t{instance.index}}, {std::string(state)}};
        });
        detail::checked(runtime::go(level, found, static_cast<State>(core::id_of(state)), false));
        return {};
    });
}

Status World::pause(Entity entity) { return hold_entity(*session_, entity, true); }
Status World::resume(Entity entity) { return hold_entity(*session_, entity, false); }
Status World::pause(InstanceRef instance, std::string_view track) {
    return hold_track(*session_, instance, track, true);
}
Status World::resume(InstanceRef instance, std::string_view track) {
    return hold_track(*session_, instance, track, false);
}

std::vector<WaitInfo> World::fibers(Entity entity) const {
    return session_->blank_without_memory([&] {
        const runtime::World& world = *session_->world;
        std::vector<WaitInfo> all;
        if (!is_alive(entity)) return all;
        for (runtime::StrandId id = world.memory.entities[entity.slot].first_fiber; id != 0;
             id = world.memory.strand(id).next) {
            const runtime::Strand& root = world.memory.strand(id);
            if (root.kind != runtime::Strand::Kind::fiber || root.wait == runtime::Wait::ended) continue;
            all.push_back(root.has(runtime::Strand::is_busy)
                              ? WaitInfo{Waiting::turn}
                              : wait_of(world, root, root.has(runtime::Strand::is_held)));
        }
        return all;
    });
}

std::vector<InstanceStatus> World::instances(Entity entity) const {
    return session_->blank_without_memory([&] {
        const runtime::World& world = *session_->world;
        std::vector<InstanceStatus> all;
        if (!is_alive(entity)) return all;
        for (runtime::Instance* at = world.memory.entities[entity.slot].first_instance; at != nullptr;
             at = at->migoi_next_on_entity) {
            const core::ModelInfo& model = world.description.models[at->migoi_model];
            InstanceStatus status{{entity, static_cast<std::uint32_t>(all.size())}, model.name};
            for (std::size_t index = 0; index < model.tracks.size(); ++index)
                status.tracks.push_back(status_of_track(world, model, index, runtime::tracks_of(world, *at)[index]));
            all.push_back(std::move(status));
        }
        return all;
    });
}

}  // namespace migoi
