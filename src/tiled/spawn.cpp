// Turns blueprints into entities.
#include <algorithm>
#include <utility>

#include "core/out_of_memory.hpp"
#include "tiled/authoring.hpp"
#include "tiled/blueprints.hpp"
#include "tiled/values.hpp"

namespace migoi::tiled {
namespace {

void put_entities(Value& value, const std::vector<Attachment>& attachments) {
    if (Entity* entity = value.as<Entity>(); entity != nullptr && !entity->is_null()) {
        *entity = attachments[entity->slot].entity;
    } else if (Value::List* parts = value.as<Value::List>()) {
        for (Value& part : *parts) put_entities(part, attachments);
    }
}

/// Lists what it has made in `attachments`, also if it fails.
Status build(World& world, std::vector<Blueprint>& blueprints, std::vector<Attachment>& attachments) {
    attachments.reserve(blueprints.size());
    for (const Blueprint& blueprint : blueprints) {
        const Result<Entity> entity = world.create();
        if (!entity) return entity.error();
        attachments.push_back({*entity, {}, {}});
        attachments.back().model = blueprint.model->name;
        if (Status placed = world.set(*entity, "pos", in_space(blueprint.object->centre)); !placed) return placed;
    }
    for (std::size_t i = 0; i < blueprints.size(); ++i) {
        for (auto& [name, value] : std::exchange(blueprints[i].variables, {})) {
            put_entities(value, attachments);
            attachments[i].fields.emplace_back(name, value);
        }
    }
    return world.attach_together(attachments);
}

bool all_have_models(const World& world, const std::vector<Attachment>& attachments) {
    return std::ranges::none_of(attachments, [&](const Attachment& one) {
        return world.is_alive(one.entity) && world.instances(one.entity).empty();
    });
}

/// With the warnings, since a misspelt class is often why a reference fails.
Error error_of(const Plan& plan) {
    Error all;
    for (const auto* lines : {&plan.errors, &plan.warnings}) {
        for (const std::string& line : *lines) all.message.append(all.message.empty() ? "" : "\n").append(line);
    }
    return all;
}

Result<Spawned> spawn_all(World& world, const Map& map, std::vector<Attachment>& attachments) {
    const Program program = world.program();
    Plan plan = plan_spawning(program, map);
    if (!plan.errors.empty()) return error_of(plan);
    const Status built = build(world, plan.blueprints, attachments);
    // Once all have their models, a failure is one object's script's, and the level goes on.
    if (!built && built.error().message != out_of_memory && !attachments.empty() &&
        all_have_models(world, attachments)) {
        plan.warnings.push_back(about(map, "an object did not start: " + built.error().message));
    } else if (!built) {
        return Error{about(map, built.error().message)};
    }
    Spawned spawned{{}, std::move(plan.warnings)};
    for (std::size_t i = 0; i < attachments.size(); ++i)
        spawned.entities.emplace(plan.blueprints[i].object->id, attachments[i].entity);
    return spawned;
}

}  // namespace

Result<std::vector<std::string>> check(const Program& program, const Map& map) {
    Plan plan = plan_spawning(program, map);
    if (!plan.errors.empty()) return error_of(plan);
    return std::move(plan.warnings);
}

Result<Spawned> spawn(World& world, const Map& map) {
    std::vector<Attachment> attachments;
    Result<Spawned> spawned = or_out_of_memory([&] { return spawn_all(world, map, attachments); });
    if (!spawned) {
        for (const Attachment& attachment : attachments) world.destroy(attachment.entity);
    }
    return spawned;
}

}  // namespace migoi::tiled
