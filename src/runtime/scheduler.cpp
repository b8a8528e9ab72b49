#include "runtime/scheduler.hpp"

#include <array>
#include <span>
#include <utility>

#include "runtime/bodies.hpp"
#include "runtime/budget.hpp"
#include "runtime/entities.hpp"
#include "runtime/faults.hpp"
#include "runtime/fibers.hpp"
#include "runtime/frames.hpp"
#include "runtime/prefetch.hpp"
#include "runtime/states.hpp"
#include "runtime/strands.hpp"
#include "runtime/wheel.hpp"

namespace migoi::runtime {
namespace {

enum class Outcome { suspended, finished, escaped, interrupted, faulted };

std::uint32_t lowest_bit(std::uint64_t bits) { return static_cast<std::uint32_t>(std::countr_zero(bits)); }

bool wait_is_over(const Memory& memory, const Strand& strand) {
    return strand.wait == Wait::frames ? strand.wake_frame <= memory.frame : strand.wait == Wait::ready;
}

/// A strand that waits for branches is always worth a look.
bool may_be_due(const Memory& memory, const Strand& strand) {
    return wait_is_over(memory, strand) || strand.wait == Wait::branches;
}

MIGOI_INLINE Flow resume_leaf(World& world, StrandId id, const Strand& strand) {
    world.running = id;
    const Code& code = world.code[strand.leaf->migoi_routine];
    return code.entry(&world.ground() + 1, code.data, nullptr, strand.leaf);
}

Outcome run_strand(World& world, StrandId id, Strand& strand);

void cancel_branches(World& world, StrandId id) {
    Strand& strand = world.memory.strand(id);
    while (const StrandId branch = strand.first_branch) {
        strand.first_branch = world.memory.strand(branch).next;
        world.running = branch;
        cancel_branch(world.ground(), branch);
        world.running = id;
    }
}

/// Gives `finished` when the `race` or `sync` is over.
MIGOI_NOINLINE Outcome run_branches(World& world, StrandId id) {
    if (!world.ground().fits(1)) [[unlikely]] {
        world.running = id;
        report_fault(world.ground(), detail::Fault::cpp_stack);
        return Outcome::faulted;
    }
    Memory& memory = world.memory;
    Strand& strand = memory.strand(id);
    for (StrandId* link = &strand.first_branch; *link != 0;) {
        const StrandId branch_id = *link;
        Strand& branch = memory.strand(branch_id);
        const Outcome outcome = may_be_due(memory, branch) ? run_strand(world, branch_id, branch) : Outcome::suspended;
        world.running = id;
        if (outcome == Outcome::interrupted || outcome == Outcome::faulted) return outcome;
        if (outcome == Outcome::suspended) {
            link = &branch.next;
            continue;
        }
        *link = branch.next;
        free_frame(world, branch.leaf);
        bequeath_fibers(memory, branch);
        free_branch(memory, branch_id);
        if (outcome == Outcome::escaped || resume_point_of(world, *strand.leaf).kind == core::WaitKind::race) {
            cancel_branches(world, id);
            break;
        }
    }
    if (memory.interrupted) return Outcome::interrupted;
    return strand.first_branch == 0 ? Outcome::finished : Outcome::suspended;
}

/// Pops a task that has returned. False if it was the strand's first frame, which stays for its result.
bool return_to_caller(World& world, Strand& strand) {
    Frame* frame = strand.leaf;
    if (frame->migoi_caller == nullptr || plan_of(world, *frame).is_branch) return false;
    strand.leaf = frame->migoi_caller;
    --strand.depth;
    pass_result(world, *frame, *strand.leaf);
    free_frame(world, frame);
    return true;
}

/// Acts on how the leaf ended. Gives nothing if the strand has more to run at once.
MIGOI_INLINE std::optional<Outcome> settle(World& world, StrandId id, Strand& strand, Flow flow) {
    if (flow == Flow::faulted) {
        close_frames_above(world, world.ground(), 0);
        return Outcome::faulted;
    }
    const bool returned = flow == Flow::done || flow == Flow::escaped;
    if (returned && strand.leaf->migoi_defer != 0 && !run_defers(world.ground(), *strand.leaf, 0))
        return Outcome::faulted;
    if (world.memory.interrupted) return Outcome::interrupted;
    if (returned) {
        if (return_to_caller(world, strand)) return std::nullopt;
        return flow == Flow::done ? Outcome::finished : Outcome::escaped;
    }
    if (flow != Flow::blocked) {
        sleep(world, id, strand, static_cast<std::int32_t>(flow));
        return Outcome::suspended;
    }
    if (strand.wait == Wait::ready || strand.wait == Wait::branches) return std::nullopt;
    return Outcome::suspended;
}

Outcome run_strand(World& world, StrandId id, Strand& strand) {
    while (true) {
        if (strand.wait == Wait::branches) {
            const Outcome outcome = run_branches(world, id);
            if (outcome != Outcome::finished) return outcome;
            strand.wait = Wait::ready;
        }
        if (const auto outcome = settle(world, id, strand, resume_leaf(world, id, strand))) return *outcome;
    }
}

/// Runs a track through its state changes until it suspends or rests.
MIGOI_INLINE void run_track(World& world, StrandId id, Strand& root, Outcome outcome, std::uint32_t changes) {
    for (; !root.has(Strand::must_end); ++changes) {
        if (outcome == Outcome::faulted) unwind(world.ground(), id);
        if (outcome != Outcome::interrupted && !root.has(Strand::must_change)) return;
        if (changes == world.host.limits.state_changes) return refuse_change(world, id);
        if (!change_state(world, id, root)) return;
        outcome = run_strand(world, id, root);
    }
}

/// The rest of a turn in which more happened than a wait for some frames. `changes` counts those of state so far.
MIGOI_INLINE void finish_turn(World& world, StrandId id, Strand& root, Outcome outcome, std::uint32_t changes = 0) {
    world.running = id;
    if (root.kind == Strand::Kind::track) {
        run_track(world, id, root, outcome, changes);
    } else if (outcome == Outcome::faulted) {
        unwind(world.ground(), id);
    }
    root.set(Strand::is_busy, false);
    world.memory.interrupted = false;
    if (root.has(Strand::must_end)) {
        cancel_root(world.ground(), id);
        world.memory.interrupted = false;
    } else if (root.kind == Strand::Kind::fiber && outcome != Outcome::suspended) {
        finish_fiber(world, id);
    } else if (root.has(Strand::hold_changed)) {
        update_hold(world, id);
    }
}

MIGOI_NOINLINE void take_unusual_turn(World& world, StrandId id, Strand& root) {
    unmark(world.memory, id);
    if (root.has(Strand::is_held) || !(root.has(Strand::must_change) || may_be_due(world.memory, root))) return;
    root.set(Strand::is_busy);
    world.running = id;
    // A track without a frame is about to enter a state: its first, or one that `goto next` has put off.
    const bool changes = root.has(Strand::must_change) || root.leaf == nullptr;
    finish_turn(world, id, root, changes ? Outcome::interrupted : run_strand(world, id, root));
}

MIGOI_NOINLINE void continue_turn(World& world, StrandId id, Strand& root, Flow flow, std::uint32_t changes) {
    unmark(world.memory, id);
    const auto outcome = settle(world, id, root, flow);
    finish_turn(world, id, root, outcome ? *outcome : run_strand(world, id, root), changes);
}

MIGOI_INLINE bool only_waits_frames(const Strand& root, Flow flow) {
    return flow > Flow::go_on && root.flags == Strand::is_busy;
}

/// Goes on with a turn. Gives `go_on` if that is over, or else the frames that the root is to wait.
MIGOI_NOINLINE Flow follow_up(World& world, StrandId id, Strand& root, Flow flow) {
    std::uint32_t changes = 0;
    while (flow == Flow::interrupted && changes != world.host.limits.state_changes && change_in_place(world, root)) {
        ++changes;
        flow = resume_leaf(world, id, root);
        if (only_waits_frames(root, flow)) return flow;
    }
    continue_turn(world, id, root, flow, changes);
    return Flow::go_on;
}

/// The waits that the roots of one page have begun, by their length, so that the wheel gets one entry for each.
class Naps {
public:
    static constexpr std::uint32_t longest = word_bits - 1;

