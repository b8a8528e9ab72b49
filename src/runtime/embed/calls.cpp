// Calls from the game to scripts.
#include "runtime/embed/session.hpp"
#include "runtime/fibers.hpp"
#include "runtime/frames.hpp"
#include "runtime/strands.hpp"

namespace migoi {
namespace embed {
namespace {

/// A result, `me`, and the parameters.
using ScriptValues = std::array<void*, core::max_parameters + 2>;

MIGOI_INLINE bool is_resolved_for(const Session& session, const Resolved& function) {
    return !function.linked.owner_before(session.linked) && !session.linked.owner_before(function.linked);
}

const Resolved& resolved_here(Session& session, const std::shared_ptr<const Resolved>& function) {
    if (function == nullptr) throw Refusal{"the function's handle is null"};
    if (is_resolved_for(session, *function)) return *function;
    if (const auto known = session.foreign_functions.find(function); known != session.foreign_functions.end())
        return *known->second;
    const Result<std::shared_ptr<const Resolved>> found = resolve(session.linked, function->name, function->signature);
    if (!found) throw Refusal{found.error().message};
    return *(session.foreign_functions[function] = *found);
}

/// The routine that a call runs, and what it runs on.
struct Target {
    std::uint32_t routine;
    runtime::Instance* self = nullptr;
    Entity me{};
};

Target target_of(const Session& session, const Resolved& function, const InstanceRef* instance,
                 core::RoutineKind kind) {
    const core::Description& description = session.linked->description;
    const core::RoutineInfo& routine = description.routines[function.routine];
    if (routine.kind != kind)
        throw Refusal{"`" + function.name +
                      (kind == core::RoutineKind::task ? "` is a function; use `call`" : "` is a task; use `start`")};
    if (instance == nullptr && routine.has_self) throw Refusal{"`" + function.name + "` needs an entity to run on"};
    if (instance == nullptr) return {function.routine};
    session.require_alive(instance->entity);
    if (!routine.has_self) return {function.routine, nullptr, instance->entity};
    const core::ModelInfo& wanted = description.models[function.model];
    const auto is_in_family = [&](std::uint32_t model) { return model - function.model < wanted.family_size; };
    runtime::Instance& self = session.find_instance(*instance, is_in_family, "model", wanted.name);
    const bool may_be_overridden = routine.override_slot != core::none;
    return {
        may_be_overridden ? description.models[self.migoi_model].overrides[routine.override_slot] : function.routine,
        &self, instance->entity};
}

void note_call(runtime::World& world, Act act, const Target& target, std::span<void* const> arguments) {
    world.session->note(act, [&] {
        const core::RoutineInfo& routine = world.description.routines[target.routine];
        Value::List given;
        for (const core::ParameterInfo& parameter : own_parameters(routine))
            given.push_back(value_of(world, world.program->type(parameter.type), arguments[given.size()]));
        const std::int64_t ordinal =
            target.self != nullptr ? target.self->migoi_handle.slot >> detail::ordinal_shift : 0;
        return Value::List{{routine.key}, {target.me}, {ordinal}, {std::move(given)}};
    });
}

/// `arguments` follow the result, as in the C++ call.
bool run_function(runtime::World& world, runtime::Context& level, Target target, void* result,
                  std::span<void* const> arguments) {
    note_call(world, Act::call, target, arguments);
    ScriptValues values;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    values[0] = result;
    values[1] = &target.me;
    void** next = &values[world.description.routines[target.routine].takes_me ? 2 : 1];
    for (void* argument : arguments) *next++ = argument;
    return runtime::invoke(world, level, target.routine, target.self, static_cast<void*>(values.data())) !=
           detail::Flow::faulted;
}

/// After a fault. A result that was being made has been destroyed in place.
[[noreturn]] void abandon_result(core::Type type, void* result) {
    std::memset(result, 0, type.size());
    detail::unwind();
}

/// Moves the arguments into the task's frame.
Fiber start_with(runtime::World& world, runtime::Context& level, Target target, std::vector<void*> arguments) {
    note_call(world, Act::start, target, arguments);
    if (world.description.routines[target.routine].takes_me) arguments.insert(arguments.begin(), &target.me);
    runtime::Frame* frame = detail::checked(runtime::new_frame(level, target.routine, target.self));
    for (std::uint32_t i = 0; i < arguments.size(); ++i) {
        const runtime::SlotView parameter = runtime::slot_of(world, *frame, i);
        parameter.type.take(parameter.value, arguments[i]);
    }
    return detail::checked(runtime::start_fiber(level, frame, target.me, true));
}

/// Those that the game could have named.
std::unordered_map<std::string_view, std::uint32_t> routines_by_key(const runtime::World& world) {
    std::unordered_map<std::string_view, std::uint32_t> routines;
    for (std::uint32_t index = 0; index < world.description.routines.size(); ++index) {
        const std::string& key = world.description.routines[index].key;
        if (key.ends_with(')') && world.code[index].entry != nullptr) routines.emplace(key, index);
    }
    return routines;
}

Target target_by_key(Session& session, std::string_view key, InstanceRef instance, core::RoutineKind kind) {
    const core::Description& description = session.linked->description;
    if (session.routines_by_key.empty()) session.routines_by_key = routines_by_key(*session.world);
    const auto found = session.routines_by_key.find(key);
    if (found == session.routines_by_key.end()) throw Refusal{"the scripts have no `" + std::string(key) + "`"};
    const Resolved function{std::string(key),
                            {},
                            {},
                            {session.linked->registry, *session.linked->program},
                            found->second,
                            description.routines[found->second].model};
    const bool has_entity = !instance.entity.is_null() || kind == core::RoutineKind::task;
    return target_of(session, function, has_entity ? &instance : nullptr, kind);
}

/// The script works on the game's values, but gets null for an entity that the world does not know.
void run_directly(runtime::World& world, runtime::Context& level, const Resolved& function, const Target& target,
                  void* const* values) {
    std::array<Entity, core::max_parameters + 1> accepted;
    ScriptValues own;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const std::size_t count = function.values.size();
    for (std::size_t i = 1; i < count; ++i) {
        own[i] = values[i];
        if ((function.entities >> i & 1) == 0) continue;
        accepted[i] = world.session->accept(core::as<Entity>(values[i]));
        own[i] = &accepted[i];
    }
    detail::checked(run_function(world, level, target, values[0], std::span(own).subspan(1, count - 1)));
}

void run_converted(runtime::World& world, runtime::Context& level, const Resolved& function, const Target& target,
                   void* const* values) {
    Temporaries temporaries;
    ScriptValues own{};
    const std::size_t count = function.values.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Conversion& conversion = *function.values[i].conversion;
        own[i] = temporaries.make(conversion.type);
        if (i != 0) to_script(level, conversion, values[i], own[i]);
    }
    if (!run_function(world, level, target, own[0], std::span(own).subspan(1, count - 1)))
        abandon_result(function.values[0].conversion->type, own[0]);
    for (std::size_t i = 0; i < count; ++i) {
        if (function.values[i].is_written && values[i] != nullptr)
            to_game(world, *function.values[i].conversion, own[i], values[i], temporaries);
    }
}

MIGOI_NOINLINE bool call_in_full(Session& session, const std::shared_ptr<const Resolved>& function,
                                 const InstanceRef* instance, void* const* values) {
    Status status = session.change([&](runtime::Context& level) -> Status {
        const Resolved& own = resolved_here(session, function);
        const Target target = target_of(session, own, instance, core::RoutineKind::function);
        (own.is_direct ? run_directly : run_converted)(*session.world, level, own, target, values);
        return {};
    });
    if (status) return true;
    session.call_error = std::move(status).error();
    return false;
}

MIGOI_NOINLINE bool call_with_me(Session& session, const Resolved& function, Entity me, void* const* values) {
    ScriptValues own;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    own[0] = values[0];
    own[1] = &me;
    for (std::size_t i = 1; i < function.values.size(); ++i) own[i + 1] = values[i];
    return session.call_at_rest(function.routine, nullptr, own.data());
}

}  // namespace

bool Session::call_at_rest(std::uint32_t routine, runtime::Instance* self, void* const* values) {
    runtime::World& running = *world;
    const runtime::StackWatch::Outermost watch(running);
    const runtime::Code& code = running.code[routine];
    runtime::Context& ground = begin_visit(running);
    try {
        const detail::Flow flow = code.entry(&ground + 1, code.data, self, const_cast<void**>(values));
        if (flow == detail::Flow::faulted) [[unlikely]]
            return end_faulted_visit();
    } catch (...) {
        return end_failed_visit(current_error("the call"));
    }
    end_visit(running);
    return true;
}

bool Session::end_faulted_visit() {
    runtime::close_frames_above(*world, world->ground(), 0);
    return end_failed_visit(error_saying(last_fault));
}

bool Session::end_failed_visit(Error error) {
    end_visit(*world);
    call_error = std::move(error);
    return false;
}

Status run_by_key(Session& session, Act act, std::string_view key, InstanceRef instance, const Value::List& arguments) {
    return session.change([&](runtime::Context& level) -> Status {
        runtime::World& world = *session.world;
        const auto kind = act == Act::start ? core::RoutineKind::task : core::RoutineKind::function;
        const Target target = target_by_key(session, key, instance, kind);
        const core::RoutineInfo& routine = world.description.routines[target.routine];
        if (own_parameters(routine).size() != arguments.size()) return Error{"the arguments do not fit"};
        Temporaries temporaries;
        std::vector<void*> made;
        for (const core::ParameterInfo& parameter : own_parameters(routine)) {
            const core::Type type = world.program->type(parameter.type);
            made.push_back(temporaries.make(type));
            write_value(level, type, arguments[made.size() - 1], made.back());
        }
        if (act == Act::start) {
            start_with(world, level, target, std::move(made));
            return {};
        }
        const core::Type result_type = world.program->type(routine.result);
        void* result = temporaries.make(result_type);
        if (!run_function(world, level, target, result, made)) abandon_result(result_type, result);
        return {};
    });
}

}  // namespace embed

