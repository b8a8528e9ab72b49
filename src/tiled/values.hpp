// Which properties fit which script types.
#pragma once
#include "tiled/contents.hpp"

namespace migoi::tiled {

/// What a designer gives a variable in Tiled.
enum class Editor : std::uint8_t {
    none,  ///< A map cannot set it.
    boolean,
    integer,
    real,
    text,
    file,
    choice,
    members,
    entity,  ///< This and the rest are object references.
    position,
    points,
    object,
};

Editor editor_of(const Program& program, const TypeInfo& type);
/// The place of a struct's only `vec2` or `vec3` field.
std::optional<std::size_t> position_field(const TypeInfo& type);

/// A colour that has been left empty.
bool is_unset(const Property& property);
/// That it is not of Tiled's type `wanted`.
Problem wrong_type(const Property& property, std::string_view wanted);

// Each refuses a property of another type, or one that `kind` cannot hold.
bool to_bool(const Property& property);
std::int64_t to_integer(const Property& property, Kind kind);
double to_real(const Property& property, Kind kind);
const std::string& to_string(const Property& property);

/// With the map's path in front.
std::string about(const Map& map, const std::string& message);

}  // namespace migoi::tiled
