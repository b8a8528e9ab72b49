#include "runtime/scheduler.hpp"

#include <array>
#include <span>
#include <utility>

#include "runtime/entities.hpp"
#include "runtime/faults.hpp"
#include "runtime/fibers.hpp"
#include "runtime/frames.hpp"
#include "runtime/states.hpp"
#include "runtime/strands.hpp"
#include "runtime/wheel.hpp"

namespace migoi::runtime {
namespace {

enum class Outcome { suspended, finished, escaped, interrupted, faulted };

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

Outcome run_strand(World& world, StrandId id);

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
Outcome run_branches(World& world, StrandId id) {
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
        const Outcome outcome = may_be_due(memory, branch) ? run_strand(world, branch_id) : Outcome::suspended;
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
    if (frame->migoi_caller == nullptr || routine_of(world, *frame).kind == core::RoutineKind::branch) return false;
    strand.leaf = frame->migoi_caller;
    --strand.depth;
    pass_result(world, *frame, *strand.leaf);
    free_frame(world, frame);
    return true;
}

/// Acts on how the leaf ended. Gives nothing if the strand has more to run at once.
std::optional<Outcome> settle(World& world, StrandId id, Flow flow) {
    Strand& strand = world.memory.strand(id);
    if (flow == Flow::faulted) {
        close_frames_above(world, world.ground(), 0);
        return Outcome::faulted;
    }
    const bool returned = flow == Flow::done || flow == Flow::escaped;
    if (returned && !run_defers(world.ground(), *strand.leaf, 0)) return Outcome::faulted;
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

Outcome run_strand(World& world, StrandId id) {
    Strand& strand = world.memory.strand(id);
    while (true) {
        if (strand.wait == Wait::branches) {
            const Outcome outcome = run_branches(world, id);
            if (outcome != Outcome::finished) return outcome;
            strand.wait = Wait::ready;
        }
        if (const auto outcome = settle(world, id, resume_leaf(world, id, strand))) return *outcome;
    }
}

/// Runs a track through its state changes until it suspends or rests.
void run_track(World& world, StrandId id, Outcome outcome) {
    const Strand& root = world.memory.strand(id);
    for (std::uint32_t changes = 0; !root.has(Strand::must_end); ++changes) {
        if (outcome == Outcome::faulted) unwind(world.ground(), id);
        if (outcome != Outcome::interrupted && !root.has(Strand::must_change)) return;
        if (changes == world.host.limits.state_changes) return refuse_change(world, id);
        if (!change_state(world, id)) return;
        outcome = run_strand(world, id);
    }
}

/// The rest of a turn in which more happened than a wait for some frames.
void finish_turn(World& world, StrandId id, Outcome outcome) {
    Strand& root = world.memory.strand(id);
    world.running = id;
    if (root.kind == Strand::Kind::track) {
        run_track(world, id, outcome);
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

void take_unusual_turn(World& world, StrandId id) {
    Strand& root = world.memory.strand(id);
    if (root.has(Strand::is_held) || !(root.has(Strand::must_change) || may_be_due(world.memory, root))) return;
    root.set(Strand::is_busy);
    world.running = id;
    // A track without a frame is about to enter a state: its first, or one that `goto next` has put off.
    const bool changes = root.has(Strand::must_change) || root.leaf == nullptr;
    finish_turn(world, id, changes ? Outcome::interrupted : run_strand(world, id));
}

MIGOI_NOINLINE void continue_turn(World& world, StrandId id, Flow flow) {
    const auto outcome = settle(world, id, flow);
    finish_turn(world, id, outcome ? *outcome : run_strand(world, id));
}

/// A root that is marked as due, with the code that it stands in. Only its own turn can change that.
struct Due {
    Strand* root;
    Code code;
    StrandId id;
    std::uint32_t bit;
};

/// Gives true if the root only waits for the next frame, which the caller is to mark.
MIGOI_INLINE bool take_turn(World& world, const Due& due) {
    Strand& root = *due.root;
    world.refill_budget();
    if (root.flags != 0 || !wait_is_over(world.memory, root) || due.code.entry == nullptr) [[unlikely]] {
        take_unusual_turn(world, due.id);
        return false;
    }
    root.flags = Strand::is_busy;
    world.running = due.id;
    const Flow flow = due.code.entry(&world.ground() + 1, due.code.data, nullptr, root.leaf);
    if (flow <= Flow::go_on || root.flags != Strand::is_busy) [[unlikely]] {
        continue_turn(world, due.id, flow);
        return false;
    }
    root.flags = 0;
    if (flow != Flow{1}) {
        sleep(world, due.id, root, static_cast<std::int32_t>(flow));
        return false;
    }
    root.wait = Wait::frames;
    root.wake_frame = std::int64_t{world.memory.frame} + 1;
    return true;
}

/// Following the pointers of many roots at once lets their cache misses overlap, and spares each turn the wait for
/// them after its predecessor's mispredicted branches.
MIGOI_INLINE std::size_t gather_due(const World& world, std::uint32_t word, std::uint64_t bits, Due* batch) {
    Due* next = batch;
    for (; bits != 0; bits &= bits - 1) {
        const auto bit = static_cast<std::uint32_t>(std::countr_zero(bits));
        const StrandId id = world.memory.turn_order[word * word_bits + bit];
        Strand& root = world.memory.strand(id);
        *next++ = {&root, root.leaf != nullptr ? world.code[root.leaf->migoi_routine] : Code{}, id, bit};
    }
    return static_cast<std::size_t>(next - batch);
}

/// A turn may mark later roots and move the wheel, so the word is looked up afresh after each.
void run_word(World& world, std::uint32_t word, Due* batch) {
    Memory& memory = world.memory;
    const auto marks = [&]() -> std::uint64_t& { return wheel_word(memory.due_bits, word, memory.frame); };
    std::uint64_t next_frame = 0;
    while (std::uint64_t bits = marks()) {
        for (const Due& due : std::span(batch, gather_due(world, word, bits, batch))) {
            marks() = bits &= bits - 1;
            memory.turns_taken = word * word_bits + due.bit + 1;
            if (take_turn(world, due)) next_frame |= std::uint64_t{1} << due.bit;
            if (!world.dead_entities.empty()) [[unlikely]]
                free_dead_entities(world);
            if (marks() != bits) [[unlikely]]
                break;
        }
    }
    if (next_frame != 0) mark_all_due(memory, word, next_frame, std::int64_t{memory.frame} + 1);
}

}  // namespace

void run_due_fibers(World& world) {
    Memory& memory = world.memory;
    tidy_roots(world);
    ring_alarms(world);
    std::array<Due, word_bits> batch{};
    for (std::uint32_t group = 0; group * wheel_size < memory.due_words.size; ++group) {
        while (const std::uint64_t words = wheel_word(memory.due_words, group, memory.frame)) {
            const auto bit = static_cast<std::uint32_t>(std::countr_zero(words));
            run_word(world, group * word_bits + bit, batch.data());
            wheel_word(memory.due_words, group, memory.frame) &= ~(std::uint64_t{1} << bit);
        }
    }
    world.running = 0;
    memory.turns_taken = core::none;
}

}  // namespace migoi::runtime
