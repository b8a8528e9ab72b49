#include <algorithm>

#include <migoi/detail/tuple.hpp>

#include "compiler/check/checker.hpp"
#include "compiler/common/backwards.hpp"

namespace migoi::compiler {
namespace {

using ir::Expr;
using ir::Type;
using ir::TypeKind;

bool is_spelt_in_scripts(const Type& type) {
    return type.is_between(TypeKind::nothing, TypeKind::entity) && type.component == nullptr;
}

/// Whether equal values have equal bytes. Each type is looked at once, since a struct may hold another many times over.
bool is_plain_key(const Type& type, std::unordered_set<const Type*>& seen) {
    if (!seen.insert(&type).second) return true;
    if (type.is_managed || type.is_between(TypeKind::float32, TypeKind::mat4)) return false;
    std::uint32_t used = 0;
    for (const ir::Field& field : type.fields) used += field.type->size;
    if (type.is(TypeKind::tuple) && used != type.size) return false;
    return (type.element == nullptr || is_plain_key(*type.element, seen)) &&
           std::ranges::all_of(type.fields, [&](const ir::Field& field) { return is_plain_key(*field.type, seen); });
}

}  // namespace

const Type* Checker::find_type(const std::string& name, std::uint32_t unit) {
    for (const Symbol* symbol : symbols.find(name, unit)) {
        if (symbol->kind == Symbol::Kind::type)
            return symbol->type->handle != nullptr ? symbol->type->handle : symbol->type;
        if (symbol->kind == Symbol::Kind::model) return symbol->model->model->handle;
    }
    const Type* built_in = program.types.named(name);
    return built_in != nullptr && is_spelt_in_scripts(*built_in) ? built_in : nullptr;
}

const Type* Checker::named_type(const ast::Name& name, const Where& where) {
    const Type* type = find_type(name.text, where.unit);
    if (recorder != nullptr) recorder->type(name, type, where);
    if (type == nullptr) {
        std::vector<std::string> candidates;
        if (wants_suggestion(name.text, where.unit)) {
            for (const Type& known : program.types.all()) {
                if (is_spelt_in_scripts(known)) candidates.push_back(known.name);
            }
        }
        report_unknown(Code::unknown_type, "type", name, where, std::move(candidates));
        return build.type(TypeKind::error);
    }
    if (type->model != nullptr && type->model->is_debug && !where.is_debug) {
        diagnostics.error(Code::bad_debug, name.span, "only `debug` code may name the debug model `{}`", name.text);
    }
    return type;
}

const Type* Checker::value_type(const ast::TypeName& name, const Where& where) {
    const Type* type = resolve_type(name, where);
    if (!type->is(TypeKind::nothing)) return type;
    diagnostics.error(Code::bad_type, name.span, "no value has the type `void`");
    return build.type(TypeKind::error);
}

const Type* Checker::resolve_type(const ast::TypeName& name, const Where& where) {
    const Type* type = base_type(name, where);
    if (type->is(TypeKind::nothing) && !name.dimensions.empty()) return value_type({name.span, name.name}, where);
    for (const std::optional<ast::Expr>& length : backwards(name.dimensions)) {
        type = length ? fixed_array_type(complete(type, name.span), *length, where) : program.types.array_of(type);
        type = within_limits(type, name.span);
    }
    return complete(type, name.span);
}

const Type* Checker::base_type(const ast::TypeName& name, const Where& where) {
    if (name.name.text == "map" && !name.arguments.empty()) return map_type(name, where);
    if (name.arguments.empty()) return named_type(name.name, where);
    std::vector<const Type*> items;
    for (const ast::TypeName& item : name.arguments) items.push_back(value_type(item, where));
    if (!name.name.text.empty()) {
        diagnostics.error(Code::bad_type, name.span, "only `map` takes types in `<>`")
            .help("an array is written `T[]`");
    } else if (items.size() < 2 || items.size() > detail::max_tuple_size) {
        diagnostics.error(Code::bad_type, name.span, "several results are 2 to {} values", detail::max_tuple_size)
            .help("use a struct");
    } else {
        return within_limits(program.types.tuple_of(items), name.span);
    }
    return build.type(TypeKind::error);
}

const Type* Checker::map_type(const ast::TypeName& name, const Where& where) {
    if (name.arguments.size() != 2) {
        diagnostics.error(Code::bad_type, name.span, "a map takes two types, as in `map<string, int>`");
        return build.type(TypeKind::error);
    }
    const Type* key = value_type(name.arguments[0], where);
    const ast::TypeName& value = name.arguments[1];
    const Type* named = value.arguments.empty() && value.dimensions.empty() ? named_type(value.name, where) : nullptr;
    const Type* element = named != nullptr && !named->is(TypeKind::nothing) ? named : value_type(value, where);
    if (std::unordered_set<const Type*> seen; key->is(TypeKind::string) || is_plain_key(*key, seen))
        return within_limits(program.types.map_of(key, element), name.span);
    diagnostics.error(Code::bad_type, name.arguments[0].span, "`{}` cannot be the key of a map", key->name)
        .help("a key is a string, or plain data without floats, strings or arrays");
    return build.type(TypeKind::error);
}

const Type* Checker::fixed_array_type(const Type* element, const ast::Expr& length, const Where& where) {
    const Expr count = constant(length, build.type(TypeKind::int32), where, true);
    if (count.is_error()) return count.type;
    if (ir::known_integer(count) > 0)
        return program.types.fixed_array_of(element, static_cast<std::uint32_t>(ir::known_integer(count)));
    diagnostics.error(Code::bad_type, length.span, "the length of a fixed array is a constant of at least 1");
    return build.type(TypeKind::error);
}

const Type* Checker::within_limits(const Type* type, Span span) {
    return is_within_limits(*type, span, diagnostics) ? type : build.type(TypeKind::error);
}

const Type* Checker::complete(const Type* type, Span use) {
    Symbol* const* symbol = type_symbols_.find(type);
    return symbol == nullptr || resolve(**symbol, use) ? type : build.type(TypeKind::error);
}

std::optional<std::size_t> Checker::place_of(const Type* type, const std::string& name) const {
    if (const auto declared = places_.find(type); declared != places_.end()) {
        const auto found = declared->second.find(name);
        return found != declared->second.end() ? std::optional(found->second) : std::nullopt;
    }
    const auto found = std::ranges::find(type->fields, name, &ir::Field::name);
    if (found == type->fields.end()) return std::nullopt;
    return static_cast<std::size_t>(found - type->fields.begin());
}

void Checker::add_place(const Symbol& type, std::size_t place) {
    const std::vector<ast::Decl>& members = type.decl->members;
    const auto [earlier, is_new] = places_[type.type].emplace(members[place].name.text, place);
    if (!is_new) report_duplicate(members[place].name, members[earlier->second].name.span);
}

void Checker::resolve_struct(Symbol& symbol) {
    Type& type = *symbol.type;
    const Where where = where_of(symbol);
    for (const ast::Decl& member : symbol.decl->members) {
        const ast::Variable& field = member.variable;
        if (field.is_const)
            diagnostics.error(Code::bad_modifier, field.name.span, "a struct has no constants")
                .help("declare it at the top level");
        const Type* declared = field.type ? value_type(*field.type, where) : nullptr;
        std::optional<Expr>& value = symbol.values.emplace_back(
            field.value ? std::optional(constant(*field.value, declared, where)) : std::nullopt);
        if (declared == nullptr && !value)
            diagnostics.error(Code::bad_type, field.name.span, "`{}` needs a type or a value", field.name.text);
        type.fields.push_back({field.name.text,
                               declared != nullptr ? declared : (value ? value->type : build.type(TypeKind::error)), 0,
                               member.comments});
        const std::size_t place = type.fields.size() - 1;
        add_place(symbol, place);
        type.fields.back().initial = expansion.literal_of(default_field(&type, place, field.name.span), field.name.span)
                                         .value_or(core::Literal{});
    }
    ir::lay_out_fields(type);
    if (within_limits(&type, symbol.decl->name.span) == &type) return;
    for (ir::Field& field : type.fields) field.type = build.type(TypeKind::error);
    ir::lay_out_fields(type);
}

void Checker::resolve_enum(Symbol& symbol) {
    // A member's value may use those before it, and the type is whole without them.
    symbol.progress = Symbol::Progress::done;
    std::int64_t next = 0;
    for (const ast::Decl& member : symbol.decl->members) {
        if (member.variable.value)
            next = ir::known_integer(
                constant(*member.variable.value, build.type(TypeKind::int32), where_of(symbol), true));
        if (next > INT32_MAX)
            diagnostics.error(Code::too_large, member.name.span, "the value of `{}` does not fit an `int`",
                              member.name.text);
        symbol.type->members.push_back({member.name.text, static_cast<std::int32_t>(next), member.comments});
        add_place(symbol, symbol.type->members.size() - 1);
        next = std::int64_t{symbol.type->members.back().value} + 1;
    }
}

bool Checker::has_defaults(const Type* type) {
    if (type->is(TypeKind::fixed_array)) return has_defaults(type->element);
    if (!type->is(TypeKind::structure) && !type->is(TypeKind::tuple)) return false;
    if (const auto known = has_defaults_.find(type); known != has_defaults_.end()) return known->second;
    const auto is_set = [](const std::optional<Expr>& value) { return value && !ir::is_zero(*value); };
    const bool has_own = type->is(TypeKind::structure) && std::ranges::any_of(type_symbols_.at(type)->values, is_set);
    const bool has_any =
        has_own || std::ranges::any_of(type->fields, [&](const ir::Field& field) { return has_defaults(field.type); });
    return has_defaults_[type] = has_any;
}

Expr Checker::default_value(const Type* type, Span use) {
    if (!has_defaults(complete(type, {}))) return ir::zero(type);
    if (!expansion.spend(type->is_array() ? 1 : type->fields.size(), use)) return conversions.error(use);
    if (type->is_array()) return ir::make(ir::ExprKind::repeated, type, ir::list(default_value(type->element, use)));
    Expr value = ir::make(ir::ExprKind::aggregate, type);
    for (std::size_t i = 0; i < type->fields.size(); ++i) value.operands.push_back(default_field(type, i, use));
    return value;
}

Expr Checker::default_field(const Type* type, std::size_t index, Span use) {
    if (Symbol* const* symbol = type_symbols_.find(type)) {
        if (const std::optional<Expr>& declared = (*symbol)->values[index]) return expansion.copy(*declared, use);
    }
    return default_value(type->fields[index].type, use);
}

}  // namespace migoi::compiler
