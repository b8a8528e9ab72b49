#include "debugger/stepping.hpp"

#include "runtime/stack_walk.hpp"
#include "runtime/strands.hpp"

namespace migoi::debugger {
namespace {

/// A track between two states counts as having one.
std::size_t frames_of(const runtime::Memory& memory, StrandId strand) {
    std::size_t count = 0;
    if (strand != 0) runtime::for_each_frame(memory.strand(strand).leaf, [&](const runtime::Frame&) { ++count; });
    return std::max<std::size_t>(count, 1);
}

/// A track that has stopped or faulted is still there, but nothing of it runs unless another sends it on.
bool is_finished(const runtime::Strand& root) {
    using runtime::Strand;
    return root.wait == runtime::Wait::ended ||
           (root.wait == runtime::Wait::resting && !root.has(Strand::is_busy | Strand::must_change));
}

}  // namespace

Step::Step(Kind kind, const Debuggee& debuggee, StrandId strand, const Context* top) : kind_(kind) {
    const runtime::World& world = debuggee.world();
    const bool is_running = top != nullptr && strand == world.running;
    depth_ = {frames_of(world.memory, strand), is_running ? std::max<std::size_t>(debuggee.depth_of(*top), 1) : 1};
    if (strand == 0) return;
    serial_ = world.memory.strand(strand).serial;
    root_ = world.memory.root_of(strand);
    root_serial_ = world.memory.root(root_).serial;
}

bool Step::has_root(const runtime::Memory& memory) {
    const auto is_it = [&] { return root_ <= memory.last_root && memory.root(root_).serial == root_serial_; };
    if (!is_it()) {
        root_ = 1;
        while (root_ <= memory.last_root && !is_it()) ++root_;
    }
    return is_it() && !is_finished(memory.root(root_));
}

/// Whether a statement of another strand ends the step.
bool Step::moves_to(runtime::World& world, StrandId other) {
    if (serial_ == 0 || !has_root(world.memory)) return true;
    if (world.memory.root_of(other) != root_) return false;
    for (StrandId at = other; at != root_;) {
        at = world.memory.strand(at).parent;
        if (world.memory.strand(at).serial == serial_) return kind_ == Kind::in;
    }
    bool lives = false;
    runtime::for_each_in_tree(world.memory, root_, [&](StrandId /*id*/, const runtime::Strand& strand) {
        lives = lives || strand.serial == serial_;
    });
    return !lives;
}

bool Step::ends_at(const Debuggee& debuggee, const compiler::Probe& probe, const Context& level) {
    using enum compiler::Probe::Kind;
    runtime::World& world = debuggee.world();
    const Scripts& scripts = *debuggee.scripts();
    const bool is_users =
        !scripts.is_built_in(probe.routine) && !scripts.description().routines[probe.routine].name.empty();
    const bool can_stop = probe.kind == statement && is_users;
    if ((world.running != 0 ? world.memory.strand(world.running).serial : 0) != serial_)
        return can_stop && moves_to(world, world.running);
    if (kind_ == Kind::in) return can_stop;
    const Depth depth{frames_of(world.memory, world.running), debuggee.depth_of(level)};
    if (depth > depth_) return false;
    // It has returned, another routine has taken its place, or a state's body begins anew.
    const bool has_left = depth < depth_ || probe.kind == entry;
    depth_ = depth;
    if (kind_ == Kind::out && has_left) {
        kind_ = Kind::over;
        if (probe.kind == back && is_users) return true;
    }
    return kind_ == Kind::over && can_stop;
}

}  // namespace migoi::debugger
