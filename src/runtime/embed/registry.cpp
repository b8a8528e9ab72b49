#include "runtime/embed/registry.hpp"

#include <algorithm>
#include <set>

#include <migoi/events.hpp>

#include "core/ascii.hpp"
#include "core/description.hpp"

namespace migoi::embed {
namespace {

constexpr std::array leaf_names{"void", "bool",   "int8",   "uint8", "int16",  "uint16", "int",
                                "uint", "int64",  "uint64", "float", "double", "vec2",   "vec3",
                                "mat4", "string", "id",     "asset", "state",  "fiber",  "entity"};
static_assert(leaf_names.size() == static_cast<std::size_t>(Kind::entity) + 1);

/// Without its namespaces, unless it is a template's.
std::string cpp_name(const CppType& type) {
    std::string_view text = type.spelling();
    const std::size_t equals = text.find("T = ");
    const std::size_t begin = equals != std::string_view::npos ? equals + 4 : text.find('<') + 1;
    text = text.substr(begin, text.rfind(equals != std::string_view::npos ? ']' : '>') - begin);
    if (text.find_first_of("<*") == std::string_view::npos) text.remove_prefix(text.find_last_of(": ") + 1);
    return std::string(text);
}

class Inspection {
public:
    explicit Inspection(const Registry& registry) : problems(registry.errors), registry_(registry) {}

    void check(const BoundFunction& function) {
        check_name(function.name);
        const std::string text = registry_.text_of(function.name, function.signature, function.progress);
        if (!overloads_
                 .insert(registry_.text_of(function.name, {detail::cpp_type<void>, function.signature.parameters}))
                 .second)
            problems.push_back("`" + text + "` is bound twice");
        check_use(function.signature.result, text);
        if (function.progress != nullptr) check_use(function.progress, text);
        for (const detail::CppParameter& parameter : function.signature.parameters) check_use(parameter.type, text);
        if (function.progress != nullptr && (function.is_pure || function.is_debug))
            problems.push_back("`" + text + "` can be neither `pure` nor `debug`");
        if (!function.parameter_names.empty() &&
            function.parameter_names.size() != function.signature.parameters.size())
            problems.push_back("`" + text + "` has another number of parameters than of names");
        for (const std::string& name : function.parameter_names) check_name(name);
    }

    void check(const BoundType& type) {
        check_name(type.name);
        std::set<std::string_view> names;
        const auto check_part = [&](const std::string& name) {
            check_name(name);
            if (!names.insert(name).second) problems.push_back("`" + type.name + "." + name + "` is registered twice");
        };
        for (const BoundType::Field& field : type.fields) {
            check_part(field.name);
            check_use(field.type, type.name + "." + field.name);
        }
        for (const BoundType::Member& member : type.members) {
            check_part(member.name);
            if (!std::in_range<std::int32_t>(member.value))
                problems.push_back("`" + type.name + "." + member.name + "` does not fit an `int`");
        }
    }

    void check(const BoundConstant& constant) {
        check_name(constant.name);
        check_use(constant.type, constant.name);
        if (!overloads_.insert(constant.name).second) problems.push_back("`" + constant.name + "` is bound twice");
    }

    std::vector<std::string> problems;

private:
    void check_name(const std::string& name) {
        if (!core::is_word(name)) problems.push_back("`" + name + "` is not a name that scripts can write");
    }

    void check_use(const CppType* type, const std::string& user) {
        if (type->kind != Kind::structure && type->kind != Kind::enumeration) {
            for (const CppType* part : type->parts) check_use(part, user);
        } else if (const BoundType* bound = registry_.find(type); bound == nullptr) {
            problems.push_back("`" + user + "` uses the C++ type `" + cpp_name(*type) + "`, which is not registered");
        } else if (bound->role == BoundType::Role::component) {
            problems.push_back("`" + user + "` uses the component `" + bound->name + "` as a value; pass its entity");
        }
    }

