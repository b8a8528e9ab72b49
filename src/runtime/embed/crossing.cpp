// Carries values across, by their conversions.
#include <migoi/detail/entities.hpp>
#include <migoi/detail/tuple.hpp>

#include "runtime/embed/conversions.hpp"

namespace migoi::embed {
namespace {

using core::as;
using core::offset_by;

void enum_to_script(const Conversion& conversion, const void* from, void* to) {
    core::visit_scalar(static_cast<core::TypeKind>(conversion.cpp->parts[0]->kind), from,
                       [&](auto number) { as<std::int32_t>(to) = static_cast<std::int32_t>(+number); });
}

void map_to_script(runtime::Context& level, const Conversion& conversion, const void* from, void* to,
                   std::uint32_t depth) {
    Temporaries temporaries;
    const std::span<const void*> addresses = addresses_in(*conversion.cpp, from, temporaries);
    for (std::size_t i = 0; i < addresses.size(); i += 2) {
        Temporaries for_key;
        const void* key = lend_to_script(level, *conversion.parts[0].conversion, addresses[i], for_key);
        to_script(level, *conversion.parts[1].conversion, addresses[i + 1], add_entry(level, conversion.type, to, key),
                  depth);
    }
}

void row_to_script(runtime::Context& level, const Conversion& conversion, const void* from, void* to,
                   std::uint32_t depth) {
    const CppType& cpp = *conversion.cpp;
    const Conversion& element = *conversion.parts[0].conversion;
    const std::size_t count = cpp.count(from);
    if (count == 0) return;
    if (conversion.type->kind == core::TypeKind::bit_array) {
        for (std::size_t i = 0; i < count; ++i) {
            detail::bits::set(site_at(level), &as<std::uint8_t>(to), conversion.type->count,
                              static_cast<std::int32_t>(i), static_cast<const bool*>(cpp.data(from))[i]);
        }
        return;
    }
    void* elements = cpp.kind == Kind::array ? add_elements(level, conversion.type, to, count) : to;
    if (element.is_verbatim && cpp.data != nullptr) {
        std::memcpy(elements, cpp.data(from), count * element.type.size());
        return;
    }
    Temporaries temporaries;
    const std::span<const void*> addresses = addresses_in(cpp, from, temporaries);
    for (std::size_t i = 0; i < count; ++i)
        to_script(level, element, addresses[i], detail::item_at(elements, i, element.type.size()), depth);
}

void fields_to_script(runtime::Context& level, const Conversion& conversion, const void* from, void* to,
                      std::uint32_t depth) {
    std::array<const void*, detail::max_tuple_size> items{};
    const bool is_tuple = conversion.cpp->kind == Kind::tuple;
    if (is_tuple) conversion.cpp->list(from, items.data());
    for (std::size_t i = 0; i < conversion.parts.size(); ++i) {
        const Conversion::Part& part = conversion.parts[i];
        to_script(level, *part.conversion, is_tuple ? items.at(i) : offset_by(from, part.cpp_offset),
                  offset_by(to, part.script_offset), depth);
    }
}

/// Converts the parts of a script's value.
struct Reading {
    const runtime::World& world;
    const Conversion& conversion;
    Temporaries& temporaries;
    std::uint32_t depth;

    void part(std::size_t number, const void* from, void* to) const {
        to_game(world, *conversion.parts[number].conversion, from, to, temporaries, depth + 1);
    }

    /// It lives as long as `owner`, and what it points at as long as the whole.
    void* new_part(std::size_t number, const void* from, Temporaries& owner) const {
        void* object = owner.make(*conversion.parts[number].conversion->cpp);
        part(number, from, object);
        return object;
    }

    void empty(void* container) const {
        conversion.cpp->destroy(container);
        conversion.cpp->construct(container);
    }

    void string(const detail::String& text, void* to) const {
        const bool needs_terminator = conversion.cpp->parts.empty();
        const void* letters = text.data();
        if (needs_terminator)
            letters = std::memcpy(temporaries.make(*detail::cpp_type<char>, text.size() + 1), letters, text.size());
        conversion.cpp->assign(to, letters, text.size());
    }

    void fields(const void* from, void* to) const {
        std::array<const void*, detail::max_tuple_size> items{};
        const bool is_tuple = conversion.cpp->kind == Kind::tuple;
        if (is_tuple) conversion.cpp->list(to, items.data());
        for (std::size_t i = 0; i < conversion.parts.size(); ++i) {
            part(i, offset_by(from, conversion.parts[i].script_offset),
                 is_tuple ? const_cast<void*>(items.at(i)) : offset_by(to, conversion.parts[i].cpp_offset));
        }
    }

