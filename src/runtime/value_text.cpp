#include "runtime/value_text.hpp"

#include <algorithm>
#include <utility>

#include <migoi/detail/entities.hpp>

#include "core/number_text.hpp"

namespace migoi::runtime {
namespace {

/// Without the file that sets a private type apart from its namesakes.
std::string declared_name(const std::string& unique) { return unique.substr(unique.rfind(':') + 1); }

using core::as;
using core::TypeKind;

std::string floats_text(const void* value, std::size_t bytes) {
    std::string text = "(";
    for (std::size_t at = 0; at < bytes; at += sizeof(float)) {
        text += (at == 0 ? "" : ", ") + core::real_text(as<float>(core::offset_by(value, at)), true);
    }
    return text + ")";
}

std::string entity_text(const World& world, Entity handle) {
    const EntityRecord& record = world.memory.entities[detail::slot_of(handle)];
    if (record.generation != handle.generation) return "null";
    const Instance* instance = record.first_instance;
    while (instance != nullptr && instance->migoi_handle != handle) instance = instance->migoi_next_on_entity;
    return (instance != nullptr ? declared_name(world.description.models[instance->migoi_model].name) : "entity") +
           "#" + std::to_string(record.serial);
}

std::string name_text(const World& world, Id id, const std::string& prefix) {
    if (id == Id{}) return "null";
    const std::string* name = world.program->name_of(id);
    return prefix + (name != nullptr ? *name : std::to_string(static_cast<std::uint64_t>(id)));
}

std::string enum_text(core::Type type, std::int32_t value) {
    const auto member = std::ranges::find(type->fields, static_cast<std::uint32_t>(value), &core::FieldInfo::offset);
    return member != type->fields.end() ? member->name : std::to_string(value);
}

/// Hands the text to `write` in pieces, since it is fifty times the size of the value.
void write_bits(core::Type type, const void* value, const auto& write) {
    write("[");
    for (std::uint32_t i = 0; i < type->count; ++i) {
        if (i != 0) write(", ");
        write((as<std::uint8_t>(core::offset_by(value, i / 8)) & (1U << (i % 8))) != 0 ? "true" : "false");
    }
    write("]");
}

/// So that a quote or a line break in a string is not taken for part of the value around it.
void write_quoted(const detail::String& string, const auto& write) {
    constexpr std::string_view specials = "\"\\\n\r\t";
    constexpr std::string_view letters = "\"\\nrt";
    constexpr std::string_view digits = "0123456789abcdef";
    const auto is_plain = [](unsigned char c) { return c >= ' ' && c != '"' && c != '\\'; };
    write("\"");
    for (std::string_view rest(string.data(), string.size()); !rest.empty(); rest.remove_prefix(1)) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_plain) - rest.begin());
        write(rest.substr(0, plain));
        rest.remove_prefix(plain);
        if (rest.empty()) break;
        const std::size_t code = static_cast<unsigned char>(rest[0]);
        const std::size_t special = specials.find(rest[0]);
        write(special != std::string_view::npos ? std::string{'\\', letters[special]}
                                                : std::string{'\\', 'x', digits[code / 16], digits[code % 16]});
    }
    write("\"");
}

std::string scalar_text(TypeKind kind, const void* value) {
    std::string text;
    core::visit_scalar(kind, value, [&]<class T>(T scalar) {
        if constexpr (std::is_same_v<T, bool>) {
            text = scalar ? "true" : "false";
        } else if constexpr (std::is_floating_point_v<T>) {
            text = core::real_text(scalar, std::is_same_v<T, float>);
        } else {
            text = std::to_string(scalar);
        }
    });
    return text;
}

struct Writer {
    detail::Site site;
    detail::String& out;
    std::uint32_t depth;
    bool is_first = true;

    void write(std::string_view text) const { out.append(site, text.data(), text.size()); }
    void separate() { write(std::exchange(is_first, false) ? "" : ", "); }
    void write(core::Type type, const void* value) const { append_value(site, out, type, value, depth + 1); }

    /// What may be long is not copied outside the world's memory.
    void write_leaf(core::Type type, const void* value) const {
        if (type->kind == TypeKind::bit_array) {
            detail::work::pay(site, type->count * detail::work::per_item * 2);
            write_bits(type, value, [&](std::string_view piece) { write(piece); });
        } else if (type->kind == TypeKind::string) {
            write_quoted(as<detail::String>(value), [&](std::string_view piece) {
                detail::work::pay_in_full(site, detail::work::per_item + piece.size());
                write(piece);
            });
        } else {
            detail::work::pay(site, (type.size() + type->fields.size() / 8) * detail::work::per_visit);
            write(leaf_text(world_of(*site.level), type, value));
        }
    }

    void write_fields(core::Type type, const void* value) {
        const bool is_tuple = type->kind == TypeKind::tuple;
        write(is_tuple ? "(" : declared_name(type->name) + "{");
        for (const core::FieldInfo& field : type->fields) {
            separate();
            if (!is_tuple) write(field.name + ": ");
            write(type.of(field), core::offset_by(value, field.offset));
        }
        write(is_tuple ? ")" : "}");
    }

    void write_items(core::Type type, const void* value) {
        const detail::Items items = type.items(value);
        write("[");
        for (std::size_t i = 0; i < items.size; ++i) {
            separate();
            write(type.element(), detail::item_at(items.data, i, type.element().size()));
        }
        write("]");
    }

    void write_entries(core::Type type, const void* value) {
        const auto ops = type.entries();
        write("{");
        detail::maps::for_each_entry(as<detail::MapTable*>(value), ops, [&](void* entry) {
            separate();
            write(type.key(), decltype(ops)::key_in(entry));
            write(": ");
            write(type.element(), ops.value_in(entry));
        });
        write("}");
    }
};

/// True for a struct, array or map, whose parts are values themselves.
bool has_parts(core::Type type) {
    const TypeKind kind = type->kind;
    return kind == TypeKind::structure || kind == TypeKind::tuple || kind == TypeKind::array ||
           kind == TypeKind::fixed_array || kind == TypeKind::map;
}

}  // namespace

std::string leaf_text(const World& world, core::Type type, const void* value) {
    switch (type->kind) {
        case TypeKind::vec2:
        case TypeKind::vec3:
        case TypeKind::mat4: return floats_text(value, type.size());
        case TypeKind::id: return name_text(world, as<Id>(value), "#");
        case TypeKind::asset:
        case TypeKind::state: return name_text(world, as<Id>(value), "");
        case TypeKind::fiber:
            return as<std::uint64_t>(value) == 0 ? "null" : "fiber#" + std::to_string(as<std::uint64_t>(value));
        case TypeKind::entity:
        case TypeKind::handle: return entity_text(world, as<Entity>(value));
        case TypeKind::enumeration: return enum_text(type, as<std::int32_t>(value));
        default: return scalar_text(type->kind, value);
    }
}

void append_value(detail::Site site, detail::String& out, core::Type type, const void* value, std::uint32_t depth) {
    core::check_value_depth(site, depth);
    detail::work::pay_in_full(site, detail::work::per_visit);
    Writer writer{site, out, depth};
    if (!has_parts(type)) {
        writer.write_leaf(type, value);
    } else if (type->kind == TypeKind::map) {
        writer.write_entries(type, value);
    } else if (type->element != core::none) {
        writer.write_items(type, value);
    } else {
        writer.write_fields(type, value);
    }
}

}  // namespace migoi::runtime
