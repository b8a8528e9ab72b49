// Describes C++ types to the library, so that the conversions are compiled once and not for each binding.
#pragma once
#include <array>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>

#include <migoi/value.hpp>

namespace migoi::detail {

/// Its address identifies the type. A type that is nothing else is a `Kind::structure`, and a `Value` is
/// `Kind::nothing` with a size.
struct CppType {
    Kind kind = Kind::structure;
    std::size_t size = 0;
    std::size_t alignment = 1;
    bool is_plain = false;  ///< Trivially copyable.
    bool is_view = false;
    const char* (*spelling)() = nullptr;  ///< The compiler's name for a function that mentions the type.
    void (*construct)(void*) = nullptr;   ///< Null if it has no default constructor.
    void (*destroy)(void*) = nullptr;

    std::span<const CppType* const> parts{};  ///< The element, key and value, items, or an enum's integer.
    std::size_t length = 0;                   ///< Of a fixed array.
    std::size_t (*count)(const void*) = nullptr;
    const void* (*data)(const void*) = nullptr;                          ///< If the elements lie in a row.
    void (*list)(const void*, const void** addresses) = nullptr;         ///< If not. A map has two for each entry.
    void (*assign)(void*, const void* data, std::size_t) = nullptr;      ///< For strings and views.
    void (*insert)(void*, void* key_or_element, void* value) = nullptr;  ///< Moves from both.
};

template <class T>
constexpr CppType describe_type();

template <class T>
struct TypeOf {
    static const CppType type;
};
template <class T>
constinit const CppType TypeOf<T>::type = describe_type<T>();

template <class T>
inline constexpr const CppType* cpp_type = &TypeOf<std::remove_cvref_t<T>>::type;

template <class... Types>
inline constexpr std::array<const CppType*, sizeof...(Types)> cpp_types{cpp_type<Types>...};

template <class T>
const char* spelling_of() {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

template <class T>
constexpr Kind leaf_kind() {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        constexpr int doublings = sizeof(T) == 8 ? 3 : static_cast<int>(sizeof(T) / 2);
        return static_cast<Kind>(static_cast<int>(Kind::int8) + doublings * 2 + (std::is_signed_v<T> ? 0 : 1));
    }
    constexpr std::pair<bool, Kind> kinds[] = {
        {std::is_same_v<T, bool>, Kind::boolean},   {std::is_same_v<T, float>, Kind::float32},
        {std::is_same_v<T, double>, Kind::float64}, {std::is_same_v<T, Vec2>, Kind::vec2},
        {std::is_same_v<T, Vec3>, Kind::vec3},      {std::is_same_v<T, Mat4>, Kind::mat4},
        {std::is_same_v<T, Id>, Kind::id},          {std::is_same_v<T, Asset>, Kind::asset},
        {std::is_same_v<T, State>, Kind::state},    {std::is_same_v<T, Fiber>, Kind::fiber},
        {std::is_same_v<T, Entity>, Kind::entity},  {std::is_same_v<T, Value>, Kind::nothing},
        {std::is_void_v<T>, Kind::nothing},         {std::is_enum_v<T>, Kind::enumeration},
    };
    for (const auto& [fits, kind] : kinds) {
        if (fits) return kind;
    }
    return Kind::structure;
}

template <class T, class Element>
constexpr void describe_row(CppType& type, Kind kind) {
    type.kind = kind;
    type.parts = cpp_types<Element>;
    type.count = [](const void* row) { return std::size(*static_cast<const T*>(row)); };
    type.data = [](const void* row) -> const void* { return std::data(*static_cast<const T*>(row)); };
}

template <class T, class Element>
constexpr void describe_assignable_row(CppType& type, Kind kind) {
    describe_row<T, Element>(type, kind);
    type.is_view = type.is_plain;
    type.assign = [](void* row, const void* data, std::size_t count) {
        *static_cast<T*>(row) = T(static_cast<const Element*>(data), count);
    };
}

/// Adds what a container has.
template <class T>
struct Parts {
    static constexpr void add(CppType& type) {
        if constexpr (std::is_enum_v<T>) {
            type.parts = cpp_types<std::underlying_type_t<T>>;
        } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
            describe_assignable_row<T, char>(type, Kind::string);
        }
    }
};

/// The one string without `parts`. It is assigned a copy, because a script's string does not end in a zero.
template <>
struct Parts<const char*> {
    static constexpr void add(CppType& type) {
        type.kind = Kind::string;
        type.is_view = true;
        type.assign = [](void* text, const void* data, std::size_t /*count*/) {
            *static_cast<const char**>(text) = static_cast<const char*>(data);
        };
        type.data = [](const void* text) -> const void* { return *static_cast<const char* const*>(text); };
        type.count = [](const void* text) {
            const char* letters = *static_cast<const char* const*>(text);
            return letters != nullptr ? std::string_view(letters).size() : 0;
        };
    }
};

