#include "runtime/live/frame_migrator.hpp"

#include "runtime/frames.hpp"
#include "runtime/stack_watch.hpp"
#include "runtime/strands.hpp"
#include "runtime/waits.hpp"

namespace migoi::runtime::live {
namespace {

using core::none;

void set_timed_wait(const SavedStrand& saved, Strand& strand) {
    strand.wait = saved.awaits == Awaits::turn ? Wait::ready : Wait::resting;
    if (saved.awaits == Awaits::frame) {
        strand.wait = Wait::frames;
        strand.wake_frame = saved.wake_frame;
    } else if (saved.awaits == Awaits::deadline) {
        strand.wait = Wait::seconds;
        strand.deadline = saved.deadline;
    }
}

/// A wait for an event or a fiber takes memory.
void check_wait(Flow flow) {
    if (flow == Flow::faulted) detail::unwind();
}

}  // namespace

std::string FrameMigrator::migrate(const SavedStrand& saved, StrandId root, std::uint32_t state_body, Instance* self) {
    strands_.clear();
    return migrate_strand(saved, root, {state_body, self}, nullptr);
}

std::string FrameMigrator::migrate_strand(const SavedStrand& saved, StrandId id, Callee first, Frame* outer) {
    Strand& strand = migration_.world.memory.strand(id);
    if (is_too_deep_for_stack(strand.depth)) throw Refusal{"the save's tasks are nested too deeply for the C++ stack"};
    strand.serial = saved.serial;
    strand.wait = Wait::resting;
    for (const SavedFrame& frame : saved.frames) {
        const bool is_first = &frame == saved.frames.data();
        if (!is_first) ++strand.depth;
        if (strand.depth > migration_.world.host.limits.call_depth)
            throw Refusal{"the save's tasks are nested deeper than this world allows"};
        Callee callee = is_first ? first : Callee{none, nullptr};
        std::string failure = callee.routine == none ? find_task(frame, strand.entity, strand.leaf, callee) : "";
        const bool has_result = &frame == &saved.frames.back() && saved.awaits == Awaits::turn;
        if (failure.empty()) failure = push_frame(frame, callee, id, is_first ? outer : strand.leaf, has_result);
        if (!failure.empty()) return failure;
    }
    strands_.push_back({&saved, id});
    set_timed_wait(saved, strand);
    return saved.awaits == Awaits::branches ? migrate_branches(saved, id) : "";
}

std::string FrameMigrator::migrate_branches(const SavedStrand& saved, StrandId id) {
    World& world = migration_.world;
    Strand& strand = world.memory.strand(id);
    strand.wait = Wait::branches;
    strand.first_branch = 0;
    StrandId* last_link = &strand.first_branch;
    for (const SavedStrand& branch : saved.branches) {
        *last_link = detail::checked(new_branch(world.ground(), id));
        const Callee callee{resume_point_of(world, *strand.leaf).branches[branch.place], self_of(world, *strand.leaf)};
        std::string failure = migrate_strand(branch, *last_link, callee, strand.leaf);
        if (!failure.empty()) return failure;
        last_link = &world.memory.strand(*last_link).next;
    }
    return "";
}

std::string FrameMigrator::find_task(const SavedFrame& saved, std::uint32_t entity, const Frame* caller,
                                     Callee& callee) {
    const std::string& key = migration_.schema.routines[saved.routine].key;
    const auto [known, is_new] = tasks_.try_emplace(saved.routine);
    if (is_new) known->second = migration_.names.task(key);
    callee.routine = known->second;
    if (callee.routine == none) return "the task `" + key + "` is gone";
    if (caller != nullptr && !can_return_to(*caller, callee.routine)) return "`" + key + "` has another result";
    const core::RoutineInfo& routine = migration_.world.description.routines[callee.routine];
    if (!routine.has_self) return "";
    callee.self = saved.self != 0 ? migration_.instance(entity, saved.self - 1) : nullptr;
    if (callee.self != nullptr && is_of(migration_.world, *callee.self, routine.model)) return "";
    return "`" + key + "` is no longer a task of the model that runs it";
}

bool FrameMigrator::can_return_to(const Frame& caller, std::uint32_t task) const {
    const World& world = migration_.world;
    const std::uint32_t wanted = resume_point_of(world, caller).result;
    const core::RoutineInfo& callee = world.description.routines[task];
    return wanted == none || (callee.result_slot != none &&
                              callee.slots[callee.result_slot].type == routine_of(world, caller).slots[wanted].type);
}

const FrameMigrator::Plan& FrameMigrator::plan_of(std::uint32_t saved_routine, std::uint32_t routine) {
    const auto [entry, is_new] = plans_.try_emplace({saved_routine, routine});
    if (is_new) {
        const core::Description& description = migration_.world.description;
        const SavedRoutine& saved = migration_.schema.routines[saved_routine];
        entry->second = {match_waits(saved, description.routines[routine], description, migration_.names),
                         "a local of " + saved.key};
    }
    return entry->second;
}

/// `has_result` says that the frame's wait is over, so that its result can only come from the save.
std::string FrameMigrator::push_frame(const SavedFrame& saved, Callee callee, StrandId id, Frame* caller,
                                      bool has_result) {
    World& world = migration_.world;
    Strand& strand = world.memory.strand(id);
    const Plan& plan = plan_of(saved.routine, callee.routine);
    const WaitMatch& match = plan.matches[saved.wait];
    const auto within = [&](const std::string& failure) {
        return "in `" + migration_.schema.routines[saved.routine].key + "`, " + failure;
    };
    if (world.code[callee.routine].entry == nullptr) return within("this configuration has no code");
    if (!match.failure.empty()) return within(match.failure);
    if (match.lacks_result && has_result) return within("the result of its wait was not kept");

    Frame* frame = detail::checked(new_frame(world.ground(), callee.routine, callee.self));
    const std::string failure = fill_locals(saved, plan, *frame, world.memory.root(world.memory.root_of(id)));
    if (!failure.empty()) {
        free_frame(world, frame);
        return within(failure);
    }
    if (match.lacks_me) core::as<Entity>(slot_of(world, *frame, 0).value) = world.memory.entity_at(strand.entity);
    frame->migoi_resume = static_cast<std::uint16_t>(match.wait);
    if (match.wait != 0) frame->migoi_defer = static_cast<std::uint16_t>(resume_point_of(world, *frame).defer);
    frame->migoi_caller = caller;
    strand.leaf = frame;
    return "";
}

std::string FrameMigrator::fill_locals(const SavedFrame& saved, const Plan& plan, Frame& frame, const Strand& root) {
    const SavedRoutine& routine = migration_.schema.routines[saved.routine];
    const std::vector<SavedField>& locals = routine.locals_at(saved.wait);
    const std::int32_t now = migration_.state.frame;
    const bool is_held = root.has(Strand::is_held);
    const bool takes_me = routine_of(migration_.world, frame).takes_me;
    Cursor in(saved.locals);
    for (std::size_t i = 0; i < locals.size(); ++i) {
        const std::uint32_t place = plan.matches[saved.wait].slots[i];
        if (place == none) {
            migration_.saved.skip(in, locals[i].type);
            migration_.notes.dropped("the local `" + locals[i].name + "` of " + routine.key,
                                     "nothing needs it any more");
            continue;
        }
        const SlotView slot = slot_of(migration_.world, frame, place);
        if (!values_.convert(in, locals[i].type, slot.type, slot.value, plan.place))
            return "there is no value for `" + locals[i].name + "`: " + values_.misfit(locals[i].type, slot.type);
        // Code uses its own entity without a check.
        require(
            !takes_me || place != 0 || core::as<Entity>(slot.value) == migration_.world.memory.entity_at(root.entity),
            "a task runs for another entity than its fiber");
        if (slot.type->kind != core::TypeKind::timer) continue;
        // A paused strand's timers count from the moment of the pause.
        const std::int32_t last_run = core::as<detail::Timer>(slot.value).frame;
        require(last_run >= (is_held ? -now : 0) && last_run <= (is_held ? 0 : now), "a timer is out of range");
    }
    return "";
}

void FrameMigrator::await_source(const MigratedStrand& strand) {
    World& world = migration_.world;
    Memory& memory = world.memory;
    Strand& waiting = memory.strand(strand.id);
    const Scoped<StrandId> running(world.running, strand.id);
    const std::uint64_t source = strand.saved->source;
    if (strand.saved->awaits == Awaits::event) {
        const core::Type event = world.program->type(core::id_of(resume_point_of(world, *waiting.leaf).callee));
        check_wait(wait_event(world.ground(), memory.entity_at(static_cast<std::uint32_t>(source)), event.index()));
    } else if (strand.saved->awaits == Awaits::fiber) {
        const StrandId fiber = find_fiber(memory, detail::Fiber{source});
        const Frame* task = fiber != 0 ? memory.strand(fiber).leaf : nullptr;
        while (task != nullptr && task->migoi_caller != nullptr) task = task->migoi_caller;
        // A fiber that is gone has ended, as far as those who wait for it can tell.
        waiting.wait = Wait::ready;
        if (task != nullptr && can_return_to(*waiting.leaf, task->migoi_routine))
            check_wait(wait_fiber(world.ground(), detail::Fiber{source}));
    }
}

}  // namespace migoi::runtime::live
