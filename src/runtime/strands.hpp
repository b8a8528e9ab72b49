// The pool of strands and the lists that they are on.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// Each gives a strand that is ready to run, or 0 after a fault.
StrandId new_root(Context& level, Strand::Kind kind, std::uint32_t entity);
StrandId new_branch(Context& level, StrandId parent);

void free_branch(Memory& memory, StrandId id);

/// Takes a root that has no frames left off its lists. Its record stays readable until `tidy_roots`.
void retire_root(Memory& memory, StrandId id);

/// Drops the ended roots and the stale alarms once they outnumber the rest. Only between turns.
void tidy_roots(World& world);

/// `owner` may be 0.
void set_owner(Memory& memory, StrandId fiber, StrandId owner);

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