    const Registry& registry_;
    std::set<std::string> overloads_;
};

}  // namespace

const BoundType::Field* BoundType::find_field(std::string_view wanted) const {
    const auto found = std::ranges::find(fields, wanted, &Field::name);
    return found != fields.end() ? &*found : nullptr;
}

Registry::Registry() {
    constexpr auto event = BoundType::Role::event;
    add({.name = "Destroyed", .cpp = detail::cpp_type<Destroyed>, .role = event, .is_built_in = true});
    add({.name = "Touch", .cpp = detail::cpp_type<Touch>, .role = event, .is_built_in = true})
        .fields.push_back({"other", detail::cpp_type<Entity>, offsetof(Touch, other)});
}

Registry Registry::of(const Bindings& bindings) { return bindings.registry_ ? *bindings.registry_ : Registry(); }

BoundType& Registry::add(BoundType type) {
    if (const BoundType* other = find(core::id_of(type.name))) {
        errors.push_back(other->name == type.name
                             ? "`" + type.name + "` is registered twice"
                             : "`" + other->name + "` and `" + type.name + "` have the same id; rename one");
    } else if (const BoundType* twin = find(type.cpp)) {
        errors.push_back("`" + twin->name + "` and `" + type.name + "` are the same C++ type");
    }
    by_id_.emplace(core::id_of(type.name), types.size());
    by_type_.emplace(type.cpp, types.size());
    return types.emplace_back(std::move(type));
}

const BoundType* Registry::find(const CppType* cpp) const {
    const auto found = by_type_.find(cpp);
    return found != by_type_.end() ? &types[found->second] : nullptr;
}

const BoundType* Registry::find(Id name) const {
    const auto found = by_id_.find(name);
    return found != by_id_.end() ? &types[found->second] : nullptr;
}

std::string Registry::name_of(const CppType* cpp) const {
    std::string dimensions;
    for (; cpp->kind == Kind::array || cpp->kind == Kind::fixed_array; cpp = cpp->parts[0])
        dimensions += cpp->kind == Kind::array ? "[]" : "[" + std::to_string(cpp->length) + "]";
    if (cpp->kind <= Kind::entity && !is_dynamic(*cpp))
        return leaf_names.at(static_cast<std::size_t>(cpp->kind)) + dimensions;
    if (cpp->kind != Kind::map && cpp->kind != Kind::tuple) {
        const BoundType* bound = find(cpp);
        return (bound != nullptr ? bound->name : cpp_name(*cpp)) + dimensions;
    }
    std::string parts;
    for (const CppType* part : cpp->parts) parts += (parts.empty() ? "" : ", ") + name_of(part);
    return (cpp->kind == Kind::map ? "map<" + parts + ">" : "(" + parts + ")") + dimensions;
}

std::string Registry::text_of(std::string_view name, detail::Signature signature, const CppType* progress,
                              const std::vector<std::string>& parameter_names) const {
    std::string text = name_of(signature.result) + " " + std::string(name) + "(";
    for (std::size_t i = 0; i < signature.parameters.size(); ++i) {
        text += i == 0 ? "" : ", ";
        text += (signature.parameters[i].is_inout ? "inout " : "") + name_of(signature.parameters[i].type);
        if (i < parameter_names.size()) text += " " + parameter_names[i];
    }
    return progress != nullptr ? "task " + text + ") with " + name_of(progress) : text + ")";
}

std::vector<std::string> Registry::problems() const {
    Inspection inspection(*this);
    for (const BoundType& type : types) inspection.check(type);
    for (const BoundConstant& constant : constants) inspection.check(constant);
    for (const BoundFunction& function : functions) inspection.check(function);
    return std::move(inspection.problems);
}

Status status_of(const std::vector<std::string>& problems) {
    std::string text;
    for (const std::string& problem : problems) text += (text.empty() ? "" : "\n") + problem;
    return problems.empty() ? Status() : Error{text};
}

}  // namespace migoi::embed
