#include <fmt/core.h>

#include <algorithm>

#include "compiler/cpp/routine_writer.hpp"
#include "compiler/cpp/spelling.hpp"
#include "compiler/ir/body_properties.hpp"
#include "compiler/ir/build.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::compiler::cpp {
namespace {

using ir::ExprKind;
using ir::TypeKind;

/// A constant expression that is deeper than this is written as its value.
constexpr int deepest_constant = 6;

bool is_deeper_than(const ir::Expr& value, int depth) {
    return depth < 0 || std::ranges::any_of(value.operands, [&](const ir::Expr& operand) {
               return is_deeper_than(operand, depth - 1);
           });
}

bool cannot_overflow(const ir::Expr& value) {
    return value.flag || std::ranges::all_of(value.operands, [](const ir::Expr& operand) {
               return operand.known && std::in_range<std::int16_t>(ir::known_integer(operand));
           });
}

Precedence precedence_of(std::string_view op) {
    if (op == "*" || op == "/" || op == "%") return Precedence::product;
    if (op == "+" || op == "-") return Precedence::sum;
    if (op == "<<" || op == ">>") return Precedence::shift;
    return op == "&" || op == "|" || op == "^" ? Precedence::bitwise : Precedence::comparison;
}

/// Whether C++'s `==` means what the script's does.
bool has_own_equality(const ir::Type& type) {
    return type.is_scalar() || type.is_between(TypeKind::vec2, TypeKind::string);
}

bool is_variable_or_field(const ir::Expr& value) {
    if (!value.is(ExprKind::field)) return value.is(ExprKind::local) || value.is(ExprKind::global);
    return value.operands[0].is(ExprKind::self) || is_variable_or_field(value.operands[0]);
}

/// Compares an `int` field by `op`, at no more cost than two loads.
bool compares_field(const ir::Expr& test, std::string_view op) {
    if (!test.is_builtin(op)) return false;
    const auto is_at_hand = [](const ir::Expr& side) { return side.known || is_variable_or_field(side); };
    const ir::Expr& left = test.operands[0];
    return left.is(ExprKind::field) && left.type->is(TypeKind::int32) && std::ranges::all_of(test.operands, is_at_hand);
}

std::string id_of(const ir::Type* type) { return string_literal(type->name) + "_id"; }

}  // namespace

Code RoutineWriter::code(const Expr& value) {
    if (value.known && (value.is(ExprKind::constant) || is_deeper_than(value, deepest_constant))) {
        return context_.constant(value.type, *value.known, value.text, value.is(ExprKind::constant) && value.flag);
    }
    if (value.is_place()) return {place(value, Access::read)};
    const auto applied = [&](const std::string& function, const char* first) {
        return Code{fmt::format("{}({}{})", support(function), first, text(value.operands[0]))};
    };
    switch (value.kind) {
        case ExprKind::text: {
            const std::string literal = string_literal(value.text);
            return {value.text.size() <= detail::String::inline_capacity
                        ? literal + "_s"
                        : fmt::format("{}(cx, {})", support("text"), literal)};
        }
        case ExprKind::zero: return {context_.type(value.type) + "{}"};
        case ExprKind::self: return {"*this", Precedence::unary};
        case ExprKind::instance: return applied("use", "cx, ");
        case ExprKind::handle_of: {
            // There `*this` is the struct of the model's parts.
            if (routine_.outer == nullptr || !value.operands[0].is(ExprKind::self)) return applied("handle_of", "");
            return {fmt::format("{}<{}>(*this)", support("handle_of"), context_.name(routine_.model))};
        }
        case ExprKind::entity_of: return value.operands[0].is(ExprKind::self) ? Code{me_} : applied("entity_of", "");
        case ExprKind::move: return applied("move", "");
        case ExprKind::copy:
            return value.type->is_scalar() || value.type->is_handle() ? code(value.operands[0]) : applied("copy", "");
        case ExprKind::call:
        case ExprKind::new_task: return {call(value)};
        case ExprKind::builtin: return ir::is_operator(*value.builtin) ? operation(value) : Code{builtin(value)};
        case ExprKind::aggregate: return {aggregate(value)};
        case ExprKind::concat: return {fmt::format("{}(cx{})", support("text"), parts(value.operands))};
        case ExprKind::reinterpret: return reinterpreted(value);
        default: return logic(value);
    }
}

