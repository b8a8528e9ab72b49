// The pool of strands and the lists that they are on.
#pragma once
#include <utility>

#include "runtime/world.hpp"

namespace migoi::runtime {

/// Each gives a strand that is ready to run, or 0 after a fault.
StrandId new_root(Context& level, Strand::Kind kind, std::uint32_t entity);
StrandId new_branch(Context& level, StrandId parent);

void free_branch(Memory& memory, StrandId id);

/// Ends a root that has no frames left and owns no fibers. Its record stays readable until `tidy_roots`.
inline void retire_root(Memory& memory, Strand& root) {
    root.wait = Wait::ended;
    root.flags = 0;
    --memory.live_strands;
    ++memory.ended_roots;
}

/// Drops the ended roots once they outnumber the other strands, and renumbers the rest. Only before a frame's turns.
void tidy_roots(World& world);

/// Shortens an entity's list. A walk along it that has begun can go on.
void drop_ended_roots(Memory& memory, EntityRecord& record);

/// For a fiber that is on no owner's list. `owner` may be 0.
void set_owner(Memory& memory, StrandId fiber, StrandId owner);

/// Empties a strand's list of the fibers that it owns, and visits those that have not ended. They have no owner then.
template <class Visit>
void disown_fibers(Memory& memory, Strand& owner, Visit visit) {
    for (StrandId next = std::exchange(owner.first_owned, 0); next != 0;) {
        Strand& fiber = memory.root(next);
        const StrandId id = std::exchange(next, fiber.next_owned);
        fiber.parent = 0;
        if (fiber.wait != Wait::ended) visit(id, fiber);
    }
}

/// Hands the fibers that a strand owns to its own owner, when it ends by itself.
void bequeath_fibers(Memory& memory, Strand& strand);

/// Visits a strand and then its branches, and theirs. They may nest deeper than the C++ stack would bear.
template <class Visit>
void for_each_in_tree(Memory& memory, StrandId top, Visit visit) {
    for (StrandId id = top;;) {
        Strand& strand = memory.strand(id);
        visit(id, strand);
        if (strand.wait == Wait::branches && strand.first_branch != 0) {
            id = strand.first_branch;
            continue;
        }
        while (id != top && memory.strand(id).next == 0) id = memory.strand(id).parent;
        if (id == top) return;
        id = memory.strand(id).next;
    }
}

/// The strand of a fiber that has not ended, or 0.
StrandId find_fiber(const Memory& memory, detail::Fiber fiber);

}  // namespace migoi::runtime
