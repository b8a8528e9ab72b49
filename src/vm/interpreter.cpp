// The interpreter's loop. `core/bytecode.hpp` lists the instructions.
#include <array>

#include <migoi/detail/format.hpp>

#include "runtime/world.hpp"
#include "vm/machine.hpp"

// With g++ and clang++ each instruction jumps straight to the next one's code. Elsewhere they share a `switch`.
#if MIGOI_GNU_EXTENSIONS
#define MIGOI_LABEL(name, ...) &&do_##name,
#define BEGIN_DISPATCH                                                                                  \
    static const void* const labels[] = {MIGOI_OPERATORS(MIGOI_LABEL) MIGOI_INSTRUCTIONS(MIGOI_LABEL)}; \
    DISPATCH;
#define DISPATCH goto* labels[static_cast<std::size_t>(m.pc->op)]
#define CASE(name) do_##name:
#else
#define BEGIN_DISPATCH \
    dispatch:          \
    switch (m.pc->op)
#define DISPATCH goto dispatch
#define CASE(name) case core::Op::name:
#endif

#define ADVANCE(words) \
    m.pc += (words);   \
    DISPATCH

/// An instruction of one word that goes on to the next.
#define SIMPLE(name, ...)       \
    CASE(name) { __VA_ARGS__; } \
    ADVANCE(1);

#define BRANCH(name, condition) \
    CASE(name)                  \
    if (condition) {            \
        ADVANCE(m.pc->x);       \
    }                           \
    ADVANCE(1);

/// Jumps past the `tick` at its target and does that work itself, unless the budget is spent.
#define LOOP(name, condition)                           \
    CASE(name)                                          \
    if (condition) [[likely]] {                         \
        if (--m.level->world->budget >= 0) [[likely]] { \
            ADVANCE(m.pc->x + 1);                       \
        }                                               \
        ADVANCE(m.pc->x);                               \
    }                                                   \
    ADVANCE(1);

