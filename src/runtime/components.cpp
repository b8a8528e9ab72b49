#include "runtime/components.hpp"

#include <migoi/detail/entities.hpp>

#include "runtime/bodies.hpp"
#include "runtime/faults.hpp"
#include "runtime/neighbours.hpp"

namespace migoi::runtime {
namespace {

using core::TypeKind;

bool holds_entities(core::Type type) {
    if (type->kind == TypeKind::fixed_array) return holds_entities(type.element());
    if (type->kind != TypeKind::structure) return type->kind == TypeKind::entity;
    return std::ranges::any_of(type->fields,
                               [&](const core::FieldInfo& field) { return holds_entities(type.of(field)); });
}

/// The game may have written any bits. Those of an entity that once lived stay, so that reading changes nothing.
void forget_foreign_entities(const Memory& memory, core::Type type, void* value) {
    if (type->kind == TypeKind::entity) {
        auto& entity = core::as<Entity>(value);
        const bool is_stale =
            entity.slot < memory.entity_slots && entity.generation < memory.entities[entity.slot].generation;
        if (!is_stale && !is_known_entity(memory, entity)) entity = {};
    } else if (type->kind == TypeKind::fixed_array) {
        for (std::uint32_t i = 0; i < type->count; ++i)
            forget_foreign_entities(memory, type.element(), detail::item_at(value, i, type.element().size()));
    } else if (type->kind == TypeKind::structure) {
        for (const core::FieldInfo& field : type->fields)
            forget_foreign_entities(memory, type.of(field), core::offset_by(value, field.offset));
    }
}

/// Loading has made sure that the set has the component and its fields.
Components::Link link_of(const ComponentSet& set, core::Type declared) {
    const std::string name = declared->name.substr(core::component_prefix.size());
    const auto info = std::ranges::find(set.all, name, &ComponentInfo::name);
    Components::Link link{static_cast<std::uint32_t>(info - set.all.begin())};
    for (const core::FieldInfo& field : declared->fields) {
        const auto stored = std::ranges::find(set.types[info->type].fields, field.name, &core::FieldInfo::name);
        link.fields.push_back({stored->offset, holds_entities(declared.of(field))});
    }
    return link;
}

const ComponentInfo& info_of(const World& world, std::uint32_t type) {
    return world.components->set->all[world.components->links[type].component];
}

void* find_row(Context& level, Entity entity, std::uint32_t type) {
    World& world = world_of(level);
    if (!detail::is_alive(world.memory, entity)) return nullptr;
    const Components& components = *world.components;
    const ComponentInfo& info = info_of(world, type);
    void* row = info.find_in_game ? info.find_in_game(level, entity)
                                  : world.memory.stores[components.links[type].component].find(entity);
    return components.witness != nullptr ? components.witness->reach(entity, type, row, false) : row;
}

void report_missing(Context& level, Entity entity, std::uint32_t type, const char* advice = "") {
    if (!detail::is_alive(*level.world, entity)) return report_fault(level, detail::Fault::null_handle);
    report_fault(level,
                 worded([&] { return "the entity has no `" + info_of(world_of(level), type).name + "`" + advice; }));
}

/// The rows end up in another order than they would have, which is worth a fault.
MIGOI_COLD void fill_unlisted_holes(World& world) {
    Components& components = *world.components;
    const auto fill_all = [](Store& store, const detail::ObjectOps* ops) {
        for (std::uint32_t row = 0; row < store.count; ++row) fill_hole(store, row, ops);
    };
    for (Store& store : std::span(world.memory.stores, components.set->all.size())) fill_all(store, nullptr);
    for (ObjectStore& store : components.objects) fill_all(store.rows, &store.ops());
    components.has_unlisted_holes = false;
    report_fault(world.ground(), out_of_memory);
}

}  // namespace

std::shared_ptr<ComponentSet> declared_components(const core::Description& description) {
    auto set = std::make_shared<ComponentSet>();
    for (std::uint32_t index = 0; index < description.types.size(); ++index) {
        const core::TypeInfo& type = description.types[index];
        if (type.is_component())
            set->all.push_back(
                {type.name.substr(core::component_prefix.size()), index, std::vector<std::byte>(type.size)});
    }
    if (!set->all.empty()) set->types = description.types;
    return set;
}

void set_up_components(World& world) {
    const core::Description& description = world.description;
    const std::shared_ptr<const ComponentSet> set =
        world.host.components ? world.host.components : declared_components(description);
    if (set->all.empty()) return;
    Components& components = components_of(world);
    components.set = set;
    regrow(world.arena, world.memory.stores, 0, 0, set->all.size());
    for (std::size_t i = 0; i < set->all.size(); ++i)
        world.memory.stores[i].row_size = set->types[set->all[i].type].size;
    components.links.resize(description.types.size());
    for (std::uint32_t type = 0; type < description.types.size(); ++type) {
        if (description.types[type].is_component()) components.links[type] = link_of(*set, world.program->type(type));
    }
    if (description.position_component == core::none) return;
    const auto& fields = description.types[description.position_component].fields;
    components.position_field =
        static_cast<std::uint32_t>(std::ranges::find(fields, "pos", &core::FieldInfo::name) - fields.begin());
}

Components& components_of(World& world) {
    if (!world.components) {
        Components fresh{.set = std::make_shared<ComponentSet>()};
        fresh.holes.reserve(1);  // So that the list shows that there are holes, even if it cannot grow.
        world.components = std::make_shared<Components>(std::move(fresh));
    }
    return *world.components;
}

std::vector<StoreView> stores_of(const World& world) {
    std::vector<StoreView> views;
    if (!world.components) return views;
    const ComponentSet& set = *world.components->set;
    for (std::size_t i = 0; i < set.all.size(); ++i) {
        if (!set.all[i].find_in_game)
            views.push_back({set.all[i], {set.types.data(), set.all[i].type}, world.memory.stores[i]});
    }
    return views;
}

void* add_row(World& world, Store& store, const ComponentInfo& info, Entity entity) {
    if (void* present = store.find(entity)) return present;
    void* row = prepare_row(store, {&world.arena}, entity);
    if (row == nullptr) return nullptr;
    commit_row(store, entity);
    note_move(world, entity.slot);
    return std::memcpy(row, info.initial.data(), info.initial.size());
}

bool remove_row(World& world, Store& store, const detail::ObjectOps* ops, Entity entity) {
    const std::uint32_t row = vacate_row(store, entity);
    if (row == core::none) return false;
    Components& components = *world.components;
    if (!has_memory_for([&] { components.holes.push_back({&store, ops, row}); })) components.has_unlisted_holes = true;
    components.removals = detail::Removals{static_cast<std::uint64_t>(components.removals) + 1};
    return true;
}

void remove_components(World& world, Entity entity) {
    Components& components = *world.components;
    for (Store& store : std::span(world.memory.stores, components.set->all.size()))
        remove_row(world, store, nullptr, entity);
    for (ObjectStore& store : components.objects) remove_row(world, store.rows, &store.ops(), entity);
}

void fill_holes(World& world) {
    for (const Components::Hole& hole : world.components->holes) fill_hole(*hole.store, hole.row, hole.ops);
    world.components->holes.clear();
    if (world.components->has_unlisted_holes) [[unlikely]]
        fill_unlisted_holes(world);
}

bool has_component(Context& level, Entity entity, std::uint32_t type) {
    return find_row(level, entity, type) != nullptr;
}

bool add_component(Context& level, Entity entity, std::uint32_t type) {
    if (has_component(level, entity, type)) return true;
    World& world = world_of(level);
    const ComponentInfo& info = info_of(world, type);
    if (info.find_in_game || !detail::is_alive(world.memory, entity)) {
        report_missing(level, entity, type, ", and only the game can add one to its own storage");
        return false;
    }
    const Components& components = *world.components;
    void* row = add_row(world, world.memory.stores[components.links[type].component], info, entity);
    if (row == nullptr) report_fault(level, detail::Fault::memory);
    if (row != nullptr && components.witness != nullptr) components.witness->reach(entity, type, row, true);
    return row != nullptr;
}

void* component_field(Context& level, Entity entity, std::uint32_t type, std::uint32_t field) {
    void* row = find_row(level, entity, type);
    if (row == nullptr) {
        report_missing(level, entity, type);
        return nullptr;
    }
    World& world = world_of(level);
    // It may be about to be written.
    if (type == world.description.position_component && field == world.components->position_field)
        note_move(world, entity.slot);
    const Components::Field place = world.components->links[type].fields[field];
    void* value = core::offset_by(row, place.offset);
    if (place.holds_entities)
        forget_foreign_entities(world.memory, world.program->type(world.description.types[type].fields[field].type),
                                value);
    return value;
}

Vec3* component_position(Context& level, Entity entity) {
    const World& world = world_of(level);
    const std::uint32_t type = world.description.position_component;
    void* row = type != core::none ? find_row(level, entity, type) : nullptr;
    if (row == nullptr) return nullptr;
    const Components& components = *world.components;
    return &core::as<Vec3>(core::offset_by(row, components.links[type].fields[components.position_field].offset));
}

Vec3* position(Context& level, Entity entity, bool is_own, bool is_written) {
    entity = lib::to_entity(entity);
    if (is_written) note_move(world_of(level), entity.slot);
    if (Vec3* pos = component_position(level, entity)) return pos;
    Memory& memory = world_of(level).memory;
    if (!is_own && !detail::is_alive(memory, entity)) {
        report_fault(level, detail::Fault::null_handle);
        return nullptr;
    }
    if (is_written && memory.entities[entity.slot].body == 0 && add_body(level, entity.slot) == 0) return nullptr;
    return &memory.bodies.pos[memory.entities[entity.slot].body];
}

void keep_last_position(Context& level, Entity entity) {
    const Vec3* pos = component_position(level, entity);
    if (pos == nullptr) return;
    Memory& memory = world_of(level).memory;
    if (memory.entities[entity.slot].body == 0 && add_body(level, entity.slot) == 0) return;
    memory.bodies.pos[memory.entities[entity.slot].body] = *pos;
}

}  // namespace migoi::runtime