std::string RoutineWriter::place(const Expr& value, Access access) {
    const Access outer = access == Access::read ? access : Access::write;
    switch (value.kind) {
        case ExprKind::local: return local(value.local);
        case ExprKind::global: return global(value.global);
        case ExprKind::index: return element(value, access);
        case ExprKind::field: {
            const Expr& whole = value.operands[0];
            const std::string& name = whole.type->is(TypeKind::structure) || whole.type->is(TypeKind::instance)
                                          ? names_.of(value.field)
                                          : value.field->name;
            return whole.is(ExprKind::self) ? name : place(whole, outer) + "." + name;
        }
        case ExprKind::component: return component(value, access);
        case ExprKind::body: {
            const std::string name =
                (access == Access::read ? "" : "edit_") + std::string(ir::body_properties.at(value.number).name);
            const std::string entity = text(value.operands[0]);
            return fmt::format("{}(cx, {})", support(name), value.flag ? support("own") + "(" + entity + ")" : entity);
        }
        default: return code(value).within(Precedence::primary);
    }
}

std::string RoutineWriter::component(const Expr& value, Access access) {
    const std::string entity = text(value.operands[0]);
    if (value.subject == nullptr) {
        return fmt::format("{}(cx, {}{})", support("position"),
                           value.flag ? support("own") + "(" + entity + ")" : entity,
                           access == Access::read ? "" : ", true");
    }
    return fmt::format("{}(cx, {}, &{}::{}, {})", support("component"), entity, context_.type(value.subject),
                       names_.of(&value.subject->fields[value.number]), value.number);
}

std::string RoutineWriter::element(const Expr& value, Access access) {
    const Expr& container = value.operands[0];
    const std::string whole = place(container, access == Access::read ? access : Access::write);
    const std::string index = borrowed(value.operands[1]);
    if (container.is(ExprKind::field) && container.operands[0].type->is(TypeKind::mat4)) {
        return fmt::format(
            "{}[{}]", whole,
            value.flag ? index : fmt::format("{}(cx, {}, {})", support("check_index"), index, container.type->count));
    }
    if (value.flag && (access == Access::read || container.type->is(TypeKind::fixed_array)))
        return fmt::format("{}[{}]", whole, index);
    if (value.flag) return fmt::format("{}.edit_unchecked({})", whole, index);
    const bool puts = access == Access::replace && container.type->is(TypeKind::map);
    return fmt::format("{}.{}(cx, {})", whole, access == Access::read ? "at" : (puts ? "put" : "edit"), index);
}

std::string RoutineWriter::local(const ir::Local* local) {
    return local->is_in_frame() ? frames_.at(local->owner) + "." + names_.of(local) : locals_.at(local);
}

std::string RoutineWriter::global(const ir::Global* global) {
    if (!global->known) return variables_.at(global->file->name).second + "." + names_.of(global);
    context_.mention(global->file, global->model);
    return context_.name(global->file, names_.of(global));
}

