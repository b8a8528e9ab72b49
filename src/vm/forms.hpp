// The forms that the interpreter has code for. A form is up to three instructions that run as one, of which each may
// take an operand from the carry. The loader puts a form's number in the `op` of its first instruction and leaves the
// others as they are, so jumps, lines and faults need not know of forms.
#pragma once
#include <initializer_list>

#include "vm/carry.hpp"

namespace migoi::vm {

struct Step {
    constexpr Step(core::Op instruction = core::Op::data,  // NOLINT(google-explicit-constructor)
                   Link linked = Link::none)
        : op(instruction), link(linked) {}

    core::Op op;
    Link link;
    /// It is known to load or store a whole element, so that the stride is its own size, or to call with one or two
    /// arguments.
    bool is_usual = false;
};

struct Form {
    static constexpr std::size_t most_steps = 3;

    std::array<Step, most_steps> steps;
    std::size_t length = 0;
};

struct FormTable {
    using Choice = std::initializer_list<Step>;
    static constexpr std::size_t capacity = 0x300;

    /// Adds every form that begins with `form`, and goes on with one step from each choice.
    constexpr void add_after(Form form, Choice next, auto... rest) {
        const std::size_t at = form.length++;
        for (const Step step : next) {
            form.steps.at(at) = step;
            if constexpr (sizeof...(rest) == 0) {
                forms.at(count++) = form;
            } else {
                add_after(form, rest...);
            }
        }
    }
    constexpr void add(Choice first) { add_after({}, first); }
    constexpr void add(Choice first, Choice second) { add_after({}, first, second); }
    constexpr void add(Choice first, Choice second, Choice third) { add_after({}, first, second, third); }

