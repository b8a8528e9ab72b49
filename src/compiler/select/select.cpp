#include "compiler/select/select.hpp"

#include <algorithm>

#include "compiler/select/reach.hpp"
#include "compiler/syntax/diagnostics.hpp"
#include "core/description.hpp"

namespace migoi::compiler {
namespace {

using ast::Decl;
using Units = std::vector<ast::Unit>;

/// Takes out the code that the final configuration never runs and that could name a `debug` model.
class DebugStripper {
public:
    explicit DebugStripper(const Units& units) {
        for (const ast::Unit& unit : units) {
            for (const Decl& decl : unit.declarations) {
                if (is_debug_model(decl)) models_.insert(decl.name.text);
            }
        }
    }

    void strip(Decl& decl) const {
        for (Decl& member : decl.members) strip(member);
        if (!decl.body) return;
        if (decl.has(Decl::is_debug) && !decl.has(Decl::is_hand_written)) {
            decl.body->bodies = {endless_fault(decl.name.span)};
        } else {
            strip(*decl.body);
        }
    }

private:
    /// It needs no `return`, whatever the result.
    static ast::Stmt endless_fault(Span span) {
        using enum ast::Expr::Kind;
        const ast::Expr why{text, span, {"this module was generated for the final configuration alone", span}};
        const ast::Expr fault{call, span, {}, {{name, span, {"fault", span}}, {string, span, {}, {why}}}};
        return {.kind = ast::Stmt::Kind::while_loop,
                .span = span,
                .expressions = {{.kind = boolean, .span = span, .flag = true}},
                .bodies = {{.kind = ast::Stmt::Kind::expression, .span = span, .expressions = {fault}}}};
    }

    void strip(ast::Stmt& statement) const {
        for (ast::Stmt& inner : statement.bodies) strip(inner);
        if (statement.kind != ast::Stmt::Kind::expression) return;
        const ast::Expr& value = statement.expressions[0];
        if (value.kind != ast::Expr::Kind::call || value.operands[0].name.text != "assert") return;
        const auto is_model = [&](std::string_view name) { return models_.contains(name); };
        if (std::ranges::any_of(mentions_of(value).names, is_model))
            statement = {.kind = ast::Stmt::Kind::block, .span = statement.span};
    }