    MIGOI_INLINE void add(std::uint32_t frames, std::uint64_t root_bit) {
        roots_[frames] |= root_bit;
        lengths_ |= bit_for(frames);
    }

    MIGOI_INLINE void hand_in(World& world, std::uint32_t page) {
        for (; lengths_ != 0; lengths_ &= lengths_ - 1) {
            const std::uint32_t frames = lowest_bit(lengths_);
            mark_for_frame(world, {page, std::exchange(roots_[frames], 0)}, std::int64_t{world.memory.frame} + frames);
        }
    }

private:
    std::uint64_t lengths_ = 0;
    std::array<std::uint64_t, longest + 1> roots_{};
};

/// A root that is marked as due, with the code that it stands in. Only its own turn can take it to other code.
struct Turn {
    Strand* root = nullptr;
    StrandId id = 0;
    Code code;
};

MIGOI_INLINE Turn turn_of(const World& world, Strand& root, StrandId id) {
    if (root.leaf == nullptr) [[unlikely]]
        return {&root, id};
    if (root.kind == Strand::Kind::track) prefetch(root.instance + 1);
    return {&root, id, world.code[root.leaf->migoi_routine]};
}

/// The turn of the lowest of `marks`, which are of `last`'s page. Without any it gives `last` again.
MIGOI_INLINE Turn turn_after(const World& world, const Turn& last, std::uint64_t marks) {
    const std::uint32_t step = marks != 0 ? lowest_bit(marks) - last.id % strands_per_page : 0;
    return turn_of(world, last.root[step], last.id + step);
}

/// Most turns lead from one wait for frames to the next. A root that waits for one frame keeps its mark.
MIGOI_INLINE void take_turn(World& world, const Turn& turn, Naps& naps) {
    Memory& memory = world.memory;
    Strand& root = *turn.root;
    const StrandId id = turn.id;
    memory.turns_taken = id + 1;
    memory.budget = memory.pace.allowance;
    Frame* leaf = root.leaf;
    if (!(root.wait == Wait::frames && root.flags == 0) || root.wake_frame > memory.frame || leaf == nullptr)
        [[unlikely]]
        return take_unusual_turn(world, id, root);
    root.flags = Strand::is_busy;
    world.running = id;
    Flow flow = turn.code.entry(&world.ground() + 1, turn.code.data, nullptr, leaf);
    if (!only_waits_frames(root, flow)) [[unlikely]] {
        flow = follow_up(world, id, root, flow);
        if (flow == Flow::go_on) return;
    }
    const auto frames = static_cast<std::uint32_t>(flow);
    root.flags = 0;
    root.wait = Wait::frames;
    root.wake_frame = std::int64_t{memory.frame} + frames;
    if (frames == 1) return;
    unmark(memory, id);
    frames <= Naps::longest ? naps.add(frames, bit_for(id)) : schedule(world, id);
}

std::uint64_t bits_from(std::uint32_t index) { return ~(bit_for(index) - 1); }

/// Clears up after a turn that has spent much, destroyed an entity or changed marks that are still to come. Gives those
/// of its page.
MIGOI_NOINLINE std::uint64_t look_after_turn(World& world, StrandId id) {
    Memory& memory = world.memory;
    const std::uint32_t page = id / strands_per_page;
    if (!world.dead_entities.empty()) free_dead_entities(world);
    begin_next_resume(world);
    memory.gathered_until = std::max(memory.gathered_until, page + 1);
    return memory.root_pages[page].due & bits_from(id) << 1;
}

/// The next pages that have marks. Knowing them lets their cache misses overlap with one another and with the turns
/// before them, however far apart their roots lie.
class Batch {
public:
    static constexpr std::size_t most_pages = 64;

