// The types of the IR, and their layout, which is the same for both back ends and every configuration.
#pragma once
#include <deque>
#include <span>
#include <unordered_map>

#include "compiler/syntax/ast.hpp"
#include "core/description.hpp"

namespace migoi::compiler::ir {

using core::TypeKind;

struct File;
struct Model;
struct Routine;
struct Type;

inline constexpr std::uint32_t max_type_size = 16U << 20;

struct Field {
    std::string name;
    const Type* type = nullptr;
    std::uint32_t offset = 0;
    Comments comments;
    bool is_export = false;
    core::Literal initial;
    Routine* initialiser = nullptr;  ///< For a model's variable whose first value is no literal.
};

struct EnumMember {
    std::string name;
    std::int32_t value = 0;
    Comments comments;
};

struct Type {
    TypeKind kind = TypeKind::error;
    std::string name;  ///< Unique in the program.
    std::uint32_t size = 0;
    std::uint32_t alignment = 1;
    bool is_managed = false;
    const Type* element = nullptr;
    const Type* key = nullptr;
    std::uint32_t count = 0;
    Model* model = nullptr;           ///< Of a handle or an instance.
    const Type* component = nullptr;  ///< Of a component's handle, which is an `entity`: the struct of its fields.
    std::deque<Field> fields;
    std::uint32_t depth = 0;  ///< How many types it is built from, one inside another.
    std::uint32_t index = 0;

    // For a struct, event or enum.
    std::string declared_name;
    File* file = nullptr;
    bool is_event = false;
    bool is_extern = false;
    const Type* handle = nullptr;  ///< Of a component.
    std::vector<EnumMember> members;
    Comments comments;

    [[nodiscard]] bool is(TypeKind wanted) const { return kind == wanted; }
    [[nodiscard]] bool is_between(TypeKind first, TypeKind last) const { return first <= kind && kind <= last; }
    [[nodiscard]] bool is_storage() const { return is_between(TypeKind::int8, TypeKind::uint16); }
    [[nodiscard]] bool is_integer() const { return is_between(TypeKind::int8, TypeKind::uint64); }
    [[nodiscard]] bool is_unsigned() const { return is(TypeKind::uint32) || is(TypeKind::uint64); }
    [[nodiscard]] bool is_real() const { return is_between(TypeKind::float32, TypeKind::float64); }
    [[nodiscard]] bool is_number() const { return is_integer() || is_real(); }
    [[nodiscard]] bool is_handle() const { return is(TypeKind::entity) || is(TypeKind::handle); }
    [[nodiscard]] bool is_array() const { return is_between(TypeKind::array, TypeKind::bit_array); }
    /// An id, asset, state or fiber: 64 bits that are only ever compared.
    [[nodiscard]] bool is_token() const { return is_between(TypeKind::id, TypeKind::fiber); }
    /// Its values fit `Expr::known`.
    [[nodiscard]] bool is_scalar() const {
        return is(TypeKind::boolean) || is_number() || is_token() || is(TypeKind::enumeration);
    }
    /// A function receives it by address, and reads it where the caller keeps it.
    [[nodiscard]] bool is_borrowed() const { return is_managed || size > 2 * sizeof(void*); }
    [[nodiscard]] const Field* find_field(std::string_view wanted) const;
};

/// Places fields one after another, each at its natural alignment.
struct Layout {
    std::uint64_t size = 0;
    std::uint32_t alignment = 1;

    std::uint32_t add(const Type& type);
    /// With the padding at the end. It stops growing once it is past `max_type_size`.
    [[nodiscard]] std::uint32_t finish() const;
};

/// Sets the offsets, size and the rest of a struct or tuple from its fields' types.
void lay_out_fields(Type& type);

/// Owns the types. Two types are the same only if their addresses are.
class Types {
public:
    Types();

    [[nodiscard]] const Type* of(TypeKind kind) const { return primitives_.at(kind); }
    /// Also finds the types that have been composed so far, such as `int[]`.
    [[nodiscard]] const Type* named(const std::string& name) const;
    [[nodiscard]] const std::deque<Type>& all() const { return all_; }

    const Type* array_of(const Type* element);
    const Type* fixed_array_of(const Type* element, std::uint32_t count);
    const Type* map_of(const Type* key, const Type* value);
    const Type* tuple_of(std::span<const Type* const> items);
    Type& add(Type type);

    // Types are numbered in the order they are first asked for. These tell whether edited code keeps that order.
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(all_.size()); }
    /// Goes back to when there were so many, and keeps the later ones.
    void rewind(std::uint32_t count) { asked_for_ = count; }
    /// Whether the types from there up to `count` have since been asked for in their order, and no later one.
    [[nodiscard]] bool has_replayed(std::uint32_t count) const { return asked_for_ == count; }
    void remove_last();

private:
    Type& add_primitive(TypeKind kind, std::string name, std::uint32_t size, std::uint32_t alignment);
    const Type* find_or_add(Type type);

    std::deque<Type> all_;
    std::uint32_t asked_for_ = 0;  ///< `core::none` once one has been asked for out of turn.
    std::unordered_map<TypeKind, const Type*> primitives_;
    std::unordered_map<std::string, const Type*> by_name_;
};

}  // namespace migoi::compiler::ir
