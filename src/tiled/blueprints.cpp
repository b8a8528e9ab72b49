#include "tiled/blueprints.hpp"

#include <algorithm>
#include <set>

#include "core/paths.hpp"
#include "core/roots.hpp"
#include "tiled/values.hpp"

namespace migoi::tiled {
namespace {

constexpr std::size_t most_messages = 100;
constexpr std::size_t most_doubts = 1000;

std::vector<std::string> names_of(std::span<const VariableInfo> variables, bool only_exports) {
    std::vector<std::string> names;
    for (const VariableInfo& variable : variables) {
        if (variable.is_export || !only_exports) names.push_back(variable.name);
    }
    return names;
}

Value vector_value(std::string_view type, Vec2 point) { return type == "vec2" ? Value{point} : Value{in_space(point)}; }

class Planner {
public:
    Planner(const Program& program, const Map& map) : program_(program), map_(map), contents_(Contents::of(map)) {
        for (const ModelInfo& model : program.models()) {
            models_.emplace(model.name, &model);
            model_names_.push_back(model.name);
        }
    }

    Plan plan() {
        for (const Object* object : contents_.objects) choose_model(*object);
        for (Blueprint& blueprint : plan_.blueprints) {
            if (plan_.errors.size() < most_messages) fill(blueprint);
        }
        return std::move(plan_);
    }

private:
    struct Slot {
        const TypeInfo* type = nullptr;
        Editor editor = Editor::none;
    };

    const Slot& slot_of(const std::string& type) {
        const auto [known, is_new] = slots_.try_emplace(type);
        if (is_new) known->second = {program_.find_type(type), editor_of(program_, *program_.find_type(type))};
        return known->second;
    }

    /// Whether this doubt has not come up before. Each takes a search, so there is an end to them.
    bool is_new_doubt(std::string_view scope, std::string_view word) {
        return doubts_.size() < most_doubts && doubts_.emplace(scope, word).second;
    }

    void note(std::vector<std::string>& list, const std::string& message) const {
        if (list.size() < most_messages) list.push_back(about(map_, title_of(*object_) + ": " + message));
    }

    void choose_model(const Object& object) {
        object_ = &object;
        if (const auto model = models_.find(object.class_name); model != models_.end()) {
            places_.emplace(&object, static_cast<std::uint32_t>(plan_.blueprints.size()));
            plan_.blueprints.push_back({&object, model->second});
        } else if (is_new_doubt("", object.class_name)) {
            const std::string meant = suggestion(object.class_name, model_names_);
            if (!meant.empty()) note(plan_.warnings, "no model is named " + quote(object.class_name) + meant);
        }
    }

    void fill(Blueprint& blueprint) {
        object_ = blueprint.object;
        const std::vector<VariableInfo>& variables = blueprint.model->variables;
        for (const Property& property : object_->properties) {
            const auto variable = std::ranges::find(variables, property.name, &VariableInfo::name);
            if (variable == variables.end() || !variable->is_export)
                doubt_property(*blueprint.model, property.name, variable != variables.end());
        }
        for (const VariableInfo& variable : variables) {
            if (!variable.is_export) continue;
            try {
                if (std::optional<Value> value = value_for(variable))
                    blueprint.variables.emplace_back(variable.name, std::move(*value));
            } catch (const Problem& problem) {
                note(plan_.errors, "property " + quote(variable.name) + ": " + problem.message);
            }
        }
    }

    void doubt_property(const ModelInfo& model, const std::string& name, bool is_variable) {
        if (!is_new_doubt(model.name, name)) return;
        const std::string start = "property " + quote(name) + ": ";
        if (is_variable) return note(plan_.warnings, start + "it sets nothing, since that variable is not `export`");
        const std::string meant = suggestion(name, names_of(model.variables, true));
        if (!meant.empty()) note(plan_.warnings, start + quote(model.name) + " has no such variable" + meant);
    }

