#include "runtime/contacts.hpp"

#include <migoi/detail/entities.hpp>
#include <migoi/detail/geometry.hpp>

#include "runtime/components.hpp"
#include "runtime/entities.hpp"

namespace migoi::runtime {
namespace {

void gather(World& world, const std::int32_t* bits, std::vector<Contact>& contacts) {
    const Memory& memory = world.memory;
    contacts.clear();
    for (std::uint32_t row = 1; row < memory.body_rows; ++row) {
        if (bits[row] == 0) continue;
        const std::uint32_t slot = memory.body_slots[row];
        const Vec3 pos = position_of(world.ground(), slot, row);
        if (!lib::is_finite(pos.x)) continue;
        contacts.push_back(
            {memory.entity_at(slot), memory.entities[slot].serial, pos, memory.bodies.radius[row], bits[row]});
    }
}

bool touches(const Contact& seeker, const Contact& target) {
    return (seeker.bits & target.bits) != 0 && seeker.entity != target.entity &&
           lib::distance(seeker.pos, target.pos) < seeker.radius + target.radius;
}

double x_of(const Contact& contact) { return contact.pos.x; }

/// Looks only at the targets, which are sorted by x, that lie within reach along that axis.
void find_touched(World& world, const Contact& seeker, float largest_radius) {
    constexpr double rounding_margin = 1.001;
    const double reach = (static_cast<double>(seeker.radius) + largest_radius) * rounding_margin;
    auto target = std::ranges::lower_bound(world.targets, x_of(seeker) - reach, {}, x_of);
    for (; target != world.targets.end() && x_of(*target) <= x_of(seeker) + reach; ++target) {
        if (touches(seeker, *target) && detail::is_alive(world.memory, target->entity))
            world.scratch_entities.push_back(target->entity);
    }
    std::ranges::sort(world.scratch_entities, {},
                      [&](Entity entity) { return world.memory.entities[entity.slot].serial; });
}

}  // namespace

void send_touches(World& world) {
    Memory& memory = world.memory;
    gather(world, memory.bodies.mask, world.seekers);
    if (world.seekers.empty()) return;
    gather(world, memory.bodies.layer, world.targets);
    std::ranges::sort(world.seekers, {}, &Contact::serial);
    std::ranges::sort(world.targets, {}, x_of);
    float largest_radius = 0;
    for (const Contact& target : world.targets) largest_radius = lib::max(largest_radius, target.radius);

    for (const Contact& seeker : world.seekers) {
        find_touched(world, seeker, largest_radius);
        for (const Entity other : world.scratch_entities) {
            if (!detail::is_alive(memory, other)) continue;
            world.refill_budget();
            world.api.send(world.ground(), other, seeker.entity, world.description.touch_event, &other);
            free_dead_entities(world);
        }
        world.scratch_entities.clear();
    }
}

}  // namespace migoi::runtime
