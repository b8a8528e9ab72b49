#include "vm/image.hpp"

#include "vm/prepare.hpp"
#include "vm/renumber.hpp"

namespace migoi::vm {

using core::Instruction;
using core::Op;
using core::Renumbering;

namespace {

std::vector<Routine> routines_of(const Image& image) {
    std::vector<Routine> routines;
    routines.reserve(image.bytecode.routines.size());
    for (const core::RoutineCode& routine : image.bytecode.routines)
        routines.push_back({&image, image.bytecode.code.data() + routine.start, &routine});
    return routines;
}

}  // namespace

void fill_in_entries(const Image& image, const core::Description& program, std::span<runtime::Code> code) {
    for (std::size_t index = 0; index < image.numbers.size(); ++index) {
        const std::uint32_t number = image.numbers[index];
        const core::RoutineCode& routine = image.bytecode.routines[index];
        const bool is_left_out = routine.start == routine.end;
        code[number] = {is_left_out ? nullptr : entry_for(program.routines[number].kind, routine),
                        &image.routines[index]};
    }
}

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
      numbers(std::move(routine_numbers)),
      routines(routines_of(*this)) {
    first_lines.reserve(numbers.size());
    for (const std::uint32_t number : numbers)
        first_lines.push_back(number != core::none ? description->routines[number].line : 0);
}

Image::Image(const Image& original, core::Bytecode code)
    : description(original.description),
      bytecode(prepared(std::move(code))),
      builtins(original.builtins),
      numbers(original.numbers),
      routines(routines_of(*this)),
      first_lines(original.first_lines) {}

std::optional<runtime::Place> Image::locate(std::uint64_t site, const core::Description& program) const {
    if (!holds(site)) return std::nullopt;
    const auto moved = [&](std::uint32_t line, std::uint32_t routine) {
        return numbers[routine] != core::none ? line - first_lines[routine] + program.routines[numbers[routine]].line
                                              : line;
    };
    const std::uint32_t index = index_of(site);
    const std::uint32_t routine = routine_at(index);
    for (const core::InlinedCall& call : bytecode.routines[routine].inlined) {
        if (call.from <= index && index < call.to)
            return runtime::Place{numbers[routine], moved(call.line, routine), numbers[call.routine],
                                  moved(bytecode.lines[index], call.routine)};
    }
    return runtime::Place{numbers[routine], moved(bytecode.lines[index], routine)};
}

Image::Pointer Image::renumbered(std::shared_ptr<const core::Description> program, const Renumbering& to,
                                 std::span<runtime::Code> code) const {
    const std::shared_ptr<Image> copy = renumbered_copy(*program, to, code);
    copy->description = std::move(program);
    return copy;
}

std::shared_ptr<Image> Image::renumbered_copy(const core::Description& program, const Renumbering& to,
                                              std::span<runtime::Code> code) const {
    core::Bytecode edited = unprepared(bytecode);
    renumber(edited, to, program);
    auto copy = std::make_shared<Image>(*this, std::move(edited));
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
    const auto copy = std::make_shared<Image>(*this, std::move(edited));
    hand_over(*this, *copy, code);
    return copy;
}

}  // namespace migoi::vm