    std::optional<Value> value_for(const VariableInfo& variable) {
        const Property* property = find_property(object_->properties, variable.name);
        std::optional<Value> value;
        if (property != nullptr) value = convert(*property, variable.type, variable.default_value, false);
        if (!value && slot_of(variable.type).editor == Editor::object) value = object_value(*object_);
        return value;
    }

    /// Nothing if the property leaves the variable as it is.
    std::optional<Value> convert(const Property& property, const std::string& type_name,
                                 const std::optional<Value>& before, bool is_member) {
        const auto& [type, editor] = slot_of(type_name);
        if (is_unset(property)) return std::nullopt;
        switch (editor) {
            case Editor::none: throw Problem{"a map cannot set a variable of type " + quote(type_name)};
            case Editor::boolean: return Value{to_bool(property)};
            case Editor::integer: return Value{to_integer(property, type->kind)};
            case Editor::real: return Value{to_real(property, type->kind)};
            case Editor::text: return Value{type->kind == Kind::state ? state_named(property) : to_string(property)};
            case Editor::file: return Value{asset_named(property)};
            case Editor::choice: return Value{member_named(property, *type)};
            case Editor::members: return struct_value(property, *type, before);
            default: break;
        }
        const Object* target = target_of(property, is_member);
        if (target == nullptr) return std::nullopt;
        switch (editor) {
            case Editor::entity: return entity_value(*target, *type);
            case Editor::position: return vector_value(type_name, target->centre);
            case Editor::points: return points_value(*target, type->element);
            default: return object_value(*target);
        }
    }

    static std::string member_named(const Property& property, const TypeInfo& type) {
        const std::string& name = to_string(property);
        if (std::ranges::find(type.members, name) == type.members.end())
            throw Problem{quote(type.name) + " has no member " + quote(name) + suggestion(name, type.members)};
        return name;
    }

    std::string state_named(const Property& property) {
        if (states_.empty()) {
            states_.emplace();
            for (const ModelInfo& model : program_.models()) {
                for (const TrackInfo& track : model.tracks) {
                    for (const StateInfo& state : track.states) states_.insert(state.name);
                }
            }
        }
        const std::string& name = to_string(property);
        if (states_.contains(name)) return name;
        const std::vector<std::string> known(states_.begin(), states_.end());
        throw Problem{"no model has a state " + quote(name) + suggestion(name, known)};
    }

    /// Tiled gives a file's path from the map, and scripts from wherever the game keeps its assets.
    const std::string& asset_named(const Property& property) {
        const std::string& path = to_string(property);
        const auto [known, is_new] = assets_.try_emplace(path);
        if (!is_new || path.empty()) return known->second;
        const std::string whole =
            text_of(core::whole_path(path_of(contents_.files.front()).parent_path() / path_of(path)));
        for (const AssetInfo& asset : program_.assets()) {
            const bool fits = asset.path == path || whole.ends_with("/" + asset.path);
            if (fits && asset.path.size() > known->second.size()) known->second = asset.path;
        }
        if (!known->second.empty()) return known->second;
        note(plan_.warnings, "property " + quote(property.name) + ": no script has an `asset` for " + quote(path) +
                                 ", so the game may not know it");
        return known->second = path;
    }

    static Value defaults_of(const TypeInfo& type) {
        Value::List fields;
        for (const VariableInfo& field : type.fields) {
            if (!field.default_value)
                throw Problem{"a map cannot make a " + quote(type.name) + ", since code works out its " +
                              quote(field.name)};
            fields.push_back(*field.default_value);
        }
        return {std::move(fields)};
    }

    Value struct_value(const Property& property, const TypeInfo& type, const std::optional<Value>& before) {
        if (property.type != Property::Type::structure) throw wrong_type(property, type.name);
        Value value = before ? *before : defaults_of(type);
        for (const Property& member : property.members) {
            const std::string place = "member " + quote(member.name);
            const auto field = std::ranges::find(type.fields, member.name, &VariableInfo::name);
            if (field == type.fields.end()) {
                if (!is_new_doubt(type.name, member.name)) continue;
                note(plan_.warnings, "property " + quote(property.name) + ": " + quote(type.name) + " has no " + place +
                                         suggestion(member.name, names_of(type.fields, false)));
                continue;
            }
            Value& part = (*value.as<Value::List>())[static_cast<std::size_t>(field - type.fields.begin())];
            part = within([&] { return std::string(place); }, [&] { return convert(member, field->type, part, true); })
                       .value_or(part);
        }
        return value;
    }