    /// Goes on from `Memory::gathered_until`, and moves that.
    void gather(Memory& memory, std::size_t wanted) {
        Due* next = due_.data();
        const Due* const enough = next + wanted;
        const RootPage* const pages = memory.root_pages.data;
        std::uint32_t page = memory.gathered_until;
        while (next != enough && page < memory.root_pages.size) {
            const std::uint32_t group = page / word_bits;
            std::uint64_t marked = memory.due_pages[group] & bits_from(page);
            for (; marked != 0 && next != enough; marked &= marked - 1) {
                page = group * word_bits + lowest_bit(marked);
                const auto [strands, marks] = pages[page];
                if (marks == 0) [[unlikely]] {
                    memory.due_pages[group] &= ~bit_for(page);
                    continue;
                }
                *next = {strands + lowest_bit(marks), marks, page * strands_per_page + lowest_bit(marks)};
                prefetch(&next++->first->wake_frame);
            }
            page = marked != 0 ? page + 1 : (group + 1) * word_bits;
        }
        std::fill_n(next, look_ahead, Due{&memory.root(memory.last_root), 0, core::none});
        memory.gathered_until = std::min(page, memory.root_pages.size);
    }

    /// False if a turn has changed marks that were gathered, which ends the batch at their page.
    MIGOI_NOINLINE bool run(World& world) {
        const std::uint32_t end = world.memory.gathered_until;
        for (const Due& due : std::span(due_).first(look_ahead)) prefetch(due.first->leaf);
        for (const Due* due = due_.data(); due->id / strands_per_page < world.memory.gathered_until; ++due) {
            prefetch(due[look_ahead].first->leaf);
            run_page(world, *due);
        }
        return world.memory.gathered_until == end;
    }

private:
    struct Due {
        Strand* first;  ///< Of the roots that are marked.
        std::uint64_t marks;
        StrandId id;  ///< Of `first`.
    };

