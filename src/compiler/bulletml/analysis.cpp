#include "compiler/bulletml/analysis.hpp"

#include <algorithm>

namespace migoi::compiler::bulletml {
namespace {

/// For each definition, those that it leads to.
using Edges = std::vector<std::vector<DefinitionId>>;

const Command* last_command(const std::vector<Command>& body) {
    if (body.empty()) return nullptr;
    const auto* repeat = std::get_if<Repeat>(&body.back().what);
    return repeat != nullptr ? last_command(repeat->body) : &body.back();
}

/// Chains of references can be as long as the file, so nothing here follows them by recursion.
class Analysis {
public:
    explicit Analysis(const Pattern& pattern)
        : definitions_(pattern.definitions),
          behaviours_(definitions_.size()),
          uses_(definitions_.size()),
          callees_(definitions_.size()),
          callers_(definitions_.size()),
          tail_callers_(definitions_.size()) {}

    std::vector<Behaviour> run() {
        for (DefinitionId id = 0; id < definitions_.size(); ++id) {
            note_commands(id, definitions_[id].body);
            note_ending(id);
        }
        spread(&Behaviour::waits, callers_);
        spread(&Behaviour::changes, callers_);
        spread(&Behaviour::ends_with_wait, tail_callers_);
        for (DefinitionId id = 0; id < definitions_.size(); ++id) {
            const bool has_gaps = definitions_[id].kind == Kind::bullet && definitions_[id].body.size() > 1;
            behaviours_[id].is_paced = behaviours_[id].changes || has_gaps;
        }
        spread(&Behaviour::is_paced, callees_);
        find_last_uses();
        choose_cycle_leaders();
        return std::move(behaviours_);
    }

private:
    [[nodiscard]] const Use* action_use(const Command& command) const {
        const auto* use = std::get_if<Use>(&command.what);
        return use != nullptr && definitions_[use->target].kind == Kind::action ? use : nullptr;
    }

    void note_commands(DefinitionId id, const std::vector<Command>& body) {
        for (const Command& command : body) {
            const auto& what = command.what;
            behaviours_[id].waits |= std::holds_alternative<Wait>(what);
            behaviours_[id].changes |= std::holds_alternative<ChangeDirection>(what) ||
                                       std::holds_alternative<ChangeSpeed>(what) || std::holds_alternative<Accel>(what);
            if (const auto* repeat = std::get_if<Repeat>(&what)) note_commands(id, repeat->body);
            if (const Use* use = action_use(command)) {
                uses_[id].push_back(use);
                callees_[id].push_back(use->target);
                callers_[use->target].push_back(id);
            }
        }
    }

    void note_ending(DefinitionId id) {
        const Command* last = last_command(definitions_[id].body);
        if (last == nullptr) return;
        behaviours_[id].ends_with_wait = std::holds_alternative<Wait>(last->what);
        if (const Use* use = action_use(*last)) tail_callers_[use->target].push_back(id);
    }

    /// Gives `trait` to all that `edges` lead to from those that have it.
    void spread(bool Behaviour::*trait, const Edges& edges) {
        std::vector<DefinitionId> found;
        for (DefinitionId id = 0; id < behaviours_.size(); ++id) {
            if (behaviours_[id].*trait) found.push_back(id);
        }
        for (std::size_t next = 0; next < found.size(); ++next) {
            for (const DefinitionId id : edges[found[next]]) {
                if (!(behaviours_[id].*trait)) found.push_back(id);
                behaviours_[id].*trait = true;
            }
        }
    }

    /// A definition returns if all that it uses return.
    void find_last_uses() {
        std::vector<std::size_t> unproven_uses(definitions_.size());
        std::vector<DefinitionId> returning;
        for (DefinitionId id = 0; id < definitions_.size(); ++id) {
            unproven_uses[id] = uses_[id].size();
            if (uses_[id].empty()) returning.push_back(id);
        }
        for (std::size_t next = 0; next < returning.size(); ++next) {
            for (const DefinitionId caller : callers_[returning[next]]) {
                if (--unproven_uses[caller] == 0) returning.push_back(caller);
            }
        }
        for (DefinitionId id = 0; id < definitions_.size(); ++id) {
            const auto last =
                std::ranges::find_if(uses_[id], [&](const Use* use) { return unproven_uses[use->target] > 0; });
            if (last != uses_[id].end()) behaviours_[id].last_use = *last;
        }
    }

    void choose_cycle_leaders() {
        std::vector<std::optional<DefinitionId>> reached_from(definitions_.size());
        for (DefinitionId start = 0; start < definitions_.size(); ++start) {
            if (behaviours_[start].last_use == nullptr) continue;
            DefinitionId at = start;
            for (; !reached_from[at]; at = behaviours_[at].last_use->target) reached_from[at] = start;
            if (reached_from[at] == start) lead_cycle_through(at);
        }
    }

    /// The leader needs a routine of its own, so it is one that is referred to. A cycle that never waits is left as
    /// recursion, which faults far sooner than a loop would.
    void lead_cycle_through(DefinitionId member) {
        const Use* use = behaviours_[member].last_use;
        while (use->is_in_place) use = behaviours_[use->target].last_use;
        behaviours_[use->target].leads_cycle = behaviours_[use->target].waits;
    }

    const std::vector<Definition>& definitions_;
    std::vector<Behaviour> behaviours_;
    std::vector<std::vector<const Use*>> uses_;  ///< Of actions, in running order.
    Edges callees_;
    Edges callers_;
    Edges tail_callers_;
};

}  // namespace

std::vector<Behaviour> analyse(const Pattern& pattern) { return Analysis(pattern).run(); }

}  // namespace migoi::compiler::bulletml