template <class Element>
struct Parts<std::span<const Element>> {
    static constexpr void add(CppType& type) {
        describe_assignable_row<std::span<const Element>, Element>(type, Kind::array);
    }
};

template <class Element, std::size_t Length>
struct Parts<Element[Length]> {
    static constexpr void add(CppType& type) {
        describe_row<Element[Length], Element>(type, Kind::fixed_array);
        type.length = Length;
    }
};

template <class Element, std::size_t Length>
struct Parts<std::array<Element, Length>> {
    static constexpr void add(CppType& type) {
        describe_row<std::array<Element, Length>, Element>(type, Kind::fixed_array);
        type.length = Length;
    }
};

inline constexpr bool both_truths[] = {false, true};

template <class Element, class Allocation>
struct Parts<std::vector<Element, Allocation>> {
    using T = std::vector<Element, Allocation>;

    static constexpr void add(CppType& type) {
        if constexpr (std::is_same_v<Element, bool>) {
            type.kind = Kind::array;
            type.parts = cpp_types<bool>;
            type.count = [](const void* bits) { return static_cast<const T*>(bits)->size(); };
            type.list = [](const void* bits, const void** out) {
                for (const bool bit : *static_cast<const T*>(bits)) *out++ = &both_truths[bit ? 1 : 0];
            };
        } else {
            describe_row<T, Element>(type, Kind::array);
        }
        type.insert = [](void* row, void* element, void* /*value*/) {
            static_cast<T*>(row)->push_back(std::move(*static_cast<Element*>(element)));
        };
    }
};

template <class T>
concept MapLike = requires(T& map, typename T::key_type& key, typename T::mapped_type& value) {
    map.emplace(std::move(key), std::move(value));
};

template <MapLike T>
struct Parts<T> {
    using Key = typename T::key_type;
    using Mapped = typename T::mapped_type;

    static constexpr void add(CppType& type) {
        type.kind = Kind::map;
        type.parts = cpp_types<Key, Mapped>;
        type.count = [](const void* map) -> std::size_t { return static_cast<const T*>(map)->size(); };
        type.list = [](const void* map, const void** out) {
            for (const auto& entry : *static_cast<const T*>(map)) {
                *out++ = &entry.first;
                *out++ = &entry.second;
            }
        };
        type.insert = [](void* map, void* key, void* value) {
            static_cast<T*>(map)->emplace(std::move(*static_cast<Key*>(key)), std::move(*static_cast<Mapped*>(value)));
        };
    }
};

template <class T, class... Items>
struct TupleParts {
    static constexpr void add(CppType& type) {
        type.kind = Kind::tuple;
        type.parts = cpp_types<Items...>;
        type.list = [](const void* tuple, const void** out) {
            std::apply([&](const auto&... items) { ((*out++ = &items), ...); }, *static_cast<const T*>(tuple));
        };
    }
};
template <class... Items>
struct Parts<std::tuple<Items...>> : TupleParts<std::tuple<Items...>, Items...> {};
template <class First, class Second>
struct Parts<std::pair<First, Second>> : TupleParts<std::pair<First, Second>, First, Second> {};

template <class T>
constexpr CppType describe_type() {
    CppType type;
    type.kind = leaf_kind<T>();
    type.spelling = spelling_of<T>;
    if constexpr (!std::is_void_v<T>) {
        type.size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
        type.alignment = alignof(T);
        type.is_plain = std::is_trivially_copyable_v<T>;
        if constexpr (!std::is_array_v<T>) {
            if constexpr (std::is_default_constructible_v<T>) type.construct = [](void* at) { new (at) T(); };
            type.destroy = [](void* at) { static_cast<T*>(at)->~T(); };
        }
        Parts<T>::add(type);
    }
    return type;
}

/// A C++ value of any type, borrowed.
struct AnyRef {
    const CppType* type;
    const void* value;
};

/// What a value is read as: a string literal decays, and an array does not.
template <class T>
using Borrowed = std::conditional_t<std::is_convertible_v<const T&, const char*>, const char*, T>;

/// What it is kept as, so that text outlives what it was taken from.
template <class T>
using Stored =
    std::conditional_t<std::is_same_v<Borrowed<T>, const char*> || std::is_same_v<T, std::string_view>, std::string, T>;

template <class T>
std::shared_ptr<const void> stored_copy(const T& value) {
    if constexpr (std::is_same_v<Borrowed<T>, const char*>) {
        const char* text = value;
        return std::make_shared<std::string>(text != nullptr ? text : "");
    } else {
        return std::make_shared<Stored<T>>(value);
    }
}

/// An address that identifies a type, complete or not.
template <class T>
inline char type_tag = 0;

}  // namespace migoi::detail
