// How the game makes and ends entities.
#include "runtime/embed/variables.hpp"
#include "runtime/frames.hpp"

namespace migoi {
namespace {

/// A model and its fields, checked and converted before anything is made.
class Blueprint {
public:
    Blueprint(embed::Session& session, std::string_view model, const std::vector<Field>& fields)
        : world_(*session.world), model_(session.linked->find_model(model)) {
        if (model_ == core::none) throw embed::Refusal{"there is no model `" + std::string(model) + "`"};
        if (world_.description.models[model_].is_debug && world_.program->backend().config == detail::Config::final)
            throw embed::Refusal{"the final configuration leaves out `" + std::string(model) + "`"};
        for (const Field& field : fields) {
            const auto [name, value] = embed::Session::contents_of(field);
            const std::optional<embed::Variable> variable = embed::find_variable(*session.linked, model_, name);
            if (!variable)
                throw embed::Refusal{"`" + std::string(model) + "` has no variable `" + std::string(name) + "`"};
            settings_.emplace_back(*variable, embed::convert_for(session, *variable, value, temporaries_));
        }
    }

    InstanceRef build(runtime::Context& level, Entity entity) {
        runtime::Instance* instance = detail::checked(runtime::add_instance(level, entity, model_));
        run(level, world_.description.models[model_].defaults, instance);
        if (!runtime::is_known_entity(world_.memory, entity))
            throw embed::Refusal{"the initial values destroyed the entity"};
        for (const auto& [variable, value] : settings_) embed::assign(level, variable, entity, instance, value);
        run(level, world_.description.models[model_].init, instance);
        return {entity, instance->migoi_handle.slot >> detail::ordinal_shift};
    }

private:
    void run(runtime::Context& level, std::uint32_t routine, runtime::Instance* instance) {
        void* no_result = nullptr;
        if (routine != core::none &&
            runtime::invoke(world_, level, routine, instance, static_cast<void*>(&no_result)) == detail::Flow::faulted)
            detail::unwind();
    }

    runtime::World& world_;
    std::uint32_t model_;
    embed::Temporaries temporaries_;
    std::vector<std::pair<embed::Variable, void*>> settings_;
};

}  // namespace

Result<Entity> World::create() {
    return session_->change(
        [](runtime::Context& level) -> Result<Entity> { return detail::checked(runtime::create_entity(level)); });
}

Result<Entity> World::spawn(std::string_view model, const std::vector<Field>& fields) {
    return session_->change([&](runtime::Context& level) -> Result<Entity> {
        Blueprint blueprint(*session_, model, fields);
        const Entity entity = detail::checked(runtime::create_entity(level));
        const Result<InstanceRef> built =
            session_->inspect([&]() -> Result<InstanceRef> { return blueprint.build(level, entity); });
        if (built) return entity;
        runtime::destroy_entity(level, entity);
        return built.error();
    });
}

Result<InstanceRef> World::attach(Entity entity, std::string_view model, const std::vector<Field>& fields) {
    return session_->change([&](runtime::Context& level) -> Result<InstanceRef> {
        session_->require_alive(entity);
        return Blueprint(*session_, model, fields).build(level, entity);
    });
}

Result<std::pair<Entity, Fiber>> World::start_main() {
    return session_->change([&](runtime::Context& level) -> Result<std::pair<Entity, Fiber>> {
        if (session_->linked->description.main == core::none) return Error{"the scripts have no `main`"};
        if (&level != &session_->world->ground()) return Error{"`main` cannot be started from inside a callback"};
        const std::pair<Entity, Fiber> started = session_->world->start_main();
        if (started.second == Fiber{}) detail::unwind();
        return started;
    });
}

Status World::destroy(Entity entity) {
    return session_->change([&](runtime::Context& level) -> Status {
        session_->require_alive(entity);
        detail::checked(runtime::destroy_entity(level, entity));
        return {};
    });
}

bool World::is_alive(Entity entity) const { return runtime::is_known_entity(session_->world->memory, entity); }

std::vector<Entity> World::entities() const {
    const runtime::Memory& memory = session_->world->memory;
    std::vector<Entity> all;
    for (std::uint32_t slot = 1; slot < memory.entity_slots; ++slot) {
        if (is_alive(memory.entity_at(slot))) all.push_back(memory.entity_at(slot));
    }
    std::ranges::sort(all, {}, [&](Entity entity) { return memory.entities[entity.slot].serial; });
    return all;
}

std::vector<Body> World::bodies() const {
    const runtime::Memory& memory = session_->world->memory;
    const detail::BodyColumns& columns = memory.bodies;
    std::vector<Body> all;
    for (const Entity entity : entities()) {
        const std::uint32_t row = memory.entities[entity.slot].body;
        if (row == 0) continue;
        all.push_back({entity, position(entity).value_or(columns.pos[row]), columns.vel[row], columns.radius[row],
                       columns.age[row]});
    }
    return all;
}

}  // namespace migoi
