// What each instruction does. `core/bytecode.hpp` lists them, and `machine.cpp` has the long and the rare ones.
#pragma once
#include <migoi/detail/waits.hpp>

#include "vm/processor.hpp"

namespace migoi::vm::instructions {

using namespace core;  // NOLINT(google-build-using-namespace): the operator table is written in its terms
using detail::String;
using detail::wrapping;

template <Op op>
MIGOI_INLINE void apart(Processor& p) {
    p.forget();
    run_apart<op>(p.pc, p.registers, p.level, *p.entrance->image);
}

template <Op op>
MIGOI_INLINE Next perform(Operands m) {
    apart<op>(m.p);
    return m.advance();
}

/// For a value that has probably lain in memory for a while.
MIGOI_INLINE void fetch_n(Processor& p, std::byte* to, const std::byte* from, std::size_t size) {
    using Half = std::array<U64, 2>;
    if (size < sizeof(Half) || size > 2 * sizeof(Half)) [[unlikely]] {
        p.forget();
        return move_words(to, from, size);
    }
    const auto first = read<Half>(from);
    const auto last = read<Half>(from + size - sizeof(Half));
    write(to, first);
    write(to + size - sizeof(Half), last);
}

MIGOI_INLINE std::byte* element_at(Operands m, std::size_t stride) {
    const auto& array = as<RawArray>(m.memory());
    return static_cast<std::byte*>(array.data) +
           detail::check_index(m.p.site(), m.c<I32>(), detail::size_of(array)) * stride;
}

MIGOI_INLINE std::byte* writable_element_at(Operands m, std::size_t stride) {
    const auto& array = as<RawArray>(m.memory());
    const auto index = m.c<I32>();
    if (detail::arrays::is_writable(array, index)) [[likely]]
        return static_cast<std::byte*>(array.data) + static_cast<U32>(index) * stride;
    m.p.forget();
    return made_writable(m.p.pc, m.p.registers, m.p.level, *m.p.entrance->image);
}

/// The halves of `y` in a load or store of an element.
MIGOI_INLINE std::size_t stride_of(Operands m, std::size_t size) { return m.is_usual ? size : static_cast<U16>(m.y()); }
MIGOI_INLINE std::size_t field_of(Operands m) { return m.is_usual ? 0 : static_cast<U32>(m.y()) >> 16; }

template <class T>
MIGOI_INLINE Next store_element(Operands m) {
    const auto& array = as<RawArray>(m.memory());
    const auto index = m.c<I32>();
    if (detail::arrays::is_writable(array, index)) [[likely]] {
        write(static_cast<std::byte*>(array.data) + field_of(m) + static_cast<U32>(index) * stride_of(m, sizeof(T)),
              m.a<T>());
    } else {
        m.p.forget();
        std::byte* element = made_writable(m.p.pc, m.p.registers, m.p.level, *m.p.entrance->image);
        write(element + field_of(m), read<T>(m.p.register_a()));
    }
    return m.advance(2);
}

#define MIGOI_SIZE_OF(name, Type, script_type) U8{sizeof(Type)},
inline constexpr std::array property_sizes{MIGOI_BODY_PROPERTIES(MIGOI_SIZE_OF)};
#undef MIGOI_SIZE_OF

/// The address of property `x` in that row of the bodies.
MIGOI_INLINE std::byte* body_property(Operands m, std::size_t row) {
    const auto property = static_cast<std::size_t>(m.x());
    return as<std::byte*>(offset_by(&m.p.world->bodies, property * sizeof(void*))) + row * property_sizes[property];
}

MIGOI_INLINE std::byte* any_body_property(Operands m) {
    const auto entity = m.b<Entity>();
    const std::uint32_t row = (m.y() & body_is_own) != 0 ? detail::body_row(m.p.site(), lib::own(entity))
                                                         : detail::body_row(m.p.site(), entity);
    // The long way gives the entity a body, and tells whoever needs to know of a new position.
    if ((m.y() & body_is_written) == 0 || (row != 0 && m.x() != 0)) [[likely]]
        return body_property(m, row);
    apart<Op::body>(m.p);
    return m.p.a<std::byte*>();
}

/// The quotient by the size of the divisor. `vm::prepared` gives `y` and `c`.
MIGOI_INLINE I32 quotient_by_constant(Operands m, I32 value) {
    return static_cast<I32>((I64{value} * static_cast<U32>(m.y()) >> m.p.pc->c) - (value >> 31));
}

/// Jumps past the `tick` at the target and does that work itself, unless the budget is spent.
MIGOI_INLINE Next loop_if(Operands m, bool goes_on) {
    if (!goes_on) [[unlikely]]
        return m.advance();
    if (--m.p.world->budget >= 0) [[likely]]
        return m.jump(1);
    return m.jump();
}

MIGOI_INLINE I32 counted_up(Operands m) {
    const I32 count = wrapping(m.a<I32>()) + 1;
    write(m.p.register_a(), count);
    return count;
}

MIGOI_INLINE void push_call(Processor& p) {
    void* variables = p.at<void*>(variables_register);
    p.registers += p.y();
    p.level->site = std::bit_cast<U64>(p.pc);
    ++p.level;
    set_bases(p.registers, variables);
}

/// Goes back to the instruction that called, unless the call came from outside the loop.
MIGOI_INLINE bool pop_call(Processor& p) {
    // Without a branch, every return would wait for its `y`.
    if (p.y() != 1) [[unlikely]]
        p.level -= p.y() - 1;
    if (p.level == p.entrance->first) return false;
    --p.level;
    p.pc = std::bit_cast<const Instruction*>(p.level->site);
    p.registers -= p.y();
    return true;
}

MIGOI_INLINE Next after_return(Processor& p) {
    ++p.pc;
    return Next::jumped;
}

template <class T>
MIGOI_INLINE Next return_value(Operands m) {
    T value = m.a<T>();
    if (!pop_call(m.p)) {
        write(static_cast<std::byte*>(m.p.entrance->result), value);
        return m.leave(Flow::done);
    }
    m.give(value);
    return after_return(m.p);
}

template <Op op>
MIGOI_INLINE Next call_with_list(Operands m) {
    constexpr std::size_t few = 4;
    Processor& p = m.p;
    p.forget();
    if (!m.is_usual && p.pc->c > few) [[unlikely]] {
        apart<op>(p);
        return m.advance(p.length_with_list());
    }
    std::array<void*, 1 + few> values;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    values[0] = p.register_a();
    const Instruction* next = p.pc + 1;
    if (m.is_usual || p.pc->c > 0) {
        p.collect_pair(*next++, &values[1]);
        if (!m.is_usual && p.pc->c > 2) p.collect_pair(*next++, &values[3]);
    }
    op == Op::call_builtin ? p.call_builtin(*p.entrance->image, values.data()) : p.call_extern(values.data());
    p.pc = next;
    return Next::on;
}

/// Takes the result of an `Api` function as `detail::checked` does, but leaves after a fault without an exception.
/// What doubles for ever meets a limit millions of times in one step, and a throw takes microseconds.
template <class T>
MIGOI_INLINE Next keep_or_fault(Operands m, T made) {
    if (made == T{}) [[unlikely]] {
        release_registers(*m.p.entrance, m.p.registers, m.p.level);
        return m.leave(Flow::faulted);
    }
    m.p.a<T>() = made;
    return m.advance();
}

#define MIGOI_INSTRUCTION(name) \
    template <>                 \
    MIGOI_INLINE Next perform<Op::name>(Operands m)

/// An instruction of one word that goes on to the next.
#define MIGOI_SIMPLE(name, ...)              \
    MIGOI_INSTRUCTION(name) {                \
        [[maybe_unused]] Processor& p = m.p; \
        __VA_ARGS__;                         \
        return m.advance();                  \
    }

#define MIGOI_BRANCH(name, condition)   \
    MIGOI_INSTRUCTION(name) {           \
        if (condition) return m.jump(); \
        return m.advance();             \
    }

// With `const` on a vector, g++ 12 keeps a copy of it on the stack.
#define MIGOI_OPERATOR(name, script_name, cpp, effects, Result, A, B, expression)           \
    MIGOI_SIMPLE(name, [[maybe_unused]] const detail::Site site = p.site(); A a = m.b<A>(); \
                 [[maybe_unused]] B b = m.c<B>(); m.give<Result>(expression))

#define MIGOI_MOVES(size, T)                                                                            \
    MIGOI_SIMPLE(move_##size, m.give(m.b<T>()))                                                         \
    MIGOI_SIMPLE(load_##size, m.give(read<T>(m.memory())))                                              \
    MIGOI_SIMPLE(store_##size, write(m.memory(), m.a<T>()))                                             \
    MIGOI_SIMPLE(load_element_##size, m.give(read<T>(element_at(m, stride_of(m, size)) + field_of(m)))) \
    MIGOI_INSTRUCTION(store_element_##size) { return store_element<T>(m); }                             \
    MIGOI_INSTRUCTION(return_##size) { return return_value<T>(m); }

// clang-format off
MIGOI_OPERATORS(MIGOI_OPERATOR)

MIGOI_SIMPLE(set_1, m.give(static_cast<U8>(m.x())))
MIGOI_SIMPLE(set_4, m.give(static_cast<Bits4>(m.x())))
MIGOI_SIMPLE(set_8, m.give(p.xy()))
MIGOI_MOVES(1, U8) MIGOI_MOVES(4, Bits4) MIGOI_MOVES(8, U64) MIGOI_MOVES(12, Vec3)
MIGOI_SIMPLE(load_n, fetch_n(p, p.register_a(), m.memory(), p.y()))
MIGOI_SIMPLE(store_n, p.forget(); move_words(m.memory(), p.register_a(), p.y()))
MIGOI_SIMPLE(store_constant_4, write(m.memory(), m.y()))
MIGOI_SIMPLE(address, m.give(m.memory()))

MIGOI_SIMPLE(copy_string, new (p.register_a()) String(as<String>(m.memory())))
MIGOI_SIMPLE(assign_string, p.forget(); as<String>(m.memory()) = detail::move(p.a<String>()))
MIGOI_SIMPLE(drop_string, p.forget(); as<String>(m.memory()) = String())
MIGOI_SIMPLE(string_length, m.give(as<String>(m.memory()).length()))

MIGOI_SIMPLE(element, m.give(element_at(m, p.y())))
MIGOI_INSTRUCTION(edit_element) { m.give(writable_element_at(m, m.p.y())); return m.advance(2); }
MIGOI_INSTRUCTION(fixed_element) {
    m.give(m.memory() + detail::check_index(m.p.site(), m.c<I32>(), static_cast<U32>(m.p.pc[1].x)) * m.p.y());
    return m.advance(2);
}

MIGOI_SIMPLE(instance, m.give(detail::instance_of(p.site(), m.b<Entity>())))
MIGOI_SIMPLE(entity_of, m.give(lib::entity_of(*m.b<detail::Instance*>())))
MIGOI_SIMPLE(cast, const Type type = p.entrance->image->type(m.x());
                   m.give(detail::cast_handle(*p.world, m.b<Entity>(), {type->model, type->count})))
MIGOI_SIMPLE(own_body, m.give(body_property(m, detail::body_row(p.site(), lib::own(m.b<Entity>())))))
MIGOI_SIMPLE(body, m.give(any_body_property(m)))
MIGOI_SIMPLE(frame, m.give(lib::frame(p.site())))
MIGOI_SIMPLE(time, m.give(lib::time(p.site())))
MIGOI_SIMPLE(dt, m.give(lib::dt(p.site())))
MIGOI_SIMPLE(send, p.forget(); p.level->api->send(p.site().mark(), m.a<Entity>(), m.c<Entity>(),
                                                  static_cast<U32>(m.y()), m.memory()))
MIGOI_SIMPLE(go, p.forget(); lib::go(p.site(), *p.b<detail::Instance*>(), static_cast<State>(p.xy())))
MIGOI_SIMPLE(in_state, p.forget();
                       m.give(lib::in_state(p.site(), *p.b<detail::Instance*>(), static_cast<State>(p.xy()))))

MIGOI_SIMPLE(add_constant, m.give<I32>(wrapping(m.b<I32>()) + m.x()))
MIGOI_SIMPLE(mul_constant, m.give<I32>(wrapping(m.b<I32>()) * m.x()))
MIGOI_SIMPLE(div_constant, const I32 size = quotient_by_constant(m, m.b<I32>());
                           m.give<I32>(m.x() < 0 ? -wrapping(size) : wrapping(size)))
MIGOI_SIMPLE(rem_constant, const I32 value = m.b<I32>();
                           m.give<I32>(wrapping(value) - wrapping(quotient_by_constant(m, value)) * m.x()))
MIGOI_SIMPLE(and_constant, m.give(m.b<I32>() & m.x()))
MIGOI_SIMPLE(shl_constant, m.give(m.b<I32>() << m.x()))
MIGOI_SIMPLE(shr_constant, m.give(m.b<I32>() >> m.x()))
MIGOI_SIMPLE(add_to_memory, lib::wrap(as<I32>(m.memory())) += m.a<I32>())
MIGOI_SIMPLE(add_constant_to_memory, lib::wrap(as<I32>(m.memory())) += m.y())

MIGOI_INSTRUCTION(jump) { return m.jump(); }
MIGOI_INSTRUCTION(jump_table) {
    m.p.pc += 1 + std::min<std::size_t>(m.a<U32>() - static_cast<U32>(m.x()), m.p.y());
    return m.jump();
}
MIGOI_BRANCH(jump_if, m.a<bool>())
MIGOI_BRANCH(jump_unless, !m.a<bool>())
MIGOI_BRANCH(jump_unless_interrupted, !m.p.world->interrupted)
MIGOI_BRANCH(jump_eq, m.a<I32>() == m.b<I32>())
MIGOI_BRANCH(jump_ne, m.a<I32>() != m.b<I32>())
MIGOI_BRANCH(jump_lt, m.a<I32>() < m.b<I32>())
MIGOI_BRANCH(jump_le, m.a<I32>() <= m.b<I32>())
MIGOI_BRANCH(jump_eq_constant, m.a<I32>() == m.y())
MIGOI_BRANCH(jump_ne_constant, m.a<I32>() != m.y())
MIGOI_BRANCH(jump_lt_constant, m.a<I32>() < m.y())
MIGOI_BRANCH(jump_le_constant, m.a<I32>() <= m.y())
MIGOI_BRANCH(jump_gt_constant, m.a<I32>() > m.y())
MIGOI_BRANCH(jump_ge_constant, m.a<I32>() >= m.y())
MIGOI_BRANCH(jump_lt_f32, m.a<float>() < m.b<float>())
MIGOI_BRANCH(jump_le_f32, m.a<float>() <= m.b<float>())
MIGOI_BRANCH(jump_not_lt_f32, !(m.a<float>() < m.b<float>()))
MIGOI_BRANCH(jump_not_le_f32, !(m.a<float>() <= m.b<float>()))

MIGOI_SIMPLE(tick, detail::charge(p.site()))
MIGOI_SIMPLE(ticks, detail::charge(p.site(), m.x()))
MIGOI_INSTRUCTION(loop) { return loop_if(m, true); }
MIGOI_INSTRUCTION(loop_lt) { return loop_if(m, m.a<I32>() < m.b<I32>()); }
MIGOI_INSTRUCTION(loop_le) { return loop_if(m, m.a<I32>() <= m.b<I32>()); }
MIGOI_INSTRUCTION(count_up) { const I32 count = counted_up(m); return loop_if(m, count < m.b<I32>()); }
MIGOI_INSTRUCTION(count_up_constant) { return loop_if(m, counted_up(m) < m.y()); }

MIGOI_SIMPLE(enter, detail::check_depth(p.site(), 1); detail::charge(p.site()))
MIGOI_SIMPLE(enter_large, detail::check_depth(p.site(), static_cast<U32>(m.y())); p.forget();
                          p.level = detail::take_levels(p.level, static_cast<U32>(m.y())))
MIGOI_INSTRUCTION(call_plain) { push_call(m.p); return m.jump(); }
// A call within the loop takes no more of the C++ stack, so it tests only the depth.
MIGOI_INSTRUCTION(call) {
    push_call(m.p);
    if (m.p.level->room != 0 && --m.p.world->budget >= 0) [[likely]] return m.jump(1);
    return m.jump();
}
MIGOI_INSTRUCTION(return_void) { return pop_call(m.p) ? after_return(m.p) : m.leave(Flow::done); }
MIGOI_INSTRUCTION(return_n) {
    const std::byte* value = m.p.register_a();
    const auto size = static_cast<std::size_t>(m.x());
    const bool stays = pop_call(m.p);
    m.p.forget();
    std::memmove(stays ? m.p.register_a() : m.p.entrance->result, value, size);
    return stays ? after_return(m.p) : m.leave(Flow::done);
}
MIGOI_INSTRUCTION(call_builtin) { return call_with_list<Op::call_builtin>(m); }
MIGOI_INSTRUCTION(call_extern) { return call_with_list<Op::call_extern>(m); }
MIGOI_INSTRUCTION(call_override) { apart<Op::call_override>(m.p); return m.advance(m.p.length_with_list()); }
MIGOI_INSTRUCTION(new_entity) { return keep_or_fault(m, m.p.level->api->create_entity(m.p.site().mark())); }
MIGOI_INSTRUCTION(start_fiber) {
    return keep_or_fault(m, m.p.level->api->start(m.p.site().mark(), m.p.c<Frame*>(), m.p.b<Entity>(), m.y() != 0));
}

MIGOI_SIMPLE(set_resume, p.frame().migoi_resume = static_cast<U16>(m.x()))
MIGOI_SIMPLE(set_defer, m.a<Frame*>()->migoi_defer = static_cast<U16>(m.x()))
MIGOI_SIMPLE(wait, if (m.a<Flow>() != Flow::go_on) return m.leave(m.a<Flow>()))
MIGOI_SIMPLE(wait_frames, const I32 frames = m.a<I32>(); p.frame().migoi_resume = static_cast<U16>(m.x());
                          if (frames > 0) return m.leave(Flow{frames}))
MIGOI_INSTRUCTION(wait_frames_constant) {
    m.p.frame().migoi_resume = static_cast<U16>(m.x());
    return m.leave(Flow{m.y()});
}
MIGOI_SIMPLE(leave_if_interrupted, if (p.world->interrupted) return m.leave(Flow::interrupted))
MIGOI_INSTRUCTION(finish) { return m.leave(Flow{m.x()}); }
MIGOI_INSTRUCTION(data) {
    const Traps* traps = m.p.entrance->image->traps.get();
    if (traps == nullptr) return m.leave(Flow::faulted);
    m.p.forget();
    m.p.word = static_cast<U16>(traps->spring(m.p.pc, m.p.registers, m.p.level));
    return Next::instead;
}
// clang-format on

#undef MIGOI_MOVES
#undef MIGOI_OPERATOR
#undef MIGOI_BRANCH
#undef MIGOI_SIMPLE
#undef MIGOI_INSTRUCTION

}  // namespace migoi::vm::instructions
