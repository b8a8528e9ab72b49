#include "compiler/editor/candidates.hpp"

#include "compiler/check/overloads.hpp"
#include "compiler/common/backwards.hpp"
#include "compiler/editor/describe.hpp"
#include "compiler/editor/manual.hpp"
#include "compiler/editor/words.hpp"
#include "compiler/ir/body_properties.hpp"

namespace migoi::compiler::editor {
namespace {

/// Each `add_` ranks what it finds below all that came before.
class Candidates {
public:
    Candidates(const Analysis& analysis, const CursorContext& cursor)
        : analysis_(analysis), cursor_(cursor), checker_(*analysis.stages().checker) {}

    Items gather() && {
        using enum CursorContext::Kind;
        switch (cursor_.kind) {
            case value: add_values(); break;
            case type: add_types(); break;
            case member: add_members_of_value(*cursor_.subject); break;
            case static_member: add_members_of_type(*cursor_.subject); break;
            case inherited: add_members(cursor_.model != nullptr ? cursor_.model->base : nullptr, is_routine); break;
            case field: add_variables_of(*cursor_.subject); break;
            case named_pattern: add_patterns(); break;
            case in_pattern: break;
        }
        return std::move(items_);
    }

private:
    static bool is_routine(const Symbol& symbol) { return symbol.routine != nullptr; }
    static bool is_any(const Symbol& /*symbol*/) { return true; }

    void add(Item item) {
        item.rank = rank_;
        items_.push_back(std::move(item));
    }

    [[nodiscard]] const ModelScope* scope_of(const ir::Type& type) const {
        return type.model != nullptr ? checker_.scope_of(type.model) : nullptr;
    }

    void add_members(const ModelScope* model, bool (*is_wanted)(const Symbol&)) {
        ++rank_;
        std::set<const ir::Routine*> replaced;
        for (const ModelScope* scope = model; scope != nullptr; scope = scope->base) {
            for (const Symbol* member : scope->in_order) {
                if (member->routine != nullptr) replaced.insert(member->routine->overridden);
                if (member->routine != nullptr && replaced.contains(member->routine)) continue;
                if (is_wanted(*member) && (!member->is_private() || scope == cursor_.model))
                    add(describe(analysis_, *member->decl));
            }
        }
    }

    /// With the name under which the unit sees each.
    [[nodiscard]] std::vector<std::pair<std::string, const Symbol*>> top_level() const {
        std::vector<std::string> names;
        checker_.symbols.add_visible_names(cursor_.unit, names);
        std::ranges::sort(names);
        names.erase(std::unique(names.begin(), names.end()), names.end());
        std::vector<std::pair<std::string, const Symbol*>> found;
        for (const std::string& name : names) {
            for (const Symbol* symbol : checker_.symbols.find(name, cursor_.unit)) found.emplace_back(name, symbol);
        }
        return found;
    }

    void add_top_level(bool (*is_wanted)(const Symbol&)) {
        ++rank_;
        for (const auto& [name, symbol] : top_level()) {
            if (!is_wanted(*symbol)) continue;
            const bool is_alias = checker_.units[symbol->unit].is_pattern;
            add(is_alias ? Item{name, Item::Kind::task, "task " + name + "()"} : describe(analysis_, *symbol->decl));
        }
    }

    void add_built_in_types() {
        ++rank_;
        for (const ir::Type& type : checker_.program.types.all()) {
            const bool is_plain = is_word(type.name) && analysis_.recorder().declaration_of(&type) == nullptr;
            if (is_plain && checker_.find_type(type.name, cursor_.unit) == &type) add({type.name, Item::Kind::type});
        }
        add({"map", Item::Kind::type, "map<K, V>"});
    }

    void add_types() {
        add_top_level([](const Symbol& symbol) { return symbol.type != nullptr || symbol.model != nullptr; });
        add_built_in_types();
    }

    void add_values() {
        for (const auto& [name, type] : backwards(cursor_.locals)) add(describe_variable(name, type));
        add_members(cursor_.model, is_any);
        add_top_level(is_any);
        ++rank_;
        for (const core::Builtin& builtin : core::builtins()) {
            const bool is_method = !builtin.parameters.empty() && builtin.parameters[0].type.size() == 1;
            if (is_word(builtin.name) && !is_method) add(describe_builtin(builtin));
        }
        for (const ManualEntry& entry : manual()) {
            if (entry.receiver.empty() && core::builtins_named(entry.name).empty()) add(entry.item());
        }
        add_vector_makers();
        add_built_in_types();
        add_foreign_states();
    }

    void add_vector_makers() {
        add({"vec2", Item::Kind::type, "vec2(float x, float y)", "", {"float x", "float y"}});
        add({"vec3", Item::Kind::type, "vec3(float x, float y, float z)", "", {"float x", "float y", "float z"}});
    }

    void add_foreign_states() {
        ++rank_;
        for (const Symbol& symbol : checker_.symbols.all()) {
            if (symbol.kind != Symbol::Kind::state || symbol.is_private()) continue;
            const bool is_own = cursor_.model != nullptr && cursor_.model->model->extends(*symbol.owner->model);
            if (is_own || !checker_.symbols.imports(cursor_.unit, symbol.unit)) continue;
            Item item = describe(analysis_, *symbol.decl);
            item.kind = Item::Kind::constant;
            add(std::move(item));
        }
    }

