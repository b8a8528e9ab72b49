// Spells a program of bytecode out, whichever images its routines lie in.
#pragma once
#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "core/archive.hpp"
#include "vm/image.hpp"
#include "vm/prepare.hpp"

namespace migoi::testing {

template <class T>
std::string archived(const T& value) {
    core::ArchiveWriter archive;
    archive(value);
    return archive.text();
}

class Lister {
public:
    explicit Lister(const runtime::Program& program) : program_(program), description_(program.description()) {}

    std::string run() {
        std::vector<std::string> routines;
        for (std::uint32_t number = 0; number < description_.routines.size(); ++number) {
            const runtime::Code code = program_.backend().code[number];
            routines.push_back(code_of(*static_cast<const vm::Routine*>(code.data)));
            const runtime::FramePlan& frame = program_.frame_plan(number);
            text_ += fmt::format("{}: entry {}, frame {} {} {}\n{}", description_.routines[number].key,
                                 std::bit_cast<std::uintptr_t>(code.entry), frame.size, frame.is_managed,
                                 frame.is_branch, routines.back());
        }
        // An image has its own copy of each routine that it calls.
        for (std::size_t next = 0; next != called_.size();) {
            const vm::Routine& copy = *called_[next++];
            if (code_of(copy) != routines[number_of(copy)]) text_ += "stale: " + code_of(copy);
        }
        add_tables();
        return text_;
    }

private:
    static std::uint32_t number_of(const vm::Routine& routine) {
        return routine.image->numbers[static_cast<std::size_t>(&routine - routine.image->routines.data())];
    }

    std::string code_of(const vm::Routine& routine) {
        const auto [plain, is_new] = plain_.try_emplace(routine.image);
        if (is_new) plain->second = vm::unprepared(routine.image->bytecode);
        const core::RoutineCode& code = *routine.info;
        std::string text = fmt::format("{} {} {}", code.levels, code.has_self, archived(code.parameters));
        for (const std::uint32_t point : code.resume_points) text += fmt::format(" resume {}", point - code.start);
        for (const core::OwnedRegister& owned : code.owned)
            text +=
                fmt::format(" owns {} {} {} {}", owned.from - code.start, owned.to - code.start, owned.at, owned.type);
        for (std::uint32_t at = code.start; at < code.end; ++at)
            text += "\n" + instruction(*routine.image, at, plain->second.code[at]);
        return text + "\n";
    }

    std::string instruction(const vm::Image& image, std::uint32_t at, core::Instruction word) {
        using core::Op;
        const auto take = [](std::int32_t& operand) { return static_cast<std::uint32_t>(std::exchange(operand, 0)); };
        std::string meaning;
        if (word.op == Op::set_string) meaning = image.bytecode.strings[take(word.x)];
        if (word.op == Op::append_text) meaning = image.bytecode.strings[take(word.y)];
        if (word.op == Op::call_builtin) meaning = image.bytecode.builtins[take(word.x)];
        if (word.op == Op::call || word.op == Op::call_plain) {
            const std::uint32_t target = at + take(word.x);
            const vm::Routine& callee = image.routines[image.routine_at(target)];
            if (known_.insert(&callee).second) called_.push_back(&callee);
            meaning = fmt::format("{}+{}", number_of(callee), target - callee.info->start);
        }
        const runtime::Place place = program_.locate(std::bit_cast<std::uint64_t>(&image.bytecode.code[at]));
        return fmt::format("{}:{} {}:{} {} {} {} {} {} {} {}", place.routine, place.line, place.inlined_routine,
                           place.inlined_line, core::spelling_of(word.op).name, word.a, word.b, word.c, word.x, word.y,
                           meaning);
    }

    void add_tables() {
        for (std::uint32_t model = 0; model < description_.models.size(); ++model) {
            for (const runtime::StatePlan& state : program_.plan(model).states)
                text_ += fmt::format("state {} {} {}\n", state.body, state.frame_size, state.is_plain);
        }
        for (const std::string& name : description_.names) {
            const std::string* found = program_.name_of(core::id_of(name));
            text_ += found != nullptr ? *found + "\n" : "no name\n";
        }
        for (const core::RoutineInfo& routine : description_.routines)
            text_ += fmt::format("{} ", program_.find_task(routine.key));
        const runtime::Directory& directory = program_.directory();
        text_ += archived(directory.variables) + archived(directory.hand_written) + archived(directory.events.handlers);
    }

    const runtime::Program& program_;
    const core::Description& description_;
    std::map<const vm::Image*, core::Bytecode> plain_;
    std::set<const vm::Routine*> known_;
    std::vector<const vm::Routine*> called_;
    std::string text_;
};

/// Each routine's instructions with their lines, and the tables that routines shape.
inline std::string listing_of(const runtime::Program& program) { return Lister(program).run(); }

}  // namespace migoi::testing