bool World::call_function(const Resolved& function, const InstanceRef* instance, void* const* values) {
    embed::Session& session = *session_;
    const embed::Resolved* own = function.get();
    const bool is_plain = own != nullptr && own->is_plain && session.is_at_rest() &&
                          embed::is_resolved_for(session, *own) &&
                          (instance == nullptr || runtime::is_known_entity(session.world->memory, instance->entity));
    if (!is_plain) [[unlikely]]
        return embed::call_in_full(session, function, instance, values);
    if (!own->has_self) {
        if (!own->takes_me) return session.call_at_rest(own->routine, nullptr, values);
        return embed::call_with_me(session, *own, instance != nullptr ? instance->entity : Entity{}, values);
    }
    const auto is_in_family = [own](std::uint32_t model) { return model - own->model < own->family_size; };
    runtime::Instance* self =
        instance != nullptr ? embed::fitting_instance(*session.world, *instance, is_in_family) : nullptr;
    if (self == nullptr) [[unlikely]]
        return embed::call_in_full(session, function, instance, values);
    if (own->override_slot == core::none) return session.call_at_rest(own->routine, self, values);
    return session.call_at_rest(session.world->description.models[self->migoi_model].overrides[own->override_slot],
                                self, values);
}

Error World::error_of_call() const { return std::move(session_->call_error); }

Result<Fiber> World::start_task(const Resolved& task, InstanceRef instance, void* const* values) {
    embed::Session& session = *session_;
    return session.change([&](runtime::Context& level) -> Result<Fiber> {
        const embed::Resolved& own = embed::resolved_here(session, task);
        const embed::Target target = embed::target_of(session, own, &instance, core::RoutineKind::task);
        embed::Temporaries temporaries;
        std::vector<void*> arguments;
        for (std::size_t i = 1; i < own.values.size(); ++i)
            arguments.push_back(embed::lend_to_script(level, *own.values[i].conversion, values[i], temporaries));
        return embed::start_with(*session.world, level, target, std::move(arguments));
    });
}

Status World::cancel(Fiber fiber) {
    return session_->change([&](runtime::Context& level) -> Status {
        if (!is_running(fiber)) return Error{"the fiber has ended"};
        session_->note(embed::Act::cancel, [&] { return Value::List{{static_cast<std::int64_t>(fiber)}}; });
        runtime::cancel_fiber(level, fiber);
        return {};
    });
}

bool World::is_running(Fiber fiber) const { return runtime::find_fiber(session_->world->memory, fiber) != 0; }

}  // namespace migoi