    std::array<Form, capacity> forms;
    std::size_t count = 0;
};

namespace form_lists {

using enum core::Op;

/// The step that takes this operand from the instruction before it.
constexpr Step linked(Step step, Link link) {
    step.link = link;
    return step;
}
constexpr Step a(Step step) { return linked(step, Link::a); }
constexpr Step b(Step step) { return linked(step, Link::b); }
constexpr Step c(Step step) { return linked(step, Link::c); }

constexpr Step usual(Step step) {
    step.is_usual = true;
    return step;
}

// The lists follow counts of what runs after what in the example game, the benchmarks' large game, the conformance
// scripts and the workloads, and are rounded out to whole families. Each form costs about 100 bytes of code.
// clang-format off

/// These keep a chain of results in the processor from one form to the next.
constexpr void add_linked(FormTable& table) {
    table.add({b(add_i32), b(sub_i32), c(sub_i32), b(mul_i32), b(div_i32), b(rem_i32), b(and_i32), b(or_i32),
               b(xor_i32), b(min_i32), b(max_i32), b(abs_i32), b(sign_i32), b(i32_to_f32)});
    table.add({b(add_constant), b(mul_constant), b(div_constant), b(rem_constant), b(and_constant), b(shl_constant),
               b(shr_constant)});
    table.add({b(add_f32), b(sub_f32), c(sub_f32), b(mul_f32), b(div_f32), c(div_f32), b(min_f32), c(min_f32),
               b(max_f32), c(max_f32), b(sqrt_f32), b(abs_f32), b(neg_f32), b(f32_to_i32), b(f32_to_f64)});
    table.add({b(add_f64), b(sub_f64), c(sub_f64), b(mul_f64), b(div_f64), c(div_f64), b(f64_to_f32)});
    table.add({b(add_vec3), b(sub_vec3), c(sub_vec3), b(scale_vec3), c(scale_vec3), b(dot_vec3), b(length_vec3),
               b(normalize_vec3), b(distance_vec3), c(distance_vec3)});
    table.add({a(store_4), a(store_8), a(store_12), a(add_to_memory), a(store_element_4), a(usual(store_element_8)),
               a(store_element_12), c(usual(load_element_1)), c(load_element_4),
               c(usual(load_element_4)), c(usual(load_element_8)), c(element)});
    table.add({b(load_4), b(load_8), b(load_12), b(store_4), b(store_8), b(store_12), b(instance)});
    table.add({a(jump_if), a(jump_unless), a(jump_eq), a(jump_ne), a(jump_lt), b(jump_lt), a(jump_le), b(jump_le)});
    table.add({a(jump_eq_constant), a(jump_ne_constant), a(jump_lt_constant), a(jump_le_constant),
               a(jump_gt_constant), a(jump_ge_constant)});
    table.add({a(jump_lt_f32), b(jump_lt_f32), a(jump_not_lt_f32), b(jump_not_lt_f32), a(jump_not_le_f32),
               b(jump_not_le_f32), a(return_4), a(return_12)});
}

/// Variables and constants as operands.
constexpr void add_operands(FormTable& table) {
    table.add({load_4}, {b(add_i32), b(sub_i32), c(sub_i32), b(mul_i32), b(rem_i32), b(add_constant), b(mul_constant),
                         b(rem_constant), b(add_f32), b(sub_f32), c(sub_f32), b(mul_f32), a(store_4), a(add_to_memory),
                         load_4, set_4});
    table.add({load_4}, {a(jump_eq_constant), a(jump_ne_constant), a(jump_lt_constant), a(jump_le_constant),
                         a(jump_gt_constant), a(jump_ge_constant), a(jump_lt), b(jump_lt), a(jump_le), b(jump_le),
                         b(loop_lt)});
    table.add({load_4}, {load_4}, {a(jump_eq), a(jump_ne), c(sub_i32)});
    table.add({load_4}, {c(lt_i32)}, {a(jump_unless)});
    table.add({set_4}, {b(add_f32), c(sub_f32), b(mul_f32), c(div_f32), c(max_f32), c(scale_vec3), a(jump_lt_f32),
                        b(jump_lt_f32), a(jump_not_lt_f32), b(jump_not_lt_f32), load_4, set_4});
    table.add({set_4}, {set_4}, {set_4});
    table.add({set_8}, {set_8});
    table.add({move_4}, {move_4, set_4});
    table.add({load_8}, {load_8, load_4});
    table.add({move_8}, {move_8});
    table.add({load_12}, {b(add_vec3), b(sub_vec3), c(sub_vec3), b(scale_vec3), c(distance_vec3)});
    table.add({add_i32, b(add_i32), sub_i32, c(sub_i32), b(add_constant), b(rem_constant)}, {a(store_4)});
    table.add({b(add_f32), b(sub_f32), c(sub_f32), b(mul_f32)}, {store_4});
    table.add({b(add_vec3), c(sub_vec3)}, {a(store_12)});
    table.add({add_constant_to_memory}, {load_4, load_8, add_constant_to_memory});
}

constexpr void add_elements(FormTable& table) {
    table.add({usual(load_element_1), usual(load_element_4), usual(load_element_8), usual(store_element_1),
               usual(store_element_4), usual(store_element_8)});
    table.add({load_element_4}, {b(add_i32), b(mul_f32), a(jump_eq), a(jump_ge_constant), a(store_element_4),
                                 load_element_4});
    table.add({usual(load_element_8)}, {a(usual(store_element_8)), usual(load_element_8)});
    table.add({load_element_12}, {b(add_vec3), b(sub_vec3), b(scale_vec3)});
    table.add({element, c(element)}, {b(load_n)});
    table.add({edit_element}, {b(load_4), b(load_12)});
    table.add({fixed_element}, {b(load_4), b(store_4)});
    table.add({add_constant}, {c(load_element_4), c(usual(load_element_8))});
}

constexpr void add_entities(FormTable& table) {
    table.add({entity_of}, {b(own_body)}, {b(load_4), b(load_12)});
    table.add({entity_of, load_8}, {b(body)}, {b(load_12), b(store_12), b(store_constant_4)});
    table.add({body}, {b(load_12), b(store_12), b(store_constant_4)});
    table.add({load_8}, {b(instance)});
    table.add({instance}, {b(load_4), b(load_8), b(store_4), b(store_8)});
    table.add({load_8, usual(load_element_8)}, {b(is_null)}, {a(jump_if)});
    table.add({go, send, usual(call_builtin), usual(call_extern)}, {leave_if_interrupted});
    table.add({leave_if_interrupted, store_4}, {wait_frames_constant});
    table.add({b(add_constant), load_4}, {a(wait_frames)});
}

constexpr void add_arithmetic(FormTable& table) {
    table.add({mul_constant, b(mul_constant)}, {b(add_constant), b(add_i32)});
    table.add({b(add_constant), b(add_i32)}, {b(rem_constant)});
    table.add({rem_constant, b(rem_constant)}, {a(jump_eq_constant), a(jump_ne_constant), b(add_constant)});
    table.add({sub_i32}, {b(abs_i32), b(sign_i32)});
    table.add({b(abs_i32)}, {b(add_i32)});
    table.add({b(sign_i32)}, {a(add_to_memory)});
    table.add({mul_f32, b(mul_f32)}, {b(add_f32), b(sub_f32), c(sub_f32), c(div_f32), c(scale_vec3)});
    table.add({b(add_f32)}, {b(mul_f32), b(sqrt_f32)});
    table.add({mul_f64, b(mul_f64)}, {b(add_f64)});
    table.add({sub_vec3, b(sub_vec3)}, {b(dot_vec3), b(length_vec3), b(normalize_vec3)});
    table.add({scale_vec3, c(scale_vec3)}, {b(add_vec3), c(sub_vec3)});
}

constexpr void add_control(FormTable& table) {
    table.add({load_1, usual(load_element_1), is_null, in_state}, {a(jump_if), a(jump_unless)});
    table.add({usual(call_builtin), usual(call_extern)}, {jump_if, jump_unless, jump_not_lt_f32});
    table.add({lt_f64, gt_f64}, {a(jump_unless)});
    table.add({jump_eq_constant}, {jump_eq_constant});
    table.add({jump_lt}, {jump_ne});
    table.add({jump_le, jump_ge_constant}, {tick});
    table.add({set_1, set_4, move_4, store_4}, {jump});
    table.add({usual(store_element_1), usual(store_element_4), store_element_12, store_4, store_12, add_i32,
               b(add_i32), add_constant, b(add_f32)}, {count_up});
    table.add({b(add_i32), add_i32, add_constant, store_4}, {count_up_constant});
    table.add({usual(call_builtin), usual(call_extern)});
    table.add({usual(call_extern)}, {count_up, count_up_constant, move_4, store_4});
    table.add({add_i32, add_constant}, {a(loop_lt), a(loop_le)});
    table.add({store_4}, {loop});
    table.add({add_constant, set_4, move_4, move_8, move_12, load_4, address}, {call});
    table.add({set_4, address}, {call_plain});
    table.add({set_4, load_4}, {usual(call_builtin), usual(call_extern)});
    table.add({jump_lt_constant, jump_le_constant, jump_gt_constant, jump_ge_constant}, {return_4});
    table.add({add_i32, b(add_i32), set_4, load_4}, {a(return_4)});
    table.add({set_1}, {a(return_1)});
    table.add({store_4, store_constant_4, add_to_memory, add_constant_to_memory}, {return_void});
}

// clang-format on

constexpr FormTable all() {
    FormTable table;
    for (std::size_t op = 0; op < core::instruction_count; ++op) table.add({static_cast<core::Op>(op)});
    for (const auto add : {add_linked, add_operands, add_elements, add_entities, add_arithmetic, add_control})
        add(table);
    return table;
}

}  // namespace form_lists

/// It begins with each instruction alone, so an `Op` is also the number of a form.
inline constexpr FormTable form_table = form_lists::all();

}  // namespace migoi::vm
