#include "runtime/entities.hpp"

#include <migoi/detail/entities.hpp>
#include <migoi/detail/geometry.hpp>

#include "runtime/bodies.hpp"
#include "runtime/components.hpp"
#include "runtime/faults.hpp"
#include "runtime/fibers.hpp"
#include "runtime/neighbours.hpp"
#include "runtime/states.hpp"
#include "runtime/strands.hpp"
#include "runtime/waits.hpp"

namespace migoi::runtime {
namespace {

constexpr std::uint32_t models_per_entity = 1U << (32 - detail::ordinal_shift);

std::size_t instance_size(const core::ModelInfo& model) { return model.size + model.tracks.size() * sizeof(Track); }

std::uint32_t fresh_slot(World& world) {
    Memory& memory = world.memory;
    if (memory.entity_slots == memory.entity_capacity) {
        const std::uint32_t capacity = std::max(first_capacity, memory.entity_capacity * 2);
        world.dead_entities.reserve(capacity);  // So that destroying needs no memory.
        regrow(world.arena, memory.entities, memory.entity_slots, memory.entity_capacity, capacity);
        memory.entity_capacity = capacity;
    }
    memory.entities[memory.entity_slots].generation = 1;
    return memory.entity_slots++;
}

bool check_alive(Context& level, Entity entity) {
    if (detail::is_alive(*level.world, entity)) return true;
    report_fault(level, detail::Fault::null_handle);
    return false;
}

void enlist(InstanceList& list, Instance* instance) {
    instance->migoi_previous_of_model = list.last;
    (list.last != nullptr ? list.last->migoi_next_of_model : list.first) = instance;
    list.last = instance;
}

void delist(InstanceList& list, const Instance& instance) {
    Instance* next = instance.migoi_next_of_model;
    Instance* previous = instance.migoi_previous_of_model;
    (previous != nullptr ? previous->migoi_next_of_model : list.first) = next;
    (next != nullptr ? next->migoi_previous_of_model : list.last) = previous;
}

/// A dying entity gets no more roots.
void cancel_roots(Context& level, std::uint32_t slot) {
    const Memory& memory = world_of(level).memory;
    for (StrandId root = memory.entities[slot].first_fiber; root != 0; root = memory.root(root).next)
        cancel_root(level, root);
}

void free_instance(World& world, Instance* instance) {
    const core::ModelInfo& model = world.description.models[instance->migoi_model];
    if (world.program->plan(instance->migoi_model).is_managed) {
        for (const core::FieldInfo& variable : model.variables)
            world.program->type(variable.type).destroy(core::offset_by(instance, variable.offset), 1);
    }
    world.arena.release(instance, instance_size(model));
}

/// The numbers of a model and of those derived from it.
struct Family {
    struct Iterator {
        std::uint32_t model;
        std::uint32_t operator*() const { return model; }
        void operator++() { ++model; }
        bool operator==(const Iterator&) const = default;
    };
    detail::ModelRange range;

