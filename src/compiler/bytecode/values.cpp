#include <algorithm>
#include <array>

#include "compiler/bytecode/routine_coder.hpp"

namespace migoi::compiler {
namespace {

using ir::ExprKind;
using ir::TypeKind;

/// The form of an operator whose right side is a 32-bit constant.
std::optional<Op> with_constant(Op op) {
    switch (op) {
        case Op::add_i32:
        case Op::add_u32:
        case Op::sub_i32:
        case Op::sub_u32: return Op::add_constant;
        case Op::mul_i32:
        case Op::mul_u32: return Op::mul_constant;
        case Op::and_i32:
        case Op::and_u32: return Op::and_constant;
        case Op::safe_shl_i32:
        case Op::safe_shl_u32: return Op::shl_constant;
        case Op::safe_shr_i32: return Op::shr_constant;
        case Op::safe_div_i32: return Op::div_constant;
        case Op::safe_rem_i32: return Op::rem_constant;
        default: return std::nullopt;
    }
}

/// How to jump on a comparison of `int`s. In the order of `MIGOI_COMPARISONS`.
struct IntegerTest {
    Op with_register;
    bool swaps;
    Op with_constant;
    std::size_t opposite;
};

constexpr std::array<IntegerTest, 6> integer_tests{{
    {Op::jump_eq, false, Op::jump_eq_constant, 1},
    {Op::jump_ne, false, Op::jump_ne_constant, 0},
    {Op::jump_lt, false, Op::jump_lt_constant, 5},
    {Op::jump_le, false, Op::jump_le_constant, 4},
    {Op::jump_lt, true, Op::jump_gt_constant, 3},
    {Op::jump_le, true, Op::jump_ge_constant, 2},
}};

bool has_padding(const ir::Type& type) {
    std::uint32_t used = 0;
    for (const ir::Field& field : type.fields) used += field.type->size;
    return !type.is_array() && used != type.size;
}

}  // namespace

bool has_constant_form(const ir::Expr& operation) {
    const Op op = instruction_for(operation.builtin).value_or(Op::data);
    return with_constant(op) || (Op::eq_i32 <= op && op <= Op::ge_i32);
}

bool writes_last(const ir::Expr& value) {
    if (value.is(ExprKind::conditional) && !value.known)
        return writes_last(value.operands[1]) && writes_last(value.operands[2]);
    if (value.is(ExprKind::call))
        return !value.flag && !value.routine->is_extern && value.type->size <= core::largest_overlapping_result;
    if (value.is(ExprKind::copy) || value.is(ExprKind::reinterpret)) return writes_last(value.operands[0]);
    return value.known || value.is_place() || instruction_for(value.builtin) || value.is(ExprKind::both) ||
           value.is(ExprKind::either) || value.is_builtin("$array_length");
}

Register RoutineCoder::operand(const Expr& value) {
    const auto held = resident(value);
    return held ? *held : temporary(value);
}

Register RoutineCoder::temporary(const Expr& value) {
    const Register result = allocate(value.type->size);
    into(value, result);
    own(result, value.type);
    return result;
}

void RoutineCoder::into(const Expr& value, Register to) {
    const Scope scope(*this);
    if (value.known) return out_.set(to, value.type->size, *value.known);
    switch (value.kind) {
        case ExprKind::text: return text(value.text, to);
        case ExprKind::zero: out_.emit(Op::clear, 0, address_of(to), value.type->size); return;
        case ExprKind::instance: out_.emit(Op::instance, to, operand(value.operands[0])); return;
        case ExprKind::handle_of:
            return out_.load(to, {operand(value.operands[0]), offsetof(detail::Instance, migoi_handle)},
                             sizeof(Entity));
        case ExprKind::entity_of: out_.emit(Op::entity_of, to, operand(value.operands[0])); return;
        case ExprKind::call:
            if (can_inline(value)) return inline_value(value, to);
            return value.flag || value.routine->is_extern ? call_by_addresses(value, to) : call(value, to);
        case ExprKind::new_task: return new_task(value, to);
        case ExprKind::builtin:
            if (const auto op = instruction_for(value.builtin)) return operation(value, *op, to);
            return value.is_builtin("$array_length") ? load(value, to) : call_builtin(value, to);
        case ExprKind::both:
        case ExprKind::either:
        case ExprKind::conditional: return choose(value, to);
        case ExprKind::aggregate:
            return value.type->is(TypeKind::array) ? array_literal(value, to) : aggregate(value, to);
        case ExprKind::reinterpret:
        case ExprKind::copy: return into(value.operands[0], to);
        case ExprKind::concat: {
            const auto operands = parts(value.operands);
            const std::size_t owners = owners_.size();
            text(value.operands[0].is(ExprKind::text) ? value.operands[0].text : "", to);
            own(to, value.type);
            const std::size_t done = value.operands[0].is(ExprKind::text) ? 1 : 0;
            append(address_of(to), std::span(value.operands).subspan(done), std::span(operands).subspan(done));
            return disown_from(owners);
        }
        default: return load(value, to);
    }
}

void RoutineCoder::text(const std::string& bytes, Register to) {
    out_.emit(Op::set_string, to, 0, 0, out_.string_number(bytes));
    if (bytes.size() <= detail::String::inline_capacity) out_.emit(Op::data);
}

void RoutineCoder::aggregate(const Expr& value, Register to) {
    const ir::Type& type = *value.type;
    const std::size_t owners = owners_.size();
    if (has_padding(type)) out_.emit(Op::clear, 0, address_of(to), type.size);
    for (std::uint32_t i = 0; i < value.operands.size(); ++i) {
        const auto part =
            static_cast<Register>(to + (type.is_array() ? i * type.element->size : type.fields[i].offset));
        into(value.operands[i], part);
        own(part, value.operands[i].type);
    }
    disown_from(owners);
}

void RoutineCoder::array_literal(const Expr& value, Register to) {
    const std::uint32_t stride = value.type->element->size;
    const std::size_t owners = owners_.size();
    out_.emit(Op::new_array, to, 0, 0, value.operands.size(), value.type->index);
    own(to, value.type);
    const Register item = allocate(stride);
    for (std::uint32_t i = 0; i < value.operands.size(); ++i) {
        if (ir::is_zero(value.operands[i])) continue;
        into(value.operands[i], item);
        static_assert(offsetof(detail::RawArray, data) == 0);
        out_.store({to, i * stride}, item, stride);
    }
    disown_from(owners);
}

void RoutineCoder::choose(const Expr& value, Register to) {
    const bool has_arms = value.is(ExprKind::conditional);
    Jumps otherwise;
    branch(has_arms ? value.operands[0] : value, false, otherwise);
    has_arms ? into(value.operands[1], to) : out_.set(to, 1, 1);
    const Jumps done{out_.emit(Op::jump)};
    out_.land(otherwise);
    has_arms ? into(value.operands[2], to) : out_.set(to, 1, 0);
    out_.land(done);
}

void RoutineCoder::operation(const Expr& value, Op op, Register to) {
    const Expr* left = &value.operands.front();
    const Expr* right = &value.operands.back();
    const auto constant_form = with_constant(op);
    if (constant_form && left->known && value.builtin->name.find_first_of("+*&") == 0) std::swap(left, right);
    const Register first = operand(*left);
    if (constant_form && right->known) {
        out_.emit(*constant_form, to, first, 0, value.builtin->name == "-" ? 0 - *right->known : *right->known);
    } else {
        out_.emit(op, to, first, left != right ? operand(*right) : Register{0});
    }
}

std::vector<std::vector<Address>> RoutineCoder::parts(std::span<const Expr> values) {
    std::vector<std::vector<Address>> all;
    for (const Expr& part : values) {
        std::vector<Address>& operands = all.emplace_back();
        if (part.is(ExprKind::decimals)) {
            operands = {address(part.operands[0]), address_of(allocate(sizeof part.number))};
            out_.set(static_cast<Register>(operands[1].offset), sizeof part.number, part.number);
        } else if (!part.is(ExprKind::text)) {
            operands = {part.type->is(TypeKind::int32) ? address_of(operand(part)) : address(part)};
        }
    }
    return all;
}

void RoutineCoder::append(Address string, std::span<const Expr> values,
                          std::span<const std::vector<Address>> operands) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Expr& part = values[i];
        if (part.is(ExprKind::text)) {
            out_.emit(Op::append_text, 0, string, out_.string_number(part.text));
        } else if (const bool is_integer = part.type->is(TypeKind::int32);
                   operands[i][0].is_register() && (is_integer || part.type->is(TypeKind::string))) {
            out_.emit(is_integer ? Op::append_i32 : Op::append_string, static_cast<Register>(operands[i][0].offset),
                      string);
        } else {
            std::vector<Address> list{string};
            list.insert(list.end(), operands[i].begin(), operands[i].end());
            out_.emit_with_list(Op::call_builtin, 0, 0, out_.builtin_number(ir::appender_for(part)), part.type->index,
                                list);
        }
    }
}

