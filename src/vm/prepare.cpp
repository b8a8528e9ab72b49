#include "vm/prepare.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <utility>

#include "vm/forms.hpp"

namespace migoi::vm {
namespace {

using core::Bytecode;
using core::Instruction;
using core::Op;

constexpr std::int32_t word_size = sizeof(Instruction);

/// Some steps, the first in the lowest bits. Each is an `Op`, with a set of `Link`s and `Step::is_usual` above it.
using Window = std::uint64_t;
constexpr int step_bits = 16;
constexpr int op_bits = 12;
constexpr Window op_mask = (1U << op_bits) - 1;
constexpr Window links_bits = Window{7} << op_bits;
constexpr Window usual_bit = Window{8} << op_bits;

Window window_of(Op op, Link links, bool is_usual) {
    return static_cast<Window>(op) | static_cast<Window>(links) << op_bits | (is_usual ? usual_bit : 0);
}

bool is_usual(const Instruction& word) {
    switch (word.op) {
        case Op::load_element_1:
        case Op::store_element_1: return word.y == sizeof(std::uint8_t);
        case Op::load_element_4:
        case Op::store_element_4: return word.y == sizeof(std::uint32_t);
        case Op::load_element_8:
        case Op::store_element_8: return word.y == sizeof(std::uint64_t);
        case Op::call_builtin:
        case Op::call_extern: return word.c == 1 || word.c == 2;
        default: return false;
    }
}

/// A form, as it is looked for.
struct Pattern {
    Window mask = 0;
    Window wanted = 0;
    Op form = Op::data;
    std::uint16_t length = 0;
    std::int32_t gain = 0;
};

Pattern pattern_of(std::size_t number) {
    constexpr std::int32_t worth_of_dispatch = 3;
    constexpr std::int32_t worth_of_link = 2;
    const Form& form = form_table.forms[number];
    Pattern pattern{.form = static_cast<Op>(number), .length = static_cast<std::uint16_t>(form.length)};
    for (std::size_t i = 0; i < form.length; ++i) {
        const Window step = window_of(form.steps[i].op, form.steps[i].link, form.steps[i].is_usual);
        pattern.wanted |= step << (i * step_bits);
        pattern.mask |= (step | op_mask) << (i * step_bits);
        pattern.gain += (i > 0 ? worth_of_dispatch : 0) + (form.steps[i].link != Link::none ? worth_of_link : 0) +
                        (form.steps[i].is_usual ? 1 : 0);
    }
    return pattern;
}

struct OpFacts {
    Carrying carrying;
    bool jumps = false;
    std::vector<Pattern> patterns;  ///< Of the forms that begin with it.
};

const std::vector<OpFacts>& facts() {
    static const std::vector<OpFacts> all = [] {
        std::vector<OpFacts> made;
        for (const core::Spelling& spelling : core::instruction_spellings())
            made.push_back({carrying_of(static_cast<Op>(made.size())), spelling.has('j')});
        for (std::size_t number = core::instruction_count; number < form_table.count; ++number)
            made[static_cast<std::size_t>(form_table.forms[number].steps[0].op)].patterns.push_back(pattern_of(number));
        return made;
    }();
    return all;
}

/// `n / d` becomes `(n * y >> c) + (n < 0)`, after Granlund and Montgomery.
void add_multiplier(Instruction& word, Op op) {
    const auto divisor = static_cast<std::uint64_t>(std::abs(std::int64_t{word.x}));
    word.c = static_cast<core::Register>(std::numeric_limits<std::int32_t>::digits + std::bit_width(divisor - 1));
    word.y = static_cast<std::int32_t>((std::uint64_t{1} << word.c) / divisor + 1);
    if (op == Op::rem_constant) word.x = static_cast<std::int32_t>(divisor);
}

/// Where operands commute, the forms take only the first from the carry.
void put_carried_first(Instruction& word, core::Register carried) {
    using enum Op;
    // clang-format off
    switch (word.op) {
        case add_i32: case mul_i32: case and_i32: case or_i32: case xor_i32: case min_i32: case max_i32:
        case add_f32: case mul_f32: case add_f64: case mul_f64: case add_vec3: case dot_vec3:
            if (word.c == carried) std::swap(word.b, word.c);
            break;
        case jump_eq: case jump_ne:
            if (word.b == carried) std::swap(word.a, word.b);
            break;
        default: break;
    }
    // clang-format on
}

class FormChooser {
public:
    explicit FormChooser(Bytecode& bytecode) : code_(bytecode.code), is_target_(code_.size() + 1) {
        for (std::size_t at = 0; at < code_.size(); ++at) {
            if (facts_of(code_[at]).jumps) is_target_[at + static_cast<std::size_t>(code_[at].x)] = true;
        }
        for (const core::RoutineCode& routine : bytecode.routines) {
            for (const std::uint32_t point : routine.resume_points) is_target_[point] = true;
        }
    }

