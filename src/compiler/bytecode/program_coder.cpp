#include "compiler/bytecode/program_coder.hpp"

#include <algorithm>

namespace migoi::compiler {
namespace {

class ProgramCoder {
public:
    ProgramCoder(const ir::Program& program, const CodedProgram& earlier, CodedProgram& result)
        : program_(program),
          earlier_(earlier),
          result_(result),
          bytecode_(result.bytecode),
          assembler_(result.bytecode),
          earlier_index_(program.routines.size(), core::none),
          is_called_alike_(program.routines.size()),
          string_numbers_(earlier.bytecode.strings.size(), core::none) {}

    void run() {
        for (std::uint32_t index = 0; index < earlier_.origins.size(); ++index) match(index);
        constexpr std::size_t room_to_grow = 4096;
        bytecode_.code.reserve(earlier_.bytecode.code.size() + room_to_grow);
        bytecode_.lines.reserve(bytecode_.code.capacity());
        bytecode_.routines.reserve(program_.routines.size());
        bytecode_.strings.reserve(earlier_.bytecode.strings.size());
        result_.calls.reserve(earlier_.calls.size());
        result_.origins.reserve(program_.routines.size());
        for (const ir::Routine* routine : program_.routines) add(*routine);
        for (const PendingCall& call : result_.calls)
            assembler_.aim(call.instruction, bytecode_.routines[call.callee->index].start);
        result_.builtins = assembler_.builtins();
    }

private:
    using Origin = CodedProgram::Origin;

    void match(std::uint32_t index) {
        const Origin& origin = earlier_.origins[index];
        const ir::Routine& routine = *origin.routine;
        if (routine.index >= program_.routines.size() || program_.routines[routine.index] != &routine) return;
        const bool is_same = routine.lowering == origin.lowering;
        if (is_same) earlier_index_[routine.index] = index;
        // A leaf may be written out in its callers. Of any other, they know only how many levels it takes.
        is_called_alike_[routine.index] = is_same || (!routine.is_leaf && !origin.is_leaf &&
                                                      routine.levels == earlier_.bytecode.routines[index].levels);
    }

    [[nodiscard]] bool can_copy(const ir::Routine& routine) const {
        return earlier_index_[routine.index] != core::none &&
               std::ranges::all_of(routine.callees,
                                   [&](const ir::Routine* callee) { return is_called_alike_[callee->index]; });
    }

    void add(const ir::Routine& routine) {
        core::RoutineCode& code = bytecode_.routines.emplace_back();
        Origin origin{&routine, routine.lowering, routine.line, routine.is_leaf, 0, result_.calls.size()};
        code.start = assembler_.here();
        if (!routine.is_debug || bytecode_.config != detail::Config::final) {
            origin.bytes = can_copy(routine) ? copy(earlier_index_[routine.index], code)
                                             : RoutineCoder(assembler_, routine, code, result_.calls).run();
            const std::uint64_t share = core::round_up(origin.bytes / routine.levels + 1, 2 * sizeof(void*));
            bytecode_.bytes_per_level = std::max(bytecode_.bytes_per_level, static_cast<std::uint32_t>(share));
        }
        code.end = assembler_.here();
        origin.end_of_calls = result_.calls.size();
        result_.origins.push_back(origin);
    }

    /// Gives the bytes of its registers. Distances wrap, so they also lead backwards.
    std::uint32_t copy(std::uint32_t index, core::RoutineCode& code) {
        const Origin& origin = earlier_.origins[index];
        const core::RoutineCode& old = earlier_.bytecode.routines[index];
        const std::uint32_t distance = assembler_.here() - old.start;
        const std::uint32_t lines_down = lines_moved(index);
        for (std::uint32_t at = old.start; at < old.end; ++at) {
            renumber(bytecode_.code.emplace_back(earlier_.bytecode.code[at]));
            bytecode_.lines.push_back(earlier_.bytecode.lines[at] + lines_down);
        }
        code = old;
        code.start += distance;
        for (std::uint32_t& point : code.resume_points) point += distance;
        for (core::OwnedRegister& owned : code.owned) {
            owned.from += distance;
            owned.to += distance;
        }
        for (core::InlinedCall& call : code.inlined) {
            const std::uint32_t further = lines_moved(call.routine) - lines_down;
            call = {call.from + distance, call.to + distance, present_index(call.routine), call.line + lines_down};
            for (std::uint32_t at = call.from; at < call.to; ++at) bytecode_.lines[at] += further;
        }
        for (std::size_t i = origin.first_call; i < origin.end_of_calls; ++i)
            result_.calls.push_back({earlier_.calls[i].instruction + distance, earlier_.calls[i].callee});
        return origin.bytes;
    }

    /// Strings and built-ins are numbered in the order of the instructions that first use them.
    void renumber(core::Instruction& instruction) {
        const Op op = instruction.op;
        const bool is_in_y = op == Op::append_text || op == Op::call_override || op == Op::new_override_task;
        std::int32_t& operand = is_in_y ? instruction.y : instruction.x;
        auto number = static_cast<std::uint32_t>(operand);
        switch (op) {
            case Op::set_string:
            case Op::append_text: number = present_string(number); break;
            case Op::call_builtin: number = assembler_.builtin_number(earlier_.builtins[number]); break;
            case Op::call_routine:
            case Op::call_override:
            case Op::new_override_task:
            case Op::new_task:
            case Op::open_frame: number = present_index(number); break;
            default: return;
        }
        operand = static_cast<std::int32_t>(number);
    }

    std::uint32_t present_string(std::uint32_t number) {
        std::uint32_t& present = string_numbers_[number];
        if (present == core::none) present = assembler_.string_number(earlier_.bytecode.strings[number]);
        return present;
    }

    [[nodiscard]] std::uint32_t present_index(std::uint32_t index) const {
        return earlier_.origins[index].routine->index;
    }

    [[nodiscard]] std::uint32_t lines_moved(std::uint32_t index) const {
        return earlier_.origins[index].routine->line - earlier_.origins[index].line;
    }

    const ir::Program& program_;
    const CodedProgram& earlier_;
    CodedProgram& result_;
    core::Bytecode& bytecode_;
    Assembler assembler_;
    std::vector<std::uint32_t> earlier_index_;  ///< For each routine that has not been lowered again.
    std::vector<bool> is_called_alike_;
    std::vector<std::uint32_t> string_numbers_;  ///< By their earlier numbers.
};

}  // namespace

CodedProgram code_program(const ir::Program& program, detail::Config config, const CodedProgram& earlier) {
    CodedProgram result{.bytecode = {.config = config}};
    ProgramCoder(program, earlier, result).run();
    return result;
}

}  // namespace migoi::compiler
