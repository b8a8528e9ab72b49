// Checks each routine's body, and keeps account of what that adds to the program, so that it can be taken back.
#include <algorithm>

#include "compiler/check/body.hpp"
#include "compiler/ir/effects.hpp"
#include "compiler/ir/prices.hpp"

namespace migoi::compiler {
namespace {

/// Keeps the locals at their addresses, which the draft's code points at, and keeps what the callers rely on.
void reset_to_draft(ir::Routine& routine, const ir::Routine& draft) {
    ir::Routine reset = draft;
    reset.index = routine.index;
    reset.effects = routine.effects;
    reset.needs_me = routine.needs_me;
    reset.locals.swap(routine.locals);
    reset.locals.resize(draft.locals.size());
    std::ranges::copy(draft.locals, reset.locals.begin());
    routine = std::move(reset);
}

}  // namespace

void Checker::mention(const std::string& name) {
    if (current_body_ != nullptr) current_body_->names.push_back(name);
    std::size_t& count = mentions_[name];
    const bool is_declared = count == 0 && !program.names.insert(name).second;
    count += is_declared ? 2 : 1;
}

void Checker::check_body(Body& body) {
    if (keeps_drafts && body.draft == nullptr) body.draft = std::make_unique<ir::Routine>(*body.routine);
    if (body.decl != nullptr) {
        const std::vector<ir::Routine*>& routines = body.routine->file->routines;
        const auto earlier = static_cast<std::ptrdiff_t>(routines.size());
        const std::uint64_t spent = expansion.spent();
        current_body_ = &body;
        if (recorder != nullptr) recorder->enter_body(body.decl);
        BodyChecker(*this, *body.routine, body.where).check_routine(*body.decl);
        if (recorder != nullptr) recorder->enter_body(nullptr);
        current_body_ = nullptr;
        body.expanded_parts = expansion.spent() - spent;
        body.nested.assign(routines.begin() + earlier, routines.end());
        body.assets = std::exchange(program.assets, {});
    }
    const auto conclude = [&](ir::Routine* routine) {
        if (diagnostics.error_count() == 0) ir::pay_for_long_stretches(build, *routine);
        ir::summarise(*routine);
    };
    conclude(body.routine);
    std::ranges::for_each(body.nested, conclude);
}

void Checker::check_bodies() {
    declared_assets_ = std::exchange(program.assets, {});
    for (Body& body : bodies_) {
        body.types_before = program.types.count();
        check_body(body);
        body.types_after = program.types.count();
        if (on_body_checked) on_body_checked(*body.decl);
    }
}

void Checker::add_written_bodies() {
    DenseMap<const ir::Routine*, bool> is_checked;
    for (const Body& body : bodies_) {
        is_checked[body.routine] = true;
        for (const ir::Routine* nested : body.nested) is_checked[nested] = true;
    }
    for (const ir::File& file : program.files) {
        for (ir::Routine* routine : file.routines) {
            if (!is_checked[routine]) check_body(bodies_.emplace_back(Body{routine, nullptr, {file.index}}));
        }
    }
}

void Checker::restore(Body& body) {
    if (!body.nested.empty()) {
        const std::unordered_set<const ir::Routine*> gone(body.nested.begin(), body.nested.end());
        std::erase_if(body.routine->file->routines, [&](const ir::Routine* routine) { return gone.contains(routine); });
    }
    for (ir::Routine* nested : std::exchange(body.nested, {})) *spare_routines_.emplace_back(nested) = {};
    expansion.refund(std::exchange(body.expanded_parts, 0));
    for (const std::string& name : std::exchange(body.names, {})) {
        if (--mentions_[name] != 0) continue;
        mentions_.erase(name);
        program.names.erase(name);
    }
    reset_to_draft(*body.routine, *body.draft);
}

void Checker::gather_assets() {
    program.assets = declared_assets_;
    for (const Body* body : bodies_with_assets_)
        program.assets.insert(program.assets.end(), body->assets.begin(), body->assets.end());
}

void Checker::index_bodies() {
    bodies_by_unit_.resize(units.size());
    for (Body& body : bodies_) {
        if (keeps_drafts) bodies_by_unit_[body.where.unit].push_back(&body);
        if (!body.assets.empty()) bodies_with_assets_.insert(&body);
    }
}

}  // namespace migoi::compiler
