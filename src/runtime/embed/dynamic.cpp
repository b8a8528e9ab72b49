#include "runtime/embed/dynamic.hpp"

#include <migoi/detail/entities.hpp>

namespace migoi::embed {
namespace {

using core::as;
using core::TypeKind;
using List = Value::List;

// Up to `entity`, one is cast to the other.
#define MIGOI_SAME(kind) (static_cast<int>(Kind::kind) == static_cast<int>(TypeKind::kind))
static_assert(MIGOI_SAME(nothing) && MIGOI_SAME(boolean) && MIGOI_SAME(int8) && MIGOI_SAME(uint8) &&
              MIGOI_SAME(int16) && MIGOI_SAME(uint16) && MIGOI_SAME(int32) && MIGOI_SAME(uint32) && MIGOI_SAME(int64) &&
              MIGOI_SAME(uint64) && MIGOI_SAME(float32) && MIGOI_SAME(float64) && MIGOI_SAME(vec2) &&
              MIGOI_SAME(vec3) && MIGOI_SAME(mat4) && MIGOI_SAME(string) && MIGOI_SAME(id) && MIGOI_SAME(asset) &&
              MIGOI_SAME(state) && MIGOI_SAME(fiber) && MIGOI_SAME(entity));
#undef MIGOI_SAME

/// For the types that C++ and scripts lay out alike.
Value plain_value(Kind kind, const void* value) {
    Value result;
    const auto take = [&]<class T>(T scalar) {
        using Held = std::conditional_t<std::is_floating_point_v<T>, double,
                                        std::conditional_t<std::is_same_v<T, bool>, bool, std::int64_t>>;
        result.data = static_cast<Held>(scalar);
    };
    switch (kind) {
        case Kind::vec2: return {as<Vec2>(value)};
        case Kind::vec3: return {as<Vec3>(value)};
        case Kind::id:
        case Kind::asset:
        case Kind::state: return {as<Id>(value)};
        case Kind::fiber: return {as<std::int64_t>(value)};
        case Kind::entity: return {as<Entity>(value)};
        case Kind::mat4: {
            List elements;
            for (const float element : as<Mat4>(value).m) elements.push_back({static_cast<double>(element)});
            return {std::move(elements)};
        }
        default: core::visit_scalar(static_cast<TypeKind>(kind), value, take);
    }
    return result;
}

Value leaf_value(const runtime::Program& program, core::Type type, const void* value) {
    if (type->kind == TypeKind::enumeration) {
        const auto member = std::ranges::find(type->fields, as<std::uint32_t>(value), &core::FieldInfo::offset);
        return member != type->fields.end() ? Value{member->name} : plain_value(Kind::int32, value);
    }
    if (type->kind == TypeKind::state || type->kind == TypeKind::asset) {
        if (as<Id>(value) == Id{}) return {std::string()};
        if (const std::string* name = program.name_of(as<Id>(value))) return {*name};
        for (const core::ModelInfo& model : program.description().models) {
            for (const core::StateInfo& state : model.states) {
                if (core::id_of(state.name) == as<Id>(value)) return {state.name};
            }
        }
    }
    return plain_value(kind_of(type), value);
}

void flatten_floats(const core::Literal& literal, std::span<float> out) {
    if (out.size() == 1) out[0] = std::bit_cast<float>(static_cast<std::uint32_t>(literal.bits));
    if (literal.parts.size() == 1 && !literal.parts[0].parts.empty()) return flatten_floats(literal.parts[0], out);
    for (std::size_t i = 0; i < out.size() && !literal.parts.empty(); ++i)
        flatten_floats(literal.parts[i % literal.parts.size()], out.subspan(i, 1));
}

template <class T>
bool write_number(const Value& value, void* to) {
    const auto* integer = value.as<std::int64_t>();
    if constexpr (std::is_floating_point_v<T>) {
        if (const auto* real = value.as<double>()) {
            as<T>(to) = static_cast<T>(*real);
            return true;
        }
    } else {
        if (integer != nullptr && sizeof(T) < sizeof *integer && !std::in_range<T>(*integer)) return false;
    }
    if (integer != nullptr) as<T>(to) = static_cast<T>(*integer);
    return integer != nullptr;
}

template <class T>
bool write_same(const Value& value, void* to) {
    if (const T* held = value.as<T>()) as<T>(to) = *held;
    return value.as<T>() != nullptr;
}

bool write_named(runtime::Context& level, core::Type type, const std::string& text, void* to) {
    if (type->kind == TypeKind::string) {
        as<detail::String>(to).append(site_at(level), text.data(), text.size());
    } else if (type->kind == TypeKind::enumeration) {
        const auto member = std::ranges::find(type->fields, text, &core::FieldInfo::name);
        if (member == type->fields.end()) throw Refusal{"`" + type->name + "` has no member `" + text + "`"};
        as<std::uint32_t>(to) = member->offset;
    } else if (type->kind >= TypeKind::id && type->kind <= TypeKind::state) {
        as<Id>(to) = text.empty() ? Id{} : core::id_of(text);
    } else {
        return false;
    }
    return true;
}

bool write_entries(runtime::Context& level, core::Type type, const List& entries, void* to, std::uint32_t depth) {
    for (const Value& entry : entries) {
        const List* pair = entry.as<List>();
        if (pair == nullptr || pair->size() != 2) return false;
        Temporaries temporaries;
        void* key = temporaries.make(type.key());
        write_value(level, type.key(), pair->front(), key, depth);
        write_value(level, type.element(), pair->back(), add_entry(level, type, to, key), depth);
    }
    return true;
}

bool write_bits(runtime::Context& level, const List& items, void* to) {
    const auto size = static_cast<std::uint32_t>(items.size());
    for (std::uint32_t i = 0; i < size; ++i) {
        const bool* bit = items[i].as<bool>();
        if (bit == nullptr) return false;
        detail::bits::set(site_at(level), &as<std::uint8_t>(to), size, static_cast<std::int32_t>(i), *bit);
    }
    return true;
}

bool write_list(runtime::Context& level, core::Type type, const List& items, void* to, std::uint32_t depth) {
    const Kind kind = kind_of(type);
    if (kind == Kind::map) return write_entries(level, type, items, to, depth);
    if (kind == Kind::mat4) return write_list(level, type.of(type->fields[0]), items, to, depth);
    if (kind == Kind::structure || kind == Kind::tuple) {
        if (items.size() != type->fields.size()) return false;
        for (std::size_t i = 0; i < items.size(); ++i)
            write_value(level, type.of(type->fields[i]), items[i], core::offset_by(to, type->fields[i].offset), depth);
        return true;
    }
    if (kind != Kind::array && (kind != Kind::fixed_array || items.size() != type->count)) return false;
    if (type->kind == TypeKind::bit_array) return write_bits(level, items, to);
    void* elements = kind == Kind::array ? add_elements(level, type, to, items.size()) : to;
    for (std::size_t i = 0; i < items.size(); ++i)
        write_value(level, type.element(), items[i], detail::item_at(elements, i, type.element().size()), depth);
    return true;
}

bool write_any(runtime::Context& level, core::Type type, const Value& value, void* to, std::uint32_t depth) {
    if (const auto* items = value.as<List>()) return write_list(level, type, *items, to, depth + 1);
    if (const auto* text = value.as<std::string>()) return write_named(level, type, *text, to);
    switch (kind_of(type)) {
        case Kind::vec2: return write_same<Vec2>(value, to);
        case Kind::vec3: return write_same<Vec3>(value, to);
        case Kind::id:
        case Kind::asset:
        case Kind::state: return write_same<Id>(value, to);
        case Kind::fiber: return write_same<std::int64_t>(value, to);
        case Kind::enumeration: return write_scalar(Kind::int32, value, to);
        case Kind::entity:
            if (const auto* entity = value.as<Entity>())
                as<Entity>(to) = script_handle(runtime::world_of(level), type, *entity);
            return value.as<Entity>() != nullptr;
        default: return write_scalar(kind_of(type), value, to);
    }
}

}  // namespace

Kind kind_of(core::Type type) {
    switch (type->kind) {
        case TypeKind::handle: return Kind::entity;
        case TypeKind::enumeration: return Kind::enumeration;
        case TypeKind::structure: return Kind::structure;
        case TypeKind::tuple: return Kind::tuple;
        case TypeKind::array: return Kind::array;
        case TypeKind::fixed_array:
        case TypeKind::bit_array: return Kind::fixed_array;
        case TypeKind::map: return Kind::map;
        default: return type->kind <= TypeKind::entity ? static_cast<Kind>(type->kind) : Kind::nothing;
    }
}

std::string_view declared_name(std::string_view name) { return name.substr(name.rfind(':') + 1); }

Value value_of(const runtime::World& world, core::Type type, const void* value, std::uint32_t depth) {
    check_nesting(depth);
    const Kind kind = kind_of(type);
    if (kind == Kind::string) return {std::string(as<detail::String>(value).data(), as<detail::String>(value).size())};
    if (kind == Kind::entity) return {known_or_null(world, lib::to_entity(as<Entity>(value)))};
    if (kind <= Kind::enumeration) return leaf_value(*world.program, type, value);
    List parts;
    const auto part = [&](core::Type of, const void* at) { return value_of(world, of, at, depth + 1); };
    if (kind == Kind::map) {
        const auto ops = type.entries();
        detail::maps::for_each_entry(as<detail::MapTable*>(value), ops, [&](void* entry) {
            parts.push_back(
                {List{part(type.key(), decltype(ops)::key_in(entry)), part(type.element(), ops.value_in(entry))}});
        });
    } else if (type->kind == TypeKind::bit_array) {
        for (std::size_t i = 0; i < type->count; ++i) parts.push_back({bit_at(value, i)});
    } else if (type->element != core::none) {
        const detail::Items items = type.items(value);
        for (std::size_t i = 0; i < items.size; ++i)
            parts.push_back(part(type.element(), detail::item_at(items.data, i, type.element().size())));
    }
    for (const core::FieldInfo& field : type->fields)
        parts.push_back(part(type.of(field), core::offset_by(value, field.offset)));
    return {std::move(parts)};
}

Value value_of(const runtime::Program& program, core::Type type, const core::Literal& literal) {
    const Kind kind = kind_of(type);
    if (kind == Kind::string) return {literal.text};
    if (kind >= Kind::vec2 && kind <= Kind::mat4) {
        Mat4 floats{};
        flatten_floats(literal, std::span(floats.m).first(type.size() / sizeof(float)));
        return plain_value(kind, &floats);
    }
    if (kind <= Kind::enumeration) return leaf_value(program, type, &literal.bits);
    const core::Literal zero;
    const std::size_t given = literal.parts.size();
    List parts(kind == Kind::fixed_array ? type->count : std::max(given, type->fields.size()));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i] = value_of(program, type->fields.empty() ? type.element() : type.of(type->fields[i]),
                            given != 0 ? literal.parts[i % given] : zero);
    }
    return {std::move(parts)};
}