    void bits(const void* from, void* to) const {
        auto* out = static_cast<bool*>(const_cast<void*>(conversion.cpp->data(to)));
        for (std::size_t i = 0; i < conversion.type->count; ++i) out[i] = bit_at(from, i);
    }

    void row(const void* from, void* to) const {
        const CppType& cpp = *conversion.cpp;
        const Conversion& element = *conversion.parts[0].conversion;
        const detail::Items items = conversion.type.items(from);
        const auto item = [&](std::size_t i) { return detail::item_at(items.data, i, element.type.size()); };
        if (cpp.is_view && element.has_same_layout) return cpp.assign(to, items.data, items.size);
        if (cpp.insert != nullptr) {
            empty(to);
            for (std::size_t i = 0; i < items.size; ++i) {
                Temporaries owner;
                cpp.insert(to, new_part(0, item(i), owner), nullptr);
            }
            return;
        }
        void* elements = cpp.is_view ? temporaries.make(*element.cpp, items.size) : const_cast<void*>(cpp.data(to));
        for (std::size_t i = 0; i < items.size; ++i) part(0, item(i), detail::item_at(elements, i, element.cpp->size));
        if (cpp.is_view) cpp.assign(to, elements, items.size);
    }

    void map(const void* from, void* to) const {
        empty(to);
        const auto ops = conversion.type.entries();
        detail::maps::for_each_entry(as<detail::MapTable*>(from), ops, [&](void* entry) {
            Temporaries owner;
            conversion.cpp->insert(to, new_part(0, decltype(ops)::key_in(entry), owner),
                                   new_part(1, ops.value_in(entry), owner));
        });
    }
};

}  // namespace

void to_script(runtime::Context& level, const Conversion& conversion, const void* from, void* to, std::uint32_t depth) {
    const CppType& cpp = *conversion.cpp;
    if (conversion.is_verbatim) {
        std::memcpy(to, from, cpp.size);
        return;
    }
    check_nesting(depth++);
    switch (cpp.kind) {
        case Kind::entity:
            as<Entity>(to) = script_handle(runtime::world_of(level), conversion.type, as<Entity>(from));
            break;
        case Kind::enumeration: enum_to_script(conversion, from, to); break;
        case Kind::string:
            if (const std::size_t size = cpp.count(from))
                as<detail::String>(to).append(site_at(level), static_cast<const char*>(cpp.data(from)), size);
            break;
        case Kind::structure:
        case Kind::tuple: fields_to_script(level, conversion, from, to, depth); break;
        case Kind::array:
        case Kind::fixed_array: row_to_script(level, conversion, from, to, depth); break;
        case Kind::map: map_to_script(level, conversion, from, to, depth); break;
        default: write_value(level, conversion.type, as<Value>(from), to, depth); break;
    }
}

void to_game(const runtime::World& world, const Conversion& conversion, const void* from, void* to,
             Temporaries& temporaries, std::uint32_t depth) {
    const CppType& cpp = *conversion.cpp;
    if (conversion.is_verbatim) {
        std::memcpy(to, from, cpp.size);
        return;
    }
    check_nesting(depth);
    const Reading reading{world, conversion, temporaries, depth};
    switch (cpp.kind) {
        case Kind::entity: as<Entity>(to) = lib::to_entity(as<Entity>(from)); break;
        case Kind::enumeration: {
            const std::int64_t number = as<std::int32_t>(from);  // Targets are little-endian.
            std::memcpy(to, &number, cpp.size);
            break;
        }
        case Kind::string: reading.string(as<detail::String>(from), to); break;
        case Kind::structure:
        case Kind::tuple: reading.fields(from, to); break;
        case Kind::array:
        case Kind::fixed_array:
            conversion.type->kind == core::TypeKind::bit_array ? reading.bits(from, to) : reading.row(from, to);
            break;
        case Kind::map: reading.map(from, to); break;
        default: as<Value>(to) = value_of(world, conversion.type, from, depth); break;
    }
}

void* lend_to_script(runtime::Context& level, const Conversion& conversion, const void* value,
                     Temporaries& temporaries) {
    if (conversion.is_verbatim) return const_cast<void*>(value);
    void* converted = temporaries.make(conversion.type);
    to_script(level, conversion, value, converted);
    return converted;
}

void* lend_to_game(const runtime::World& world, const Conversion& conversion, const void* value,
                   Temporaries& temporaries) {
    if (conversion.has_same_layout) return const_cast<void*>(value);
    void* converted = temporaries.make(*conversion.cpp);
    to_game(world, conversion, value, converted, temporaries);
    return converted;
}

}  // namespace migoi::embed
