#include "tiled/properties.hpp"

#include <algorithm>

namespace migoi::tiled {
namespace {

Properties read_members(Element owner, const Origin& origin, std::size_t depth);

void read_value(Element source, const Origin& origin, std::size_t depth, Property& property) {
    using Type = Property::Type;
    const std::string type = text_in(source, "type");
    // A text of several lines is the element's content.
    const std::string text = checked_text(source.attribute("value").as_string(source.child_value()), "value");
    const std::string number = text.empty() ? "0" : text;
    const auto set = [&](Type kind, Value value) {
        property.type = kind;
        property.value = std::move(value);
    };
    if (type.empty() || type == "string") return set(Type::string, {text});
    if (type == "int") return set(Type::integer, {parse_integer(number, "value", INT64_MIN, INT64_MAX)});
    if (type == "float") return set(Type::real, {parse_real(number, "value") + 0.0});
    if (type == "bool") return set(Type::boolean, {parse_flag(number, "value")});
    if (type == "color") return set(Type::color, {parse_color(text, "value") ? text : ""});
    if (type == "file") return set(Type::file, {text.empty() ? "" : origin.files.way_from_map(origin.resolve(text))});
    if (type == "object") return set(Type::object, {parse_integer(number, "value", 0, INT32_MAX)});
    if (type != "class") throw Problem{"its type " + quote(type) + " is none that Migoi knows"};
    property.type = Type::structure;
    property.members = read_members(source, origin, depth + 1);
}

Properties read_members(Element owner, const Origin& origin, std::size_t depth) {
    if (depth > limit::nesting) throw Problem{"classes are nested too deeply"};
    Properties properties;
    for (const Element source : owner.child("properties").children("property")) {
        Property& property = properties.emplace_back(Property{text_in(source, "name")});
        within([&] { return "property " + quote(property.name); },
               [&] { read_value(source, origin, depth, property); });
    }
    std::ranges::sort(properties, {}, &Property::name);
    const auto twice = std::ranges::adjacent_find(properties, {}, &Property::name);
    if (twice != properties.end()) throw Problem{"it has two properties named " + quote(twice->name)};
    return properties;
}

}  // namespace

Properties read_properties(Element owner, const Origin& origin) { return read_members(owner, origin, 0); }

void inherit(Properties& over, const Properties& under) {
    Properties both;
    std::ranges::set_union(over, under, std::back_inserter(both), {}, &Property::name, &Property::name);
    over = std::move(both);
}

}  // namespace migoi::tiled