Value value_of(const Registry& registry, const CppType& type, const void* value, std::uint32_t depth) {
    check_nesting(depth);
    if (is_dynamic(type)) return as<Value>(value);
    if (type.kind == Kind::string) {
        const std::size_t size = type.count(value);
        return {size != 0 ? std::string(static_cast<const char*>(type.data(value)), size) : std::string()};
    }
    if (type.kind < Kind::enumeration) return plain_value(type.kind, value);
    const BoundType* bound = registry.find(&type);
    if (type.kind == Kind::enumeration) {
        Value number = plain_value(type.parts[0]->kind, value);
        for (const BoundType::Member& member :
             bound != nullptr ? std::span(bound->members) : std::span<const BoundType::Member>()) {
            if (Value{member.value} == number) return {member.name};
        }
        return number;
    }
    List parts;
    if (type.kind == Kind::structure) {
        for (const BoundType::Field& field :
             bound != nullptr ? std::span(bound->fields) : std::span<const BoundType::Field>())
            parts.push_back(value_of(registry, *field.type, core::offset_by(value, field.offset), depth + 1));
        return {std::move(parts)};
    }
    Temporaries temporaries;
    const std::span<const void*> addresses = addresses_in(type, value, temporaries);
    const auto part = [&](std::size_t i) {
        return value_of(registry, *type.parts[i % type.parts.size()], addresses[i], depth + 1);
    };
    for (std::size_t i = 0; i < addresses.size(); i += type.kind == Kind::map ? 2 : 1)
        parts.push_back(type.kind == Kind::map ? Value{List{part(i), part(i + 1)}} : part(i));
    return {std::move(parts)};
}

