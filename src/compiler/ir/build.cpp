#include "compiler/ir/build.hpp"

#include <algorithm>
#include <array>

namespace migoi::compiler::ir {
namespace {

/// Runs the very code that the interpreter would.
std::optional<std::uint64_t> fold(const Expr& call) {
    // The operators on integers that can fault do so only for a zero on the right.
    const bool is_safe_division =
        call.builtin->effects == core::effect::faults && call.type->is_integer() && call.operands.back().known != 0;
    if ((call.builtin->effects != core::effect::pure && !is_safe_division) || !call.type->is_scalar())
        return std::nullopt;
    std::array<std::uint64_t, core::max_parameters + 1> bits{};
    std::array<void*, core::max_parameters + 1> addresses{bits.data()};
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
        if (!call.operands[i].known) return std::nullopt;
        bits.at(i + 1) = *call.operands[i].known;
        addresses.at(i + 1) = &bits.at(i + 1);
    }
    call.builtin->run({{nullptr, 0}, addresses.data(), {}, call.builtin});
    return bits[0];
}

/// The form of an integer division or shift that needs no check, if its right side allows.
const core::Builtin* unchecked_form(const core::Builtin* builtin, std::span<const Expr> operands) {
    if (operands.size() != 2 || !operands[1].known || !operands[1].type->is_integer()) return builtin;
    const std::int64_t right = known_integer(operands[1]);
    const bool divides = (builtin->name == "/" || builtin->name == "%") && right != 0 && right != -1;
    const bool shifts = (builtin->name == "<<" || builtin->name == ">>") && right >= 0 &&
                        right < std::int64_t{operands[0].type->size} * 8;
    return divides || shifts ? find_overload("$" + builtin->name, *operands[0].type, 2) : builtin;
}

const core::Builtin* find_conversion(const Type& from, const Type& to) {
    for (const core::Builtin* builtin : core::builtins_named("$convert")) {
        if (builtin->result == to.name && builtin->parameters[0].type == from.name) return builtin;
    }
    return nullptr;
}

}  // namespace

Expr make(ExprKind kind, const Type* type, std::vector<Expr> operands) {
    const Span span = operands.empty() ? Span{} : operands.front().span;
    return {.kind = kind, .type = type, .span = span, .operands = std::move(operands)};
}

Expr zero(const Type* type) { return type->is_scalar() ? constant(type, 0) : make(ExprKind::zero, type); }

Expr constant(const Type* type, std::uint64_t bits) {
    const std::uint64_t mask =
        type->size < sizeof bits ? (std::uint64_t{1} << (type->size * 8)) - 1 : ~std::uint64_t{0};
    return {.kind = ExprKind::constant, .type = type, .known = bits & mask};
}

Expr real_constant(const Type* type, double value) {
    return constant(type, type->is(TypeKind::float32) ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                                      : std::bit_cast<std::uint64_t>(value));
}

Expr read(Local* local) { return {.kind = ExprKind::local, .type = local->type, .local = local}; }
Expr read(Global* global) {
    return {.kind = ExprKind::global, .type = global->type, .known = global->known, .global = global};
}

Expr last_read(Local* local) {
    return local->type->is_managed ? make(ExprKind::move, local->type, list(read(local))) : read(local);
}

Expr field_of(Expr whole, const Field* field) {
    Expr part = make(ExprKind::field, field->type, list(std::move(whole)));
    part.field = field;
    return part;
}

Expr element_of(Expr container, Expr index, bool is_in_range) {
    const Type* type = container.type;
    const bool is_fixed = type->is(TypeKind::fixed_array);
    const bool fits = is_fixed && index.known && *index.known < type->count;
    Expr element = make(ExprKind::index, type->element, list(std::move(container), std::move(index)));
    element.flag = fits || is_in_range;
    return element;
}

Expr reinterpret(Expr value, const Type* type) {
    if (value.type == type) return value;
    const auto known = value.known;
    Expr result = make(ExprKind::reinterpret, type, list(std::move(value)));
    result.known = known;
    return result;
}

Expr sequence(Block statements, Expr result) {
    if (statements.empty()) return result;
    const Type* type = result.type;
    Expr all = make(ExprKind::sequence, type, list(std::move(result)));
    all.statements = std::move(statements);
    return all;
}

Expr call(Routine* routine, std::vector<Expr> operands) {
    Expr result = make(ExprKind::call, routine->result, std::move(operands));
    result.routine = routine;
    return result;
}

Expr apply(const core::Builtin* builtin, const Type* result, std::vector<Expr> operands, const Type* subject) {
    Expr call = make(ExprKind::builtin, result, std::move(operands));
    call.builtin = unchecked_form(builtin, call.operands);
    call.subject = subject;
    call.known = fold(call);
    return call;
}

