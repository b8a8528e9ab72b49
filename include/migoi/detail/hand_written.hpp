// What the C++ of an `extern model` needs beyond generated code. docs/cpp-models.md lists what it may rely on.
#pragma once
#include <exception>

#include <migoi/detail/script.hpp>

/// Comes before the first wait of a state, task or branch, and goes on from the wait that its frame stands at.
#define MIGOI_RESUME_IN(Frame)                                                \
    [[maybe_unused]] constexpr bool migoi_needs_MIGOI_RESUME_IN_above = true; \
    MIGOI_RESUME_IN_##Frame

/// The wait that has this label in the outline, which must be of the kind that is declared there.
#define MIGOI_AWAIT(label, ...)                                                         \
    do {                                                                                \
        static_assert(migoi_needs_MIGOI_RESUME_IN_above);                               \
        MIGOI_LEAVE_IF_INTERRUPTED;                                                     \
        ::migoi::by_hand::stand_at(cx, f, f.migoi_point_##label);                       \
        if (const ::migoi::detail::Flow migoi_flow = f.migoi_wait_##label(__VA_ARGS__); \
            migoi_flow != ::migoi::detail::Flow::go_on)                                 \
            return migoi_flow;                                                          \
        migoi_resume_##label : static_cast<void>(0);                                    \
    } while (false)

/// `goto`, in a state, task or branch.
#define MIGOI_GOTO(state)                   \
    do {                                    \
        ::migoi::lib::go(cx, *this, state); \
        MIGOI_LEAVE_IF_INTERRUPTED;         \
    } while (false)

/// Arms the `defer` that has this label in the outline.
#define MIGOI_DEFER(label) ::migoi::by_hand::arm(cx, f, f.migoi_defer_##label)
/// Runs it and those armed after it, where its block in the outline ends.
#define MIGOI_END_DEFER(label) ::migoi::lib::run_defers(cx, f, f.migoi_defer_##label.inside)

namespace migoi::by_hand {

using detail::Call;
using detail::Flow;
using detail::Frame;
using detail::Instance;
using detail::Link;
using detail::LinkedSite;
using detail::Site;

/// Where a routine stands in its world and in the script's stack. Hand it on to helpers.
using Cx = const detail::Here&;

[[noreturn]] MIGOI_COLD void fail(Site site, const char* why) {
    site.api().fault_with_text(site.mark(), detail::Fault::other, why, std::strlen(why));
    detail::unwind();
}

/// A wait or a `defer` of an outline, and the innermost `defer` around it.
struct Point {
    std::uint16_t number;
    std::uint16_t inside;
};

/// A save holds only the wait, and a load arms the `defer`s that the outline has around it.
MIGOI_INLINE void check_defers(Site site, const Frame& frame, Point point) {
    if (frame.migoi_defer != point.inside) [[unlikely]]
        fail(site, "the armed `defer`s are not those that the outline has here");
}

MIGOI_INLINE void stand_at(Site site, Frame& frame, Point wait) {
    check_defers(site, frame, wait);
    frame.migoi_resume = wait.number;
}

MIGOI_INLINE void arm(Site site, Frame& frame, Point defer) {
    check_defers(site, frame, defer);
    frame.migoi_defer = defer.number;
}

// The runtime writes a wait's result as the outline describes it, so each kind of wait has a type of its own.
namespace wait_for {
struct Frames {
    Flow flow;
};
struct Seconds {
    Flow flow;
};
struct Fiber {
    Flow flow;
};
struct Branches {
    Flow flow;
};
template <class Result>
struct Task {
    Flow flow;
};
template <class Result>
struct TaskOnEntity {
    Flow flow;
};
template <class Type>
struct Event {
    Flow flow;
};
}  // namespace wait_for

/// A task that has its arguments. Wait for it or start it.
template <class Result>
struct [[nodiscard]] NewTask {
    Frame* frame;

    operator Frame*() const { return frame; }  // NOLINT(google-explicit-constructor)
};

[[nodiscard]] MIGOI_INLINE wait_for::Frames wait_frames(std::int32_t frames) { return {lib::wait_frames(frames)}; }
[[nodiscard]] inline wait_for::Seconds wait_seconds(Site site, double seconds) {
    return {lib::wait_seconds(site, seconds)};
}
[[nodiscard]] inline wait_for::Fiber wait_fiber(Site site, Fiber fiber) { return {lib::wait_fiber(site, fiber)}; }
[[nodiscard]] inline wait_for::Branches wait_branches(Site site) { return {lib::wait_branches(site)}; }

template <class Result>
[[nodiscard]] wait_for::Task<Result> wait_task(Site site, NewTask<Result> task) {
    return {lib::wait_task(site, task)};
}
template <class Result>
[[nodiscard]] wait_for::TaskOnEntity<Result> wait_task_on(Site site, Entity entity, NewTask<Result> task) {
    return {lib::wait_task_on(site, lib::to_entity(entity), task)};
}
template <class Event>
[[nodiscard]] wait_for::Event<Event> wait_event(LinkedSite site, Entity source) {
    return {lib::wait_event<Event>(site, lib::to_entity(source))};
}

// Any handle stands for its entity in these, as in a script.
template <class Event>
void send(LinkedSite site, Entity me, Entity target, const Event& event) {
    lib::send(site, lib::to_entity(me), lib::to_entity(target), event);
}
inline void destroy(Site site, Entity entity) { lib::destroy(site, lib::to_entity(entity)); }
inline Fiber start(Site site, Entity entity, Frame* task) { return lib::start(site, lib::to_entity(entity), task); }

/// The entity's instance of `Model` or of a model derived from it, or null. It is good until the next wait or return.
template <class Model>
Model* model_cast(Cx cx, Entity entity, int line = __builtin_LINE()) {
    const detail::Handle<Model> handle = lib::as<Model>({cx, line}, entity);
    return handle.is_null() ? nullptr : &lib::use({cx, line}, handle);
}

template <class Model>
void set_defaults(Call call, Model& added) {
    added.migoi_set_defaults(call);
}
template <class Model>
void init(Call call, Model& added) {
    added.migoi_init(call);
}

struct SetNothing {
    void operator()(const Instance& /*added*/) const {}
};

/// `set_fields` gets the instance after its variables have their first values, and before its `init` runs.
template <class Model, class SetFields = SetNothing>
detail::Handle<Model> attach(Cx cx, Entity entity, SetFields set_fields = {}, int line = __builtin_LINE()) {
    Model& added = lib::add<Model>({cx, line}, lib::to_entity(entity));
    set_defaults({cx, line}, added);
    set_fields(added);
    init({cx, line}, added);
    return lib::handle_of(added);
}

template <class Model, class SetFields = SetNothing>
detail::Handle<Model> spawn(Cx cx, SetFields set_fields = {}, int line = __builtin_LINE()) {
    return attach<Model>(cx, lib::create_entity({cx, line}), set_fields, line);
}

/// `pos` for a program in which a component holds it.
namespace in_component {
template <class Owner>
Vec3 pos(Site site, Owner owner) {
    return lib::position(site, owner);
}
template <class Owner>
Vec3& edit_pos(Site site, Owner owner) {
    return lib::position(site, owner, true);
}
}  // namespace in_component

/// A call into the scripts. It goes through the world's table, so it finds the callee as that is now, on either back
/// end.
class ScriptCall {
public:
    /// With `dispatch_on`, it calls that instance's own version of the routine.
    ScriptCall(Call call, Link link, Instance* dispatch_on = nullptr)
        : site_(caller_of(call)),
          routine_(site_.api().find_callee(*site_.level, site_.number(link), dispatch_on, takes_me_)) {}

    /// Does nothing if the configuration leaves the callee out. `me` is for one without an instance.
    template <class Result, class... Arguments>
    Result function(Instance* self, Entity me, Arguments&... arguments) const {
        const auto invoke = [&](void** values) {
            return routine_ == left_out || site_.api().call_routine(*site_.level, routine_, self, values);
        };
        return takes_me_ ? detail::call_by_addresses<Result>(invoke, me, arguments...)
                         : detail::call_by_addresses<Result>(invoke, arguments...);
    }

    template <class Result, class... Arguments>
    NewTask<Result> task(Instance* self, Entity me, Arguments&... arguments) const {
        if (routine_ == left_out) fail(site_, "the final configuration leaves this task out");
        return {takes_me_ ? detail::new_task_frame(site_, routine_, self, me, arguments...)
                          : detail::new_task_frame(site_, routine_, self, arguments...)};
    }

    static LinkedSite caller_of(Call call) {
        detail::Context* level = call.level - 1;
        return {{level, call.links, level->site}, 0};
    }

private:
    static constexpr std::uint32_t left_out = 0xffffffff;

    LinkedSite site_;
    bool takes_me_ = false;
    std::uint32_t routine_;
};

template <class Parameter>
inline constexpr bool is_state_frame = requires(Parameter frame) {
    frame.migoi_state_loop;
};

/// A state that ends runs its body again in the next frame.
template <class StateFrame>
Flow end_state(Site site, StateFrame& frame, Flow flow) {
    if (flow != Flow::done) return flow;
    lib::run_defers(site, frame, 0);
    frame.migoi_resume = StateFrame::migoi_state_loop;
    return lib::wait_frames(1);
}

/// Tells a crash report that a hand-written member is running.
class Running {
public:
    MIGOI_INLINE Running(Site site, Instance* self) : level_(site.mark()) {
        level_.by_hand = self;
        MIGOI_CRASH_FENCE();
    }
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    MIGOI_INLINE ~Running() {
        MIGOI_CRASH_FENCE();
        level_.by_hand = nullptr;
    }

private:
    detail::Context& level_;
};

/// What `detail::Callee` is to a generated routine. The lines of its sites are those of the C++ file.
template <Id Key, auto Routine>
struct Callee;

template <Id Key, class Model, class Result, class... Parameters, Result (Model::*Routine)(Cx, Parameters...)>
struct Callee<Key, Routine> {
    template <template <class, class...> class Shape>
    using As = Shape<Result, Parameters...>;

    MIGOI_INLINE static Result call(Call call, Instance* self, Parameters... arguments) {
        const detail::Here cx{call.level, call.links, detail::native_site(Key, 0)};
        detail::check_depth({cx, 0}, 1);
        if constexpr (MIGOI_CHECKS) detail::charge({cx, 0});
        const Running running({cx, 0}, self);
        if constexpr (!detail::is_void<Result> && (is_state_frame<Parameters> || ...)) {
            return end_state({cx, 0}, arguments..., (static_cast<Model*>(self)->*Routine)(cx, arguments...));
        } else {
            return (static_cast<Model*>(self)->*Routine)(cx, arguments...);
        }
    }
};

inline Flow report_exception(detail::Context& level, Id key, const char* what) noexcept {
    level.site = detail::native_site(key, 0);
    level.api->fault_with_text(level, detail::Fault::other, what, std::strlen(what));
    return Flow::faulted;
}

/// The `Entry` of a hand-written routine. An exception that leaves it is a fault.
template <Id Key, auto Routine, template <class, class...> class Shape>
Flow enter(detail::Context* level, const void* links, Instance* self, void* argument) noexcept {
    try {
        using Target = Callee<Key, Routine>;
        return Target::template As<Shape>::template run<Target>({level, static_cast<detail::Links>(links)}, self,
                                                                argument);
    } catch (const detail::Unwind&) {
        return Flow::faulted;
    } catch (const std::exception& thrown) {
        return report_exception(*level, Key, thrown.what());
    } catch (...) {
        return report_exception(*level, Key, "the C++ code threw an exception");
    }
}

}  // namespace migoi::by_hand
