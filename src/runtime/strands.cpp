#include "runtime/strands.hpp"

#include "runtime/faults.hpp"
#include "runtime/prefetch.hpp"
#include "runtime/states.hpp"
#include "runtime/wheel.hpp"

namespace migoi::runtime {
namespace {

constexpr std::uint32_t untidiness_allowed = 64;
constexpr std::uint32_t tidying_look_ahead = 12;
/// Running, hashing, saving and loading all recurse through the branches.
constexpr std::uint32_t deepest_branches = 100;

/// Adds an entry for a new page to `pages`, or throws and leaves it as it was.
template <class Entry>
void add_page(Arena& arena, ArenaVector<Entry>& pages) {
    pages.make_room(arena);
    pages.push(arena, Entry{static_cast<Strand*>(arena.allocate(sizeof(Strand) * strands_per_page))});
}

MIGOI_NOINLINE bool add_root_page(Context& level) {
    World& world = world_of(level);
    Memory& memory = world.memory;
    return gets_memory(level, [&] {
        if (memory.root_pages.size / word_bits == memory.due_pages.size) memory.due_pages.push(world.arena, 0);
        add_page(world.arena, memory.root_pages);
    });
}

/// Like the next, it gives 0 after a fault.
StrandId take_root_slot(Context& level) {
    Memory& memory = world_of(level).memory;
    if ((memory.last_root + 1) / strands_per_page == memory.root_pages.size && !add_root_page(level)) return 0;
    return ++memory.last_root;
}

StrandId take_branch_slot(Context& level) {
    World& world = world_of(level);
    Memory& memory = world.memory;
    if (const StrandId reused = memory.first_free_branch) {
        memory.first_free_branch = memory.strand(reused).next;
        return reused;
    }
    const bool has_room = memory.branch_slots % strands_per_page != 0 ||
                          gets_memory(level, [&] { add_page(world.arena, memory.branch_pages); });
    return has_room ? first_branch_id + memory.branch_slots++ : 0;
}

MIGOI_COLD void report_too_many(Context& level, std::uint32_t limit) {
    report_fault(level, worded([&] {
                     return "more than " + std::to_string(limit) + " fibers and tracks, alive or started in one step";
                 }));
}

MIGOI_INLINE bool has_room_for_strand(Context& level, const World& world) {
    // Counting those that ended in this step stops fibers that start one another without end.
    const std::uint32_t limit = world.host.limits.fibers;
    const Memory& memory = world.memory;
    if (memory.live_strands < limit && memory.ended_roots < std::uint64_t{limit} * 2 + untidiness_allowed) return true;
    report_too_many(level, limit);
    return false;
}

bool has_room_below(Context& level, const Memory& memory, StrandId parent) {
    // That depth counts the tasks as well.
    if (memory.strand(parent).depth < deepest_branches) return true;
    std::uint32_t branches = 0;
    for (StrandId id = parent; id >= first_branch_id; id = memory.strand(id).parent) ++branches;
    if (branches < deepest_branches) return true;
    report_fault(level, worded([] {
                     return "`race` and `sync` are nested more than " + std::to_string(deepest_branches) + " deep";
                 }));
    return false;
}

MIGOI_INLINE void begin_strand(Memory& memory, Strand& strand, Strand::Kind kind, std::uint32_t entity) {
    strand = Strand{};
    strand.wait = Wait::ready;
    strand.entity = entity & detail::slot_mask;
    strand.kind = kind;
    strand.serial = ++memory.strands_made;
    ++memory.live_strands;
}

MIGOI_INLINE void add_to_entity(Memory& memory, EntityRecord& record, StrandId id) {
    memory.root(id).next = 0;
    (record.last_fiber != 0 ? memory.root(record.last_fiber).next : record.first_fiber) = id;
    record.last_fiber = id;
}

/// Tells all that names a root or one of its branches the root's new number. Its own owner is older, and has been
/// through this. The fibers that it owns are younger, and join its list again when their time comes.
void renumber(World& world, StrandId id) {
    Memory& memory = world.memory;
    Strand& root = memory.root(id);
    add_to_entity(memory, memory.entities[root.entity], id);
    if (root.kind == Strand::Kind::track) {
        track_of(world, root).strand = id;
    } else {
        set_owner(memory, id, root.parent);
        for (Waiter* at = root.first_joiner; at != nullptr; at = at->on_source.next) at->source = id;
    }
    for (StrandId at = root.wait == Wait::branches ? root.first_branch : 0; at != 0; at = memory.strand(at).next)
        memory.strand(at).parent = id;
    for_each_in_tree(memory, id, [&](StrandId part, Strand& strand) {
        if (part != id) strand.root = id;
        if (strand.wait == Wait::waiter) strand.waiter->strand = part;
        disown_fibers(memory, strand, [&](StrandId /*id*/, Strand& fiber) { fiber.parent = part; });
    });
}

/// Entities and instances lie in any order once their slots are reused.
MIGOI_INLINE void prefetch_for_tidying(const Memory& memory, const Strand& root) {
    prefetch(&memory.entities[root.entity].first_fiber);
    if (root.kind != Strand::Kind::track || root.wait == Wait::ended) return;
    prefetch(root.instance);
    prefetch(root.instance + 1);
}

}  // namespace

StrandId new_root(Context& level, Strand::Kind kind, std::uint32_t entity) {
    World& world = world_of(level);
    if (!has_room_for_strand(level, world)) return 0;
    Memory& memory = world.memory;
    const StrandId id = take_root_slot(level);
    if (id == 0) return 0;
    Strand& root = memory.root(id);
    EntityRecord& record = memory.entities[entity];
    begin_strand(memory, root, kind, entity);
    root.set(Strand::is_held, record.paused);
    add_to_entity(memory, record, id);
    mark_next_turn(memory, id);
    return id;
}

StrandId new_branch(Context& level, StrandId parent) {
    World& world = world_of(level);
    Memory& memory = world.memory;
    if (!has_room_for_strand(level, world) || !has_room_below(level, memory, parent)) return 0;
    const StrandId id = take_branch_slot(level);
    if (id == 0) return 0;
    Strand& branch = memory.strand(id);
    begin_strand(memory, branch, Strand::Kind::branch, memory.strand(parent).entity);
    branch.parent = parent;
    branch.root = memory.root_of(parent);
    branch.depth = static_cast<std::uint16_t>(memory.strand(parent).depth + 1);
    return id;
}

void free_branch(Memory& memory, StrandId id) {
    Strand& branch = memory.strand(id);
    branch.wait = Wait::ended;
    branch.next = std::exchange(memory.first_free_branch, id);
    --memory.live_strands;
}

void tidy_roots(World& world) {
    Memory& memory = world.memory;
    // The limit on fibers goes by this count, so it must not depend on when they were last tidied: no save holds that.
    memory.ended_roots = 0;
    if (memory.last_root <= std::uint64_t{memory.live_strands} * 2 + untidiness_allowed) return;
    StrandId kept = 0;
    for (StrandId id = 1; id <= memory.last_root; ++id) {
        prefetch_for_tidying(memory, memory.root(std::min(id + tidying_look_ahead, memory.last_root)));
        const Strand& root = memory.root(id);
        // The new numbers given so far are all below `id`, so only a list that is still the old one can begin with it.
        EntityRecord& record = memory.entities[root.entity];
        if (record.first_fiber == id) record.first_fiber = record.last_fiber = 0;
        if (root.wait == Wait::ended) continue;
        memory.root(++kept) = root;
        renumber(world, kept);
    }
    memory.last_root = kept;
    rebuild_wheel(world);
}

void drop_ended_roots(Memory& memory, EntityRecord& record) {
    record.last_fiber = 0;
    for (StrandId* link = &record.first_fiber; *link != 0;) {
        Strand& root = memory.root(*link);
        if (root.wait == Wait::ended) {
            *link = root.next;
        } else {
            record.last_fiber = *link;
            link = &root.next;
        }
    }
}

void set_owner(Memory& memory, StrandId fiber, StrandId owner) {
    Strand& strand = memory.root(fiber);
    strand.parent = owner;
    strand.next_owned = owner != 0 ? std::exchange(memory.strand(owner).first_owned, fiber) : 0;
}

void bequeath_fibers(Memory& memory, Strand& strand) {
    disown_fibers(memory, strand, [&](StrandId id, Strand& heir) {
        heir.set(Strand::for_next_state, strand.has(Strand::for_next_state));
        set_owner(memory, id, strand.parent);
    });
}

StrandId find_fiber(const Memory& memory, detail::Fiber fiber) {
    const auto serial = static_cast<std::uint64_t>(fiber);
    StrandId low = 1;
    for (StrandId high = memory.last_root; low < high;) {
        const StrandId middle = low + (high - low) / 2;
        memory.root(middle).serial < serial ? low = middle + 1 : high = middle;
    }
    if (low > memory.last_root) return 0;
    const Strand& found = memory.root(low);
    return found.serial == serial && found.kind == Strand::Kind::fiber && found.wait != Wait::ended ? low : 0;
}

}  // namespace migoi::runtime
