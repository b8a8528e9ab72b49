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
        if (world_.description.models[model_].is_debug && world_.program->is_final())
            throw embed::Refusal{"the final configuration leaves out `" + std::string(model) + "`"};
        for (const Field& field : fields) set(field);
    }

    void set(const Field& field) {
        embed::Session& session = *world_.session;
        const auto [name, value] = embed::Session::contents_of(field);
        const std::optional<embed::Variable> variable = embed::find_variable(*session.linked, model_, name);
        if (!variable)
            throw embed::Refusal{"`" + world_.description.models[model_].name + "` has no variable `" +
                                 std::string(name) + "`"};
        settings_.emplace_back(*variable, embed::convert_for(session, *variable, value, temporaries_));
    }

    /// Appends the operands of its act.
    void describe(Entity entity, Value::List& operands) const {
        Value::List fields;
        for (const auto& [variable, value] : settings_)
            fields.insert(fields.end(), {{std::string(variable.name)}, embed::value_of(world_, variable.type, value)});
        operands.insert(operands.end(), {{world_.description.models[model_].name}, {std::move(fields)}, {entity}});
    }

    void note(embed::Act act, Entity entity) const {
        world_.session->note(act, [&] {
            Value::List operands;
            describe(entity, operands);
            return operands;
        });
    }

    InstanceRef build(runtime::Context& level, Entity entity) {
        add(level, entity);
        fill(level);
        initialise(level);
        return {entity, instance_->migoi_handle.slot >> detail::ordinal_shift};
    }

    // The parts of `build`. Only `fill` and `initialise` run scripts.

    void add(runtime::Context& level, Entity entity) {
        entity_ = entity;
        instance_ = detail::checked(runtime::add_instance(level, entity, model_));
    }

    void fill(runtime::Context& level) {
        run(level, world_.description.models[model_].defaults);
        if (!runtime::is_known_entity(world_.memory, entity_))
            throw embed::Refusal{"the initial values destroyed the entity"};
        for (const auto& [variable, value] : settings_) embed::assign(level, variable, entity_, instance_, value);
    }

    void initialise(runtime::Context& level) {
        if (runtime::is_known_entity(world_.memory, entity_)) run(level, world_.description.models[model_].init);
    }

private:
    void run(runtime::Context& level, std::uint32_t routine) {
        void* no_result = nullptr;
        if (routine != core::none &&
            runtime::invoke(world_, level, routine, instance_, static_cast<void*>(&no_result)) == detail::Flow::faulted)
            detail::unwind();
    }

    runtime::World& world_;
    std::uint32_t model_;
    embed::Temporaries temporaries_;
    std::vector<std::pair<embed::Variable, void*>> settings_;
    Entity entity_{};
    runtime::Instance* instance_ = nullptr;
};

/// Goes on after a failure, so that no instance is left without its initial values.
struct Persistence {
    explicit Persistence(embed::Session& owner) : session(owner) {}

    template <class Work>
    bool attempt(Work work) {
        Status status = session.inspect([&] { return work(), Status(); });
        const bool has_worked = static_cast<bool>(status);
        if (first_failure) first_failure = std::move(status);
        return has_worked;
    }

    embed::Session& session;
    Status first_failure;
};

}  // namespace

Result<Entity> World::create() {
    return session_->change([&](runtime::Context& level) -> Result<Entity> {
        session_->note(embed::Act::create, [] { return Value::List(); });
        return detail::checked(runtime::create_entity(level));
    });
}

Result<Entity> World::spawn(std::string_view model, const std::vector<Field>& fields) {
    return session_->change([&](runtime::Context& level) -> Result<Entity> {
        Blueprint blueprint(*session_, model, fields);
        blueprint.note(embed::Act::spawn, {});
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
        Blueprint blueprint(*session_, model, fields);
        blueprint.note(embed::Act::attach, entity);
        return blueprint.build(level, entity);
    });
}

Status World::attach_together(std::span<const Attachment> attachments) {
    return session_->change([&](runtime::Context& level) -> Status {
        std::deque<Blueprint> blueprints;
        for (const Attachment& attachment : attachments) {
            session_->require_alive(attachment.entity);
            blueprints.emplace_back(*session_, attachment.model, std::vector<Field>());
        }
        Persistence all(*session_);
        std::size_t added = 0;
        while (added < blueprints.size() &&
               all.attempt([&] { blueprints[added].add(level, attachments[added].entity); }))
            ++added;
        while (blueprints.size() > added) blueprints.pop_back();
        for (std::size_t i = 0; i < added; ++i) {
            for (const Field& field : attachments[i].fields) all.attempt([&] { blueprints[i].set(field); });
        }
        const auto operands_of_all = [&] {
            Value::List operands;
            for (std::size_t i = 0; i < added; ++i) blueprints[i].describe(attachments[i].entity, operands);
            return operands;
        };
        all.attempt([&] { session_->note(embed::Act::attach_together, operands_of_all); });
        for (Blueprint& blueprint : blueprints) all.attempt([&] { blueprint.fill(level); });
        for (Blueprint& blueprint : blueprints) all.attempt([&] { blueprint.initialise(level); });
        return all.first_failure;
    });
}

Result<std::pair<Entity, Fiber>> World::start_main() {
    return session_->change([&](runtime::Context& level) -> Result<std::pair<Entity, Fiber>> {
        if (session_->linked->description.main == core::none) return Error{"the scripts have no `main`"};
        if (&level != &session_->world->ground()) return Error{"`main` cannot be started from inside a callback"};
        session_->note(embed::Act::start_main, [] { return Value::List(); });
        const std::pair<Entity, Fiber> started = session_->world->start_main();
        if (started.second == Fiber{}) detail::unwind();
        return started;
    });
}

Status World::destroy(Entity entity) {
    return session_->change([&](runtime::Context& level) -> Status {
        session_->require_alive(entity);
        session_->note(embed::Act::destroy, [&] { return Value::List{{entity}}; });
        detail::checked(runtime::destroy_entity(level, entity));
        return {};
    });
}

bool World::is_alive(Entity entity) const { return runtime::is_known_entity(session_->world->memory, entity); }

std::vector<Entity> World::entities() const {
    return session_->blank_without_memory([&] {
        const runtime::Memory& memory = session_->world->memory;
        std::vector<Entity> all;
        for (std::uint32_t slot = 1; slot < memory.entity_slots; ++slot) {
            if (is_alive(memory.entity_at(slot))) all.push_back(memory.entity_at(slot));
        }
        std::ranges::sort(all, {}, [&](Entity entity) { return memory.entities[entity.slot].serial; });
        return all;
    });
}

std::vector<Body> World::bodies() const {
    return session_->blank_without_memory([&] {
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
    });
}

}  // namespace migoi