Code RoutineWriter::operation(const Expr& value) {
    const std::string& spelling = value.builtin->cpp;
    const bool may_wrap = spelling.starts_with("wrap");
    const std::string op = may_wrap ? spelling.substr(spelling.size() - 1) : spelling;
    const bool wraps = may_wrap && !cannot_overflow(value);
    Code left = code(value.operands[0]);
    if (wraps && !left.is_wrapping) left = {fmt::format("{}({})", support("wrap"), left.text)};
    if (value.flag && left.is_wrapping) left = {"int{" + left.text + "}"};
    if (value.operands.size() == 1) return {op + left.within(Precedence::primary), Precedence::unary, wraps};

    const Code right = code(value.operands[1].is(ExprKind::move) ? value.operands[1].operands[0] : value.operands[1]);
    const Precedence own = precedence_of(op);
    // Compilers warn of the mixtures that readers get wrong, so those have brackets too.
    const Precedence for_right = own == Precedence::sum
                                     ? Precedence::product
                                     : (own == Precedence::comparison ? Precedence::sum : Precedence::unary);
    const Precedence for_left =
        own <= Precedence::sum ? own : (left.text.starts_with('!') ? Precedence::primary : for_right);
    return {fmt::format("{} {} {}", left.within(for_left), op, right.within(for_right)), own, wraps};
}

Code RoutineWriter::logic(const Expr& value) {
    const auto operand = [&](std::size_t index, Precedence loosest) {
        return code(value.operands[index]).within(loosest);
    };
    if (value.is(ExprKind::conditional)) {
        return {fmt::format("{} ? {} : {}", operand(0, Precedence::either), operand(1, Precedence::either),
                            operand(2, Precedence::choice)),
                Precedence::choice};
    }
    const Precedence own = value.is(ExprKind::both) ? Precedence::both : Precedence::either;
    const Precedence for_left = value.operands[0].kind == value.kind ? own : Precedence::comparison;
    const char* op = value.is(ExprKind::both) ? "&&" : "||";
    const Expr& left = value.operands[0];
    const Expr& before = left.kind == value.kind ? left.operands[1] : left;
    const Expr& last = value.operands[1];
    const bool is_both = value.is(ExprKind::both);
    if (compares_field(before, is_both ? "==" : "!=") && compares_field(last, is_both ? "==" : "!=")) {
        const std::string pair = fmt::format("{}({}, {}, {}, {})", support(is_both ? "both_equal" : "either_differs"),
                                             text(before.operands[0]), text(before.operands[1]), text(last.operands[0]),
                                             text(last.operands[1]));
        if (&before == &left) return {pair};
        const Precedence for_first = left.operands[0].kind == value.kind ? own : Precedence::comparison;
        return {fmt::format("{} {} {}", code(left.operands[0]).within(for_first), op, pair), own};
    }
    return {fmt::format("{} {} {}", operand(0, for_left), op, operand(1, Precedence::comparison)), own};
}

Code RoutineWriter::reinterpreted(const Expr& value) {
    const Code from = code(value.operands[0]);
    if (value.type->is(TypeKind::handle))
        return {fmt::format("{}<{}>({})", support("as_base"), context_.name(value.type->model), from.text)};
    const bool may_be_wrapping = value.type->is(TypeKind::enumeration) && from.precedence != Precedence::primary;
    return {fmt::format("static_cast<{}>({})", context_.type(value.type),
                        may_be_wrapping ? "int{" + from.text + "}" : from.text)};
}

std::string RoutineWriter::aggregate(const Expr& value) {
    const ir::Type* type = value.type;
    std::string items;
    const std::span<const Expr> operands = type->is(TypeKind::mat4) ? value.operands[0].operands : value.operands;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        const bool is_named = type->is(TypeKind::structure);
        if (is_named && ir::is_zero(operands[i])) continue;
        items += fmt::format("{}{}{}", items.empty() ? "" : ", ",
                             is_named ? "." + names_.of(&type->fields[i]) + " = " : "", text(operands[i]));
    }
    if (type->is(TypeKind::array))
        return fmt::format("{}<{}>(cx, {{{}}})", support("array_of"), context_.type(type->element), items);
    return context_.type(type) +
           (type->is_array() || type->is(TypeKind::mat4) ? "{{" + items + "}}" : "{" + items + "}");
}

