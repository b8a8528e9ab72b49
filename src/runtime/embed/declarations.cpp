#include "runtime/embed/declarations.hpp"

#include <algorithm>
#include <cmath>

#include "core/number_text.hpp"
#include "runtime/embed/dynamic.hpp"

namespace migoi::embed {
namespace {

using Text = std::optional<std::string>;

std::string_view keyword_of(const BoundType& type) {
    constexpr std::array keywords{"struct ", "extern event ", "extern component ", "enum "};
    return keywords.at(static_cast<std::size_t>(type.role));
}

Text real_literal(double value, bool is_single) {
    if (!std::isfinite(value)) return std::nullopt;
    const std::string digits = core::real_text(value, is_single);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

Text vector_literal(std::string text, std::initializer_list<float> parts) {
    for (const float part : parts) {
        const Text digits = real_literal(part, true);
        if (!digits) return std::nullopt;
        text += (text.ends_with('(') ? "" : ", ") + *digits;
    }
    return text + ")";
}

std::string string_literal(std::string_view bytes) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string text = "\"";
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < ' ') {
            text += std::string("\\u00") + hex[byte / 16U] + hex[byte % 16U];
            continue;
        }
        if (c == '"' || c == '\\') text += '\\';
        text.append(c == '{' || c == '}' ? 2 : 1, c);
    }
    return text + '"';
}

Text list_literal(const Registry& registry, const CppType& type, const Value::List& items) {
    const BoundType* bound = type.kind == Kind::structure ? registry.find(&type) : nullptr;
    const bool is_array = type.kind == Kind::array || type.kind == Kind::fixed_array;
    if (bound == nullptr && !is_array) return std::nullopt;
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Text item = literal_text(registry, is_array ? *type.parts[0] : *bound->fields[i].type, items[i]);
        if (!item) return std::nullopt;
        text += (i == 0 ? "" : ", ") + (is_array ? "" : bound->fields[i].name + ": ") + *item;
    }
    return is_array ? "[" + text + "]" : bound->name + "{" + text + "}";
}

/// Fields start at zero, or a struct's at its own defaults, so only the others are written.
std::string default_of(const Registry& registry, const BoundType::Field& field, const void* object) {
    if (object == nullptr) return "";
    Temporaries temporaries;
    const Value value = value_of(registry, *field.type, core::offset_by(object, field.offset));
    if (value == value_of(registry, *field.type, temporaries.make(*field.type))) return "";
    const Text text = literal_text(registry, *field.type, value);
    return text ? " = " + *text : "";
}

std::string type_declaration(const Registry& registry, const BoundType& type) {
    Temporaries temporaries;
    const void* object = type.cpp->construct != nullptr && !type.storage ? temporaries.make(*type.cpp) : nullptr;
    std::string text;
    for (const BoundType::Member& member : type.members)
        text += "    " + member.name + " = " + std::to_string(member.value) + ",\n";
    for (const BoundType::Field& field : type.fields)
        text += "    " + registry.name_of(field.type) + " " + field.name + default_of(registry, field, object) + ";\n";
    return std::string(keyword_of(type)) + type.name + (text.empty() ? " {}\n" : " {\n" + text + "}\n");
}

std::string function_declaration(const Registry& registry, const BoundFunction& function) {
    std::string text;
    for (std::string_view rest = function.doc; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        text += "// " + std::string(line) + "\n";
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    if (!function.header.empty()) {
        text += "@header(" + string_literal(function.header) +
                (function.cpp_name.empty() ? "" : ", " + string_literal(function.cpp_name)) + ")\n";
    }
    std::vector<std::string> names = function.parameter_names;
    while (names.size() < function.signature.parameters.size()) names.push_back("p" + std::to_string(names.size() + 1));
    return text + "extern " + (function.is_pure ? "pure " : "") + (function.is_debug ? "debug " : "") +
           registry.text_of(function.name, function.signature, function.progress, names) + ";\n";
}

}  // namespace

std::optional<std::string> literal_text(const Registry& registry, const CppType& type, const Value& value) {
    if (const auto* truth = value.as<bool>()) return *truth ? "true" : "false";
    if (const auto* real = value.as<double>()) return real_literal(*real, type.kind == Kind::float32);
    if (const auto* v = value.as<Vec2>()) return vector_literal("vec2(", {v->x, v->y});
    if (const auto* v = value.as<Vec3>()) return vector_literal("vec3(", {v->x, v->y, v->z});
    if (const auto* items = value.as<Value::List>()) return list_literal(registry, type, *items);
    if (const auto* text = value.as<std::string>())
        return type.kind == Kind::enumeration ? registry.name_of(&type) + "." + *text : string_literal(*text);
    const auto* integer = value.as<std::int64_t>();
    if (integer == nullptr || type.kind == Kind::fiber) return std::nullopt;
    if (type.kind == Kind::enumeration) return registry.name_of(&type) + "(" + std::to_string(*integer) + ")";
    return type.kind == Kind::uint64 ? std::to_string(static_cast<std::uint64_t>(*integer)) : std::to_string(*integer);
}

std::string declaration_of(const Registry& registry, const BoundType& type) {
    std::string text = std::string(keyword_of(type)) + type.name + " {";
    for (const BoundType::Member& member : type.members)
        text += " " + member.name + " = " + std::to_string(member.value) + ",";
    for (const BoundType::Field& field : type.fields)
        text += " " + registry.name_of(field.type) + " " + field.name + ";";
    return text + " }";
}

Result<std::string> write_declarations(const Registry& registry) {
    std::string text = "// What the game provides. It writes this file, so change its bindings instead.\n";
    for (const BoundType& type : registry.types) {
        if (!type.is_built_in) text += "\n" + type_declaration(registry, type);
    }
    if (!registry.constants.empty()) text += "\n";
    for (const BoundConstant& constant : registry.constants) {
        const Text value =
            literal_text(registry, *constant.type, value_of(registry, *constant.type, constant.value.get()));
        if (!value) return Error{"a script has no way to write the value of the constant `" + constant.name + "`"};
        text += "const " + registry.name_of(constant.type) + " " + constant.name + " = " + *value + ";\n";
    }
    if (!registry.functions.empty()) text += "\n";
    for (const BoundFunction& function : registry.functions) text += function_declaration(registry, function);
    return text;
}

}  // namespace migoi::embed
