#include "debugger/threads.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/frames.hpp"
#include "runtime/stack_walk.hpp"
#include "runtime/states.hpp"
#include "runtime/strands.hpp"

namespace migoi::debugger {
namespace {

using runtime::Strand;
using runtime::Wait;

constexpr std::size_t most_threads = 1000;

template <class Visit>
void for_each_strand(runtime::Memory& memory, const Visit& visit) {
    for (StrandId root = 1; root <= memory.last_root; ++root) {
        if (memory.root(root).wait != Wait::ended) runtime::for_each_in_tree(memory, root, visit);
    }
}

std::string wait_text(const runtime::World& world, const Strand& strand) {
    if ((strand.kind == Strand::Kind::branch ? world.memory.root(strand.root) : strand).has(Strand::is_held))
        return "paused";
    if (strand.has(Strand::must_change)) return "about to enter a state";
    if (strand.wait == Wait::ready) return "ready";
    if (strand.wait == Wait::resting) return "at rest";
    if (strand.wait == Wait::seconds)
        return fmt::format("waits {:.3g} more seconds", strand.deadline - world.memory.time);
    if (strand.leaf == nullptr || strand.leaf->migoi_resume == 0) return "waits for its turn";
    const core::ResumeInfo& wait = runtime::resume_point_of(world, *strand.leaf);
    if (!wait.callee.empty()) return "waits for " + wait.callee;
    switch (wait.kind) {
        case core::WaitKind::until: return "waits until its condition holds";
        case core::WaitKind::fiber: return "waits for a fiber";
        case core::WaitKind::race: return "waits for a race";
        case core::WaitKind::sync: return "waits for a sync";
        default: return fmt::format("waits for frame {}", strand.wake_frame);
    }
}

std::string strand_name(const runtime::World& world, const Strand& strand) {
    const std::uint64_t entity = world.memory.entities[strand.entity].serial;
    if (strand.kind == Strand::Kind::track) {
        const core::ModelInfo& model = world.description.models[strand.instance->migoi_model];
        const std::uint16_t state = runtime::track_of(world, strand).current;
        return fmt::format("{}#{}{}{}", model.name, entity,
                           strand.track != 0 ? " " + model.tracks[strand.track].name : "",
                           state != runtime::no_state ? " in " + model.states[state].name : "");
    }
    std::string name = "a fiber";
    for (const runtime::Frame* frame = strand.leaf; frame != nullptr; frame = frame->migoi_caller) {
        const core::RoutineInfo& routine = runtime::routine_of(world, *frame);
        if (!routine.name.empty()) name = routine.name;
        if (routine.kind == core::RoutineKind::branch) break;
    }
    return fmt::format("{} on entity#{}", name, entity);
}

StackFrame waiting_frame(const Debuggee& debuggee, runtime::Frame& frame) {
    const runtime::World& world = debuggee.world();
    const core::RoutineInfo& routine = runtime::routine_of(world, frame);
    const std::uint32_t line = runtime::place_of(world, frame).line;
    StackFrame made{{frame.migoi_routine}, {routine.name, world.description.files[routine.file].path, line}};
    made.frame = &frame;
    made.self = runtime::self_of(world, frame);
    if (const Scripts* scripts = debuggee.scripts(); scripts != nullptr && routine.cpp_path.empty()) {
        made.scope.instruction =
            scripts->image()->bytecode.routines[frame.migoi_routine].resume_points[frame.migoi_resume];
    }
    return made;
}

/// For a level that runs the debugger's bytecode.
void find_registers(const Debuggee& debuggee, const Context& level, StackFrame& frame) {
    const Scripts& scripts = *debuggee.scripts();
    const core::RoutineInfo& routine = scripts.description().routines[frame.scope.routine];
    const std::uint32_t instruction = scripts.image()->index_of(level.site);
    if (instruction < scripts.info().routines[frame.scope.routine].entry) return;
    frame.scope.instruction = instruction;
    frame.registers = debuggee.sighting(level).registers;
    const bool can_wait = core::can_wait(routine.kind);
    if (can_wait) frame.frame = core::as<runtime::Frame*>(frame.registers + core::frame_register);
    const core::Register self = can_wait ? core::frame_self_register : core::first_parameter_register;
    if (routine.has_self) frame.self = core::as<runtime::Instance*>(frame.registers + self);
}

void add_level(const Debuggee& debuggee, const Context& level, std::vector<StackFrame>& stack) {
    const runtime::World& world = debuggee.world();
    StackFrame frame{.scope = {world.locate(level.site).routine}, .is_native = level.site % 2 != 0};
    if (frame.scope.routine == none) return;
    runtime::walk_site(world, level.site, [&](const StackLine& line) { frame.place = line; });
    const core::RoutineInfo& routine = world.description.routines[frame.scope.routine];
    if (!frame.is_native && debuggee.scripts() != nullptr && debuggee.scripts()->image()->holds(level.site)) {
        find_registers(debuggee, level, frame);
    } else if (core::can_wait(routine.kind)) {
        frame.self = runtime::self_of(world, *runtime::running_frame(world));
    } else if (routine.has_self && debuggee.sighting(level).native_routine == frame.scope.routine) {
        frame.self = debuggee.sighting(level).native_self;
    }
    stack.push_back(frame);
}

/// For a track that has no frame, so that its variables can still be seen.
void add_idle_track(const runtime::World& world, const Strand& track, std::vector<StackFrame>& stack) {
    const std::uint16_t state = runtime::track_of(world, track).current;
    if (state == runtime::no_state) return;
    const std::uint32_t body = world.description.models[track.instance->migoi_model].states[state].body;
    const core::RoutineInfo& routine = world.description.routines[body];
    stack.push_back({.scope = {body},
                     .place = {routine.name, world.description.files[routine.file].path, routine.line},
                     .self = track.instance});
}

/// A routine that makes no use of `me` is taken to have its caller's.
Entity me_of(const Debuggee& debuggee, const StackFrame& frame, Entity callers) {
    if (frame.self != nullptr) return lib::entity_of(*frame.self);
    if (debuggee.scripts() == nullptr) return callers;
    for (const VisibleLocal& local : debuggee.scripts()->locals_in(frame.scope)) {
        if (local.info->is_me && local.is_kept) return core::as<Entity>(address_of(*debuggee.scripts(), frame, local));
    }
    return callers;
}

}  // namespace

std::uint32_t thread_of(const runtime::World& world, StrandId strand) {
    if (strand == 0) return game_thread;
    return static_cast<std::uint32_t>((world.memory.strand(strand).serial - 1) % (game_thread - 1) + 1);
}

StrandId strand_of(runtime::World& world, std::uint32_t thread) {
    StrandId found = 0;
    for_each_strand(world.memory, [&](StrandId id, const Strand& /*strand*/) {
        if (thread_of(world, id) == thread) found = id;
    });
    return found;
}

std::vector<Thread> list_threads(runtime::World& world, const Context* top, std::uint32_t wanted) {
    std::vector<Thread> threads;
    std::size_t left_out = 0;
    for_each_strand(world.memory, [&](StrandId id, const Strand& strand) {
        if (threads.size() >= most_threads && thread_of(world, id) != wanted) {
            ++left_out;
            return;
        }
        const bool is_running = top != nullptr && id == world.running;
        threads.push_back({thread_of(world, id),
                           strand_name(world, strand) + ": " + (is_running ? "running" : wait_text(world, strand))});
    });
    if (left_out != 0) {
        threads.push_back({game_thread, fmt::format("the game ({} more threads are not listed)", left_out)});
    } else if (threads.empty() || wanted == game_thread) {
        threads.push_back({game_thread, "the game"});
    }
    return threads;
}

std::vector<StackFrame> stack_of(const Debuggee& debuggee, StrandId strand, const Context* top) {
    const runtime::World& world = debuggee.world();
    std::vector<StackFrame> stack;
    if (top != nullptr && strand == world.running)
        runtime::for_each_level(world, *top, [&](const Context& level) { add_level(debuggee, level, stack); });
    Entity me{};
    if (strand != 0) {
        const Strand& own = world.memory.strand(strand);
        me = world.memory.entity_at(own.entity);
        runtime::for_each_frame(stack.empty() || own.leaf == nullptr ? own.leaf : own.leaf->migoi_caller,
                                [&](runtime::Frame& frame) { stack.push_back(waiting_frame(debuggee, frame)); });
        if (stack.empty() && own.kind == Strand::Kind::track) add_idle_track(world, own, stack);
    }
    std::for_each(stack.rbegin(), stack.rend(), [&](StackFrame& frame) {
        frame.scope.has_self = frame.self != nullptr;
        frame.me = me = me_of(debuggee, frame, me);
        frame.strand = strand;
    });
    return stack;
}

void* address_of(const Scripts& scripts, const StackFrame& frame, const VisibleLocal& local) {
    if (!local.is_kept) return nullptr;
    const auto pointer_in = [&](core::Register at) { return core::as<void*>(frame.registers + at); };
    if (!local.info->is_in_frame) return core::offset_by(pointer_in(local.info->base), local.info->offset);
    void* home = frame.frame;
    std::uint32_t levels_out = local.levels_out;
    if (home == nullptr && levels_out == 0) {
        home = pointer_in(scripts.info().routines[frame.scope.routine].frame);
    } else if (home == nullptr) {
        home = pointer_in(scripts.image()->bytecode.routines[frame.scope.routine].parameters.front().at);
        --levels_out;
    }
    for (; levels_out > 0; --levels_out) home = core::as<runtime::Frame>(home).migoi_caller;
    return core::offset_by(home, local.info->offset);
}

}  // namespace migoi::debugger