    void add_declared_members(const ir::Type& type) {
        const ast::Decl* decl = type.model == nullptr ? analysis_.recorder().declaration_of(&type) : nullptr;
        if (decl == nullptr) return;
        for (const ast::Decl& member : decl->members) add(describe(analysis_, member));
    }

    void add_property(const std::string& name, std::string_view type) {
        add({name, Item::Kind::field, fmt::format("{} {}", type, name)});
    }

    void add_variables_of(const ir::Type& type) {
        if (!type.is(ir::TypeKind::enumeration)) add_declared_members(type);
        add_members(scope_of(type), [](const Symbol& symbol) { return symbol.variable != nullptr; });
        ++rank_;
        if (type.is_between(ir::TypeKind::vec2, ir::TypeKind::vec3)) {
            for (const ir::Field& field : type.fields) add_property(field.name, field.type->name);
        }
        const bool is_given_component = type.component != nullptr && cursor_.kind == CursorContext::Kind::field;
        if (!type.is_handle() || is_given_component) return;
        for (const ir::BodyProperty& property : ir::body_properties)
            add_property(std::string(property.name), property.type);
    }

    void add_members_of_type(const ir::Type& type) {
        if (type.is(ir::TypeKind::enumeration)) add_declared_members(type);
        add_members(scope_of(type), [](const Symbol& symbol) {
            return is_routine(symbol) ? !symbol.routine->has_self
                                      : symbol.global != nullptr || symbol.kind == Symbol::Kind::state;
        });
    }

    void add_members_of_value(const ir::Type& type) {
        if (type.is(ir::TypeKind::error)) return;
        add_members(scope_of(type), [](const Symbol& symbol) {
            return symbol.variable != nullptr || symbol.global != nullptr || is_routine(symbol);
        });
        add_variables_of(type);
        if (type.model != nullptr) add_property("current_state", "state");
        if (type.model != nullptr) add_property("previous_state", "state");
        if (type.is(ir::TypeKind::vec3)) add_property("xy", "vec2");
        if (type.is_between(ir::TypeKind::vec2, ir::TypeKind::vec3)) add_property("length", "float");
        if (type.element != nullptr || type.is(ir::TypeKind::string)) add_property("length", "int");
        const ir::Expr receiver = ir::make(ir::ExprKind::copy, &type);
        add_functions_taking(receiver);
        add_builtins_taking(receiver);
        add_special_methods(type);
    }

    /// A number converts to most others, but nobody looks for their functions after its dot.
    [[nodiscard]] bool fits(const ir::Expr& receiver, const ir::Type* parameter) const {
        if (parameter == receiver.type) return true;
        return parameter != nullptr && parameter->is_handle() && checker_.conversions.cost(receiver, parameter);
    }

    /// `a.f(b)` may call `f(a, b)`, and a task may be started on any entity.
    void add_functions_taking(const ir::Expr& receiver) {
        ++rank_;
        for (const auto& [name, symbol] : top_level()) {
            if (!is_routine(*symbol) || checker_.units[symbol->unit].is_pattern) continue;
            const std::span<ir::Local* const> parameters = symbol->routine->declared_parameters();
            const bool takes_it = !parameters.empty() && fits(receiver, parameters[0]->type);
            if (!takes_it && !(symbol->routine->can_wait() && receiver.type->is_handle())) continue;
            Item item = describe(analysis_, *symbol->decl);
            if (takes_it) item.parameters.erase(item.parameters.begin());
            add(std::move(item));
        }
    }

    void add_builtins_taking(const ir::Expr& receiver) {
        ++rank_;
        std::set<std::string_view> names;
        for (const core::Builtin& builtin : core::builtins()) {
            if (!is_word(builtin.name) || !names.insert(builtin.name).second) continue;
            for (const Overload& overload : builtin_overloads(builtin.name, std::span(&receiver, 1),
                                                              checker_.conversions, checker_.program.types)) {
                if (overload.parameters.empty() || !fits(receiver, overload.parameters[0].type)) continue;
                std::vector<std::string> types{overload.result->name};
                for (const Overload::Parameter& parameter : overload.parameters) types.push_back(parameter.type->name);
                add(describe_builtin(*overload.builtin, types, true));
            }
        }
    }

    /// Those that the checker spells out itself, so that only the manual lists them.
    void add_special_methods(const ir::Type& type) {
        for (const ManualEntry& entry : manual()) {
            const std::string& name = entry.name;
            if (entry.receiver == "xs") {
                const bool is_sortable = type.is_array() && !type.is(ir::TypeKind::bit_array);
                if ((name == "contains" && type.is_array()) || (name == "sort" && is_sortable) ||
                    ((name == "remove" || entry.usage == "xs.resize(n)") && type.is(ir::TypeKind::array)))
                    add(entry.item());
            } else if (name == "in_state" && type.model != nullptr) {
                add(entry.item());
            } else if ((name == "send" || name == "attach") && type.is_handle()) {
                Item item = entry.item();
                item.parameters.erase(item.parameters.begin());
                add(std::move(item));
            }
        }
    }

    void add_patterns() {
        for (const auto& [key, name] : analysis_.stages().index.patterns) {
            if (key.first == cursor_.file) add(describe_pattern(analysis_, name));
        }
    }

    const Analysis& analysis_;
    const CursorContext& cursor_;
    Checker& checker_;
    Items items_;
    int rank_ = 1;
};

}  // namespace

Items candidates_in_script(const Analysis& analysis, const CursorContext& cursor) {
    return Candidates(analysis, cursor).gather();
}

}  // namespace migoi::compiler::editor
