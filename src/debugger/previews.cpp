#include "debugger/previews.hpp"

#include <fmt/core.h>

#include "runtime/value_text.hpp"

namespace migoi::debugger {
namespace {

using core::TypeKind;

constexpr std::size_t longest_preview = 120;
constexpr std::size_t longest_string = 10'000;

/// As a script would write it in a string.
std::string escaped(char byte) {
    constexpr std::string_view specials = "\"\\{}\n\r\t";
    constexpr std::string_view letters = "\"\\{}nrt";
    if (const std::size_t at = specials.find(byte); at != std::string_view::npos) return {'\\', letters[at]};
    const unsigned code = static_cast<unsigned char>(byte);
    return code < ' ' ? fmt::format("\\x{:02x}", code) : std::string(1, byte);
}

std::string quoted(const detail::String& string) {
    std::string text = "\"";
    for (const char byte : std::string_view(string.data(), std::min<std::size_t>(string.size(), longest_string))) {
        text += escaped(byte);
    }
    return text + (string.size() > longest_string ? "\"..." : "\"");
}

struct Previewer {
    const runtime::World& world;
    std::string text;

    /// Every level of a value adds to the text, so its length also bounds the recursion.
    template <class WriteItem>
    void list(const std::string& open, std::size_t count, char close, const WriteItem& write_item) {
        text += open;
        for (std::uint32_t index = 0; index < count; ++index) {
            text += index == 0 ? "" : ", ";
            if (text.size() >= longest_preview) {
                text += "...";
                break;
            }
            write_item(index);
        }
        text += close;
    }

    void fields(Datum whole) {
        const bool is_tuple = whole.type->kind == TypeKind::tuple;
        const std::string name = whole.type->name.substr(whole.type->name.rfind(':') + 1);
        list(is_tuple ? "(" : name + "{", whole.type->fields.size(), is_tuple ? ')' : '}', [&](std::uint32_t index) {
            const core::FieldInfo& field = whole.type->fields[index];
            text += is_tuple ? "" : field.name + ": ";
            write({whole.type.of(field), core::offset_by(whole.address, field.offset)});
        });
    }

    void entries(Datum map) {
        const std::vector<MapEntry> first = entries_of(map, 0, longest_preview);
        list("{", first.size(), '}', [&](std::uint32_t index) {
            write(first[index].key);
            text += ": ";
            write(first[index].value);
        });
    }

    void write(Datum value) {
        switch (value.type->kind) {
            case TypeKind::structure:
            case TypeKind::tuple: return fields(value);
            case TypeKind::map: return entries(value);
            case TypeKind::array:
            case TypeKind::fixed_array:
            case TypeKind::bit_array:
                return list("[", item_count(value), ']', [&](std::uint32_t index) { write(element_at(value, index)); });
            case TypeKind::string: text += quoted(core::as<detail::String>(value.address)); break;
            default: text += runtime::leaf_text(world, value.type, value.address);
        }
    }
};

}  // namespace

std::uint32_t item_count(Datum whole) {
    const TypeKind kind = whole.type->kind;
    if (kind == TypeKind::fixed_array || kind == TypeKind::bit_array) return whole.type->count;
    if (kind == TypeKind::array) return static_cast<std::uint32_t>(whole.type.items(whole.address).size);
    const detail::MapTable* table = kind == TypeKind::map ? core::as<detail::MapTable*>(whole.address) : nullptr;
    return table != nullptr ? table->count : 0;
}

Datum element_at(Datum array, std::uint32_t index) {
    const core::Type element = array.type.element();
    if (array.type->kind != TypeKind::bit_array)
        return {element, detail::item_at(array.type.items(array.address).data, index, element.size())};
    static constexpr std::array truths{false, true};
    const auto byte = core::as<std::uint8_t>(core::offset_by(array.address, index / 8));
    return {element, const_cast<bool*>(&truths[byte >> (index % 8) & 1U])};
}

std::vector<MapEntry> entries_of(Datum map, std::uint32_t first, std::uint32_t count) {
    std::vector<MapEntry> found;
    const auto ops = map.type.entries();
    std::uint32_t index = 0;
    detail::maps::for_each_entry(core::as<detail::MapTable*>(map.address), ops, [&](void* entry) {
        if (index++ >= first && found.size() < count)
            found.push_back({{ops.key, decltype(ops)::key_in(entry)}, {ops.value, ops.value_in(entry)}});
    });
    return found;
}

bool has_fields(core::Type type) {
    const TypeKind kind = type->kind;
    return kind == TypeKind::structure || kind == TypeKind::tuple || kind == TypeKind::vec2 || kind == TypeKind::vec3;
}

std::string preview(const runtime::World& world, Datum value) {
    Previewer previewer{world};
    previewer.write(value);
    return previewer.text;
}

}  // namespace migoi::debugger
