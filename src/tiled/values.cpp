#include "tiled/values.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "tiled/element.hpp"

namespace migoi::tiled {
namespace {

bool is_vector(std::string_view type) { return type == "vec2" || type == "vec3"; }

bool is_map_object(const TypeInfo& type) {
    constexpr std::array names{"number", "name", "class", "pos", "size", "rotation", "points", "text"};
    return (type.name == "MapObject" || type.name.ends_with(":MapObject")) &&
           std::ranges::equal(type.fields, names, std::equal_to<>(), &VariableInfo::name);
}

bool holds(Kind kind, std::int64_t number) {
    switch (kind) {
        case Kind::int8: return std::in_range<std::int8_t>(number);
        case Kind::uint8: return std::in_range<std::uint8_t>(number);
        case Kind::int16: return std::in_range<std::int16_t>(number);
        case Kind::uint16: return std::in_range<std::uint16_t>(number);
        case Kind::int32: return std::in_range<std::int32_t>(number);
        case Kind::uint32: return std::in_range<std::uint32_t>(number);
        default: return kind == Kind::int64 || number >= 0;
    }
}

std::int64_t whole_number(const Property& property) {
    if (property.type == Property::Type::integer) return *property.value.as<std::int64_t>();
    if (property.type == Property::Type::color) {
        const Color color = parse_color(*property.value.as<std::string>(), "value").value_or(Color{});
        return color.red << 16 | color.green << 8 | color.blue;
    }
    constexpr double largest_exact = 0x1p53;
    const double* real = property.value.as<double>();
    if (real == nullptr || *real != std::floor(*real) || std::abs(*real) > largest_exact)
        throw wrong_type(property, "int");
    return static_cast<std::int64_t>(*real);
}

}  // namespace

Editor editor_of(const Program& program, const TypeInfo& type) {
    if (type.kind >= Kind::int8 && type.kind <= Kind::uint64) return Editor::integer;
    switch (type.kind) {
        case Kind::boolean: return Editor::boolean;
        case Kind::float32:
        case Kind::float64: return Editor::real;
        case Kind::string:
        case Kind::id:
        case Kind::state: return Editor::text;
        case Kind::asset: return Editor::file;
        case Kind::enumeration: return Editor::choice;
        case Kind::vec2:
        case Kind::vec3: return Editor::position;
        case Kind::structure: return is_map_object(type) ? Editor::object : Editor::members;
        case Kind::entity:
            return type.name == "entity" || program.find_model(type.name) != nullptr ? Editor::entity : Editor::none;
        case Kind::array:
            return is_vector(type.element) || position_field(*program.find_type(type.element)) ? Editor::points
                                                                                               : Editor::none;
        default: return Editor::none;
    }
}

std::optional<std::size_t> position_field(const TypeInfo& type) {
    const auto is_position = [](const VariableInfo& field) { return is_vector(field.type); };
    if (type.kind != Kind::structure || std::ranges::count_if(type.fields, is_position) != 1) return std::nullopt;
    return static_cast<std::size_t>(std::ranges::find_if(type.fields, is_position) - type.fields.begin());
}

bool is_unset(const Property& property) {
    return property.type == Property::Type::color && property.value.as<std::string>()->empty();
}

Problem wrong_type(const Property& property, std::string_view wanted) {
    constexpr std::array names{"string", "int", "float", "bool", "color", "file", "object", "class"};
    return {"its type in Tiled is " + quote(names.at(static_cast<std::size_t>(property.type))) +
            ", but the script needs " + quote(wanted)};
}

bool to_bool(const Property& property) {
    if (property.type != Property::Type::boolean) throw wrong_type(property, "bool");
    return *property.value.as<bool>();
}

std::int64_t to_integer(const Property& property, Kind kind) {
    const std::int64_t number = whole_number(property);
    if (!holds(kind, number)) throw Problem{std::to_string(number) + " is out of the range of the script's type"};
    return number;
}

double to_real(const Property& property, Kind kind) {
    if (property.type == Property::Type::integer) return static_cast<double>(*property.value.as<std::int64_t>());
    if (property.type != Property::Type::real) throw wrong_type(property, "float");
    const double number = *property.value.as<double>();
    if (kind == Kind::float32 && std::abs(number) > std::numeric_limits<float>::max())
        throw Problem{"it is too large for a `float`"};
    return number;
}

const std::string& to_string(const Property& property) {
    const std::string* text = property.value.as<std::string>();
    if (text == nullptr) throw wrong_type(property, "string");
    return *text;
}

std::string about(const Map& map, const std::string& message) {
    return map.files().empty() ? message : map.files().front() + ": " + message;
}

}  // namespace migoi::tiled
