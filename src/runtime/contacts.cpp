#include "runtime/contacts.hpp"

#include <migoi/detail/entities.hpp>
#include <migoi/detail/geometry.hpp>

#include "runtime/budget.hpp"
#include "runtime/components.hpp"
#include "runtime/contact_sieve.hpp"
#include "runtime/entities.hpp"
#include "runtime/events.hpp"
#include "runtime/faults.hpp"
#include "runtime/point_index.hpp"

namespace migoi::runtime {
namespace {

/// From so many groups on, targets of different layers share one.
constexpr std::size_t many_groups = 16;

struct Contact {
    Entity entity;
    std::uint64_t serial;
    Vec3 pos;
    float radius;
    std::int32_t bits;  ///< The layer of a target, or the mask of a seeker.
};

/// Targets of about one size, so that a giant does not widen the search among the small.
struct TargetGroup {
    std::uint32_t size_class = 0;
    std::int32_t layers = 0;
    float largest_radius = 0;
    PointIndex places;
};

}  // namespace

/// Kept so that a warm step does not allocate.
struct Contacts {
    ContactSieve sieve;
    std::vector<Vec3> positions;  ///< For each row, where a component may hold them.
    std::vector<Contact> seekers;
    std::vector<Contact> targets;
    std::vector<TargetGroup> groups;
    std::size_t groups_in_use = 0;
    Finds finds;
    std::vector<std::uint32_t> touched;  ///< Among `targets`.
};

namespace {

void read_positions(World& world, const std::int32_t* bits, std::vector<Vec3>& positions) {
    const Memory& memory = world.memory;
    for (std::uint32_t row = 1; row < memory.body_rows; ++row) {
        if (bits[row] != 0) positions[row] = position_of(world.ground(), memory.body_slots[row], row);
    }
}

detail::BodyColumns columns_for_contacts(World& world, Contacts& contacts) {
    detail::BodyColumns bodies = world.memory.bodies;
    if (world.description.position_component == core::none) return bodies;
    contacts.positions.resize(world.memory.body_capacity);
    read_positions(world, bodies.mask, contacts.positions);
    read_positions(world, bodies.layer, contacts.positions);
    bodies.pos = contacts.positions.data();
    return bodies;
}

void gather(World& world, Contacts& contacts, std::int32_t bits) {
    const Memory& memory = world.memory;
    const detail::BodyColumns bodies = columns_for_contacts(world, contacts);
    contacts.seekers.clear();
    contacts.targets.clear();
    for (const std::uint32_t row : contacts.sieve.sift(bodies, memory.body_rows, bits)) {
        if (lib::is_nan(bodies.radius[row])) continue;
        const std::uint32_t slot = memory.body_slots[row];
        const auto add = [&](std::vector<Contact>& side, std::int32_t own_bits) {
            if (own_bits == 0) return;
            side.push_back(
                {memory.entity_at(slot), memory.entities[slot].serial, bodies.pos[row], bodies.radius[row], own_bits});
        };
        add(contacts.seekers, bodies.mask[row] & bits);
        add(contacts.targets, bodies.layer[row] & bits);
    }
}

/// The radii of one class are within a factor of four.
std::uint32_t size_class_of(float radius) { return radius > 0 ? detail::math::to_bits(radius) >> 24U : 0; }

TargetGroup& group_for(Contacts& contacts, const Contact& target) {
    const std::uint32_t size_class = size_class_of(target.radius);
    for (TargetGroup& group : std::span(contacts.groups).first(contacts.groups_in_use)) {
        if (group.size_class == size_class && (group.layers == target.bits || contacts.groups_in_use >= many_groups))
            return group;
    }
    if (contacts.groups_in_use == contacts.groups.size()) contacts.groups.emplace_back();
    TargetGroup& group = contacts.groups[contacts.groups_in_use++];
    group.size_class = size_class;
    group.layers = 0;
    group.largest_radius = target.radius;
    group.places.clear();
    return group;
}

void group_targets(Contacts& contacts) {
    contacts.groups_in_use = 0;
    for (std::uint32_t id = 0; id < contacts.targets.size(); ++id) {
        const Contact& target = contacts.targets[id];
        TargetGroup& group = group_for(contacts, target);
        group.layers |= target.bits;
        group.largest_radius = lib::max(group.largest_radius, target.radius);
        group.places.add({target.pos, id});
    }
}

bool touches(const Contact& seeker, const Contact& target) {
    return (seeker.bits & target.bits) != 0 && lib::distance(seeker.pos, target.pos) < seeker.radius + target.radius;
}

/// Gives how many other targets were within reach, which is what finding them has cost.
std::size_t find_touched(Contacts& contacts, const Contact& seeker) {
    contacts.finds.clear();
    for (TargetGroup& group : std::span(contacts.groups).first(contacts.groups_in_use)) {
        if ((group.layers & seeker.bits) != 0)
            group.places.find(box_around(seeker.pos, seeker.radius + group.largest_radius), contacts.finds);
    }
    contacts.touched.clear();
    std::size_t others = 0;
    for (const Point& found : contacts.finds.all()) {
        const Contact& target = contacts.targets[found.id];
        if (target.entity == seeker.entity) continue;
        ++others;
        if (touches(seeker, target)) contacts.touched.push_back(found.id);
    }
    return others;
}

void order_seekers(Contacts& contacts, std::uint64_t most_pairs) {
    if (std::ranges::is_sorted(contacts.seekers, {}, &Contact::serial)) return;
    std::uint64_t pairs = 0;
    std::erase_if(contacts.seekers, [&](const Contact& seeker) {
        if (pairs > most_pairs) return false;
        const std::size_t others = find_touched(contacts, seeker);
        pairs += others;
        return others == 0;
    });
    std::ranges::sort(contacts.seekers, {}, &Contact::serial);
}

void send_found_touches(World& world, Contacts& contacts, const Contact& seeker) {
    std::ranges::sort(contacts.touched, {}, [&](std::uint32_t id) { return contacts.targets[id].serial; });
    for (const std::uint32_t id : contacts.touched) {
        const Entity other = contacts.targets[id].entity;
        if (!detail::is_alive(world.memory, other)) continue;
        begin_next_resume(world);
        world.api.send(world.ground(), other, seeker.entity, world.description.touch_event, &other);
        free_dead_entities(world);
    }
}

void send_touches_in_order(World& world, Contacts& contacts) {
    const std::uint64_t most_pairs = most_contacts(world);
    order_seekers(contacts, most_pairs);
    std::uint64_t pairs = 0;
    for (const Contact& seeker : contacts.seekers) {
        pairs += find_touched(contacts, seeker);
        if (pairs > most_pairs) {
            note_too_many_contacts(world);
            return report_fault(world.ground(), "more than " + std::to_string(most_pairs) +
                                                    " pairs of bodies are within reach of each other; the newer "
                                                    "bodies get no `Touch` in this frame");
        }
        if (!contacts.touched.empty()) send_found_touches(world, contacts, seeker);
    }
}

/// Whether a script or the game has a handler for `Touch`, or waits for one.
bool is_touch_heard(const World& world) {
    const std::uint32_t touch = world.description.touch_event;
    const auto has_instances = [&](std::uint32_t model) { return world.memory.instances[model].first != nullptr; };
    return world.api.send != send || world.memory.event_waiters[touch] != nullptr ||
           std::ranges::any_of(world.events.models_handling(touch), has_instances);
}

}  // namespace

void send_touches(World& world) {
    if (!is_touch_heard(world)) return;
    const Memory& memory = world.memory;
    std::int32_t bits = kernels().union_of(memory.bodies.mask, memory.body_rows);
    if (bits != 0) bits &= kernels().union_of(memory.bodies.layer, memory.body_rows);
    if (bits == 0) return;
    const auto send_all = [&] {
        if (!world.contacts) world.contacts = std::make_shared<Contacts>();
        gather(world, *world.contacts, bits);
        group_targets(*world.contacts);
        send_touches_in_order(world, *world.contacts);
    };
    if (!gets_memory(world.ground(), send_all)) world.contacts.reset();
}

}  // namespace migoi::runtime
