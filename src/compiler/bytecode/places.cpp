#include <array>

#include "compiler/bytecode/routine_coder.hpp"

namespace migoi::compiler {
namespace {

using ir::ExprKind;
using ir::TypeKind;

/// Above this size a value is copied from memory to memory, not through registers.
constexpr std::uint32_t largest_moved_value = 256;

/// The offset of an element whose place is fixed.
std::optional<std::uint32_t> fixed_offset(const ir::Expr& element) {
    const bool is_fixed = element.is(ExprKind::index) && element.flag &&
                          element.operands[0].type->is(TypeKind::fixed_array) && element.operands[1].known;
    return is_fixed
               ? std::optional(static_cast<std::uint32_t>(ir::known_integer(element.operands[1])) * element.type->size)
               : std::nullopt;
}

/// The stride and the offset within an element, as a sized load or store takes them.
std::optional<std::uint32_t> packed(const ir::Type* array, std::uint32_t offset) {
    return array != nullptr && array->element->size <= INT16_MAX ? std::optional(array->element->size | offset << 16)
                                                                 : std::nullopt;
}

}  // namespace

std::optional<Register> RoutineCoder::resident(const Expr& value) const {
    const auto within_first = [&](std::uint32_t offset) {
        const auto whole = resident(value.operands[0]);
        return whole ? std::optional(static_cast<Register>(*whole + offset)) : std::nullopt;
    };
    if (value.known) {
        const auto hoisted = constants_.find({*value.known, value.type->size});
        return hoisted != constants_.end() ? std::optional(hoisted->second) : std::nullopt;
    }
    if (value.is(ExprKind::self)) return self();
    if (value.is(ExprKind::local) && !value.local->is_in_frame() && locals_.at(value.local).is_register())
        return static_cast<Register>(locals_.at(value.local).offset);
    if (value.is(ExprKind::current) && current_.is_register()) return static_cast<Register>(current_.offset);
    if (value.is(ExprKind::field) && !value.operands[0].type->is(TypeKind::instance))
        return within_first(value.field->offset);
    if (value.is(ExprKind::reinterpret)) return within_first(0);
    if (value.is_builtin("$array_length")) return within_first(offsetof(detail::RawArray, size));
    const auto offset = fixed_offset(value);
    return offset ? within_first(*offset) : std::nullopt;
}

Address RoutineCoder::local(const ir::Local& local) {
    if (local.is_in_frame()) return {frame_of(local.owner), local.offset};
    return locals_.at(&local);
}

RoutineCoder::Place RoutineCoder::place(const Expr& value, Access access) {
    if (const auto held = resident(value)) return {address_of(*held)};
    const auto part_of_first = [&](std::uint32_t offset) {
        Place whole = place(value.operands[0], access == Access::read ? access : Access::write);
        (whole.array != nullptr ? whole.offset : whole.address.offset) += offset;
        return whole;
    };
    switch (value.known ? ExprKind::constant : value.kind) {
        case ExprKind::local: return {local(*value.local)};
        case ExprKind::global:
            return {{core::variables_register, value.global->file->variables_offset + value.global->offset}};
        case ExprKind::current: return {current_};
        case ExprKind::move: return place(value.operands[0], access);
        case ExprKind::field:
            if (value.operands[0].type->is(TypeKind::instance))
                return {{operand(value.operands[0]), value.field->offset}};
            return part_of_first(value.field->offset);
        case ExprKind::index:
            if (const auto offset = fixed_offset(value)) return part_of_first(*offset);
            return element(value, access);
        case ExprKind::body: {
            const Register entity = operand(value.operands[0]);
            const Register pointer = allocate(sizeof(void*));
            if (value.flag && access == Access::read) {
                out_.emit(Op::own_body, pointer, entity, 0, value.number, value.type->size);
                return {{pointer, 0}};
            }
            out_.emit(Op::body, pointer, entity, 0, value.number,
                      (value.flag ? core::body_is_own : 0U) | (access != Access::read ? core::body_is_written : 0U));
            return {{pointer, 0}};
        }
        case ExprKind::component: return {{component(value, access), 0}};
        default:
            if (value.is_builtin("$array_length")) return part_of_first(offsetof(detail::RawArray, size));
            return {address_of(temporary(value))};
    }
}

Register RoutineCoder::component(const Expr& value, Access access) {
    const Register entity = operand(value.operands[0]);
    const Register pointer = allocate(sizeof(void*));
    if (value.subject != nullptr) {
        out_.emit(Op::component, pointer, entity, 0, value.subject->index, value.number);
    } else {
        out_.emit(Op::position, pointer, entity, 0, 0,
                  (value.flag ? core::body_is_own : 0U) | (access != Access::read ? core::body_is_written : 0U));
    }
    return pointer;
}

RoutineCoder::Place RoutineCoder::element(const Expr& value, Access access) {
    const ir::Type* container = value.operands[0].type;
    const Address whole = address(value.operands[0], access == Access::read ? access : Access::write);
    if (container->is(TypeKind::array)) return {whole, container, operand(value.operands[1])};
    const Register key =
        container->is(TypeKind::map) ? pointer_to(address(value.operands[1])) : operand(value.operands[1]);
    const Register pointer = allocate(sizeof(void*));
    if (container->is(TypeKind::map)) {
        out_.emit(access == Access::read ? Op::map_at : (access == Access::write ? Op::map_edit : Op::map_put), pointer,
                  whole, container->index, key);
    } else {
        out_.emit(Op::fixed_element, pointer, whole, value.type->size, key);
        out_.emit(Op::data, 0, 0, 0, container->count);
    }
    return {{pointer, 0}};
}

Address RoutineCoder::reach(const Place& place, Access access) {
    if (place.array == nullptr) return place.address;
    const Register pointer = allocate(sizeof(void*));
    out_.emit(access == Access::read ? Op::element : Op::edit_element, pointer, place.address,
              place.array->element->size, place.index);
    if (access != Access::read) out_.emit(Op::data, 0, 0, 0, place.array->element->index);
    return {pointer, place.offset};
}

Register RoutineCoder::pointer_to(Address address) {
    if (address.offset == 0) return address.base;
    const Register pointer = allocate(sizeof(void*));
    out_.emit(Op::address, pointer, address);
    return pointer;
}

void RoutineCoder::load(const Expr& value, Register to) {
    const ir::Type* type = value.type;
    const Place from = place(value, Access::read);
    const auto op = sized(Op::load_element_1, type->size);
    if (type->is_managed) {
        const Op copy = type->is(TypeKind::string) ? Op::copy_string : Op::copy;
        out_.emit(value.is(ExprKind::move) ? Op::take : copy, to, reach(from, Access::read), type->index);
    } else if (const auto layout = packed(from.array, from.offset); op && layout) {
        out_.emit(*op, to, from.address, *layout, from.index);
    } else {
        out_.load(to, reach(from, Access::read), type->size);
    }
}

void RoutineCoder::store(const Expr& target, const Expr& value) {
    const ir::Type* type = target.type;
    const Scope scope(*this);
    if (value.is(ExprKind::zero)) return drop(address(target, Access::replace), type);
    if (type->size > largest_moved_value) {
        const Address from = address(value);
        const std::array list{address(target, Access::replace), from};
        out_.emit_with_list(Op::call_builtin, 0, 0, out_.builtin_number(core::builtins_named("$assign").front()),
                            type->index, list);
        if (value.is(ExprKind::move)) drop(from, type);
    } else if (type->is_managed) {
        const std::size_t owners = owners_.size();
        const Register moved = temporary(value);
        out_.emit(type->is(TypeKind::string) ? Op::assign_string : Op::assign, moved, address(target, Access::replace),
                  type->index);
        if (owners_.size() == owners + 1) disown_from(owners);
    } else if (const auto held = resident(target); held && writes_last(value)) {
        into(value, *held);
    } else if (value.known && type->size == sizeof(std::int32_t) && !target.is(ExprKind::index)) {
        out_.emit(Op::store_constant_4, 0, address(target, Access::replace), *value.known);
    } else {
        const Register from = operand(value);
        store_plain(place(target, Access::replace), from, type->size);
    }
}

void RoutineCoder::store_plain(const Place& target, Register value, std::uint32_t size) {
    const auto op = sized(Op::store_element_1, size);
    const auto layout = packed(target.array, target.offset);
    if (!op || !layout) return out_.store(reach(target, Access::write), value, size);
    out_.emit(*op, value, target.address, *layout, target.index);
    out_.emit(Op::data, 0, 0, 0, target.array->element->index);
}

}  // namespace migoi::compiler
