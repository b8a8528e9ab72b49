// How entities and their instances begin and end. Each function that faults gives null or false.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

void reserve_null_entity(World& world);
Entity create_entity(Context& level);
Instance* add_instance(Context& level, Entity entity, std::uint32_t model);

/// The entity's memory stays until `free_dead_entities`, for the code that still runs on it.
bool destroy_entity(Context& level, Entity entity);

/// Only while no script code is running.
void free_dead_entities(World& world);

bool set_paused(Context& level, Entity entity, bool paused);

/// Whether it is of that model, or of one derived from it.
inline bool is_of(const World& world, const Instance& instance, std::uint32_t model) {
    return instance.migoi_model - model < world.description.models[model].family_size;
}

/// Pushes the live instances of these very models on `World::scratch_instances`, oldest first.
template <class Models>
void gather_instances(World& world, const Models& models) {
    std::vector<Instance*>& found = world.scratch_instances;
    const std::size_t begin = found.size();
    for (const std::uint32_t model : models) {
        for (Instance* at = world.memory.instances[model].first; at != nullptr; at = at->migoi_next_of_model)
            found.push_back(at);
    }
    const std::size_t visits = models.size() / 8 + (found.size() - begin) * (models.size() > 1 ? 4 : 1);
    detail::work::note(world.memory, visits * detail::work::per_visit);
    if (models.size() > 1) std::ranges::sort(std::span(found).subspan(begin), {}, &Instance::migoi_serial);
}

/// `all`, or with a centre `near`. `out` is empty.
bool find_instances(Context& level, std::uint32_t model, const Vec3* centre, float radius, detail::RawArray& out);

}  // namespace migoi::runtime
