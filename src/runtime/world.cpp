#include "runtime/world.hpp"

#include <algorithm>

#include <migoi/detail/entities.hpp>

#include "runtime/api.hpp"
#include "runtime/bodies.hpp"
#include "runtime/budget.hpp"
#include "runtime/code_tables.hpp"
#include "runtime/components.hpp"
#include "runtime/contacts.hpp"
#include "runtime/entities.hpp"
#include "runtime/fibers.hpp"
#include "runtime/frames.hpp"
#include "runtime/interpreted.hpp"
#include "runtime/probe.hpp"
#include "runtime/scheduler.hpp"
#include "runtime/stack_watch.hpp"
#include "runtime/steering.hpp"

namespace migoi::runtime {
namespace {

constexpr double first_rank = 0.5;

/// The runtime relies on these bounds, and a recording may ask for any limits.
Host with_limits_in_range(Host host) {
    constexpr std::uint32_t shallowest_stack = 4;
    constexpr std::uint32_t deepest_stack = 10'000;
    Limits& limits = host.limits;
    limits.call_depth = std::clamp(limits.call_depth, shallowest_stack, deepest_stack);
    limits.loop_budget = std::max<std::int64_t>(limits.loop_budget, 0);
    limits.state_changes = std::max<std::uint32_t>(limits.state_changes, 1);
    return host;
}

template <class T>
T* zeroed(Arena& arena, std::size_t count) {
    T* data = nullptr;
    regrow(arena, data, 0, 0, count + 1);
    return data;
}

MIGOI_INLINE void run_phase(World& world, Phase phase, void (*work)(World&)) {
    const PhaseZone zone(world.probe, phase);
    work(world);
}

}  // namespace

World::World(std::shared_ptr<const Program> running_program, Host game)
    : program(std::move(running_program)),
      description(program->description()),
      host(with_limits_in_range(std::move(game))),
      arena(memory.heap, host.limits.memory, host.allocator),
      api(make_api()) {
    renew_step_budget(*this);
    memory.dt = default_dt;
    memory.random = host.seed;
    memory.variables = zeroed<std::byte>(arena, description.variables_size);
    memory.instances = zeroed<InstanceList>(arena, description.models.size());
    memory.event_waiters = zeroed<Waiter*>(arena, description.types.size());
    core::as<double>(builtin_variable("rank")) = first_rank;
    reserve_null_entity(*this);
    reserve_null_body(*this);
    set_up_components(*this);

    for (std::uint32_t room = host.limits.call_depth + 2; room > 0; --room)
        levels.push_back({0, &memory, &api, room - 1});
    install_code(*this);
}

void World::initialise() {
    const StackWatch watch(*this);
    const Scoped<StrandId> no_owner(owner, 0);
    for (const std::uint32_t routine : description.initialisers) {
        begin_next_resume(*this);
        Entity nobody{};
        void* values[] = {nullptr, &nobody};
        invoke(*this, ground(), routine, nullptr, static_cast<void*>(values));
        free_dead_entities(*this);
    }
    renew_step_budget(*this);
    if (components && session == nullptr) fill_holes(*this);
}

void World::step(float dt) {
    memory.dt = dt;
    run_frame();
    end_frame();
}

void World::run_frame() {
    const StackWatch watch(*this);
    memory.game_has_run = true;
    run_phase(*this, Phase::steering, steer_bodies);
    run_phase(*this, Phase::scheduler, run_due_fibers);
    run_phase(*this, Phase::motion, move_bodies);
    run_phase(*this, Phase::contacts, send_touches);
    relieve_strain(memory);
    renew_step_budget(*this);
}

void World::end_frame() {
    if (components) fill_holes(*this);
    ++memory.frame;
    memory.time += static_cast<double>(memory.dt);
    memory.turns_taken = 0;
}

std::pair<Entity, detail::Fiber> World::start_main() {
    const Entity first = create_entity(ground());
    if (first.is_null()) return {};
    return {first, start_first_task(ground(), description.main, first)};
}

Place World::locate(std::uint64_t site) const {
    for (const InterpretedCode::Pointer& copy : private_code) {
        if (const std::optional<Place> place = site % 2 == 0 ? copy->locate(site, description) : std::nullopt)
            return *place;
    }
    return program->locate(site);
}

void* World::builtin_variable(std::string_view name) const {
    const core::FileInfo& prelude = description.files[core::prelude_file];
    const auto found = std::ranges::find(prelude.variables, name, &core::FieldInfo::name);
    return found != prelude.variables.end() ? memory.variables + prelude.variables_offset + found->offset : nullptr;
}

}  // namespace migoi::runtime
