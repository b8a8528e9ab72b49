// To and from `Value`. What does not fit throws a `Refusal`.
#pragma once
#include "runtime/components.hpp"
#include "runtime/embed/temporaries.hpp"

namespace migoi::embed {

Kind kind_of(core::Type type);
/// A type's name without the file that makes a private one unique.
std::string_view declared_name(std::string_view name);

Value value_of(const runtime::World& world, core::Type type, const void* value, std::uint32_t depth = 0);
Value value_of(const runtime::Program& program, core::Type type, const core::Literal& literal);
Value value_of(const Registry& registry, const CppType& type, const void* value, std::uint32_t depth = 0);

/// `to` is all zeros. If this throws, what is there can still be destroyed.
void write_value(runtime::Context& level, core::Type type, const Value& value, void* to, std::uint32_t depth = 0);
/// For a `bool` or a number. False if the value does not fit.
bool write_scalar(Kind kind, const Value& value, void* to);

inline Entity known_or_null(const runtime::World& world, Entity entity) {
    return runtime::is_known_entity(world.memory, entity) ? entity : Entity{};
}
/// The game's handle as a script's: null if it is stale or another world's, and refused if it lacks the model.
Entity script_handle(runtime::World& world, core::Type type, Entity entity);
/// Appends zeros, and gives them.
void* add_elements(runtime::Context& level, core::Type type, void* array, std::size_t count);
/// Gives the key's value, which is zero.
void* add_entry(runtime::Context& level, core::Type type, void* map, const void* key);

/// An element of a script's `bool[N]`.
inline bool bit_at(const void* bits, std::size_t index) {
    return (core::as<std::uint8_t>(core::offset_by(bits, index / 8)) & (1U << (index % 8))) != 0;
}

inline detail::Site site_at(runtime::Context& level) { return {&level, level.site}; }

}  // namespace migoi::embed