    /// Null if it refers to nothing. In JSON, a member that is a reference looks like an `int`.
    [[nodiscard]] const Object* target_of(const Property& property, bool is_member) const {
        if (property.type != Property::Type::object && !(is_member && property.type == Property::Type::integer))
            throw wrong_type(property, "object");
        const std::int64_t id = *property.value.as<std::int64_t>();
        if (id == 0) return nullptr;
        const auto found = contents_.objects_by_id.find(id);
        if (found == contents_.objects_by_id.end())
            throw Problem{"it refers to object " + std::to_string(id) + ", which is not in the map"};
        return found->second;
    }

    [[nodiscard]] bool extends(const ModelInfo* model, const std::string& base) const {
        while (model->name != base && !model->base.empty()) model = models_.at(model->base);
        return model->name == base;
    }

    [[nodiscard]] Value entity_value(const Object& target, const TypeInfo& type) const {
        const auto place = places_.find(&target);
        if (place == places_.end())
            throw Problem{"it refers to " + title_of(target) + ", which is no entity, since its class names no model"};
        const ModelInfo* model = plan_.blueprints[place->second].model;
        if (type.name != "entity" && !extends(model, type.name)) {
            throw Problem{"it refers to " + title_of(target) + ", whose class is " + quote(model->name) +
                          ", but the script needs " + quote(type.name)};
        }
        return {Entity{place->second, 1}};
    }

    Value points_value(const Object& target, const std::string& element) {
        if (target.shape != Object::Shape::polyline && target.shape != Object::Shape::polygon)
            throw Problem{"it refers to " + title_of(target) + ", which is neither a polyline nor a polygon"};
        const TypeInfo& type = *slot_of(element).type;
        const std::optional<std::size_t> field = position_field(type);
        copied_.take(target.points.size() * (1 + type.fields.size()));
        Value::List items(target.points.size(), field ? defaults_of(type) : Value{});
        for (std::size_t i = 0; i < items.size(); ++i) {
            Value& position = field ? (*items[i].as<Value::List>())[*field] : items[i];
            position = vector_value(field ? type.fields[*field].type : element, target.points[i]);
        }
        return {std::move(items)};
    }

    Value object_value(const Object& object) {
        copied_.take(bytes_of_text(object) / sizeof(Value) + object.points.size());
        Value::List points;
        for (const Vec2 point : object.points) points.push_back({in_space(point)});
        return {Value::List{{std::int64_t{object.id}},
                            {object.name},
                            {object.class_name},
                            {in_space(object.centre)},
                            {object.size},
                            {double{object.rotation}},
                            {std::move(points)},
                            {object.text}}};
    }

    static std::size_t bytes_of_text(const Object& object) {
        return object.name.size() + object.class_name.size() + object.text.size();
    }

    const Program& program_;
    const Map& map_;
    const Contents& contents_;
    ByName<const ModelInfo*> models_;
    std::vector<std::string> model_names_;
    std::map<std::string, Slot> slots_;
    std::set<std::string> states_;
    std::map<std::string, std::string> assets_;
    std::set<std::pair<std::string_view, std::string_view>> doubts_;
    std::map<const Object*, std::uint32_t> places_;
    Allowance copied_{limit::spawned_points, "points and fields that references copy into variables"};
    const Object* object_ = nullptr;  ///< The one that messages are about.
    Plan plan_;
};

}  // namespace

Plan plan_spawning(const Program& program, const Map& map) { return Planner(program, map).plan(); }

}  // namespace migoi::tiled
