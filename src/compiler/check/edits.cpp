// Follows edits inside routines. The checking of a body depends on the declarations alone, and its lowering also on the
// effects of its callees and on whether they take `me`. So a body is redone if it was edited or one of those changed.
#include <algorithm>

#include "compiler/check/checker.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::compiler {
namespace {

/// Leaves the spans of expressions as they are: only those that were just read from the text get into diagnostics.
template <class NewLine>
void move_routine(ir::Routine& routine, const Revision& revision, const NewLine& new_line) {
    const auto move_line = [&](std::uint32_t& line) { line = line != 0 ? new_line(line) : 0; };
    routine.span = revision.moved(routine.span);
    move_line(routine.line);
    for (ir::Wait& wait : routine.waits) move_line(wait.line);
    ir::walk_statements(routine.body, [&](ir::Stmt& statement) { move_line(statement.line); });
}

/// Gives the functions whose callers see other effects. Only a call has its callee's effects.
std::vector<const ir::Routine*> reinfer_effects(ir::Program& program, std::span<ir::Routine* const> edited) {
    std::vector<std::uint32_t> roots;
    for (const ir::Routine* routine : edited) {
        if (!routine->is_extern) roots.push_back(routine->index);
    }
    std::vector<const ir::Routine*> changed = ir::infer_effects(program, roots);
    const auto is_nested = [](const ir::Routine* routine) { return routine->outer != nullptr; };
    if (!std::ranges::all_of(changed, is_nested))
        std::ranges::copy(ir::infer_effects(program), std::back_inserter(changed));
    std::erase_if(changed, [&](const ir::Routine* routine) { return is_nested(routine) || routine->can_wait(); });
    return changed;
}

std::vector<const ir::Routine*> reinfer_need_of_me(ir::Program& program, std::span<ir::Routine* const> edited) {
    return ir::keeps_need_of_me(edited) ? std::vector<const ir::Routine*>() : ir::infer_need_of_me(program);
}

}  // namespace

void Checker::revise(std::uint32_t unit, const Revision& revision) {
    if (recorder != nullptr) recorder->follow(units[unit].source, revision);
    program.files[unit].text_hash = units[unit].text_hash;
    for (ir::Global& global : program.files[unit].globals) global.span = revision.moved(global.span);
    for (core::AssetUse& use : declared_assets_) {
        if (use.file == unit) use.line = revision.moved_line(use.line);
    }
    for (Body* body : bodies_by_unit_[unit]) move_body(*body, revision);
}

void Checker::spoil(Body& body) {
    if (!std::exchange(body.is_stale, true)) stale_bodies_.push_back(&body);
}

void Checker::move_body(Body& body, const Revision& revision) {
    const std::uint32_t distance = revision.moved_line(body.draft->line) - body.draft->line;
    const auto shifted = [&](std::uint32_t line) { return line + distance; };
    // The lines of a draft are those of declarations, which need not all move alike.
    move_routine(*body.draft, revision, [&](std::uint32_t line) {
        if (revision.moved_line(line) != shifted(line)) spoil(body);
        return revision.moved_line(line);
    });
    if (body.decl != nullptr) {
        body.routine->comments = body.draft->comments = body.decl->comments;
        if (revision.edited.contains(body.decl)) spoil(body);
    }
    if (body.is_stale) return;
    move_routine(*body.routine, revision, shifted);
    for (ir::Routine* nested : body.nested) move_routine(*nested, revision, shifted);
    for (core::AssetUse& use : body.assets) use.line = shifted(use.line);
}

std::optional<std::vector<ir::Routine*>> Checker::recheck() {
    // Only code with errors, which is about to be redone, can have added types.
    for (; program.types.count() > type_count_; program.types.remove_last())
        has_defaults_.erase(&program.types.all().back());
    program.assets.clear();
    expansion.set_allowance(sources);
    std::ranges::sort(stale_bodies_);
    std::vector<Body*> round = stale_bodies_;
    bool keeps_types = true;
    while (!round.empty()) {
        for (Body* body : round) keeps_types = recheck_body(*body) && keeps_types;
        renumber_routines(round);
        const std::vector<ir::Routine*> edited = stale_routines();
        round = spoil_users(reinfer_effects(program, edited), reinfer_need_of_me(program, edited));
    }
    // Only a full compilation knows at which use the allowance runs out.
    if (expansion.is_exhausted()) return std::nullopt;
    gather_assets();
    std::vector<ir::Routine*> fresh = stale_routines();
    for (const ir::Routine* routine : fresh) check_purity(*routine);
    order_initialisers();
    if (!keeps_types && diagnostics.error_count() == 0) return std::nullopt;
    return fresh;
}

/// False if the body no longer is the first to ask for just the types that it was.
bool Checker::recheck_body(Body& body) {
    const std::vector<std::string> names = body.names;
    restore(body);
    program.types.rewind(body.types_before);
    check_body(body);
    if (body.names != names) program.lowering_of_names = program.lowerings + 1;
    if (!body.assets.empty()) bodies_with_assets_.insert(&body);
    return program.types.has_replayed(body.types_after);
}

void Checker::renumber_routines(std::span<Body* const> checked) {
    std::vector<bool> is_done(program.files.size());
    for (const Body* body : checked) {
        if (std::ranges::any_of(body->nested, &ir::Routine::is_extern)) return number_routines();
        ir::File& file = *body->routine->file;
        if (is_done[file.index]) continue;
        is_done[file.index] = true;
        std::uint32_t next = first_routines_[file.index];
        const auto count = std::ranges::count(file.routines, false, &ir::Routine::is_extern);
        if (count != first_routines_[file.index + 1] - next) return number_routines();
        sort_routines(file);
        for (ir::Routine* routine : file.routines) {
            if (routine->is_extern) continue;
            routine->index = next++;
            program.routines[routine->index] = routine;
        }
    }
}

/// Makes the bodies stale that were lowered on what no longer holds, and gives them.
std::vector<Checker::Body*> Checker::spoil_users(std::span<const ir::Routine* const> new_effects,
                                                 std::span<const ir::Routine* const> new_needs) {
    std::unordered_set<const ir::Routine*> changed(new_needs.begin(), new_needs.end());
    changed.insert(new_effects.begin(), new_effects.end());
    if (changed.empty()) return {};
    const auto is_affected = [&](const ir::Routine* user) {
        return std::ranges::any_of(user->summary.uses,
                                   [&](const ir::Summary::Use& use) { return changed.contains(use.routine); });
    };
    std::vector<Body*> spoiled;
    for (Body& body : bodies_) {
        if (body.is_stale || (!is_affected(body.routine) && std::ranges::none_of(body.nested, is_affected))) continue;
        spoil(body);
        spoiled.push_back(&body);
    }
    return spoiled;
}

std::vector<ir::Routine*> Checker::stale_routines() const {
    std::vector<ir::Routine*> stale;
    for (const Body* body : stale_bodies_) {
        stale.push_back(body->routine);
        stale.insert(stale.end(), body->nested.begin(), body->nested.end());
    }
    std::ranges::sort(stale, {},
                      [](const ir::Routine* routine) { return std::pair(routine->is_extern, routine->index); });
    return stale;
}

void Checker::settle() {
    for (Body* body : std::exchange(stale_bodies_, {})) body->is_stale = false;
}

}  // namespace migoi::compiler
