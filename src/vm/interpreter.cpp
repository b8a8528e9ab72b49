// The interpreter's loop, with one case for each of the forms in `forms.hpp`.
#include <utility>

#include "runtime/memory.hpp"
#include "vm/forms.hpp"
#include "vm/instructions.hpp"

// clang-format off
#define MIGOI_16_FORMS(X, n) \
    X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) \
    X(n##8) X(n##9) X(n##a) X(n##b) X(n##c) X(n##d) X(n##e) X(n##f)
#define MIGOI_64_FORMS(X, n, p, q, r, s) \
    MIGOI_16_FORMS(X, n##p) MIGOI_16_FORMS(X, n##q) MIGOI_16_FORMS(X, n##r) MIGOI_16_FORMS(X, n##s)
#define MIGOI_256_FORMS(X, n) \
    MIGOI_64_FORMS(X, n, 0, 1, 2, 3) MIGOI_64_FORMS(X, n, 4, 5, 6, 7) \
    MIGOI_64_FORMS(X, n, 8, 9, a, b) MIGOI_64_FORMS(X, n, c, d, e, f)
#define MIGOI_FORMS(X) MIGOI_256_FORMS(X, 0x0) MIGOI_256_FORMS(X, 0x1) MIGOI_256_FORMS(X, 0x2)
// clang-format on

// With g++ and clang++ each form jumps straight to the next one's code. Elsewhere they share a `switch`.
#if MIGOI_GNU_EXTENSIONS
#define FLATTEN [[gnu::flatten]]
#define MIGOI_LABEL(number) &&form_##number,
#define BEGIN_DISPATCH                                                                 \
    static const void* const labels[FormTable::capacity] = {MIGOI_FORMS(MIGOI_LABEL)}; \
    DISPATCH;
#define DISPATCH goto* labels[static_cast<std::size_t>(p.pc->op)]
#define DISPATCH_INSTEAD goto* labels[p.word]
#define CASE(number) form_##number:
#else
#define FLATTEN
#define BEGIN_DISPATCH                           \
    std::size_t chosen = 0;                      \
    dispatch:                                    \
    chosen = static_cast<std::size_t>(p.pc->op); \
    dispatch_chosen:                             \
    switch (chosen)
#define DISPATCH goto dispatch
#define DISPATCH_INSTEAD \
    chosen = p.word;     \
    goto dispatch_chosen
#define CASE(number) case number:
#endif

// A jump has a dispatch of its own, which the processor predicts apart.
#define FORM(number)                             \
    CASE(number) next = perform_form<number>(p); \
    if (next == Next::on) DISPATCH;              \
    if (next == Next::jumped) DISPATCH;          \
    if constexpr (is_trap(number)) {             \
        if (next == Next::out) goto out;         \
        DISPATCH_INSTEAD;                        \
    }                                            \
    goto out;

namespace migoi::vm {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

/// Whether the instruction is a part of more forms than its own. Those that are not may make calls at will.
constexpr auto is_combined = [] {
    std::array<bool, instruction_count> found{};
    for (std::size_t number = instruction_count; number < form_table.count; ++number) {
        for (const Step step : form_table.forms[number].steps) found[static_cast<std::size_t>(step.op)] = true;
    }
    return found;
}();

constexpr bool is_trap(std::size_t form) { return form == static_cast<std::size_t>(Op::data); }

template <std::size_t Number, std::size_t From = 0>
MIGOI_INLINE Next perform_form([[maybe_unused]] Processor& p) {
    constexpr Form form = form_table.forms[Number];
    if constexpr (form.length == 0) {
        return Next::out;
    } else {
        constexpr Op op = form.steps[From].op;
        constexpr Link link = form.steps[From].link;
        constexpr bool is_usual = form.steps[From].is_usual;
        if constexpr (!is_combined[static_cast<std::size_t>(op)]) p.forget();
        const Next next = instructions::perform<op>({p, link, is_usual});
        if constexpr (From + 1 < form.length) {
            if (next == Next::on) return perform_form<Number, From + 1>(p);
        }
        return next;
    }
}

FLATTEN MIGOI_NOINLINE Flow run(const Instruction* start, std::byte* registers, Context* first, const Image& image,
                                void* result) {
    // Its address is taken, which keeps it from competing for the processor's registers.
    const Entrance entrance{first, &image, result};
    // An aggregate would be cleared on the stack first.
    Processor p;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    p.pc = start;
    p.registers = registers;
    p.level = first;
    p.world = first->world;
    p.entrance = &entrance;
    p.forget();
    try {
        Next next = Next::on;
        BEGIN_DISPATCH { MIGOI_FORMS(FORM) }
    } catch (const detail::Unwind&) {
        release_registers(entrance, p.registers, p.level);
        return Flow::faulted;
    }
out:
    return static_cast<Flow>(p.word);
}

MIGOI_INLINE std::byte* registers_for(const Context* level) {
    std::byte* registers = level->registers;
    set_bases(registers, static_cast<const runtime::Memory*>(level->world)->variables);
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

/// For a function whose parameters each fill one register, with four bytes or, where `Longs` has a bit, with eight.
template <std::size_t Count, unsigned Longs>
Flow enter_small(Context* level, const void* routine, detail::Instance* self, void* values) {
    const auto& [image, start, info] = as<Routine>(routine);
    std::byte* registers = registers_for(level);
    as<void*>(registers + first_parameter_register) = self;
    std::byte* parameters = registers + first_parameter_register + (info->has_self ? sizeof(void*) : 0);
    void* const* value = static_cast<void**>(values);
    [&]<std::size_t... At>(std::index_sequence<At...>) {
        (std::memcpy(parameters + At * sizeof(U64), value[At + 1], (Longs >> At & 1) != 0 ? sizeof(U64) : sizeof(U32)),
         ...);
    }
    (std::make_index_sequence<Count>{});
    return run(start, registers, level, *image, *value);
}

Flow enter_function(Context* level, const void* routine, detail::Instance* self, void* values) {
    const auto& [image, start, info] = as<Routine>(routine);
    std::byte* registers = registers_for(level);
    as<void*>(registers + first_parameter_register) = self;
    void* const* value = static_cast<void**>(values);
    void* result = *value;
    for (const ParameterRegister parameter : info->parameters) pass(registers, parameter, *++value);
    return run(start, registers, level, *image, result);
}

detail::Entry function_entry(const ParameterRegisters& parameters) {
    // A shape is a bit for each parameter, below a bit that ends them.
    constexpr std::size_t most_parameters = 3;
    static constexpr auto by_shape = []<unsigned... Shape>(std::integer_sequence<unsigned, Shape...>) {
        return std::array{enter_small<std::bit_width(Shape + 1) - 1, Shape + 1>...};
    }
    (std::make_integer_sequence<unsigned, (2 << most_parameters) - 1>{});
    if (parameters.size() > most_parameters) return enter_function;
    std::size_t shape = std::size_t{1} << parameters.size();
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        if (parameters[at].size != sizeof(U32) && parameters[at].size != sizeof(U64)) return enter_function;
        shape |= parameters[at].size / sizeof(U64) << at;
    }
    return by_shape[shape - 1];
}

Flow enter_handler(Context* level, const void* routine, detail::Instance* self, void* event) {
    const auto& [image, start, info] = as<Routine>(routine);
    std::byte* registers = registers_for(level);
    as<void*>(registers + first_parameter_register) = self;
    pass(registers, info->parameters.front(), event);
    return run(start, registers, level, *image, nullptr);
}

Flow enter_frame(Context* level, const void* routine, detail::Instance* /*self*/, void* frame) {
    const auto& [image, start, info] = as<Routine>(routine);
    std::byte* registers = registers_for(level);
    as<void*>(registers + frame_register) = frame;
    if (info->has_self) as<void*>(registers + frame_self_register) = as<detail::ModelFrame>(frame).migoi_self;
    const bool can_enter = level->fits(1) && --level->world->budget >= 0;
    return run(can_enter ? start + (info->resume_points[as<Frame>(frame).migoi_resume] - info->start) : start,
               registers, level, *image, nullptr);
}

}  // namespace

detail::Entry entry_for(RoutineKind kind, const RoutineCode& code) {
    if (can_wait(kind)) return enter_frame;
    return kind == RoutineKind::handler ? enter_handler : function_entry(code.parameters);
}

}  // namespace migoi::vm
