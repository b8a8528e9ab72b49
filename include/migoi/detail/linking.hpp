// How generated code names what lies outside it, and how the runtime enters generated code.
#pragma once
#include <migoi/detail/entities.hpp>
#include <migoi/detail/waits.hpp>

namespace migoi::detail {

/// A place in `Links`, which begin with a pair for each script file: the address of its variables, and where its own
/// links start. Only `module.cpp` knows the file's number and only the file's source knows `number`, so an edit to one
/// script leaves the code of the others as it was.
struct Link {
    const std::uint32_t* file;
    std::uint32_t number;

    [[nodiscard]] MIGOI_INLINE std::uint64_t variables_in(Links links) const { return links[std::size_t{*file} * 2]; }
    [[nodiscard]] MIGOI_INLINE std::uint64_t value_in(Links links) const {
        return links[links[std::size_t{*file} * 2 + 1] + number];
    }
};

struct LinkedSite : Site {
    Links links;

    MIGOI_INLINE LinkedSite(const Here& here, int line = __builtin_LINE())  // NOLINT(google-explicit-constructor)
        : Site(here, line), links(here.links) {}

    [[nodiscard]] MIGOI_INLINE std::uint32_t number(Link link) const {
        return static_cast<std::uint32_t>(link.value_in(links));
    }
    /// A routine's link has its override slot in its upper half.
    [[nodiscard]] MIGOI_INLINE std::uint32_t override_slot(Link link) const {
        return static_cast<std::uint32_t>(link.value_in(links) >> 32);
    }
    [[nodiscard]] MIGOI_INLINE std::uint32_t override_of(Link link, Instance& self) const {
        return api().find_override(*level, self, override_slot(link));
    }
    [[nodiscard]] MIGOI_INLINE ModelRange models(Link link) const {
        return __builtin_bit_cast(ModelRange, link.value_in(links));
    }
};

/// The first parameter of a generated routine. Passing `cx` for it records the caller's place.
struct Call {
    Context* level;
    Links links;

    MIGOI_INLINE Call(Context* callee, Links module_links) : level(callee), links(module_links) {}
    MIGOI_INLINE Call(const Here& here, int line = __builtin_LINE())  // NOLINT(google-explicit-constructor)
        : level(&Site(here, line).mark() + 1), links(here.links) {}
};

template <class T>
inline constexpr bool is_void = false;
template <>
inline constexpr bool is_void<void> = true;

/// The addresses of a call's result and arguments, for a callee that may be on another back end or in the game.
template <class Result, class Invoke, class... Arguments>
MIGOI_INLINE Result call_by_addresses(Invoke invoke, Arguments&... arguments) {
    if constexpr (!is_void<Result>) {
        Result result{};
        void* values[] = {&result, const_cast<void*>(static_cast<const void*>(&arguments))...};
        checked(invoke(values));
        return result;
    } else {
        void* values[] = {nullptr, const_cast<void*>(static_cast<const void*>(&arguments))...};
        checked(invoke(values));
    }
}

/// Calls a function of a base module, on whichever back end that is.
template <class Result, class... Arguments>
Result call_imported(Call call, Link link, Instance* self, Arguments&... arguments) {
    const auto routine = static_cast<std::uint32_t>(link.value_in(call.links));
    Context& caller = call.level[-1];
    const auto invoke = [&](void** values) { return caller.api->call_routine(caller, routine, self, values); };
    return call_by_addresses<Result>(invoke, arguments...);
}

template <class Signature>
struct Extern;

template <class Result, class... Parameters>
struct Extern<Result(Parameters...)> {
    Link link;

    Result operator()(LinkedSite site, Entity me, Parameters... arguments) const {
        const auto invoke = [&](void** values) { return call_game(site, site.number(link), me, values); };
        return call_by_addresses<Result>(invoke, arguments...);
    }
};

template <class Signature>
struct Overridable;

/// Calls the version of a function that belongs to the instance's own model.
template <class Result, class... Parameters>
struct Overridable<Result(Parameters...)> {
    Link link;