std::int64_t known_integer(const Expr& value) {
    const std::uint64_t bits = value.known.value_or(0);
    switch (value.type->kind) {
        case TypeKind::int8: return static_cast<std::int8_t>(bits);
        case TypeKind::int16: return static_cast<std::int16_t>(bits);
        case TypeKind::int32:
        case TypeKind::enumeration: return static_cast<std::int32_t>(bits);
        default: return static_cast<std::int64_t>(bits);
    }
}

double known_real(const Expr& value) {
    const std::uint64_t bits = value.known.value_or(0);
    return value.type->is(TypeKind::float32) ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                             : std::bit_cast<double>(bits);
}

Stmt statement(Stmt::Kind kind, std::vector<Expr> expressions, Block bodies) {
    return {.kind = kind, .expressions = std::move(expressions), .bodies = std::move(bodies)};
}

Stmt let(Local* local) { return {.kind = StmtKind::let, .local = local}; }
Stmt let(Local* local, Expr value) {
    return {.kind = StmtKind::let, .expressions = list(std::move(value)), .local = local};
}
Stmt assign(Expr target, Expr value) { return statement(StmtKind::assign, list(std::move(target), std::move(value))); }
Stmt evaluate(Expr value) { return statement(StmtKind::evaluate, list(std::move(value))); }
Stmt block(Block statements, Label label) {
    return {.kind = StmtKind::block, .label = label, .bodies = std::move(statements)};
}
Stmt jump(Stmt::Kind kind, Label label) { return {.kind = kind, .label = label}; }

Stmt if_then(Expr condition, Block statements) {
    return statement(StmtKind::if_else, {},
                     list(statement(StmtKind::arm, list(std::move(condition)), std::move(statements))));
}

Stmt loop(std::optional<Expr> condition, Block body, Block step, Label label, bool is_charged) {
    Stmt result{.kind = StmtKind::loop,
                .flag = is_charged,
                .label = label,
                .bodies = list(block(std::move(body)), block(std::move(step)))};
    if (condition && condition->known != 1) result.expressions.push_back(std::move(*condition));
    return result;
}

Expr Builder::integer(std::int32_t value) const {
    return constant(type(TypeKind::int32), static_cast<std::uint32_t>(value));
}
Expr Builder::truth(bool value) const { return constant(type(TypeKind::boolean), value ? 1 : 0); }
Expr Builder::text(std::string bytes) const {
    return {.kind = ExprKind::text, .type = type(TypeKind::string), .text = std::move(bytes)};
}

Expr Builder::negation(Expr condition) const {
    if (condition.is_builtin("!")) return std::move(condition.operands[0]);
    return builtin("!", list(std::move(condition)));
}

Expr Builder::builtin(std::string_view name, std::vector<Expr> operands, const Type* subject,
                      const Type* result) const {
    const core::Builtin* found = core::builtins_named(name).front();
    return apply(found, result != nullptr ? result : types_.named(found->result), std::move(operands), subject);
}

Expr Builder::overload(std::string_view name, const Type* type, std::vector<Expr> operands) const {
    const core::Builtin* found = find_overload(name, *type, operands.size());
    return apply(found, types_.named(found->result), std::move(operands));
}

Expr Builder::convert(Expr value, const Type* to) const {
    const Type* from = value.type;
    const Type* plain = type(TypeKind::int32);
    if (from == to) return value;
    if (const core::Builtin* direct = find_conversion(*from, *to)) {
        const bool is_literal = value.is(ExprKind::constant);
        Expr result = apply(direct, to, list(std::move(value)));
        return is_literal ? constant(to, result.known.value_or(0)) : result;
    }
    if (from == plain || to == plain) return reinterpret(std::move(value), to);
    return convert(convert(std::move(value), plain), to);
}

const core::Builtin* find_overload(std::string_view name, const Type& first_parameter, std::size_t operands) {
    for (const core::Builtin* builtin : core::builtins_named(name)) {
        if (builtin->parameters.size() == operands && builtin->parameters[0].type == first_parameter.name)
            return builtin;
    }
    return nullptr;
}

const core::Builtin* appender_for(const Expr& part) {
    if (part.is(ExprKind::decimals)) return core::builtins_named("$append_decimals").front();
    for (const core::Builtin* builtin : core::builtins_named("$append")) {
        if (builtin->parameters[1].type == part.type->name) return builtin;
    }
    return core::builtins_named("$append_described").front();
}

bool is_operator(const core::Builtin& builtin) { return builtin.cpp.find_first_of("({") == std::string::npos; }

}  // namespace migoi::compiler::ir
