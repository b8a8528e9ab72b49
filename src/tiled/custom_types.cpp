// Describes a program's models to Tiled.
#include <charconv>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "core/markup.hpp"
#include "tiled/authoring.hpp"
#include "tiled/element.hpp"
#include "tiled/values.hpp"

namespace migoi::tiled {
namespace {

using Json = nlohmann::json;

const char* tiled_type_of(Editor editor) {
    switch (editor) {
        case Editor::boolean: return "bool";
        case Editor::integer: return "int";
        case Editor::real: return "float";
        case Editor::text:
        case Editor::choice: return "string";
        case Editor::file: return "file";
        case Editor::members: return "class";
        default: return "object";
    }
}

/// The `double` that a script's literal spells: 0.1 rather than 0.10000000149.
double as_written(float number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    double wide = number;
    std::from_chars(digits.data(), end, wide);
    return wide;
}

/// The same for a name in every export, so that Tiled's colours stay.
std::string color_for(const std::string& name) {
    constexpr std::array colors{"#e05a47", "#e0a030", "#8fbf3f", "#35b58a", "#3fa7d6", "#6f7fe8", "#b06fd8", "#e064a8"};
    constexpr int well_mixed_bits = 32;
    return colors.at((static_cast<std::uint64_t>(make_id(name.data(), name.size())) >> well_mixed_bits) %
                     colors.size());
}

class TypeLister {
public:
    explicit TypeLister(const Program& program) : program_(program) {}

    Json list() {
        for (const ModelInfo& model : program_.models()) {
            // Such a name is that of a private model, or of a pattern's.
            if (model.name.find(':') == std::string::npos) add_class(model.name, model.variables, true);
        }
        return std::move(types_);
    }

private:
    void add(const std::string& name, Json type) {
        type["id"] = types_.size() + 1;
        type["name"] = name;
        types_.push_back(std::move(type));
    }

    void add_class(const std::string& name, std::span<const VariableInfo> variables, bool is_model) {
        Json members = Json::array();
        for (const VariableInfo& variable : variables) {
            const TypeInfo& type = *program_.find_type(variable.type);
            const Editor editor = editor_of(program_, type);
            if ((is_model && !variable.is_export) || editor == Editor::none) continue;
            members.push_back({{"name", variable.name},
                               {"type", tiled_type_of(editor)},
                               {"value", value_of(type, variable.default_value.value_or(Value{}))}});
            if (editor != Editor::choice && editor != Editor::members) continue;
            members.back()["propertyType"] = type.name;
            add_value_type(type);
        }
        add(name, {{"type", "class"},
                   {"color", color_for(name)},
                   {"useAs", is_model ? Json::array({"object", "tile"}) : Json::array({"property"})},
                   {"members", std::move(members)}});
    }

    void add_value_type(const TypeInfo& type) {
        if (!listed_.insert(type.name).second) return;
        if (type.kind == Kind::structure) return add_class(type.name, type.fields, false);
        add(type.name,
            {{"type", "enum"}, {"storageType", "string"}, {"values", type.members}, {"valuesAsFlags", false}});
    }

    template <class T>
    static T held(const Value& value, T otherwise = {}) {
        return value.as<T>() != nullptr ? *value.as<T>() : otherwise;
    }

    /// Tiled holds only the members that differ from their class's.
    [[nodiscard]] Json members_of(const TypeInfo& type, const Value::List& parts) const {
        Json members = Json::object();
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const TypeInfo& part = *program_.find_type(type.fields[i].type);
            if (parts[i] != type.fields[i].default_value && editor_of(program_, part) != Editor::none)
                members[type.fields[i].name] = value_of(part, parts[i]);
        }
        return members;
    }

    [[nodiscard]] Json value_of(const TypeInfo& type, const Value& value) const {
        switch (editor_of(program_, type)) {
            case Editor::boolean: return held<bool>(value);
            case Editor::integer: return held<std::int64_t>(value);
            case Editor::real: {
                const auto number = std::isfinite(held<double>(value)) ? held<double>(value) : 0.0;
                return type.kind == Kind::float32 ? as_written(static_cast<float>(number)) : number;
            }
            case Editor::text:
            case Editor::file: return held(value, std::string(program_.name_of(held<Id>(value))));
            case Editor::choice: return held(value, type.members.empty() ? "" : type.members.front());
            case Editor::members: return members_of(type, held<Value::List>(value));
            default: return 0;
        }
    }

    const Program& program_;
    Json types_ = Json::array();
    std::set<std::string> listed_;
};

std::string json_text(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void add_object_type(const Json& type, Element list) {
    const auto copy = [](const Json& value, const char* name, Element to) {
        const std::string text = core::fit_for_xml(value.is_string() ? value.get<std::string>() : json_text(value));
        add_attribute(to, name, text.c_str());
    };
    const Element element = add_child(list, "objecttype");
    copy(type["name"], "name", element);
    copy(type["color"], "color", element);
    for (const Json& member : type["members"]) {
        if (member["type"] == "class") continue;
        const Element property = add_child(element, "property");
        copy(member["name"], "name", property);
        copy(member["type"], "type", property);
        copy(member["value"], "default", property);
    }
}

}  // namespace

std::string custom_types(const Program& program) { return json_text(TypeLister(program).list(), 2) + "\n"; }

std::string object_types(const Program& program) {
    pugi::xml_document document;
    const Element list = add_child(document, "objecttypes");
    for (const Json& type : TypeLister(program).list()) {
        if (type["type"] == "class" && type["useAs"].front() == "object") add_object_type(type, list);
    }
    std::ostringstream text;
    document.save(text, " ");
    return text.str();
}

}  // namespace migoi::tiled
