// How the files that list built-ins add them to the table.
#pragma once
#include <migoi/detail/linking.hpp>

#include "core/builtins.hpp"
#include "core/operators.hpp"

namespace migoi::core {

template <class T>
inline constexpr std::string_view script_name = "?";
template <class T>
inline constexpr std::string_view script_name<const T&> = script_name<T>;

#define MIGOI_SCRIPT_NAME(Type, name) \
    template <>                       \
    inline constexpr std::string_view script_name<Type> = name;
MIGOI_SCRIPT_NAME(void, "void")
MIGOI_SCRIPT_NAME(bool, "bool")
MIGOI_SCRIPT_NAME(I8, "int8")
MIGOI_SCRIPT_NAME(U8, "uint8")
MIGOI_SCRIPT_NAME(I16, "int16")
MIGOI_SCRIPT_NAME(U16, "uint16")
MIGOI_SCRIPT_NAME(I32, "int")
MIGOI_SCRIPT_NAME(U32, "uint")
MIGOI_SCRIPT_NAME(I64, "int64")
MIGOI_SCRIPT_NAME(U64, "uint64")
MIGOI_SCRIPT_NAME(float, "float")
MIGOI_SCRIPT_NAME(double, "double")
MIGOI_SCRIPT_NAME(Vec2, "vec2")
MIGOI_SCRIPT_NAME(Vec3, "vec3")
MIGOI_SCRIPT_NAME(Mat4, "mat4")
MIGOI_SCRIPT_NAME(Id, "id")
MIGOI_SCRIPT_NAME(Entity, "entity")
MIGOI_SCRIPT_NAME(detail::String, "string")
MIGOI_SCRIPT_NAME(detail::State, "state")
MIGOI_SCRIPT_NAME(detail::Fiber, "fiber")
MIGOI_SCRIPT_NAME(detail::Flow, "flow")
MIGOI_SCRIPT_NAME(detail::Array<detail::String>, "string[]")
MIGOI_SCRIPT_NAME(detail::Array<I32>, "int[]")
#undef MIGOI_SCRIPT_NAME

template <class T>
BuiltinParameter parameter_for() {
    if constexpr (std::is_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>> &&
                  !std::is_same_v<T, detail::Instance&>) {
        return {std::string(script_name<std::remove_reference_t<T>>), Passing::inout};
    } else {
        return {std::string(script_name<T>), Passing::borrow};
    }
}

class BuiltinTable {
public:
    /// Adds `function`, which C++ calls `cpp_name`, or `name` without its `$`. A first parameter of type `Site` is
    /// not the script's.
    template <class Signature>
    Builtin& add(std::string_view name, Signature* function, Effects effects = effect::pure,
                 std::string_view cpp_name = {}) {
        Builtin& builtin = add_typed(function);
        finish(builtin, name, effects, cpp_name, takes_site(function));
        return builtin;
    }

    /// Adds a built-in that works by type description. `signature` is like `void(inout A, sink T)`.
    void add_generic(std::string_view name, std::string_view signature, std::string_view cpp, Effects effects,
                     void (*run)(const BuiltinCall&));

    std::vector<Builtin> entries;

private:
    template <class Result, class... Parameters>
    static constexpr bool takes_site(Result (* /*function*/)(Parameters...)) {
        return (std::is_same_v<Parameters, detail::Site> || ...);
    }

    template <class Result, class... Parameters, class Function>
    Builtin& add_entry(Function* function, void (*run)(const BuiltinCall&)) {
        Builtin& builtin = entries.emplace_back();
        builtin.result = script_name<Result>;
        builtin.parameters = {parameter_for<Parameters>()...};
        builtin.run = run;
        builtin.function = reinterpret_cast<void (*)()>(function);
        return builtin;
    }

    template <class Result, class... Parameters>
    Builtin& add_typed(Result (*function)(Parameters...)) {
        return add_entry<Result, Parameters...>(function, [](const BuiltinCall& call) {
            detail::call_with_values<Result, Parameters...>(
                reinterpret_cast<decltype(function)>(call.builtin->function), call.values,
                typename detail::CountUp<sizeof...(Parameters)>::Type{});
        });
    }

    template <class Result, class... Parameters>
    Builtin& add_typed(Result (*function)(detail::Site, Parameters...)) {
        return add_entry<Result, Parameters...>(function, [](const BuiltinCall& call) {
            const auto with_site = [&](Parameters... arguments) {
                return reinterpret_cast<decltype(function)>(call.builtin->function)(call.site, arguments...);
            };
            detail::call_with_values<Result, Parameters...>(with_site, call.values,
                                                            typename detail::CountUp<sizeof...(Parameters)>::Type{});
        });
    }

    static void finish(Builtin& builtin, std::string_view name, Effects effects, std::string_view cpp_name,
                       bool has_site);
};

void add_operators(BuiltinTable& table);
void add_math(BuiltinTable& table);
void add_strings(BuiltinTable& table);
void add_containers(BuiltinTable& table);
void add_world(BuiltinTable& table);

/// The argument of a generic built-in, counted from 0.
template <class T>
T& argument(const BuiltinCall& call, std::size_t index) {
    return as<T>(call.values[index + 1]);
}

template <class T>
void give(const BuiltinCall& call, T result) {
    new (call.values[0]) T(std::move(result));
}

}  // namespace migoi::core