    [[nodiscard]] Iterator begin() const { return {range.first}; }
    [[nodiscard]] Iterator end() const { return {range.first + range.count}; }
    [[nodiscard]] std::uint32_t size() const { return range.count; }
};

/// False after a fault.
bool fill_with_handles(Context& level, const auto& found, auto handle_of, detail::RawArray& out) {
    detail::Block* block = level.api->allocate(level, found.size() * sizeof(Entity));
    if (block == nullptr) return false;
    std::ranges::transform(found, reinterpret_cast<Entity*>(block + 1), handle_of);
    out.data = block + 1;
    detail::arrays::set_size(out, found.size());
    return true;
}

}  // namespace

void reserve_null_entity(World& world) { fresh_slot(world); }

Entity create_entity(Context& level) {
    World& world = world_of(level);
    Memory& memory = world.memory;
    std::uint32_t slot = memory.first_free_entity;
    if (slot != 0) {
        memory.first_free_entity = memory.entities[slot].next_free;
    } else if (memory.entity_slots <= std::min(world.host.limits.entities, detail::slot_mask)) {
        if (!gets_memory(level, [&] { slot = fresh_slot(world); })) return {};
    } else {
        report_fault(level,
                     worded([&] { return "more than " + std::to_string(memory.entity_slots - 1) + " entities"; }));
        return {};
    }
    EntityRecord& record = memory.entities[slot];
    record.life = Life::alive;
    record.serial = memory.entities_made++;
    return memory.entity_at(slot);
}

Instance* add_instance(Context& level, Entity entity, std::uint32_t model) {
    if (!check_alive(level, entity)) return nullptr;
    World& world = world_of(level);
    std::uint32_t ordinal = 0;
    Instance** link = &world.memory.entities[entity.slot].first_instance;
    for (; *link != nullptr; link = &(*link)->migoi_next_on_entity) ++ordinal;
    if (ordinal == models_per_entity) {
        report_fault(level,
                     worded([] { return "an entity holds at most " + std::to_string(models_per_entity) + " models"; }));
        return nullptr;
    }
    const std::size_t size = instance_size(world.description.models[model]);
    void* memory = world.arena.try_allocate(size);
    if (memory == nullptr) {
        report_fault(level, detail::Fault::memory);
        return nullptr;
    }
    detail::work::note(world.memory, size + ordinal * detail::work::per_item);
    Instance* instance = *link = static_cast<Instance*>(std::memset(memory, 0, size));
    instance->migoi_handle = {entity.slot | ordinal << detail::ordinal_shift, entity.generation};
    instance->migoi_model = model;
    if (ordinal == 0) world.memory.entities[entity.slot].first_model = model;
    instance->migoi_serial = world.memory.instances_made++;
    enlist(world.memory.instances[model], instance);
    note_move(world, entity.slot);
    return start_tracks(level, *instance) ? instance : nullptr;
}

bool destroy_entity(Context& level, Entity entity) {
    World& world = world_of(level);
    Memory& memory = world.memory;
    if (!detail::is_alive(memory, entity) || memory.entities[entity.slot].life != Life::alive) return true;
    memory.entities[entity.slot].life = Life::dying;
    cancel_roots(level, entity.slot);
    const std::uint8_t no_fields = 0;
    if (world.description.position_component != core::none) keep_last_position(level, entity);
    level.api->send(level, entity, entity, world.description.destroyed_event, &no_fields);
    if (world.components) remove_components(world, entity);

    EntityRecord& record = memory.entities[entity.slot];
    wake_waiters(world, record.first_waiter);
    for (const Instance* at = record.first_instance; at != nullptr; at = at->migoi_next_on_entity)
        delist(memory.instances[at->migoi_model], *at);
    record.life = Life::dead;
    record.generation = record.generation == UINT32_MAX ? 1 : record.generation + 1;
    world.dead_entities.push_back(entity.slot);
    memory.ask_for_look();
    note_move(world, entity.slot);
    return true;
}

void free_dead_entities(World& world) {
    Memory& memory = world.memory;
    for (const std::uint32_t slot : world.dead_entities) {
        remove_body(memory, slot);
        EntityRecord& record = memory.entities[slot];
        while (Instance* instance = record.first_instance) {
            record.first_instance = instance->migoi_next_on_entity;
            free_instance(world, instance);
        }
        record = EntityRecord{record.generation};
        record.next_free = memory.first_free_entity;
        memory.first_free_entity = slot;
    }
    world.dead_entities.clear();
}

bool set_paused(Context& level, Entity entity, bool paused) {
    if (!check_alive(level, entity)) return false;
    World& world = world_of(level);
    world.memory.entities[entity.slot].paused = paused;
    update_body_hold(world.memory, entity.slot);
    EntityRecord& record = world.memory.entities[entity.slot];
    drop_ended_roots(world.memory, record);
    std::uint64_t roots = 0;
    for (StrandId root = record.first_fiber; root != 0; root = world.memory.root(root).next, ++roots)
        update_hold(world, root);
    detail::work::note(world.memory, roots * detail::work::per_visit);
    return true;
}

bool find_instances(Context& level, std::uint32_t model, const Vec3* centre, float radius, detail::RawArray& out) {
    if (const auto found = centre != nullptr ? find_near(level, model, *centre, radius) : std::nullopt)
        return fill_with_handles(level, *found, std::identity(), out);
    World& world = world_of(level);
    const Memory& memory = world.memory;
    const std::size_t begin = world.scratch_instances.size();
    if (!gets_memory(level, [&] {
            gather_instances(world, Family{{model, world.description.models[model].family_size}});
        })) {
        world.scratch_instances.resize(begin);
        return false;
    }
    std::span<Instance*> found = std::span(world.scratch_instances).subspan(begin);
    if (centre != nullptr) {
        const auto is_far = [&](const Instance* instance) {
            const std::uint32_t slot = detail::slot_of(instance->migoi_handle);
            const Vec3 pos = position_of(level, slot, memory.entities[slot].body);
            return !(lib::distance(pos, *centre) <= radius);
        };
        found = {found.begin(), std::remove_if(found.begin(), found.end(), is_far)};
    }
    const bool is_filled = fill_with_handles(level, found, &Instance::migoi_handle, out);
    world.scratch_instances.resize(begin);
    return is_filled;
}

}  // namespace migoi::runtime