/// Each after a comma.
std::string RoutineWriter::parts(std::span<const Expr> values) {
    std::string all;
    for (const Expr& part : values) {
        std::vector<Code> operands{
            {},
            {part.is(ExprKind::text) ? string_literal(part.text)
                                     : borrowed(part.is(ExprKind::decimals) ? part.operands[0] : part)}};
        operands.push_back({std::to_string(part.number)});
        all += ", " + expand(ir::appender_for(part)->cpp, operands, nullptr, part.type);
    }
    return all;
}

std::string RoutineWriter::call(const Expr& value) {
    const ir::Routine& callee = *value.routine;
    const RoutineNames& names = names_.of(&callee);
    context_.mention(callee.file, callee.model);
    const bool is_method = callee.has_self && value.is(ExprKind::call) && !value.flag;
    std::string arguments = "cx";
    for (std::size_t i = is_method ? 1 : 0; i < value.operands.size(); ++i) {
        const Expr& argument = value.operands[i];
        arguments += ", " + (ir::is_inout(value, i) ? place(argument, Access::write)
                                                    : (value.is(ExprKind::call) ? borrowed(argument) : text(argument)));
    }
    std::string name = value.flag ? names.dispatcher : names.link;
    const ir::Model* seen_from = is_method ? value.operands[0].type->model : routine_.model;
    const bool is_found_unaided =
        callee.model == seen_from || (seen_from != nullptr && callee.model != nullptr &&
                                      seen_from->extends(*callee.model) && (value.flag || !callee.may_be_overridden()));
    if (callee.model != nullptr && !is_found_unaided) name = context_.name(callee.model) + "::" + name;
    if (callee.model == nullptr) name = context_.name(callee.file, name);
    if (is_method && !value.operands[0].is(ExprKind::self)) name = place(value.operands[0], Access::read) + "." + name;
    if (!callee.header.empty()) {
        context_.game_headers.insert(callee.header);
        name = fmt::format("MIGOI_DIRECT({}, ::{})", name, callee.cpp_name);
    }
    return fmt::format("{}({})", name, arguments);
}

std::string RoutineWriter::builtin(const Expr& value) {
    std::vector<Code> operands;
    for (std::size_t i = 0; i < value.operands.size(); ++i) {
        const Expr& operand = value.operands[i];
        const core::Passing passing = value.builtin->parameters[i].passing;
        const bool only_reads = passing == core::Passing::borrow && operand.is(ExprKind::move);
        operands.push_back(passing == core::Passing::inout ? Code{place(operand, Access::write)}
                                                           : code(only_reads ? operand.operands[0] : operand));
    }
    return expand(value.builtin->cpp, operands, value.type, value.subject);
}

/// See `core::Builtin::cpp`.
std::string RoutineWriter::expand(std::string_view pattern, std::span<const Code> operands, const ir::Type* result,
                                  const ir::Type* subject) {
    std::string expanded;
    while (!pattern.empty()) {
        std::size_t length = 1;
        if (pattern[0] == '$') {
            length = pattern.find_first_of("(<");
            expanded += support(std::string(pattern.substr(1, length - 1)));
        } else if (pattern[0] == '{') {
            length = pattern.find('}') + 1;
            expanded += hole(pattern.substr(1, length - 2), operands, result, subject);
        } else {
            expanded += pattern[0];
        }
        pattern.remove_prefix(length);
    }
    return expanded;
}

std::string RoutineWriter::hole(std::string_view name, std::span<const Code> operands, const ir::Type* result,
                                const ir::Type* subject) {
    if (name == "R") return context_.type(result);
    if (name == "E") return context_.type(subject->element);
    if (name == "#") return id_of(subject);
    if (name == ",#") return has_own_equality(*subject->element) ? "" : ", " + id_of(subject->element);
    if (name == "T") {
        const std::string spelt = context_.type(subject);
        return subject->model != nullptr ? context_.name(subject->model) : spelt;
    }
    const Code& operand = operands[static_cast<std::size_t>(name.back() - '0')];
    return name[0] == '.' ? operand.within(Precedence::primary) : operand.text;
}

}  // namespace migoi::compiler::cpp
