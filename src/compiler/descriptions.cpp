#include "compiler/descriptions.hpp"

#include "compiler/ir/passes.hpp"

namespace migoi::compiler {

Descriptions::Descriptions(const ir::Program& program, const std::shared_ptr<const core::Description>& first)
    : program_(program),
      latest_{std::const_pointer_cast<core::Description>(first), std::vector<bool>(first->files.size()),
              program.lowerings},
      spare_{std::make_shared<core::Description>(*first), latest_.is_touched, program.lowerings} {}

void Descriptions::touch(std::uint32_t file) {
    latest_.is_touched[file] = true;
    spare_.is_touched[file] = true;
}

std::shared_ptr<const core::Description> Descriptions::next() {
    if (latest_.description.use_count() != 1) std::swap(latest_, spare_);
    if (latest_.description.use_count() != 1) {
        latest_.description = std::make_shared<core::Description>(ir::describe(program_));
    } else {
        // Dropping a copy of the pointer puts what follows after the reads of any thread that has let go of it.
        std::shared_ptr(latest_.description).reset();
        ir::redescribe(program_, latest_.is_touched, latest_.lowerings, *latest_.description);
    }
    latest_.is_touched.assign(latest_.is_touched.size(), false);
    latest_.lowerings = program_.lowerings;
    return latest_.description;
}

}  // namespace migoi::compiler
