// Script values and types for tools, which do not know them at compile time.
#pragma once
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include <migoi/entity.hpp>
#include <migoi/id.hpp>
#include <migoi/vec.hpp>

namespace migoi {

/// A model's or component's handle is an `entity`.
enum class Kind : std::uint8_t {
    nothing,
    boolean,
    int8,
    uint8,
    int16,
    uint16,
    int32,
    uint32,
    int64,
    uint64,
    float32,
    float64,
    vec2,
    vec3,
    mat4,
    string,
    id,
    asset,
    state,
    fiber,
    entity,
    enumeration,
    structure,
    tuple,
    array,
    fixed_array,
    map,
};

namespace detail {

/// A `std::variant` that copies by assignment. In libstdc++ 12, the copy constructor crashes if a string's or a
/// vector's throws.
template <class... Types>
struct Variant : std::variant<Types...> {
    using Standard = std::variant<Types...>;
    using Standard::Standard;
    using Standard::operator=;

    Variant() = default;
    Variant(const Variant& other) : Standard() { *this = other; }
    Variant(Variant&&) noexcept = default;
    Variant& operator=(const Variant&) = default;
    Variant& operator=(Variant&&) noexcept = default;
    ~Variant() = default;
};

}  // namespace detail

/// A copy of any script value. It owns its contents and outlives the world.
///
/// Integers and fibers are `int64_t` (a `uint64` keeps its bits). An enum member, a state and an asset are their names.
/// A `List` holds the elements of an array or `mat4`, the fields of a struct or tuple in order, or for a map one
/// `List` of key and value for each entry. `data` is a `std::variant`.
struct Value {
    using List = std::vector<Value>;

    detail::Variant<std::monostate, bool, std::int64_t, double, std::string, Vec2, Vec3, Id, Entity, List> data;

    /// Null if it holds something else. Lives until the value changes.
    template <class T>
    [[nodiscard]] T* as() {
        return std::get_if<T>(&data);
    }
    template <class T>
    [[nodiscard]] const T* as() const {
        return std::get_if<T>(&data);
    }
    friend bool operator==(const Value& left, const Value& right) { return left.data == right.data; }
};

}  // namespace migoi
