// The table of built-in functions, shared by the checker, the constant folder and both back ends.
#pragma once
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/values.hpp"

namespace migoi::core {

/// What running some code may do, as a set of bits.
using Effects = std::uint16_t;

namespace effect {
inline constexpr Effects pure = 0;
inline constexpr Effects reads = 1;  ///< Reads the world. Allocating counts, since memory can run out.
inline constexpr Effects writes = 2;
inline constexpr Effects faults = 4;
inline constexpr Effects prints = 8;       ///< Shows outside the world, and leaves it as it was.
inline constexpr Effects interrupts = 16;  ///< Records a `goto`, or cancels a fiber.
inline constexpr Effects calls = 32;       ///< Runs other routines.
inline constexpr Effects anything = reads | writes | faults | prints | interrupts | calls;
}  // namespace effect

enum class Passing : std::uint8_t {
    borrow,  ///< Read during the call.
    inout,   ///< Changed in place.
    sink,    ///< Moved from.
};

/// `type` is a script type, or for the methods of containers one of these, where the first parameter fixes the rest:
/// `A` is a `T[]`, `C` a `T[]` or `T[N]`, `B` a `bool[N]` and `M` a `map<K, T>`. `?` is left to the compiler.
struct BuiltinParameter {
    std::string type;
    Passing passing = Passing::borrow;
};

struct Builtin;

struct BuiltinCall {
    detail::Site site;
    void* const* values;  ///< Where to construct the result, then the address of each argument.
    Type type;            ///< The container, model or event that the call is about, if any.
    const Builtin* builtin;
};

struct Builtin {
    std::string name;  ///< One that begins with `$` is the compiler's own.
    std::string result;
    std::vector<BuiltinParameter> parameters;
    /// A C++ operator, perhaps after `wrap`, or a pattern. In a pattern `$name` is from `migoi::lib`, `{0}` is an
    /// argument, `{.0}` one that a member follows, `{R}` the result's type, `{T}` the call's type, `{E}` its elements'
    /// and `{#}` its id. `{,#}` adds the id of the elements' type if they are compared by description.
    std::string cpp;
    Effects effects = effect::pure;
    void (*run)(const BuiltinCall&) = nullptr;
    void (*function)() = nullptr;  ///< For `run`'s own use.

    /// The name with the types, which is how a bytecode package refers to it.
    [[nodiscard]] std::string key() const;
};

/// The first entries are those of `MIGOI_OPERATORS`, in its order.
const std::vector<Builtin>& builtins();

std::span<const Builtin* const> builtins_named(std::string_view name);

}  // namespace migoi::core
