// A running game: entities, components, systems, events and scripts.
#pragma once
#include <migoi/allocator.hpp>
#include <migoi/detail/query.hpp>
#include <migoi/detail/systems.hpp>
#include <migoi/events.hpp>
#include <migoi/fault.hpp>
#include <migoi/live.hpp>
#include <migoi/program.hpp>

namespace migoi {

/// Borrows an object of the game's, and remembers its type for `Context::host`.
class HostPointer {
public:
    HostPointer() = default;
    template <class T>
    HostPointer(T* object) : object_(object), tag_(&detail::type_tag<T>) {}  // NOLINT(google-explicit-constructor)

private:
    friend class embed::Session;
    void* object_ = nullptr;
    const void* tag_ = nullptr;
};

/// The world copies these. What `host` and `allocator` point at must outlive it. The hooks may only read the world, and
/// their arguments live until they return.
struct WorldOptions {
    std::uint64_t seed = 0;
    HostPointer host{};
    Limits limits{};
    std::function<void(std::string_view line)> print{};   ///< By default, to standard output.
    std::function<void(const FaultReport&)> on_fault{};   ///< By default, to standard error.
    std::function<void(const FaultReport&)> on_assert{};  ///< Before `on_fault`, with the script still on the stack.
    Allocator* allocator = nullptr;
};

/// A variable or body property with a value for it. Owns copies of both, text included. A span, or a view within a
/// container, stays a view. A null `const char*` is the empty string.
class Field {
public:
    template <class T>
    Field(std::string_view name, const T& value)
        : name_(name), type_(detail::cpp_type<detail::Stored<T>>), value_(detail::stored_copy(value)) {}

private:
    friend class embed::Session;
    std::string name_;
    const detail::CppType* type_;
    std::shared_ptr<const void> value_;
};

/// A model for an entity, with values for its fields. Owns them.
struct Attachment {
    Entity entity{};
    std::string model{};
    std::vector<Field> fields{};
};

/// The 3 x 3 square cells around the one that holds `focus`. Plain data.
struct Grid {
    enum class Plane : std::uint8_t { xy, xz };