void write_value(runtime::Context& level, core::Type type, const Value& value, void* to, std::uint32_t depth) {
    check_nesting(depth);
    if (!write_any(level, type, value, to, depth))
        throw Refusal{"the value does not fit the type `" + type->name + "`"};
}

bool write_scalar(Kind kind, const Value& value, void* to) {
    bool fits = false;
    const std::uint64_t sample = 0;
    const auto write = [&]<class T>(T /*zero*/) {
        if constexpr (std::is_same_v<T, bool>) {
            fits = write_same<bool>(value, to);
        } else {
            fits = write_number<T>(value, to);
        }
    };
    return kind <= Kind::float64 && core::visit_scalar(static_cast<TypeKind>(kind), &sample, write) && fits;
}

Entity script_handle(runtime::World& world, core::Type type, Entity entity) {
    if (!runtime::is_known_entity(world.memory, entity)) return {};
    if (type->kind == TypeKind::entity) return entity;
    const Entity handle = detail::cast_handle(world.memory, entity, {type->model, type->count});
    if (handle.is_null()) throw Refusal{"the entity is no `" + type->name + "`"};
    return handle;
}

void* add_elements(runtime::Context& level, core::Type type, void* array, std::size_t count) {
    if (count == 0) return nullptr;
    void* elements = detail::arrays::extend(site_at(level), as<detail::RawArray>(array), count, type.element());
    return std::memset(elements, 0, count * type.element().size());
}

void* add_entry(runtime::Context& level, core::Type type, void* map, const void* key) {
    void* value = detail::maps::put(site_at(level), as<detail::MapTable*>(map), key, type.entries());
    type.element().destroy(value, 1);
    return std::memset(value, 0, type.element().size());
}

}  // namespace migoi::embed
