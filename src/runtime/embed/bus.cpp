// Events between the game and scripts, and connections.
#include <migoi/detail/entities.hpp>

#include "runtime/embed/session.hpp"
#include "runtime/events.hpp"
#include "runtime/probe.hpp"

namespace migoi {
namespace embed {
namespace {

/// One event on its way. It has a script's form, a C++ one, or both.
struct Dispatch {
    Session& session;
    Entity sender;
    const Entity* target;  ///< Null for a broadcast.
    std::uint32_t event = core::none;
    const void* value = nullptr;
    const CppType* cpp = nullptr;
    const void* object = nullptr;

    void run(runtime::Context& level) {
        const runtime::Scoped<std::uint32_t> counted(session.dispatches, session.dispatches + 1);
        const TypeEntry* entry = nullptr;
        if (cpp != nullptr && !runtime::gets_memory(level, [&] { entry = &session.entry_of(cpp); })) return;
        const std::size_t typed = entry != nullptr ? entry->listeners.size() : 0;
        const std::size_t untyped = session.any_listeners.size();
        if (event != core::none) {
            target != nullptr ? runtime::send(level, sender, *target, event, value)
                              : runtime::broadcast(level, sender, event, value);
        }
        Tape* const tape = session.tape;
        if (tape != nullptr ? !tape->is_heard(typed + untyped != 0) : typed + untyped == 0) return;
        if (has_room(level)) tell_game(level, entry, typed, untyped);
        level.world->game_has_run = true;
        if (tape != nullptr) tape->resume();
    }

    /// Only so many listeners were connected when the event set out.
    void tell_game(runtime::Context& level, const TypeEntry* entry, std::size_t typed, std::size_t untyped) {
        const runtime::PhaseZone zone(session.probe.get(), runtime::Phase::game_handlers);
        runtime::Context& inner = (&level)[1];
        inner.site = 0;
        const runtime::Scoped<runtime::Context*> inside(session.level, &inner);
        const runtime::Scoped<runtime::StrandId> no_owner(session.world->owner, 0);
        if (session.tape != nullptr) session.tape->play();
        session.guard(inner, "converting an event", [&] {
            Temporaries temporaries;
            if (object == nullptr && entry != nullptr)
                object = lend_to_game(*session.world, *entry->event, value, temporaries);
            if (typed != 0) tell(entry->listeners, typed, object);
            if (untyped == 0) return;
            const EventData data = data_for_tools(entry);
            tell(session.any_listeners, untyped, &data);
        });
    }

    /// Handlers that send events without end meet the same limits as scripts.
    static bool has_room(runtime::Context& level) {
        if (level.fits(2) && --level.world->budget >= 0) return true;
        runtime::report_fault(level, !level.fits(2) ? level.lack(2) : detail::Fault::loop_budget);
        return false;
    }

    [[nodiscard]] EventData data_for_tools(const TypeEntry* entry) const {
        const Linked& linked = *session.linked;
        return {entry != nullptr ? entry->name : linked.description.types[event].name,
                target != nullptr ? *target : Entity{}, object,
                event != core::none ? value_of(*session.world, linked.program->type(event), value)
                                    : value_of(linked.registry, *cpp, object)};
    }