    Entity focus{};
    float cell_size = 1;
    Plane plane = Plane::xy;
};

/// Owns all state, and shares its program. One thread at a time may use it. It copies or converts its arguments and
/// keeps no reference to them, unless a function says otherwise. It may not be destroyed from one of its callbacks, and
/// destroying it runs no script code.
class World {
public:
    /// Gives the scripts' top-level variables their values, which may call bound functions.
    explicit World(const Program& program = {}, WorldOptions options = {});
    /// The same, but if memory runs out it gives an error, where the constructor throws `std::bad_alloc`.
    static Result<std::unique_ptr<World>> make(const Program& program, WorldOptions options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Runs the systems' `pre_update` and `update`, the scripts, motion, contacts, then `post_update`. Refused from
    /// inside a callback or a query. `dt` is in seconds, finite and not negative. A script's fault is no failure.
    Status step(float dt = 1.0F / 60);
    /// As a script's `frame`, `time` and `dt`.
    [[nodiscard]] std::int32_t frame() const;
    [[nodiscard]] double time() const;
    [[nodiscard]] float dt() const;
    [[nodiscard]] Program program() const;

    // Changing code and going back. Each is refused from inside a callback or a query, and changes nothing if it fails.
    // The world keeps its own bindings, handlers and systems, and `Function`s stay valid.

    /// Goes on with other code for the same scripts. A library that nothing else holds is unloaded.
    Status swap(const Program& program);
    /// Goes on with edited scripts, each wait from its match. Earlier snapshots are of no more use.
    Result<MigrationReport> reload(const Program& program);
    /// All state but the components that are not registered, and the game's own data.
    [[nodiscard]] Result<std::string> save(std::string_view game_data = {}) const;
    /// A failure or a crash leaves the old file whole.
    Status save_to(std::string_view path, std::string_view game_data = {}) const;
    /// Takes on a saved state, as `reload` would if the scripts have changed. Components that are not registered end.
    Result<LoadedSave> load(std::string_view bytes);
    Result<LoadedSave> load_from(std::string_view path);
    /// Neither allocates once the buffers have grown. A snapshot fits only the world that it was taken of.
    Status snapshot(Snapshot& into) const;
    Status restore(const Snapshot& snapshot);
    /// Whether the frame that is running, or is the next to, has run before a `restore`.
    [[nodiscard]] bool is_rerun() const;
    /// Of all that a save holds. Equal states give equal hashes on every back end.
    [[nodiscard]] std::uint64_t hash() const;

    // Recording. Each is refused from inside a callback or a query.

    /// From now on gives `write` the state and then all that comes from the game, in pieces that make one recording for
    /// `Replay` or `migoi run --replay`. Each step ends a piece, so a crash loses only its own frame. `write` may only
    /// read the world. A hash costs about as much as a save.
    Status record(std::function<void(std::string_view bytes)> write, std::int32_t frames_per_hash = 1);
    Status record_to(std::string_view path, std::int32_t frames_per_hash = 1);
    /// Fails if any of the recording could not be written. Destroying the world stops it too.
    Status stop_recording();

    // Entities. The world owns them until `destroy`.

    Result<Entity> create();
    /// As a script's `spawn`. On failure nothing is left of the entity.
    Result<Entity> spawn(std::string_view model, const std::vector<Field>& fields = {});
    /// As a script's `attach`.
    Result<InstanceRef> attach(Entity entity, std::string_view model, const std::vector<Field>& fields = {});
    /// Attaches each, in order. All have their models and fields before the first `init` runs, so fields may name each
    /// other's entities. A field that does not fit, or an `init` that faults, does not stop the rest; it gives the
    /// first such error.
    Status attach_together(std::span<const Attachment> attachments);
    /// As a script's `destroy`, and then removes its components.
    Status destroy(Entity entity);
    [[nodiscard]] bool is_alive(Entity entity) const;
    /// Oldest first.
    [[nodiscard]] std::vector<Entity> entities() const;
    /// Of the entities that have one, oldest first.
    [[nodiscard]] std::vector<Body> bodies() const;
    /// A script's `e.pos`.
    [[nodiscard]] Result<Vec3> position(Entity entity) const;

    // Variables. `T` is the variable's C++ type or `Value`; numbers convert where nothing is lost but precision.

    /// A copy of an instance's variable, or else of a property of its entity's body.
    template <class T>
    Result<T> get(InstanceRef instance, std::string_view name) const {
        return fetch<T>(&instance, name);
    }
    /// A copy of a top-level variable, or with `"Guard.chasing"` of a static one.
    template <class T>
    Result<T> get(std::string_view name) const {
        return fetch<T>(nullptr, name);
    }
    template <class T>
    Status set(InstanceRef instance, std::string_view name, const T& value) {
        const detail::Borrowed<T>& borrowed = value;
        return write(&instance, name, {detail::cpp_type<detail::Borrowed<T>>, &borrowed});
    }
    template <class T>
    Status set(std::string_view name, const T& value) {
        const detail::Borrowed<T>& borrowed = value;
        return write(nullptr, name, {detail::cpp_type<detail::Borrowed<T>>, &borrowed});
    }

    // Calls. Each gives a `Result`, or for `void` a `Status`. A fault is an error.

    /// Calls a top-level or static function, with a null `me`.
    template <class Returned, class... Parameters>
    auto call(const Function<Returned(Parameters...)>& function, std::type_identity_t<Parameters>... arguments) {
        return invoke<Returned>(function.resolved_, nullptr, arguments...);
    }
    /// Calls the instance's own version of a model's function, or another function with that entity as `me`.
    template <class Returned, class... Parameters>
    auto call(InstanceRef instance, const Function<Returned(Parameters...)>& function,
              std::type_identity_t<Parameters>... arguments) {
        return invoke<Returned>(function.resolved_, &instance, arguments...);
    }
    /// As a script's `start detached`: the fiber ends with its entity.
    template <class Returned, class... Parameters>
    Result<Fiber> start(InstanceRef instance, const Function<Returned(Parameters...)>& task,
                        std::type_identity_t<Parameters>... arguments) {
        void* const values[] = {nullptr, address_of(arguments)...};
        return start_task(task.resolved_, instance, values);
    }
    /// Starts the scripts' `main`, or their main pattern, on a new entity, as `migoi run` does.
    Result<std::pair<Entity, Fiber>> start_main();
    Status cancel(Fiber fiber);
    [[nodiscard]] bool is_running(Fiber fiber) const;

    // Tracks.

    /// Records a `goto`: the track changes state at its next turn, unless it is in or bound for a `final state`.
    Status go(InstanceRef instance, std::string_view state);
    /// Holds an entity's tracks, fibers, timers and body.
    Status pause(Entity entity);
    Status resume(Entity entity);
    Status pause(InstanceRef instance, std::string_view track);
    Status resume(InstanceRef instance, std::string_view track);
    /// The entity's instances, oldest first, with what each track is waiting for. Empty for a stale handle.
    [[nodiscard]] std::vector<InstanceStatus> instances(Entity entity) const;
    /// What each of the entity's fibers is waiting for, oldest first.
    [[nodiscard]] std::vector<WaitInfo> fibers(Entity entity) const;

    // Events. Any C++ type but `Id` is one; those that are registered reach scripts too, before the C++ handlers.

    template <class Event>
    Status send(Entity target, const Event& event, Entity sender = {}) {
        return post(&target, event_ref(event), sender);
    }
    template <class Event>
    Status broadcast(const Event& event, Entity sender = {}) {
        return post(nullptr, event_ref(event), sender);
    }
    /// For tools: an event that the scripts declare, by the id of its name and a list of its fields.
    Status send(Entity target, Id type, const Value& fields, Entity sender = {});
    Status broadcast(Id type, const Value& fields, Entity sender = {});

    /// `handler` takes `(Entity sender, const Event&)` or `(Entity sender, Entity target, const Event&)`, and returns
    /// nothing or a `Handler`. The world owns it while it is connected. The event lives until it returns. Handlers run
    /// in the order they were connected, and not for an event that was already on its way.
    template <class Event, class Callable>
    Connection on(Callable handler) {
        auto erased = [handler = std::move(handler)](Entity sender, Entity target, const void* data) mutable {
            const Event& event = *static_cast<const Event*>(data);
            if constexpr (std::is_invocable_v<Callable&, Entity, const Event&>) {
                return verdict_of(handler, sender, event);
            } else {
                return verdict_of(handler, sender, target, event);
            }
        };
        return connect(detail::cpp_type<Event>, Listener::of(std::move(erased)));
    }
    /// The same for a member function of `object`, which must outlive the connection. A null one is not connected.
    template <class Event, class Method, class Object>
    Connection on(Method method, Object* object) {
        return object != nullptr ? on<Event>(std::bind_front(method, object)) : Connection();
    }
    /// For tools: `handler` takes `(Entity sender, Id type, const EventData&)`, and gets every event last.
    template <class Callable>
    Connection on_any(Callable handler) {
        auto erased = [handler = std::move(handler)](Entity sender, Entity /*target*/, const void* data) mutable {
            const EventData& event = *static_cast<const EventData*>(data);
            return verdict_of(handler, sender, make_id(event.name.data(), event.name.size()), event);
        };
        return connect(nullptr, Listener::of(std::move(erased)));
    }

    // Components. The world owns them. Adding one moves no other. A pointer or reference to one lives until a component
    // of its type is removed or its entity destroyed, and in any case until the running query or bound function ends.

    /// Gives the entity this component, or replaces the one it has. Its destructor may only read the world. A type
    /// that holds something like a `std::vector` of `std::unique_ptr` must delete its copy constructor.
    template <class Component>
    Status add(Entity entity, Component component = {}) {
        return add_component(entity, detail::cpp_type<Component>, detail::object_ops<Component>, &component);
    }
    template <class Component>
    Status remove(Entity entity) {
        return remove_component(entity, detail::cpp_type<Component>);
    }
    /// Null if the entity has none in the world's own stores.
    template <class Component>
    [[nodiscard]] Component* find(Entity entity) {
        const detail::Store* store = store_of<Component>();
        return store != nullptr ? static_cast<Component*>(store->find(entity)) : nullptr;
    }
    template <class Component>
    [[nodiscard]] const Component* find(Entity entity) const {
        return const_cast<World*>(this)->find<const Component>(entity);
    }

    /// Calls `visit(Entity, Components&...)` for each entity that has them all. It walks the first one's store, so name
    /// the rarest first. `visit` may create, destroy, add and remove: what is gone is skipped, and so is an entity that
    /// gains the first component meanwhile.
    template <class... Components, class Visit>
    void each(Visit visit) {
        static_assert(sizeof...(Components) > 0, "a query names at least one component");
        detail::each_in<Components...>(*session_, visit, store_of<Components>()...);
    }
    /// The same for those whose `position` lies in the grid's cells. None does if the focus is gone.
    template <class... Components, class Visit>
    void each_near(Grid grid, Visit visit) {
        static_assert(sizeof...(Components) > 0, "a query names at least one component");
        const Area area = area_of(grid);
        auto visit_if_within = [&](Entity entity, Components&... components) {
            if (is_within(area, entity)) visit(entity, components...);
        };
        each_around<Components...>(area, visit_if_within, store_of<Components>()...);
    }

    // Systems. One is a callable, which is its `update`, or an object with any of `pre_update`, `update` and
    // `post_update`. The world owns it while it is connected; pass a pointer to keep it yourself, for longer than the
    // connection. Within each of the three, higher priorities run first, then older systems. It first runs in the next
    // step that begins.

    /// Runs with `(Entity, Components&...)` for each entity that has them all. Without components it runs once, with no
    /// arguments.
    template <class... Components, class System>
    Connection system(System steps, int priority = 0) {
        if constexpr (sizeof...(Components) == 0) {
            return add_system<>(std::move(steps), priority, [](auto run) { run(); });
        } else {
            return add_system<Entity, Components&...>(std::move(steps), priority,
                                                      [this](auto run) { this->each<Components...>(run); });
        }
    }
    /// Runs for one entity, while it is alive and has the components.
    template <class... Components, class System>
    Connection system_on(Entity entity, System steps, int priority = 0) {
        return add_system<Entity, Components&...>(std::move(steps), priority, [this, entity](auto run) {
            const detail::Query query(*session_);
            if (is_alive(entity)) detail::visit_if_all(run, entity, find<Components>(entity)...);
        });
    }
    /// Runs for the entities that `each_near` gives.
    template <class... Components, class System>
    Connection system_near(Grid grid, System steps, int priority = 0) {
        return add_system<Entity, Components&...>(
            std::move(steps), priority, [this, grid](auto run) { this->each_near<Components...>(grid, run); });
    }

private:
    friend class embed::Session;
    using Listener = detail::Callback<Handler, Entity, Entity, const void*>;
    using Stepper = detail::Callback<void, detail::Phase>;
    using Resolved = std::shared_ptr<const embed::Resolved>;

    struct Blank {};
    World(Blank tag, std::shared_ptr<const embed::Linked> linked, WorldOptions options);

    struct Area {
        Grid grid;
        double column;
        double row;
    };

    template <class T>
    static void* address_of(const T& value) {
        return const_cast<T*>(std::addressof(value));
    }
    template <class Event>
    static detail::AnyRef event_ref(const Event& event) {
        static_assert(!std::is_same_v<Event, Id>, "after an event's id comes the list of its fields, even if empty");
        return {detail::cpp_type<Event>, std::addressof(event)};
    }
    template <class T>
    Result<T> fetch(const InstanceRef* instance, std::string_view name) const {
        T value{};
        if (Status status = read(instance, name, detail::cpp_type<T>, &value); !status)
            return std::move(status).error();
        return value;
    }
    template <class Returned, class... Arguments>
    auto invoke(const Resolved& function, const InstanceRef* instance, Arguments&... arguments) {
        if constexpr (std::is_void_v<Returned>) {
            void* const values[] = {nullptr, address_of(arguments)...};
            return call_function(function, instance, values) ? Status() : Status(error_of_call());
        } else {
            Returned result{};
            void* const values[] = {&result, address_of(arguments)...};
            return call_function(function, instance, values) ? Result<Returned>(std::move(result)) : error_of_call();
        }
    }
    template <class Callable, class... Arguments>
    static Handler verdict_of(Callable& handler, const Arguments&... arguments) {
        if constexpr (std::is_void_v<std::invoke_result_t<Callable&, const Arguments&...>>) {
            handler(arguments...);
            return Handler::keep;
        } else {
            return handler(arguments...);
        }
    }
    template <class Component>
    const detail::Store* store_of() {
        return find_store(detail::cpp_type<Component>, !std::is_const_v<Component>);
    }
    template <class... Components, class Visit, class... Stores>
    void each_around(const Area& area, Visit& visit, const detail::Store* first, Stores... rest) {
        if (first == nullptr || ((rest == nullptr) || ...)) return;
        const detail::Query query(*session_);
        const auto visit_one = [&](std::uint32_t row) { detail::visit_row<Components...>(visit, row, first, rest...); };
        each_row_around(area, *first, std::cref(visit_one));
    }
    template <class... Parameters, class System, class Drive>
    Connection add_system(System steps, int priority, Drive drive) {
        if constexpr (std::is_pointer_v<System>) {
            if (steps == nullptr) return {};
        }
        return connect(priority, Stepper::of([steps = std::move(steps), drive](detail::Phase phase) mutable {
                           detail::run_phase<Parameters...>(detail::system_in(steps), phase, drive);
                       }));
    }

    Status read(const InstanceRef* instance, std::string_view name, const detail::CppType* type, void* out) const;
    Status write(const InstanceRef* instance, std::string_view name, detail::AnyRef value);
    /// After false, `error_of_call` says why.
    bool call_function(const Resolved& function, const InstanceRef* instance, void* const* values);
    [[nodiscard]] Error error_of_call() const;
    Result<Fiber> start_task(const Resolved& task, InstanceRef instance, void* const* values);
    Status post(const Entity* target, detail::AnyRef event, Entity sender);
    Connection connect(const detail::CppType* event, Listener listener);
    Connection connect(int priority, Stepper stepper);
    Status add_component(Entity entity, const detail::CppType* type, const detail::ObjectOps& ops, void* component);
    Status remove_component(Entity entity, const detail::CppType* type);
    const detail::Store* find_store(const detail::CppType* type, bool may_write);
    [[nodiscard]] Area area_of(Grid grid) const;
    [[nodiscard]] bool is_within(const Area& area, Entity entity) const;
    /// In order, and at least those that lie in the area.
    void each_row_around(const Area& area, const detail::Store& store, const std::function<void(std::uint32_t)>& visit);

    std::unique_ptr<embed::Session> session_;
};

}  // namespace migoi
