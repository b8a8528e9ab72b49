// Checks a program against the bindings, and joins the two.
#include "core/hooks.hpp"
#include "runtime/embed/declarations.hpp"
#include "runtime/embed/linked.hpp"

namespace migoi::embed {
namespace {

using core::ExternRole;
using Role = BoundType::Role;

std::string side_by_side(const std::string& name, const std::string& scripts, const std::string& game) {
    return "error: the scripts and the game disagree about `" + name + "`\n  scripts: " + scripts +
           "\n  game:    " + game;
}

std::string script_declaration(core::Type type) {
    const bool is_enum = type->kind == core::TypeKind::enumeration;
    std::string text = type->is_extern ? "extern " : "";
    if (!type->is_component()) text += is_enum ? "enum " : (type->is_event ? "event " : "struct ");
    text += type->name + " {";
    for (const core::FieldInfo& field : type->fields) {
        text += is_enum ? " " + field.name + " = " + std::to_string(static_cast<std::int32_t>(field.offset)) + ","
                        : " " + type.of(field)->name + " " + field.name + ";";
    }
    return text + " }";
}

class Linker {
public:
    explicit Linker(Linked& linked) : linked_(linked), description_(linked.description), registry_(linked.registry) {}

    std::vector<std::string> run() {
        linked_.components = describe_components(registry_, description_, problems_);
        linked_.events.resize(description_.types.size());
        for (std::uint32_t type = 0; type < description_.types.size(); ++type) link_type(linked_.program->type(type));
        for (const BoundFunction& function : registry_.functions) functions_[function.name].push_back(&function);
        for (const core::ExternInfo& declared : description_.externs) linked_.externs.push_back(link_extern(declared));
        for (const ExternLink& link : linked_.externs) {
            const auto index = static_cast<std::uint32_t>(linked_.functions.size());
            linked_.functions.push_back(game_function(link, index, linked_.program->backend().config));
        }
        check_constants();
        check_assets();
        return std::move(problems_);
    }

private:
    [[nodiscard]] std::string place(std::uint32_t file, std::uint32_t line) const {
        return description_.files[file].path + ":" + std::to_string(line) + ": ";
    }

    void link_type(core::Type type) {
        if (type->kind != core::TypeKind::structure && type->kind != core::TypeKind::enumeration) return;
        const bool is_built_in =
            type.index() == description_.touch_event || type.index() == description_.destroyed_event;
        const std::string name(
            is_built_in
                ? declared_name(type->name)
                : std::string_view(type->name).substr(type->is_component() ? core::component_prefix.size() : 0));
        if (type->is_event) add_event_id(type);
        const BoundType* bound = registry_.find(core::id_of(name));
        if (bound == nullptr || bound->is_built_in != is_built_in) {
            if (type->is_extern && !registry_.is_partial)
                problems_.push_back("error: the game has not registered `" + script_declaration(type) + "`");
        } else if (bound->name != name) {
            problems_.push_back("error: `" + bound->name + "` and `" + name + "` have the same id; rename one");
        } else if (!agrees(type, *bound)) {
            if (!registry_.is_partial || type->is_component())
                problems_.push_back(side_by_side(name, script_declaration(type), declaration_of(registry_, *bound)));
        }
    }

    void add_event_id(core::Type type) {
        const auto [other, is_new] = linked_.events_by_id.emplace(core::id_of(type->name), type.index());
        if (!is_new)
            problems_.push_back("error: `" + description_.types[other->second].name + "` and `" + type->name +
                                "` have the same id; rename one");
    }

    bool agrees(core::Type type, const BoundType& bound) {
        if (type->is_component()) return bound.role == Role::component && has_fields(type, bound);
        const Conversion* conversion = linked_.conversions.find(bound.cpp, type.index());
        if (type->is_event) linked_.events[type.index()] = conversion;
        return conversion != nullptr && type->is_event == (bound.role == Role::event);
    }

    /// Scripts may leave a component's fields out, and they use the rest in place.
    bool has_fields(core::Type type, const BoundType& bound) {
        return std::ranges::all_of(type->fields, [&](const core::FieldInfo& field) {
            const BoundType::Field* own = bound.find_field(field.name);
            const Conversion* conversion = own != nullptr ? linked_.conversions.find(own->type, field.type) : nullptr;
            if (conversion != nullptr && !conversion->has_same_layout) {
                problems_.push_back("error: scripts use `" + bound.name + "." + field.name +
                                    "` in place, so C++ must lay it out as they lay out `" + type.of(field)->name +
                                    "`");
            }
            return conversion != nullptr;
        });
    }

    ExternLink link_extern(const core::ExternInfo& declared) {
        const bool is_task = declared.role != ExternRole::function;
        std::string others;
        for (const BoundFunction* function : functions_[declared.name]) {
            std::vector<Passing> values =
                match_signature(linked_.conversions, function->signature, declared.result, declared.parameters);
            const Conversion* progress = is_task && function->progress != nullptr
                                             ? linked_.conversions.find(function->progress, declared.progress)
                                             : nullptr;
            if (!values.empty() && (is_task ? progress != nullptr : function->progress == nullptr))
                return joined(declared, *function, std::move(values), progress);
            others += (others.empty() ? "" : "\n           ") +
                      registry_.text_of(function->name, function->signature, function->progress);
        }
        const bool is_left_out = declared.is_debug && linked_.program->is_final();
        if (!is_left_out && !registry_.is_partial && (!is_task || declared.role == ExternRole::begin)) {
            problems_.push_back(place(declared.file, declared.line) +
                                (others.empty() ? "error: the game has not bound `" + declared.signature + "`"
                                                : side_by_side(declared.name, declared.signature, others)));
        }
        return {};
    }

