#include "compiler/ir/program.hpp"

#include <algorithm>

namespace migoi::compiler::ir {

std::string Global::full_name() const { return model != nullptr ? model->name + "." + name : name; }

std::vector<Routine*> Program::lowered_since(std::uint32_t calls) const {
    const auto is_newer = [&](const Routine* routine) { return routine->lowering > calls && !routine->is_extern; };
    std::vector<Routine*> newer;
    for (const File& file : files) {
        if (file.lowering > calls) std::ranges::copy_if(file.routines, std::back_inserter(newer), is_newer);
    }
    return newer;
}

std::string signature_of(const Routine& routine) {
    std::string text = routine.result->name + " " + routine.name + "(";
    for (const Local* parameter : routine.declared_parameters()) {
        text += std::string(text.back() == '(' ? "" : ", ") + (parameter->kind == Local::Kind::inout ? "inout " : "") +
                parameter->type->name;
    }
    return text + ")";
}

}  // namespace migoi::compiler::ir