    MIGOI_INLINE Result operator()(LinkedSite site, Instance& self, Parameters... arguments) const {
        const Version& version = site.api().versions[self.migoi_model][site.override_slot(link)];
        const auto invoke = [&](void** values) {
            return version.entry(&site.mark() + 1, version.code, &self, static_cast<void*>(values)) != Flow::faulted;
        };
        return call_by_addresses<Result>(invoke, arguments...);
    }
};

/// Makes a task's frame, whose parameters follow its header in order, each at its natural alignment.
template <class... Parameters>
Frame* new_task_frame(Site site, std::uint32_t routine, Instance* self, Parameters&... arguments) {
    Frame* frame = checked(site.api().new_frame(site.mark(), routine, self));
    [[maybe_unused]] std::size_t offset = self != nullptr ? sizeof(ModelFrame) : sizeof(Frame);
    ((offset = (offset + alignof(Parameters) - 1) / alignof(Parameters) * alignof(Parameters),
      new (item_at(frame, offset, 1)) Parameters(move(arguments)), offset += sizeof(Parameters)),
     ...);
    return frame;
}

template <class... Parameters>
struct Task {
    Link link;

    Frame* operator()(LinkedSite site, Parameters... arguments) const {
        return new_task_frame(site, site.number(link), nullptr, arguments...);
    }
};

template <class... Parameters>
struct ModelTask {
    Link link;

    Frame* operator()(LinkedSite site, Instance& self, Parameters... arguments) const {
        return new_task_frame(site, site.number(link), &self, arguments...);
    }
};

template <class... Parameters>
struct OverridableTask {
    Link link;

    Frame* operator()(LinkedSite site, Instance& self, Parameters... arguments) const {
        return new_task_frame(site, site.override_of(link, self), &self, arguments...);
    }
};

template <class T>
struct Referent : Identity<T> {};
template <class T>
struct Referent<T&> : Identity<T> {};

template <class Parameter>
MIGOI_INLINE auto& value_at(void* address) {
    return *static_cast<typename Referent<Parameter>::Type*>(address);
}

template <std::size_t... Numbers>
struct Indices {};
template <std::size_t Count, std::size_t... Numbers>
struct CountUp : CountUp<Count - 1, Count, Numbers...> {};
template <std::size_t... Numbers>
struct CountUp<0, Numbers...> : Identity<Indices<Numbers...>> {};

/// Calls `function` with the values at `values[1…]`, and constructs its result at `values[0]`.
template <class Result, class... Parameters, class Function, std::size_t... Numbers>
MIGOI_INLINE void call_with_values(Function function, void* const* values, Indices<Numbers...> /*numbers*/) {
    if constexpr (!is_void<Result>) {
        new (values[0]) Result(function(value_at<Parameters>(values[Numbers])...));
    } else {
        function(value_at<Parameters>(values[Numbers])...);
    }
}

/// The types of a generated routine, and a way to call it alike whether it is a member or not.
template <auto Routine>
struct Callee;

template <class Result, class... Parameters, Result (*Routine)(Call, Parameters...)>
struct Callee<Routine> {
    template <template <class, class...> class Shape>
    using As = Shape<Result, Parameters...>;

    MIGOI_INLINE static Result call(Call call, Instance* /*self*/, Parameters... arguments) {
        return Routine(call, arguments...);
    }
};

template <class Model, class Result, class... Parameters, Result (Model::*Routine)(Call, Parameters...)>
struct Callee<Routine> {
    template <template <class, class...> class Shape>
    using As = Shape<Result, Parameters...>;

    MIGOI_INLINE static Result call(Call call, Instance* self, Parameters... arguments) {
        return (static_cast<Model*>(self)->*Routine)(call, arguments...);
    }
};

template <class Result, class... Parameters>
struct FunctionShape {
    template <class Target>
    MIGOI_INLINE static Flow run(Call call, Instance* self, void* values) {
        const auto function = [&](Parameters... arguments) { return Target::call(call, self, arguments...); };
        call_with_values<Result, Parameters...>(function, static_cast<void**>(values),
                                                typename CountUp<sizeof...(Parameters)>::Type{});
        return Flow::done;
    }
};

template <class Result, class... Event>
struct HandlerShape {
    template <class Target>
    MIGOI_INLINE static Flow run(Call call, Instance* self, void* event) {
        Target::call(call, self, value_at<Event>(event)...);
        return Flow::done;
    }
};

MIGOI_INLINE Instance* self_of(Frame& /*frame*/) { return nullptr; }
MIGOI_INLINE Instance* self_of(ModelFrame& frame) { return frame.migoi_self; }

template <class Result, class... OwnFrame>
struct ResumeShape {
    template <class Target>
    MIGOI_INLINE static Flow run(Call call, Instance* /*self*/, void* frame) {
        return Target::call(call, self_of(value_at<OwnFrame>(frame))..., value_at<OwnFrame>(frame)...);
    }
};

/// The `Entry` of a generated routine. A fault unwinds no further than this.
template <auto Routine, template <class, class...> class Shape>
Flow enter(Context* level, const void* links, Instance* self, void* argument) noexcept {
    try {
        using Target = Callee<Routine>;
        return Target::template As<Shape>::template run<Target>({level, static_cast<Links>(links)}, self, argument);
    } catch (const Unwind&) {
        return Flow::faulted;
    }
}

}  // namespace migoi::detail