#define SIZED(size)                                                                                           \
    SIMPLE(move_##size, move_bytes<size>(m.register_a(), &m.b<std::byte>()))                                  \
    SIMPLE(load_##size, move_bytes<size>(m.register_a(), m.memory()))                                         \
    SIMPLE(store_##size, move_bytes<size>(m.memory(), m.register_a()))                                        \
    SIMPLE(load_element_##size, move_bytes<size>(m.register_a(), element(m, m.y() & 0xffff) + (m.y() >> 16))) \
    CASE(store_element_##size)                                                                                \
    move_bytes<size>(writable_element(m, m.y() & 0xffff, image) + (m.y() >> 16), m.register_a());             \
    ADVANCE(2);

#define RETURN(name, size)                                       \
    CASE(name) {                                                 \
        const std::byte* value = m.register_a();                 \
        const auto bytes = static_cast<std::size_t>(size);       \
        m.level -= m.y();                                        \
        if (m.level < first) {                                   \
            if (bytes != 0) std::memcpy(result, value, bytes);   \
            return Flow::done;                                   \
        }                                                        \
        m.pc = std::bit_cast<const Instruction*>(m.level->site); \
        m.registers -= m.y();                                    \
        std::memmove(m.register_a(), value, bytes);              \
    }                                                            \
    ADVANCE(1);

#define OPERATOR(name, script_name, cpp, effects, Result, A, B, expression)                 \
    SIMPLE(name, [[maybe_unused]] const detail::Site site = m.site(); const A a = m.b<A>(); \
           [[maybe_unused]] const B b = m.c<B>(); m.a<Result>() = (expression))

namespace migoi::vm {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace): the operator table is written in its terms
using detail::String;
using detail::wrapping;

/// The two places may overlap. A vector goes by its components, which is how it was last written: a load that spans
/// two recent stores has to wait for both.
template <std::size_t Size>
MIGOI_INLINE void move_bytes(std::byte* to, const std::byte* from) {
    if constexpr (Size == sizeof(Vec3)) {
        using Unaligned = std::array<std::byte, sizeof(float)>;
        const auto x = as<Unaligned>(from);
        const auto y = as<Unaligned>(from + offsetof(Vec3, y));
        const auto z = as<Unaligned>(from + offsetof(Vec3, z));
        as<Unaligned>(to) = x;
        as<Unaligned>(to + offsetof(Vec3, y)) = y;
        as<Unaligned>(to + offsetof(Vec3, z)) = z;
    } else {
        std::byte bytes[Size];
        std::memcpy(bytes, from, Size);
        std::memcpy(to, bytes, Size);
    }
}

/// The two places are the same or apart.
MIGOI_INLINE void move_n(void* to, const void* from, std::size_t size) {
    constexpr std::size_t most_by_words = 48;
    if (size % sizeof(U32) != 0 || size > most_by_words) {
        std::memmove(to, from, size);
        return;
    }
    for (std::size_t at = 0; at < size; at += sizeof(U32)) {
        move_bytes<sizeof(U32)>(static_cast<std::byte*>(to) + at, static_cast<const std::byte*>(from) + at);
    }
}

/// Reads property `x`, whose size is `y`, of the running code's own entity.
MIGOI_INLINE void* own_body(const Machine& m) {
    const std::uint32_t row = detail::body_row(m.site(), lib::own(m.b<Entity>()));
    return as<std::byte*>(offset_by(&m.level->world->bodies, static_cast<std::size_t>(m.pc->x) * sizeof(void*))) +
           row * m.y();
}

MIGOI_INLINE std::byte* element(const Machine& m, std::size_t stride) {
    const auto& array = m.memory_as<RawArray>();
    return static_cast<std::byte*>(array.data) +
           detail::check_index(m.site(), m.c<I32>(), detail::size_of(array)) * stride;
}

MIGOI_INLINE std::byte* writable_element(const Machine& m, std::size_t stride, const Image& image) {
    const auto& array = m.memory_as<RawArray>();
    if (!detail::arrays::is_writable(array, m.c<I32>())) [[unlikely]]
        make_writable(m.pc, m.registers, m.level, image);
    return static_cast<std::byte*>(array.data) + m.c<U32>() * stride;
}

MIGOI_INLINE void set_bases(std::byte* registers, void* variables) {
    as<void*>(registers + variables_register) = variables;
    as<void*>(registers + registers_register) = registers;
}

MIGOI_INLINE void push_call(Machine& m) {
    m.level->site = std::bit_cast<U64>(m.pc);
    ++m.level;
    void* variables = m.at<void*>(variables_register);
    m.registers += m.y();
    set_bases(m.registers, variables);
}

/// A call within the loop takes no more of the C++ stack.
MIGOI_INLINE bool try_enter(const Machine& m) { return m.level->room != 0 && --m.level->world->budget >= 0; }

// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity): one case for each instruction
MIGOI_NOINLINE Flow run(const Instruction* start, std::byte* registers, Context* first, const Image& image,
                        void* result) {
    Machine m{start, registers, first};
    try {
        // clang-format off
        BEGIN_DISPATCH {
            MIGOI_OPERATORS(OPERATOR)

            SIMPLE(set_1, m.a<U8>() = static_cast<U8>(m.pc->x))
            SIMPLE(set_4, m.a<I32>() = m.pc->x)
            SIMPLE(set_8, m.a<U64>() = static_cast<U32>(m.pc->x) | U64{m.y()} << 32)
            SIMPLE(clear, std::memset(m.memory(), 0, m.y()))
            SIZED(1) SIZED(4) SIZED(8) SIZED(12)
            SIMPLE(load_n, move_n(m.register_a(), m.memory(), m.y()))
            SIMPLE(store_n, move_n(m.memory(), m.register_a(), m.y()))
            SIMPLE(store_constant_4, m.memory_as<I32>() = m.pc->y)
            SIMPLE(address, m.a<void*>() = m.memory())

            SIMPLE(copy, image.type(m.pc->y).copy(m.register_a(), m.memory(), 1))
            SIMPLE(take, image.type(m.pc->y).take(m.register_a(), m.memory()))
            SIMPLE(assign, const Type type = image.type(m.pc->y); type.destroy(m.memory(), 1); type.take(m.memory(), m.register_a()))
            SIMPLE(drop, const Type type = image.type(m.pc->y); type.destroy(m.memory(), 1); std::memset(m.memory(), 0, type.size()))
            SIMPLE(drop_string, m.memory_as<String>() = String())

            SIMPLE(element, m.a<void*>() = element(m, m.y()))
            CASE(edit_element) m.a<void*>() = writable_element(m, m.y(), image); ADVANCE(2);
            CASE(fixed_element) m.a<void*>() = m.memory() + detail::check_index(m.site(), m.c<I32>(), static_cast<U32>(m.pc[1].x)) * m.y(); ADVANCE(2);
            SIMPLE(instance, m.a<void*>() = detail::instance_of(m.site(), m.b<Entity>()))
            SIMPLE(entity_of, m.a<Entity>() = lib::entity_of(*m.b<detail::Instance*>()))
            SIMPLE(own_body, m.a<void*>() = own_body(m))
            SIMPLE(push, const Type type = image.type(m.pc->y); move_n(detail::arrays::extend(m.site(), m.memory_as<RawArray>(), 1, type), m.register_a(), type.size()))
            SIMPLE(pop, const Type type = image.type(m.pc->y); move_n(m.register_a(), detail::arrays::detach_last(m.site(), m.memory_as<RawArray>(), type), type.size()))
            SIMPLE(send, m.level->api->send(m.site().mark(), m.a<Entity>(), m.c<Entity>(), static_cast<U32>(m.y()), m.memory()))
            SIMPLE(append_string, detail::append_part(m.site(), m.memory_as<String>(), m.a<String>()))
            SIMPLE(append_i32, detail::append_part(m.site(), m.memory_as<String>(), m.a<I32>()))

            SIMPLE(add_constant, m.a<I32>() = wrapping(m.b<I32>()) + m.pc->x)
            SIMPLE(mul_constant, m.a<I32>() = wrapping(m.b<I32>()) * m.pc->x)
            SIMPLE(div_constant, m.a<I32>() = m.b<I32>() / m.pc->x)
            SIMPLE(rem_constant, m.a<I32>() = m.b<I32>() % m.pc->x)
            SIMPLE(and_constant, m.a<I32>() = m.b<I32>() & m.pc->x)
            SIMPLE(shl_constant, m.a<I32>() = m.b<I32>() << m.pc->x)
            SIMPLE(shr_constant, m.a<I32>() = m.b<I32>() >> m.pc->x)
            SIMPLE(add_to_memory, lib::wrap(m.memory_as<I32>()) += m.a<I32>())
            SIMPLE(add_constant_to_memory, lib::wrap(m.memory_as<I32>()) += m.pc->y)

            CASE(jump) ADVANCE(m.pc->x);
            CASE(jump_table) ADVANCE(1 + std::min<std::size_t>(m.a<U32>() - static_cast<U32>(m.pc->x), m.y()));
            BRANCH(jump_if, m.a<bool>())
            BRANCH(jump_unless, !m.a<bool>())
            BRANCH(jump_unless_interrupted, !m.level->world->interrupted)
            BRANCH(jump_eq, m.a<I32>() == m.b<I32>())
            BRANCH(jump_ne, m.a<I32>() != m.b<I32>())
            BRANCH(jump_lt, m.a<I32>() < m.b<I32>())
            BRANCH(jump_le, m.a<I32>() <= m.b<I32>())
            BRANCH(jump_eq_constant, m.a<I32>() == m.pc->y)
            BRANCH(jump_ne_constant, m.a<I32>() != m.pc->y)
            BRANCH(jump_lt_constant, m.a<I32>() < m.pc->y)
            BRANCH(jump_le_constant, m.a<I32>() <= m.pc->y)
            BRANCH(jump_gt_constant, m.a<I32>() > m.pc->y)
            BRANCH(jump_ge_constant, m.a<I32>() >= m.pc->y)
            BRANCH(jump_lt_f32, m.a<float>() < m.b<float>())
            BRANCH(jump_le_f32, m.a<float>() <= m.b<float>())
            BRANCH(jump_not_lt_f32, !(m.a<float>() < m.b<float>()))
            BRANCH(jump_not_le_f32, !(m.a<float>() <= m.b<float>()))

            SIMPLE(tick, detail::charge(m.site()))
            LOOP(loop, true)
            LOOP(loop_lt, m.a<I32>() < m.b<I32>())
            LOOP(loop_le, m.a<I32>() <= m.b<I32>())
            LOOP(count_up, (m.a<I32>() = wrapping(m.a<I32>()) + 1) < m.b<I32>())
            LOOP(count_up_constant, (m.a<I32>() = wrapping(m.a<I32>()) + 1) < m.pc->y)

            SIMPLE(enter, detail::check_depth(m.site(), 1); detail::charge(m.site()))
            SIMPLE(enter_large, detail::check_depth(m.site(), static_cast<U32>(m.y())); m.level = detail::take_levels(m.level, static_cast<U32>(m.y())))
            CASE(call) push_call(m); if (try_enter(m)) [[likely]] { ADVANCE(m.pc->x + 1); } ADVANCE(m.pc->x);
            CASE(call_plain) push_call(m); ADVANCE(m.pc->x);
            RETURN(return_void, 0)
            RETURN(return_1, 1) RETURN(return_4, 4) RETURN(return_8, 8) RETURN(return_12, 12)
            RETURN(return_n, m.pc->x)
            CASE(call_builtin) call_builtin(m.pc, m.registers, m.level, image); ADVANCE(m.length_with_list());
            SIMPLE(call_routine, call_routine(m.pc, m.registers, m.level, image))
            CASE(call_override) CASE(call_extern) call_by_addresses(m.pc, m.registers, m.level); ADVANCE(m.length_with_list());

            SIMPLE(set_resume, m.frame().migoi_resume = static_cast<U16>(m.pc->x))
            SIMPLE(set_defer, m.a<Frame*>()->migoi_defer = static_cast<U16>(m.pc->x))
            SIMPLE(wait, if (m.a<Flow>() != Flow::go_on) return m.a<Flow>())
            SIMPLE(wait_frames, m.frame().migoi_resume = static_cast<U16>(m.pc->x); if (m.a<I32>() > 0) return m.a<Flow>())
            CASE(wait_frames_constant) m.frame().migoi_resume = static_cast<U16>(m.pc->x); return Flow{m.pc->y};
            SIMPLE(leave_if_interrupted, if (m.level->world->interrupted) return Flow::interrupted)
            CASE(data) CASE(finish) return Flow{m.pc->x};

            CASE(set_string) CASE(append_text) CASE(new_array) CASE(map_at) CASE(map_edit) CASE(map_put) CASE(body)
            CASE(component) CASE(position) CASE(new_task) CASE(new_override_task) CASE(open_frame) CASE(close_frame)
            SIMPLE(run_defers, run_rare(m.pc, m.registers, m.level, image))
        }
        // clang-format on
    } catch (const detail::Unwind&) {
        release_registers(image, m.registers, m.level, first);
    }
    return Flow::faulted;
}

/// Each level has its own stretch of the stack, which the routines on the levels below never reach.
MIGOI_INLINE std::byte* registers_for(Context* level) {
    runtime::World& world = runtime::world_of(*level);
    std::byte* registers =
        &world.registers[static_cast<std::size_t>(level - world.levels.data()) * world.bytes_per_level];
    set_bases(registers, world.memory.variables);
    return registers;
}

MIGOI_INLINE void pass(std::byte* registers, ParameterRegister parameter, void* value) {
    if (parameter.size == 0) {
        as<void*>(registers + parameter.at) = value;
    } else if (parameter.size == sizeof(I32)) {
        as<I32>(registers + parameter.at) = as<I32>(value);
    } else {
        std::memcpy(registers + parameter.at, value, parameter.size);
    }
}

}  // namespace

Flow enter_function(Context* level, const void* routine, detail::Instance* self, void* values) {
    const auto& [image, code, info] = as<Routine>(routine);
    std::byte* registers = registers_for(level);
    as<void*>(registers + first_parameter_register) = self;
    void* const* value = static_cast<void**>(values);
    void* result = *value;
    for (const ParameterRegister parameter : info->parameters) pass(registers, parameter, *++value);
    return run(code + info->start, registers, level, *image, result);
}

Flow enter_handler(Context* level, const void* routine, detail::Instance* self, void* event) {
    const auto& [image, code, info] = as<Routine>(routine);
    std::byte* registers = registers_for(level);
    as<void*>(registers + first_parameter_register) = self;
    pass(registers, info->parameters.front(), event);
    return run(code + info->start, registers, level, *image, nullptr);
}

Flow enter_frame(Context* level, const void* routine, detail::Instance* /*self*/, void* frame) {
    const auto& [image, code, info] = as<Routine>(routine);
    std::byte* registers = registers_for(level);
    as<void*>(registers + frame_register) = frame;
    if (info->has_self) as<void*>(registers + frame_self_register) = as<detail::ModelFrame>(frame).migoi_self;
    const bool can_enter = level->fits(1) && --level->world->budget >= 0;
    return run(code + (can_enter ? info->resume_points[as<Frame>(frame).migoi_resume] : info->start), registers, level,
               *image, nullptr);
}

}  // namespace migoi::vm