    static constexpr std::size_t look_ahead = 8;

    MIGOI_INLINE void run_page(World& world, const Due& due) {
        Turn turn = turn_of(world, *due.first, due.id);
        for (std::uint64_t marks = due.marks;;) {
            marks &= marks - 1;
            // Found a turn ahead, the code is at hand when the processor recovers from a mispredicted branch.
            Turn next = turn_after(world, turn, marks);
            take_turn(world, turn, naps_);
            if (world.memory.budget < world.memory.look_below) [[unlikely]] {
                marks = look_after_turn(world, turn.id);
                next = turn_after(world, turn, marks);
            }
            if (marks == 0) break;
            turn = next;
        }
        naps_.hand_in(world, turn.id / strands_per_page);
    }

    std::array<Due, most_pages + look_ahead> due_;
    Naps naps_;
};

}  // namespace

void run_due_fibers(World& world) {
    Memory& memory = world.memory;
    tidy_roots(world);
    ring_alarms(world);
    put_off_launched(world);
    renew_step_budget(world);
    Batch batch;
    std::size_t wanted = Batch::most_pages;
    for (memory.gathered_until = 0; memory.last_root != 0 && memory.gathered_until < memory.root_pages.size;) {
        batch.gather(memory, wanted);
        // Where turns keep waking those just after them, most of a long batch would be gathered in vain.
        wanted = batch.run(world) ? std::min(wanted * 2, Batch::most_pages) : 1;
    }
    mark_put_off_turns(world);
    world.running = 0;
    memory.turns_taken = core::none;
}

}  // namespace migoi::runtime
