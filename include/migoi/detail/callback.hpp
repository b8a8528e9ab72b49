// Erases the types of the game's functions.
#pragma once
#include <functional>
#include <memory>
#include <optional>

#include <migoi/context.hpp>
#include <migoi/detail/compiler.hpp>
#include <migoi/detail/cpp_type.hpp>

namespace migoi::detail {

/// Shares a callable, which need not be copyable.
template <class Result, class... Parameters>
class Callback {
public:
    Callback() = default;
    template <class Callable>
    static Callback of(Callable callable) {
        Callback callback;
        callback.state_ = std::make_shared<Callable>(std::move(callable));
        callback.call_ = [](void* state, Parameters... arguments) -> Result {
            return (*static_cast<Callable*>(state))(arguments...);
        };
        return callback;
    }

    explicit operator bool() const { return call_ != nullptr; }
    Result operator()(Parameters... arguments) const { return call_(state_.get(), arguments...); }
    [[nodiscard]] void* state() const { return state_.get(); }

private:
    std::shared_ptr<void> state_;
    Result (*call_)(void*, Parameters...) = nullptr;
};

/// Gets the address of a C++ object to assign the result to, then those of the arguments.
class Thunk : public Callback<void, migoi::Context&, void* const*> {
public:
    template <class Result, class Callable>
    static Thunk giving(Callable callable) {
        Thunk thunk;
        static_cast<Callback&>(thunk) = of(std::move(callable));
#ifdef __cpp_exceptions
        thunk.whole_call = call_guarded<Result, Callable>;
#endif
        return thunk;
    }

    /// All of a call from a script whose values need no conversion. Null in a game that is built without exceptions,
    /// since it has to catch those of the library.
    GameFunction::Call whole_call = nullptr;

private:
#ifdef __cpp_exceptions
    template <class Result, class Callable>
    static bool call_guarded(const GameFunction& function, GameSide& side, Context& level, Entity me, void** values) {
        Context* const outer = side.level;

        side.level = &level;
        side.is_read_only = function.is_read_only;  // No script runs while it is set.
        side.has_tried_change = false;
        migoi::Context context(side, me);
        try {
            MIGOI_CRASH_FENCE();
            (*static_cast<Callable*>(function.state))(context, values);
            MIGOI_CRASH_FENCE();
        } catch (...) {
            side.report_thrown(function);
            context.has_failed_ = true;
        }
        if (side.has_tried_change && function.is_read_only && !context.has_failed_) [[unlikely]] {
            side.report_change(function);
            context.has_failed_ = true;
        }
        side.level = outer;
        side.is_read_only = false;
        if constexpr (std::is_same_v<Result, Entity>) {
            auto& given = *static_cast<Entity*>(values[0]);
            if (!context.has_failed_) given = given.is_null() ? Entity{} : side.accept(given);
        }
        return !context.has_failed_;
    }
#endif
};

struct CppParameter {
    const CppType* type;
    bool is_inout;
};

struct Signature {
    const CppType* result = nullptr;
    std::span<const CppParameter> parameters{};
};

template <class T>
inline constexpr bool is_inout = std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>;

template <class Returned, class... Parameters>
struct Shape {
    using Result = std::remove_cvref_t<Returned>;
    static constexpr std::array<CppParameter, sizeof...(Parameters)> parameters{
        CppParameter{cpp_type<Parameters>, is_inout<Parameters>}...};
    static constexpr Signature signature{cpp_type<Result>, parameters};

    /// `callable` takes the context first.
    template <class Callable>
    static Thunk thunk(Callable callable) {
        return Thunk::giving<Result>(
            [callable = std::move(callable)](migoi::Context& context, void* const* values) mutable {
                call(callable, context, values, std::index_sequence_for<Parameters...>{});
            });
    }

private:
    template <class Callable, std::size_t... Numbers>
    static void call(Callable& callable, migoi::Context& context, [[maybe_unused]] void* const* values,
                     std::index_sequence<Numbers...> /*numbers*/) {
        if constexpr (std::is_void_v<Result>) {
            callable(context, argument<Parameters>(values[Numbers + 1])...);
        } else {
            *static_cast<Result*>(values[0]) = callable(context, argument<Parameters>(values[Numbers + 1])...);
        }
    }