    std::set<std::string_view> models_;
};

Error unknown_root(const std::string& name, const Units& units) {
    std::vector<std::string> candidates;
    for (const ast::Unit& unit : units) {
        for (const Decl& decl : unit.declarations) {
            if (!unit.is_library) candidates.push_back(decl.name.text);
        }
    }
    Diagnostic probe{};
    probe.suggest(name, candidates);
    return {"the scripts declare no `" + name + "`" + (probe.advice.empty() ? "" : "; " + probe.advice)};
}

Result<Done> add_named(const Selection::Name& name, bool is_final, const Units& units, Reach& reach) {
    const std::span<const Declared> found = reach.declared_as(name.text);
    const bool is_from_map = !name.map.empty();
    if (found.empty() && !is_from_map) return unknown_root(name.text, units);
    for (const Declared& declared : found) {
        if (declared.decl->has(Decl::is_test) && !is_from_map && found.size() == 1)
            return Error{"`" + name.text + "` is a test, and tests do not ship"};
        const bool is_left_out = is_final && is_debug_model(*declared.decl);
        if (is_left_out && !is_from_map) return Error{"`" + name.text + "` is a debug model, which final leaves out"};
        if (is_left_out || (is_from_map && declared.decl->kind != Decl::Kind::model)) continue;
        reach.add(declared, is_from_map ? "for " + name.map : "asked for");
    }
    return Done{};
}

Result<Done> add_roots(const Selection& selection, const Units& units, Reach& reach) {
    for (const std::string& file : selection.files) {
        const auto found = std::ranges::find(units, file, &ast::Unit::name);
        if (found == units.end()) return Error{"`" + file + "` is not among the scripts"};
        reach.add_file(static_cast<std::uint32_t>(found - units.begin()), "asked for");
    }
    for (const Selection::Name& name : selection.names) {
        if (Result<Done> added = add_named(name, selection.is_final, units, reach); !added) return added;
    }
    return Done{};
}

std::string title_of(const Decl& decl) {
    switch (decl.kind) {
        case Decl::Kind::variable: return (decl.variable.is_const ? "const " : "variable ") + decl.name.text;
        case Decl::Kind::function: return "function " + decl.name.text;
        case Decl::Kind::task: return (decl.has(Decl::is_test) ? "test " : "task ") + decl.name.text;
        case Decl::Kind::structure: return "struct " + decl.name.text;
        case Decl::Kind::event: return "event " + decl.name.text;
        case Decl::Kind::component: return "component " + decl.name.text;
        case Decl::Kind::enumeration: return "enum " + decl.name.text;
        default: return (is_debug_model(decl) ? "debug model " : "model ") + decl.name.text;
    }
}

std::vector<Verdict> verdicts_of(const Units& units, const Reach& reach) {
    std::vector<Verdict> verdicts;
    for (std::uint32_t index = core::prelude_file + 1; index < units.size(); ++index) {
        const ast::Unit& unit = units[index];
        if (unit.membership.is_imported) continue;
        for (const Decl& decl : unit.declarations) {
            const std::string* reason = reach.reason_for(decl);
            verdicts.push_back({unit.name, unit.is_library ? "" : title_of(decl), reason != nullptr,
                                reason != nullptr ? *reason : ""});
            if (unit.is_library) break;
        }
    }
    return verdicts;
}

/// The unit's imports by their new `numbers`. One that is gone gives way to what it imported.
std::vector<ast::Import> imports_after_cut(const Units& units, std::uint32_t unit,
                                           const std::vector<std::uint32_t>& numbers) {
    std::vector<ast::Import> kept;
    std::set<std::uint32_t> seen;
    std::vector<ast::Import> pending = units[unit].imports;
    for (std::size_t i = 0; i < pending.size(); ++i) {
        ast::Import import = pending[i];
        const std::uint32_t target = import.unit.value_or(core::prelude_file);
        if (numbers[target] != core::none) {
            import.unit = numbers[target];
            kept.push_back(std::move(import));
        } else if (seen.insert(target).second) {
            for (const ast::Import& next : units[target].imports) pending.push_back({import.path, {}, next.unit});
        }
    }
    return kept;
}

Units cut(Units& units, const Reach& reach) {
    std::vector<std::uint32_t> numbers;
    for (std::uint32_t unit = 0, next = 0; unit < units.size(); ++unit)
        numbers.push_back(reach.is_used(unit) ? next++ : core::none);
    std::vector<std::vector<ast::Import>> imports(units.size());
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
        if (reach.is_used(unit)) imports[unit] = imports_after_cut(units, unit, numbers);
    }
    Units kept;
    for (std::uint32_t index = 0; index < units.size(); ++index) {
        if (!reach.is_used(index)) continue;
        std::vector<Decl> declarations;
        for (Decl& decl : units[index].declarations) {
            if (reach.reason_for(decl) != nullptr) declarations.push_back(std::move(decl));
        }
        ast::Unit& unit = kept.emplace_back(std::move(units[index]));
        unit.declarations = std::move(declarations);
        unit.imports = std::move(imports[index]);
        for (ast::Borrowed& borrowed : unit.borrowed) borrowed.unit = numbers[borrowed.unit];
    }
    return kept;
}

}  // namespace

Result<std::vector<Verdict>> select(const Selection& selection, std::vector<ast::Unit>& units) {
    if (selection.is_final) {
        const DebugStripper stripper(units);
        for (ast::Unit& unit : units) {
            if (unit.membership.is_imported) continue;
            for (Decl& decl : unit.declarations) stripper.strip(decl);
        }
    }
    Reach reach(units, selection.is_final);
    if (const Result<Done> added = add_roots(selection, units, reach); !added) return added.error();
    reach.close();
    std::vector<Verdict> verdicts = verdicts_of(units, reach);
    units = cut(units, reach);
    return verdicts;
}

}  // namespace migoi::compiler