void RoutineCoder::branch(const Expr& condition, bool wanted, Jumps& jumps) {
    if (condition.known) {
        if ((*condition.known != 0) == wanted) jumps.push_back(out_.emit(Op::jump));
    } else if (condition.is_builtin("!")) {
        branch(condition.operands[0], !wanted, jumps);
    } else if (condition.is(ExprKind::both) || condition.is(ExprKind::either)) {
        const bool decides = condition.is(ExprKind::either);
        Jumps past;
        branch(condition.operands[0], decides, decides == wanted ? jumps : past);
        branch(condition.operands[1], wanted, jumps);
        out_.land(past);
    } else if (const Scope scope(*this);
               !compare_and_branch(condition, wanted, jumps) && !inline_test(condition, wanted, jumps)) {
        jumps.push_back(out_.emit(wanted ? Op::jump_if : Op::jump_unless, operand(condition)));
    }
}

bool RoutineCoder::compare_and_branch(const Expr& condition, bool wanted, Jumps& jumps) {
    Op op = instruction_for(condition.builtin).value_or(Op::data);
    if (op == Op::eq_u32 || op == Op::ne_u32) op = op == Op::eq_u32 ? Op::eq_i32 : Op::ne_i32;
    const bool is_integer = Op::eq_i32 <= op && op <= Op::ge_i32;
    if (!is_integer && (op < Op::lt_f32 || op > Op::ge_f32)) return false;
    const Register left = operand(condition.operands[0]);
    const Expr& right = condition.operands[1];
    if (is_integer) {
        const IntegerTest& written =
            integer_tests.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::eq_i32));
        const IntegerTest& test = wanted ? written : integer_tests.at(written.opposite);
        const Register other = right.known ? Register{0} : operand(right);
        jumps.push_back(right.known
                            ? out_.emit(test.with_constant, left, 0, 0, 0, *right.known)
                            : out_.emit(test.with_register, test.swaps ? other : left, test.swaps ? left : other));
        return true;
    }
    const Register other = operand(right);
    const bool swaps = op == Op::gt_f32 || op == Op::ge_f32;
    const bool is_strict = op == Op::lt_f32 || op == Op::gt_f32;
    const Op jump = wanted ? (is_strict ? Op::jump_lt_f32 : Op::jump_le_f32)
                           : (is_strict ? Op::jump_not_lt_f32 : Op::jump_not_le_f32);
    jumps.push_back(out_.emit(jump, swaps ? other : left, swaps ? left : other));
    return true;
}

}  // namespace migoi::compiler