    ExternLink joined(const core::ExternInfo& declared, const BoundFunction& function, std::vector<Passing> values,
                      const Conversion* progress) {
        ExternLink link{.thunk = function.thunks[0],
                        .values = std::move(values),
                        .is_read_only = declared.is_pure || declared.is_debug,
                        .title = "`" + declared.name + "`"};
        const Passing result = link.values[0];
        const auto built_in = [&](const CppType* cpp) {
            return Passing{
                linked_.conversions.find(cpp, linked_.program->type(core::id_of(registry_.name_of(cpp))).index()),
                true};
        };
        if (declared.role == ExternRole::begin) {
            link.values[0] = {progress, true};
            link.skipped = 2;
            link.begins_task = true;
        } else if (declared.role == ExternRole::poll) {
            link.thunk = function.thunks[1];
            link.values = {built_in(detail::cpp_type<bool>), {progress, true}};
            if (result.conversion->type.size() != 0) link.values.push_back(result);
            link.skipped = 1;
        } else if (declared.role == ExternRole::cancel) {
            link.thunk = function.thunks[2];
            link.values = {built_in(detail::cpp_type<void>), {progress, false}};
        }
        link.is_direct = std::ranges::all_of(link.values, &Passing::is_direct);
        return link;
    }

    void check_constant(const BoundConstant& constant, const core::FieldInfo& declared, const core::FileInfo& file) {
        const core::Type type = linked_.program->type(declared.type);
        const Value wanted = value_of(registry_, *constant.type, constant.value.get());
        const Value given =
            declared.initialiser == core::none ? value_of(*linked_.program, type, declared.initial) : wanted;
        const bool has_type = linked_.conversions.find(constant.type, declared.type) != nullptr;
        if (has_type && given == wanted) return;
        const auto text = [&](const std::string& type_name, const Value& value) {
            const auto literal = has_type ? literal_text(registry_, *constant.type, value) : std::nullopt;
            return "const " + type_name + " " + constant.name + (literal ? " = " + *literal : "");
        };
        problems_.push_back(
            file.path + ": " +
            side_by_side(constant.name, text(type->name, given), text(registry_.name_of(constant.type), wanted)));
    }

    void check_constants() {
        std::unordered_map<std::string_view, const BoundConstant*> constants;
        for (const BoundConstant& constant : registry_.constants) constants[constant.name] = &constant;
        if (constants.empty()) return;
        for (const core::FileInfo& file : description_.files) {
            for (const auto* list : {&file.constants, &file.variables}) {
                for (const core::FieldInfo& declared : *list) {
                    const auto bound = constants.find(declared.name);
                    if (declared.is_const && bound != constants.end()) check_constant(*bound->second, declared, file);
                }
            }
        }
    }

    [[nodiscard]] bool has_asset(const std::string& path) const {
        bool is_there = false;
        const auto ask = [&] { is_there = registry_.resolve_asset(static_cast<Asset>(core::id_of(path)), path); };
        return hook_returns(ask) && is_there;
    }

    void check_assets() {
        if (!registry_.resolve_asset) return;
        std::unordered_map<std::string_view, bool> known;
        for (const core::AssetUse& use : description_.assets) {
            const auto [answer, is_new] = known.emplace(use.path, false);
            if (is_new) answer->second = has_asset(use.path);
            if (!answer->second)
                problems_.push_back(place(use.file, use.line) + "error: the game has no asset \"" + use.path + "\"");
        }
    }

    Linked& linked_;
    const core::Description& description_;
    const Registry& registry_;
    std::unordered_map<std::string_view, std::vector<const BoundFunction*>> functions_;
    std::vector<std::string> problems_;
};

}  // namespace

std::vector<Passing> match_signature(Conversions& conversions, detail::Signature signature, std::uint32_t result,
                                     std::span<const core::ParameterInfo> parameters) {
    if (signature.parameters.size() != parameters.size()) return {};
    std::vector<Passing> values{{conversions.find(signature.result, result), true}};
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (parameters[i].is_inout != signature.parameters[i].is_inout) return {};
        values.push_back({conversions.find(signature.parameters[i].type, parameters[i].type), parameters[i].is_inout});
    }
    return std::ranges::count(values, nullptr, &Passing::conversion) == 0 ? values : std::vector<Passing>();
}

std::uint32_t Linked::find_model(std::string_view name) const { return program->find_model(name); }

std::uint32_t Linked::find_event(Id name) const {
    const auto found = events_by_id.find(name);
    return found != events_by_id.end() ? found->second : core::none;
}

Result<std::shared_ptr<const Linked>> link(std::shared_ptr<const runtime::Program> program, Registry registry) {
    if (const Status sound = status_of(registry.problems()); !sound) return sound.error();
    const auto linked = std::make_shared<Linked>(std::move(program), std::move(registry));
    if (const Status agreed = status_of(Linker(*linked).run()); !agreed) return agreed.error();
    return std::shared_ptr<const Linked>(linked);
}

}  // namespace migoi::embed
