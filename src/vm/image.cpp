#include "vm/image.hpp"

#include "vm/prepare.hpp"
#include "vm/renumber.hpp"

namespace migoi::vm {

using core::Instruction;
using core::Op;
using core::Renumbering;

void hand_over(const Image& from, const Image& to, std::span<runtime::Code> code) {
    for (std::size_t index = 0; index < to.numbers.size(); ++index) {
        if (to.numbers[index] != core::none && code[to.numbers[index]].data == &from.routines[index])
            code[to.numbers[index]].data = &to.routines[index];
    }
}

Image::Image(std::shared_ptr<const core::Description> program, core::Bytecode code,
             std::vector<const core::Builtin*> used, std::vector<std::uint32_t> routine_numbers)
    : description(std::move(program)),
      bytecode(prepared(std::move(code))),
      builtins(std::move(used)),
      numbers(std::move(routine_numbers)) {
    routines.reserve(bytecode.routines.size());
    for (const core::RoutineCode& routine : bytecode.routines)
        routines.push_back({this, bytecode.code.data() + routine.start, &routine});
}

std::optional<runtime::Place> Image::locate(std::uint64_t site) const {
    if (site - std::bit_cast<std::uint64_t>(bytecode.code.data()) >= bytecode.code.size() * sizeof(Instruction))
        return std::nullopt;
    const std::uint32_t index = index_of(site);
    const std::uint32_t routine = routine_at(index);
    for (const core::InlinedCall& call : bytecode.routines[routine].inlined) {
        if (call.from <= index && index < call.to)
            return runtime::Place{numbers[routine], call.line, numbers[call.routine], bytecode.lines[index]};
    }
    return runtime::Place{numbers[routine], bytecode.lines[index]};
}

Image::Pointer Image::renumbered(std::shared_ptr<const core::Description> program, const Renumbering& to,
                                 std::span<runtime::Code> code) const {
    core::Bytecode edited = unprepared(bytecode);
    renumber(edited, to, *program);
    const auto copy = std::make_shared<Image>(std::move(program), std::move(edited), builtins, numbers);
    for (std::uint32_t& number : copy->numbers) number = number != core::none ? to.routines[number] : number;
    hand_over(*this, *copy, code);
    return copy;
}

Image::Pointer Image::calling_native(std::span<runtime::Code> code) const {
    const auto is_native = [&](std::uint32_t routine) {
        return code[numbers[routine]].entry != nullptr && code[numbers[routine]].data == nullptr;
    };
    core::Bytecode edited = unprepared(bytecode);
    bool calls_native = false;
    for (std::uint32_t at = 0; at < edited.code.size(); ++at) {
        Instruction& word = edited.code[at];
        if (word.op != Op::call && word.op != Op::call_plain) continue;
        const std::uint32_t callee = routine_at(at + static_cast<std::uint32_t>(word.x));
        if (!is_native(callee) || is_native(routine_at(at))) continue;
        calls_native = true;
        word.op = Op::call_routine;
        word.x = static_cast<std::int32_t>(callee);
    }
    if (!calls_native) return nullptr;
    const auto copy = std::make_shared<Image>(description, std::move(edited), builtins, numbers);
    hand_over(*this, *copy, code);
    return copy;
}

}  // namespace migoi::vm