    /// Goes backwards, so that each instruction gets the form that gains the most together with all that follows.
    void run() {
        for (std::size_t at = code_.size(); at-- > 0;) {
            if (code_[at].op == Op::data) continue;
            window_ = window_ << step_bits | window_of(code_[at].op, link(at), is_usual(code_[at]));
            choose(code_[at], is_target_[at] ? window_ & ~links_bits : window_);
        }
    }

private:
    [[nodiscard]] const OpFacts& facts_of(const Instruction& word) const {
        return facts_[static_cast<std::size_t>(word.op)];
    }

    /// Gives the operands that can take what the instruction before leaves in the carry.
    Link link(std::size_t at) {
        Instruction& word = code_[at];
        while (at > 0 && code_[at - 1].op == Op::data) --at;
        if (at == 0) return Link::none;
        const Instruction& before = code_[at - 1];
        const bool returns_word = (before.op == Op::call || before.op == Op::call_plain) && before.c == sizeof(float);
        const Kinds given = returns_word ? kind::word | kind::real : facts_of(before).carrying.gives;
        if (given == kind::none) return Link::none;
        put_carried_first(word, before.a);
        const auto bit = [&](core::Register operand, Kinds taken, Link which) {
            return operand == before.a && (taken & given) != 0 ? static_cast<int>(which) : 0;
        };
        const Carrying takes = facts_of(word).carrying;
        return static_cast<Link>(bit(word.a, takes.a, Link::a) | bit(word.b, takes.b, Link::b) |
                                 bit(word.c, takes.c, Link::c));
    }

    void choose(Instruction& word, Window window) {
        std::int64_t best = gains_[0];
        for (const Pattern& pattern : facts_of(word).patterns) {
            if ((window & pattern.mask) != pattern.wanted || pattern.gain + gains_[pattern.length - 1U] < best)
                continue;
            best = pattern.gain + gains_[pattern.length - 1U];
            word.op = pattern.form;
        }
        gains_ = {best, gains_[0], gains_[1]};
    }

    const std::vector<OpFacts>& facts_ = facts();
    std::vector<Instruction>& code_;
    std::vector<bool> is_target_;
    Window window_ = 0;
    std::array<std::int64_t, Form::most_steps> gains_{};  ///< From each of the next instructions to the end.
};

Op first_op_of(const Instruction& word) { return form_table.forms[static_cast<std::size_t>(word.op)].steps[0].op; }

}  // namespace

Bytecode prepared(Bytecode bytecode) {
    if (bytecode.config != detail::Config::debug) FormChooser(bytecode).run();
    const std::vector<OpFacts>& all = facts();
    for (Instruction& word : bytecode.code) {
        const Op op = first_op_of(word);
        if (all[static_cast<std::size_t>(op)].jumps) word.x *= word_size;
        if (op == Op::div_constant || op == Op::rem_constant) add_multiplier(word, op);
    }
    return bytecode;
}

Bytecode unprepared(Bytecode bytecode) {
    const std::vector<OpFacts>& all = facts();
    for (Instruction& word : bytecode.code) {
        word.op = first_op_of(word);
        if (all[static_cast<std::size_t>(word.op)].jumps) word.x /= word_size;
    }
    return bytecode;
}

}  // namespace migoi::vm
