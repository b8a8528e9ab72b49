#include "compiler/patch_coder.hpp"

#include <algorithm>

#include "compiler/bytecode/program_coder.hpp"

namespace migoi::compiler {
namespace {

/// A loader keeps a patch while any routine runs from it. Beyond this many times the program, they all make way.
constexpr std::size_t most_patched_programs = 2;

}  // namespace

core::Patch PatchCoder::next(detail::Config config) {
    using Keeps = core::Patch::Keeps;
    core::Patch patch;
    if (config == config_ && patched_ <= most_patched_programs * program_.routines.size())
        patch.keeps = has_same_numbers() ? Keeps::numbers : Keeps::declarations;
    const bool is_whole = patch.keeps == Keeps::nothing;
    const std::vector<ir::Routine*> changed = is_whole ? program_.routines : program_.lowered_since(lowerings_);
    if (patch.keeps != Keeps::numbers) to_callers_.clear();
    note_calls(patch.keeps == Keeps::numbers ? changed : program_.routines);

    const std::vector<ir::Routine*> routines = is_whole ? changed : related_to(changed);
    patch.bytecode = code_routines(routines, config);
    for (const ir::Routine* routine : routines) patch.numbers.push_back(routine->index);
    config_ = config;
    lowerings_ = program_.lowerings;
    routines_ = program_.routines;
    patched_ = is_whole ? 0 : patched_ + routines.size();
    return patch;
}

/// The parts of a body that was checked again may trade places, since only that body knows their numbers.
bool PatchCoder::has_same_numbers() const {
    return std::ranges::equal(routines_, program_.routines, [&](const ir::Routine* old, const ir::Routine* now) {
        return old == now || (now->outer != nullptr && now->lowering > lowerings_);
    });
}

void PatchCoder::note_calls(std::span<ir::Routine* const> routines) {
    std::vector<bool> is_noted(program_.routines.size());
    for (const ir::Routine* routine : routines) is_noted[routine->index] = true;
    std::erase_if(to_callers_, [&](ir::Edge edge) { return is_noted[edge.to]; });
    for (const ir::Routine* routine : routines) {
        for (const ir::Routine* callee : routine->callees) to_callers_.push_back({callee->index, routine->index});
    }
}

std::vector<ir::Routine*> PatchCoder::related_to(std::span<ir::Routine* const> changed) const {
    ir::Reach reach(program_.routines.size());
    for (const ir::Routine* routine : changed) reach.add(routine->index);
    const ir::Graph callers(program_.routines.size(), to_callers_);
    reach.visit_all([&](std::uint32_t routine) {
        for (const std::uint32_t caller : callers[routine]) reach.add(caller);
    });
    reach.visit_all([&](std::uint32_t routine) {
        for (const ir::Routine* callee : program_.routines[routine]->callees) reach.add(callee->index);
    });
    std::vector<ir::Routine*> related;
    for (const std::uint32_t routine : reach.in_order()) related.push_back(program_.routines[routine]);
    return related;
}

}  // namespace migoi::compiler