    template <class Parameter>
    static Parameter&& argument(void* address) {
        return static_cast<Parameter&&>(*static_cast<std::remove_reference_t<Parameter>*>(address));
    }
};

/// The shape of a function as scripts see it, without its optional first parameter.
template <class Result, class... Parameters>
struct ScriptShape : Shape<Result, Parameters...> {
    static constexpr bool takes_context = false;
};
template <class Result, class... Parameters>
struct ScriptShape<Result, migoi::Context&, Parameters...> : Shape<Result, Parameters...> {
    static constexpr bool takes_context = true;
};
template <class Result, class... Parameters>
struct ScriptShape<Result, const migoi::Context&, Parameters...> : ScriptShape<Result, migoi::Context&, Parameters...> {
};

template <class Result, class... Parameters>
ScriptShape<Result, Parameters...> shape_of(const std::function<Result(Parameters...)>&);
template <class Result, class Class, class... Parameters>
ScriptShape<Result, Parameters...> shape_of(Result (Class::*)(Parameters...));
template <class Result, class Class, class... Parameters>
ScriptShape<Result, Parameters...> shape_of(Result (Class::*)(Parameters...) const);

template <class Callable>
struct ShapeOf : decltype(shape_of(std::function{std::declval<Callable>()})) {};
template <class Member, class Class>
struct ShapeOf<Member Class::*> : decltype(shape_of(std::declval<Member Class::*>())) {};

/// Gives a callable that takes the context first, whether `callable` does or not.
template <class Callable>
auto with_context(Callable callable) {
    return [callable = std::move(callable)]([[maybe_unused]] migoi::Context& context,
                                            auto&&... arguments) mutable -> decltype(auto) {
        if constexpr (ShapeOf<Callable>::takes_context) {
            return callable(context, std::forward<decltype(arguments)>(arguments)...);
        } else {
            return callable(std::forward<decltype(arguments)>(arguments)...);
        }
    };
}

/// The same for a member function. `object_of` gives its object from the context.
template <class Method, class ObjectOf>
auto with_context(Method method, ObjectOf object_of) {
    return [=](migoi::Context& context, auto&&... arguments) -> decltype(auto) {
        if constexpr (ShapeOf<Method>::takes_context) {
            return (object_of(context).*method)(context, std::forward<decltype(arguments)>(arguments)...);
        } else {
            return (object_of(context).*method)(std::forward<decltype(arguments)>(arguments)...);
        }
    };
}

/// Makes an extern task's `poll` a function that says whether the work goes on, with the result as an `inout`.
template <class Polled, class Progress>
struct Polling {
    static_assert(std::is_same_v<Polled, bool>, "`poll` returns `bool`, or `std::optional` of the task's result");
    using Result = void;
    using Form = Shape<bool, Progress&>;

    template <class Poll>
    static Thunk thunk(Poll poll) {
        return Form::thunk([poll = std::move(poll)](migoi::Context& context, Progress& progress) mutable {
            return !poll(context, progress);
        });
    }
};
template <class Given, class Progress>
struct Polling<std::optional<Given>, Progress> {
    using Result = Given;
    using Form = Shape<bool, Progress&, Result&>;

    template <class Poll>
    static Thunk thunk(Poll poll) {
        return Form::thunk(
            [poll = std::move(poll)](migoi::Context& context, Progress& progress, Result& result) mutable {
                std::optional<Result> polled = poll(context, progress);
                if (polled) result = std::move(*polled);
                return !polled;
            });
    }
};

template <class Owner, class Member, class Class>
std::size_t offset_of(Member Class::*member) {
    union Room {
        Room() {}   // NOLINT(modernize-use-equals-default)
        ~Room() {}  // NOLINT(modernize-use-equals-default)
        Owner object;
    } room;
    return static_cast<std::size_t>(reinterpret_cast<const char*>(&(room.object.*member)) -
                                    reinterpret_cast<const char*>(&room.object));
}

/// The type of `migoi::overload`.
template <class... Parameters>
struct Overload {
    template <class Returned>
    constexpr auto operator()(Returned (*function)(Parameters...)) const {
        return function;
    }
    template <class Returned, class Class>
    constexpr auto operator()(Returned (Class::*method)(Parameters...)) const {
        return method;
    }
    template <class Returned, class Class>
    constexpr auto operator()(Returned (Class::*method)(Parameters...) const) const {
        return method;
    }
};

}  // namespace migoi::detail
