#include "compiler/ir/types.hpp"

#include <algorithm>

#include <migoi/detail/array.hpp>
#include <migoi/detail/string.hpp>
#include <migoi/detail/waits.hpp>

namespace migoi::compiler::ir {
namespace {

std::uint32_t capped(std::uint64_t size) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(size, 2 * max_type_size));
}

/// The outermost dimension is written first, so `int[3]` twice is `int[2][3]`.
std::string array_name(const Type& element, const std::string& dimension) {
    const Type* innermost = &element;
    while (innermost->is_array()) innermost = innermost->element;
    return innermost->name + dimension + element.name.substr(innermost->name.size());
}

}  // namespace

const Field* Type::find_field(std::string_view wanted) const {
    const auto found = std::ranges::find(fields, wanted, &Field::name);
    return found != fields.end() ? &*found : nullptr;
}

std::uint32_t Layout::add(const Type& type) {
    const std::uint64_t offset = core::round_up(size, type.alignment);
    size = offset + type.size;
    alignment = std::max(alignment, type.alignment);
    return capped(offset);
}

std::uint32_t Layout::finish() const { return capped(core::round_up(size, alignment)); }

void lay_out_fields(Type& type) {
    Layout layout;
    type.depth = 0;
    for (Field& field : type.fields) {
        type.depth = std::max(type.depth, field.type->depth + 1);
        field.offset = layout.add(*field.type);
        type.is_managed = type.is_managed || field.type->is_managed;
    }
    type.size = std::max(layout.finish(), 1U);
    type.alignment = layout.alignment;
}

Types::Types() {
    using enum TypeKind;
    const auto add_scalar = [&](TypeKind kind, const char* name, std::uint32_t size) {
        add_primitive(kind, name, size, size);
    };
    add_primitive(nothing, "void", 0, 1);
    add_scalar(boolean, "bool", 1);
    add_scalar(int8, "int8", 1);
    add_scalar(uint8, "uint8", 1);
    add_scalar(int16, "int16", 2);
    add_scalar(uint16, "uint16", 2);
    add_scalar(int32, "int", 4);
    add_scalar(uint32, "uint", 4);
    add_scalar(int64, "int64", 8);
    add_scalar(uint64, "uint64", 8);
    add_scalar(float32, "float", 4);
    add_scalar(float64, "double", 8);
    add_scalar(id, "id", sizeof(Id));
    add_scalar(asset, "asset", sizeof(detail::Asset));
    add_scalar(state, "state", sizeof(detail::State));
    add_scalar(fiber, "fiber", sizeof(detail::Fiber));
    add_scalar(flow, "flow", sizeof(detail::Flow));
    add_scalar(frame, "task frame", sizeof(void*));
    add_scalar(null, "null", sizeof(Entity));
    add_scalar(error, "?", 1);
    add_primitive(entity, "entity", sizeof(Entity), alignof(Entity));
    add_primitive(timer, "every timer", sizeof(detail::Timer), alignof(detail::Timer));
    add_primitive(string, "string", sizeof(detail::String), alignof(detail::String)).is_managed = true;

    const Type* real = of(float32);
    add_primitive(vec2, "vec2", sizeof(Vec2), alignof(Vec2)).fields = {{"x", real, offsetof(Vec2, x)},
                                                                       {"y", real, offsetof(Vec2, y)}};
    add_primitive(vec3, "vec3", sizeof(Vec3), alignof(Vec3)).fields = {
        {"x", real, offsetof(Vec3, x)}, {"y", real, offsetof(Vec3, y)}, {"z", real, offsetof(Vec3, z)}};
    add_primitive(mat4, "mat4", sizeof(Mat4), alignof(Mat4)).fields = {
        {"m", fixed_array_of(real, sizeof(Mat4) / sizeof(float)), 0}};
    // The signatures of the built-ins name these.
    array_of(of(int32));
    array_of(of(string));
}

Type& Types::add_primitive(TypeKind kind, std::string name, std::uint32_t size, std::uint32_t alignment) {
    Type& type = add({.kind = kind, .name = std::move(name), .size = size, .alignment = alignment});
    primitives_[kind] = &type;
    return type;
}

Type& Types::add(Type type) {
    type.index = count();
    asked_for_ = asked_for_ == type.index ? type.index + 1 : core::none;
    Type& added = all_.emplace_back(std::move(type));
    by_name_.emplace(added.name, &added);
    return added;
}

const Type* Types::named(const std::string& name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : nullptr;
}

const Type* Types::find_or_add(Type type) {
    const Type* known = named(type.name);
    if (type.element != nullptr) type.depth = type.element->depth + 1;
    if (known == nullptr) return &add(std::move(type));
    if (known->index >= asked_for_) asked_for_ = known->index == asked_for_ ? asked_for_ + 1 : core::none;
    return known;
}

void Types::remove_last() {
    by_name_.erase(all_.back().name);
    all_.pop_back();
}

const Type* Types::array_of(const Type* element) {
    if (element->is(TypeKind::error)) return element;
    return find_or_add({.kind = TypeKind::array,
                        .name = array_name(*element, "[]"),
                        .size = sizeof(detail::RawArray),
                        .alignment = alignof(detail::RawArray),
                        .is_managed = true,
                        .element = element});
}

const Type* Types::fixed_array_of(const Type* element, std::uint32_t count) {
    if (element->is(TypeKind::error)) return element;
    const bool is_bits = element->is(TypeKind::boolean);
    return find_or_add({.kind = is_bits ? TypeKind::bit_array : TypeKind::fixed_array,
                        .name = array_name(*element, "[" + std::to_string(count) + "]"),
                        .size = capped(is_bits ? (std::uint64_t{count} + 7) / 8 : std::uint64_t{count} * element->size),
                        .alignment = element->alignment,
                        .is_managed = element->is_managed,
                        .element = element,
                        .count = count});
}

const Type* Types::map_of(const Type* key, const Type* value) {
    if (key->is(TypeKind::error) || value->is(TypeKind::error)) return of(TypeKind::error);
    return find_or_add({.kind = TypeKind::map,
                        .name = "map<" + key->name + ", " + value->name + ">",
                        .size = sizeof(void*),
                        .alignment = alignof(void*),
                        .is_managed = true,
                        .element = value,
                        .key = key});
}

const Type* Types::tuple_of(std::span<const Type* const> items) {
    Type tuple{.kind = TypeKind::tuple};
    for (const Type* item : items) {
        if (item->is(TypeKind::error)) return item;
        tuple.name += (tuple.name.empty() ? "(" : ", ") + item->name;
        tuple.fields.push_back({"item" + std::to_string(tuple.fields.size() + 1), item});
    }
    tuple.name += ')';
    lay_out_fields(tuple);
    return find_or_add(std::move(tuple));
}

}  // namespace migoi::compiler::ir