namespace migoi::lib {

using detail::Handle;
using detail::LinkedSite;

template <auto Routine>
inline constexpr detail::Entry function_entry = detail::enter<Routine, detail::FunctionShape>;
template <auto Routine>
inline constexpr detail::Entry handler_entry = detail::enter<Routine, detail::HandlerShape>;
template <auto Routine>
inline constexpr detail::Entry resume_entry = detail::enter<Routine, detail::ResumeShape>;

/// The top-level and static variables of one script file.
template <class Variables>
MIGOI_INLINE Variables& variables(const detail::Here& here) {
    return *__builtin_bit_cast(Variables*, Variables::migoi_link.variables_in(here.links));
}

template <class Model>
MIGOI_INLINE Model& use(Site site, Handle<Model> handle) {
    return *static_cast<Model*>(detail::instance_of(site, handle));
}

template <class Model>
MIGOI_INLINE Handle<Model> handle_of(const Model& instance) {
    return {instance.migoi_handle};
}

template <class Base>
MIGOI_INLINE Handle<Base> as_base(Entity handle) {
    return {handle};
}

template <class Model>
MIGOI_INLINE Handle<Model> as(LinkedSite site, Entity handle) {
    return {detail::cast_handle(site.world(), handle, site.models(Model::migoi_link))};
}

/// Adds an instance whose variables are all zero.
template <class Model>
Model& add(LinkedSite site, Entity entity) {
    Instance* instance = site.api().add_instance(site.mark(), entity, site.models(Model::migoi_link).first);
    return *static_cast<Model*>(detail::checked(instance));
}

template <class Model>
detail::Array<Handle<Model>> find_instances(LinkedSite site, const Vec3* centre, float radius) {
    detail::Array<Handle<Model>> found;
    const std::uint32_t model = site.models(Model::migoi_link).first;
    detail::checked(site.api().find_instances(site.mark(), model, centre, radius, found.raw()));
    return found;
}

template <class Model>
detail::Array<Handle<Model>> all(LinkedSite site) {
    return find_instances<Model>(site, nullptr, 0);
}

/// Not `near`, which Windows headers define as a macro.
template <class Model>
detail::Array<Handle<Model>> all_near(LinkedSite site, Vec3 centre, float radius) {
    return find_instances<Model>(site, &centre, radius);
}

template <class Component>
Entity as_component(LinkedSite site, Entity entity) {
    return site.api().has_component(site.mark(), entity, site.number(Component::migoi_link)) ? entity : Entity{};
}

template <class Component>
Entity add_component(LinkedSite site, Entity entity) {
    detail::checked(site.api().add_component(site.mark(), entity, site.number(Component::migoi_link)));
    return entity;
}

/// The game lays a component out as it likes, so the runtime finds each field by its `number`.
template <class Component, class Field>
Field& component(LinkedSite site, Entity entity, Field Component::* /*field*/, std::uint32_t number) {
    return *static_cast<Field*>(
        detail::checked(site.api().component_field(site.mark(), entity, site.number(Component::migoi_link), number)));
}

template <class Event>
MIGOI_INLINE void send(LinkedSite site, Entity me, Entity target, const Event& event) {
    site.api().send(site.mark(), me, target, site.number(Event::migoi_link), &event);
}

template <class Event>
void broadcast(LinkedSite site, Entity me, const Event& event) {
    site.api().broadcast(site.mark(), me, site.number(Event::migoi_link), &event);
}

template <class Event>
Flow wait_event(LinkedSite site, Entity source) {
    return detail::checked_wait(site.api().wait_event(site.mark(), source, site.number(Event::migoi_link)));
}

/// Gives a function a frame for the locals that its `defer`s use and those too large for the stack.
template <class OwnFrame>
OwnFrame& open_frame(LinkedSite site, detail::Link routine, Instance* self, detail::Frame* outer) {
    return *static_cast<OwnFrame*>(
        detail::checked(site.api().open_frame(site.mark(), site.number(routine), self, outer)));
}

/// The frame of the routine that a branch or a `defer` is written in.
template <class OuterFrame>
MIGOI_INLINE OuterFrame& outer_of(detail::Frame& frame) {
    return *static_cast<OuterFrame*>(frame.migoi_caller);
}

}  // namespace migoi::lib