    void tell(const Slots& slots, std::size_t count, const void* data) const {
        for (std::size_t i = 0; i < count; ++i) {
            Slot& slot = *slots[i];
            if (!slot.is_connected) continue;
            const Running running(slot);
            session.guard(*session.level, "an event's handler", [&] {
                if (slot.listener(sender, target != nullptr ? *target : Entity{}, data) == Handler::drop)
                    slot.disconnect();
            });
        }
    }
};

void dispatch_from_script(runtime::Context& level, Entity sender, const Entity* target, std::uint32_t event,
                          const void* value) {
    Session& session = *runtime::world_of(level).session;
    const Conversion* conversion = session.linked->events[event];
    Dispatch{session, sender, target, event, value, conversion != nullptr ? conversion->cpp : nullptr}.run(level);
}

std::string unregistered_event(const TypeEntry& entry) {
    return "the scripts have an event `" + entry.name + "`, but this C++ type is not registered as it";
}

void note_event(Session& session, Entity sender, const Entity* target, std::uint32_t event, const void* value) {
    session.note(Act::send, [&] {
        const core::Type type = session.linked->program->type(event);
        return Value::List{{type->name},
                           value_of(*session.world, type, value),
                           {sender},
                           target != nullptr ? Value{*target} : Value{}};
    });
}

Status post_fields(Session& session, const Entity* target, Id type, const Value& fields, Entity sender) {
    return session.change([&](runtime::Context& level) -> Status {
        if (target != nullptr) session.require_alive(*target);
        const std::uint32_t event = session.linked->find_event(type);
        if (event == core::none) return Error{"the scripts have no event with this id"};
        Temporaries temporaries;
        void* value = temporaries.make(session.linked->program->type(event));
        write_value(level, session.linked->program->type(event), fields, value);
        note_event(session, sender, target, event, value);
        dispatch_from_script(level, session.accept(sender), target, event, value);
        return {};
    });
}

}  // namespace

Status signal_game(Session& session) {
    return session.change([&](runtime::Context& level) -> Status {
        Dispatch{session, {}, nullptr}.run(level);
        return {};
    });
}

void Slot::disconnect() {
    is_connected = false;
    if (calls != 0) return;
    // Their destructors may disconnect this again.
    const auto old_listener = std::exchange(listener, {});
    const auto old_stepper = std::exchange(stepper, {});
}

void Session::listen() {
    is_listening = true;
    world->api.send = [](runtime::Context& at, Entity sender, Entity target, std::uint32_t event, const void* value) {
        if (detail::is_alive(*at.world, target)) dispatch_from_script(at, sender, &target, event, value);
    };
    world->api.broadcast = [](runtime::Context& at, Entity sender, std::uint32_t event, const void* value) {
        dispatch_from_script(at, sender, nullptr, event, value);
    };
}

}  // namespace embed

Connection& Connection::operator=(Connection&& other) noexcept {
    if (this != &other) {
        const Connection old(std::exchange(slot_, std::move(other.slot_)));
    }
    return *this;
}

void Connection::disconnect() {
    if (const std::shared_ptr<embed::Slot> slot = std::exchange(slot_, {}).lock()) slot->disconnect();
}

bool Connection::is_connected() const {
    const std::shared_ptr<embed::Slot> slot = slot_.lock();
    return slot != nullptr && slot->is_connected;
}

Connection World::connect(const detail::CppType* event, Listener listener) {
    return session_->blank_without_memory([&]() -> Connection {
        embed::Session& session = *session_;
        if (event != nullptr && session.entry_of(event).is_unregistered_event) {
            runtime::report_fault(session.here(), embed::unregistered_event(session.entry_of(event)));
            return {};
        }
        embed::Slots& slots = event != nullptr ? session.entry_of(event).listeners : session.any_listeners;
        if (session.dispatches == 0 && slots.size() == slots.capacity())
            std::erase_if(slots, [](const auto& slot) { return !slot->is_connected; });
        session.listen();
        return Connection(
            slots.emplace_back(std::make_shared<embed::Slot>(embed::Slot{.listener = std::move(listener)})));
    });
}

Status World::post(const Entity* target, detail::AnyRef event, Entity sender) {
    embed::Session& session = *session_;
    return session.change([&](runtime::Context& level) -> Status {
        if (target != nullptr) session.require_alive(*target);
        const embed::TypeEntry& entry = session.entry_of(event.type);
        if (entry.is_unregistered_event) return Error{embed::unregistered_event(entry)};
        embed::Dispatch dispatch{session, session.accept(sender), target, core::none, nullptr, event.type, event.value};
        embed::Temporaries temporaries;
        if (entry.event != nullptr) {
            dispatch.event = entry.event->type.index();
            dispatch.value = embed::lend_to_script(level, *entry.event, event.value, temporaries);
            embed::note_event(session, sender, target, dispatch.event, dispatch.value);
        } else if (!entry.listeners.empty() || !session.any_listeners.empty()) {
            session.note(embed::Act::signal, [] { return Value::List(); });
        }
        dispatch.run(level);
        return {};
    });
}

Status World::send(Entity target, Id type, const Value& fields, Entity sender) {
    return embed::post_fields(*session_, &target, type, fields, sender);
}

Status World::broadcast(Id type, const Value& fields, Entity sender) {
    return embed::post_fields(*session_, nullptr, type, fields, sender);
}

}  // namespace migoi
