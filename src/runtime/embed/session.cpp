#include "runtime/embed/session.hpp"

#include <cstdio>
#include <utility>

#include "runtime/probe.hpp"

namespace migoi::embed {
namespace {

using runtime::Scoped;

void write_to(std::FILE* stream, std::string_view text) { std::fwrite(text.data(), 1, text.size(), stream); }

/// A tape and a profiler must see each call to the game, which the short way would pass by.
void choose_way_to_game(Session& session, runtime::World& world) {
    world.api.game = session.tape == nullptr && session.probe == nullptr ? &session : nullptr;
}

}  // namespace

Session::Session(World& owner, std::shared_ptr<const Linked> program, WorldOptions given)
    : facade(owner),
      options(std::move(given)),
      linked(std::move(program)),
      conversions(linked->registry, *linked->program) {
    functions = linked->functions.data();
    host = options.host.object_;
    host_tag = host != nullptr ? options.host.tag_ : nullptr;
    world = make_world(*linked);
}

std::unique_ptr<World> Session::blank_world(std::shared_ptr<const Linked> program, WorldOptions given) {
    return std::unique_ptr<World>(new World(World::Blank{}, std::move(program), std::move(given)));
}

void Session::initialise() {
    {
        const ScriptsTurn turn(tape);
        world->initialise();
    }
    settle();
}

Tape& Session::insert(std::unique_ptr<Tape> inserted) {
    owned_tape_ = std::move(inserted);
    tape = owned_tape_.get();
    show_tape_and_probe();
    listen();
    return *tape;
}

Status Session::eject() {
    Status stopped = or_out_of_memory([&] { return tape->stop(); });
    tape = nullptr;
    show_tape_and_probe();
    owned_tape_.reset();
    return stopped;
}

void Session::restart_tape() {
    if (tape == nullptr) return;
    show_tape_and_probe();
    tape->restart();
}

void Session::show_tape_and_probe() {
    if (world->components) world->components->witness = tape;
    choose_way_to_game(*this, *world);
}

std::unique_ptr<runtime::World> Session::make_world(const Linked& program) {
    runtime::Host game;
    game.print = [this](std::string_view line) { print(line); };
    game.on_fault = [this](const FaultReport& fault) { report(fault); };
    game.seed = options.seed;
    game.limits = options.limits;
    game.components = program.components;
    game.allocator = options.allocator != nullptr ? &state_allocator : nullptr;
    auto made = std::make_unique<runtime::World>(program.program, std::move(game));
    made->session = this;
    made->api.call_extern = call_extern;
    choose_way_to_game(*this, *made);
    made->api.report_exception = report_exception;
    made->api.accept_entity = accept_entity;
    return made;
}

void Session::exchange(std::shared_ptr<const Linked>& program, std::unique_ptr<runtime::World>& other) {
    if (world->components && !world->components->objects.empty()) {
        auto& objects = runtime::components_of(*other).objects;
        objects.splice(objects.end(), world->components->objects);
    }
    // After an edit, a line's next fault may be a new one.
    close_tally();
    world.swap(other);
    if (probe != nullptr) probe->attach(*world);
    adopt(std::exchange(program, linked));
}

void Session::adopt(std::shared_ptr<const Linked> program) {
    foreign_functions.clear();
    routines_by_key.clear();
    linked = std::move(program);
    functions = linked->functions.data();
    conversions = {linked->registry, *linked->program};
    for (auto& [type, entry] : types) describe(type, entry);
    if (is_listening) listen();
}

void Session::drop_objects() {
    const Scoped<bool> read_only(is_read_only, true);
    if (!world->components) return;
    for (runtime::ObjectStore& store : world->components->objects) store.clear();
}

Status Session::check_idle() const {
    if (is_stepping || level != nullptr || is_read_only || queries != 0)
        return error_saying("this cannot be done from inside a callback, a system or a query");
    return {};
}

void Session::shut_down() {
    if (probe != nullptr) probe->forget_world();
    if (tape != nullptr) eject();
    is_read_only = true;
    const auto disconnect_all = [](Slots& slots) {
        for (const std::shared_ptr<Slot>& slot : std::exchange(slots, {})) slot->disconnect();
    };
    disconnect_all(systems);
    disconnect_all(any_listeners);
    // A handler's destructor may look for a component, which adds to `types`.
    const auto has_listeners = [](const auto& type) { return !type.second.listeners.empty(); };
    for (auto at = types.end(); (at = std::ranges::find_if(types, has_listeners)) != types.end();)
        disconnect_all(at->second.listeners);
    drop_objects();
    close_tally();
}

void Session::free_unused() {
    if (level != nullptr || is_read_only) return;
    runtime::free_dead_entities(*world);
    if (queries != 0 || !world->components) return;
    const Scoped<bool> read_only(is_read_only, true);
    guard(world->ground(), "moving a component", [&] { runtime::fill_holes(*world); });
}

Error Session::refuse_change() {
    has_tried_change = true;
    return error_saying(
        "the world cannot be changed from a hook, a component's destructor, or a `pure` or `debug` function");
}

Error Session::current_error(std::string_view what) const {
    try {
        throw;
    } catch (const detail::Unwind&) {
        return error_saying(last_fault);
    } catch (const Refusal& refusal) {
        return error_saying(refusal.message);
    } catch (const std::bad_alloc&) {
        return {out_of_memory};
    } catch (const std::exception& exception) {
        return {worded([&] { return std::string(what) + " threw an exception: " + exception.what(); })};
    } catch (...) {
        return {worded([&] { return std::string(what) + " threw an exception"; })};
    }
}

void Session::report(const FaultReport& fault) {
    const Scoped<bool> read_only(is_read_only, true);
    const Scoped<bool> forgiven(has_tried_change, false);
    try {
        if (fault.is_assert && options.on_assert) options.on_assert(fault);
        options.on_fault ? options.on_fault(fault) : write_to(stderr, tally_.add(fault));
    } catch (...) {
        write_to(stderr, worded([&] { return to_text(fault) + current_error("the hook for this fault").message; }));
        write_to(stderr, "\n");
    }
    last_fault = worded([&] { return fault.message; });
}

void Session::close_tally() {
    as_far_as_memory_lasts([&] { write_to(stderr, tally_.totals()); });
    tally_ = {};
}

void Session::print(std::string_view line) {
    const runtime::PhaseZone zone(probe.get(), runtime::Phase::print);
    const Scoped<bool> read_only(is_read_only, true);
    guard(here(), "the hook for `print`",
          [&] { options.print ? options.print(line) : write_to(stdout, std::string(line) + "\n"); });
}

TypeEntry& Session::entry_of(const CppType* type) {
    if (const auto known = types.find(type); known != types.end()) return known->second;
    TypeEntry entry{linked->registry.name_of(type)};
    describe(type, entry);
    return types.emplace(type, std::move(entry)).first->second;
}

const runtime::Store* Session::store_of(const CppType* type) {
    const runtime::Store* store = nullptr;
    if (has_memory_for([&] { store = entry_of(type).store; })) return store;
    TypeEntry nameless;
    describe(type, nameless);
    return nameless.store;
}

void Session::describe(const CppType* type, TypeEntry& entry) {
    const auto is_its = [&](const Conversion* event) { return event != nullptr && event->cpp == type; };
    const auto event = std::ranges::find_if(linked->events, is_its);
    entry.event = event != linked->events.end() ? *event : nullptr;
    entry.is_unregistered_event = entry.event == nullptr && linked->find_event(core::id_of(entry.name)) != core::none;
    const BoundType* bound = linked->registry.find(type);
    if (bound == nullptr || bound->role != BoundType::Role::component) return;
    const std::vector<runtime::ComponentInfo>& all = linked->components->all;
    entry.plain = &*std::ranges::find(all, bound->name, &runtime::ComponentInfo::name);
    entry.store = bound->storage ? nullptr : &world->memory.stores[entry.plain - all.data()];
}

void Session::require_alive(Entity entity) const {
    if (!runtime::is_known_entity(world->memory, entity))
        throw Refusal{"the handle is null, or its entity has been destroyed"};
}

runtime::Instance& Session::find_instance(InstanceRef instance, const std::function<bool(std::uint32_t model)>& fits,
                                          std::string_view what, std::string_view name) const {
    require_alive(instance.entity);
    if (runtime::Instance* found = fitting_instance(*world, instance, fits)) return *found;
    throw Refusal{std::string(instance.index == InstanceRef::any ? "the entity" : "the instance") + " has no " +
                  std::string(what) + " `" + std::string(name) + "`"};
}

}  // namespace migoi::embed
