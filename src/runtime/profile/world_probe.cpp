#include "runtime/profile/world_probe.hpp"

#include <array>
#include <utility>

#include "runtime/interpreted.hpp"
#include "runtime/swap.hpp"

namespace migoi::profiling {
namespace {

using core::RoutineKind;
using runtime::Phase;

Zone::Kind zone_kind_of(RoutineKind kind) {
    switch (kind) {
        case RoutineKind::state: return Zone::Kind::state;
        case RoutineKind::handler: return Zone::Kind::handler;
        case RoutineKind::task:
        case RoutineKind::branch: return Zone::Kind::task;
        default: return Zone::Kind::function;
    }
}

/// In the order of `Phase`.
constexpr std::array phase_names{"(step)",     "(steering)", "(scheduler)",      "(motion)",
                                 "(contacts)", "(systems)",  "(event handlers)", "(print)"};

/// Ends the zones that begin while it lives, of which a fault may have left any open.
class Bracket {
public:
    explicit Bracket(Ledger& ledger) : ledger_(ledger), depth_(ledger.depth()) {}
    Bracket(const Bracket&) = delete;
    Bracket& operator=(const Bracket&) = delete;
    ~Bracket() { ledger_.end_down_to(depth_); }

private:
    Ledger& ledger_;
    std::size_t depth_;
};

}  // namespace

WorldProbe::WorldProbe(embed::Session& session, ProfilerOptions options, std::uint32_t focus)
    : session_(&session), ledger_(std::move(options)) {
    for (const char* name : phase_names) {
        const bool is_games = static_cast<Phase>(phase_zones_.size()) >= Phase::systems;
        phase_zones_.push_back(ledger_.zone_for(name, {is_games ? Zone::Kind::game : Zone::Kind::runtime, name}));
    }
    if (focus != none) ledger_.focus_on(look_up_routine(focus));
    ledger_.begin_step(session.world->memory.frame);
}

void WorldProbe::attach(runtime::World& world) {
    world.probe = this;
    runtime::install_code(world);
}

void WorldProbe::instrument(runtime::World& world) {
    forget_numbers(world.description);
    world.api.call_extern = call_extern;
    if (world.debugger != nullptr) return;
    world.api.begin_zone = begin_native;
    world.api.end_zone = end_native;
    for (const runtime::InterpretedCode::Pointer& code : world.program->backend().interpreted)
        world.private_code.push_back(code->profiled(world.code));
    put_doors(world);
}

void WorldProbe::forget_numbers(const core::Description& description) {
    routine_zones_.assign(description.routines.size(), not_looked_up);
    extern_zones_.assign(description.externs.size(), not_looked_up);
}

void WorldProbe::put_doors(runtime::World& world) {
    doors_.resize(world.code.size());
    for (std::uint32_t routine = 0; routine < doors_.size(); ++routine) {
        const core::RoutineInfo& info = world.description.routines[routine];
        const bool is_generated = world.program->backend().origin(routine).is_native && info.cpp_path.empty();
        doors_[routine] = {this, world.code[routine], routine, info.kind, is_generated};
        if (world.code[routine].entry != nullptr) world.code[routine] = {enter, &doors_[routine]};
    }
    for (const core::ModelInfo& model : world.description.models) {
        for (const core::StateInfo& state : model.states) {
            if (state.exit != none) doors_[state.exit].state = state.body;
            for (const core::HandlerInfo& handler : state.handlers) doors_[handler.routine].state = state.body;
        }
    }
}

void WorldProbe::stop() {
    ledger_.close();
    if (session_ != nullptr && session_->check_idle()) leave_if_stopped();
}

void WorldProbe::leave_if_stopped() {
    if (!ledger_.is_closed()) return;
    embed::Session& session = *std::exchange(session_, nullptr);
    runtime::World& world = *session.world;
    world.probe = nullptr;
    world.api.begin_zone = nullptr;
    world.api.call_extern = embed::Session::call_extern;
    runtime::install_code(world);
    session.probe = nullptr;
    session.show_tape_and_probe();
}

std::vector<std::string> WorldProbe::notes() const {
    std::vector<std::string> all;
    if (lacks_native_zones_) {
        all.emplace_back(
            "Some native code has no zones, so the functions that it calls directly count as their callers. It has "
            "them in the debug configuration, and in release with MIGOI_PROFILE defined.");
    }
    if (was_debugged_) all.emplace_back("While a debugger was attached, scripts counted as the phase that ran them.");
    if (ledger_.tree().is_cut()) {
        all.push_back("Call stacks are cut at a depth of " + std::to_string(CallTree::most_depth) + ", and after " +
                      std::to_string(CallTree::most_nodes) + " different ones. Each zone's own figures are whole.");
    }
    return all;
}

void WorldProbe::begin(Phase phase) {
    if (phase == Phase::step) {
        step_depth_ = ledger_.depth();
        ledger_.begin_step(session_->world->memory.frame);
        was_debugged_ = was_debugged_ || session_->world->debugger != nullptr;
    }
    check_for_zones();
    ledger_.begin(phase_zones_[static_cast<std::size_t>(phase)], Way::phase);
}

void WorldProbe::end_phase() {
    ledger_.end_phase();
    if (ledger_.depth() != step_depth_) return;
    step_depth_ = 0;
    ledger_.end_frame();
}

WorldProbe& WorldProbe::of(const detail::Context& level) {
    return static_cast<WorldProbe&>(*runtime::world_of(level).probe);
}

detail::Flow WorldProbe::enter(detail::Context* level, const void* door, detail::Instance* self, void* argument) {
    const Door& own = core::as<Door>(door);
    WorldProbe& probe = *own.probe;
    const Bracket bracket(probe.ledger_);
    probe.check_for_zones();
    probe.begin_entry(own, level, argument);
    probe.awaits_native_zone_ = own.is_generated;
    const detail::Flow flow = own.code.entry(level, own.code.data, self, argument);
    probe.check_for_zones();
    return flow;
}

void WorldProbe::check_for_zones() {
    if (std::exchange(awaits_native_zone_, false)) lacks_native_zones_ = true;
}

void WorldProbe::begin_entry(const Door& door, const detail::Context* level, void* argument) {
    bool is_resumed = false;
    if (core::can_wait(door.kind)) {
        const auto& frame = core::as<detail::Frame>(argument);
        is_resumed = frame.migoi_resume != 0;
        begin_around(frame.migoi_caller);
    } else if (door.kind == RoutineKind::defer && level == &runtime::world_of(*level).ground() + 1) {
        begin_around(static_cast<detail::Frame*>(static_cast<void**>(argument)[1]));
    } else if (door.state != none) {
        ledger_.begin(zone_of(door.state), Way::around);
    }
    ledger_.begin(zone_of(door.routine), is_resumed ? Way::resumed : Way::entered);
}

void WorldProbe::begin_around(const detail::Frame* frame) {
    for (; frame != nullptr; frame = frame->migoi_caller) callers_.push_back(frame->migoi_routine);
    for (; !callers_.empty(); callers_.pop_back()) ledger_.begin(zone_of(callers_.back()), Way::around);
}

bool WorldProbe::begin_native(detail::Context& level, std::uint64_t site) {
    WorldProbe& probe = of(level);
    const runtime::World& world = runtime::world_of(level);
    if (std::exchange(probe.awaits_native_zone_, false) || world.debugger != nullptr) return false;
    const std::uint32_t routine = world.program->locate(site).routine;
    if (routine != none) probe.call(routine);
    return routine != none;
}

void WorldProbe::end_native(detail::Context& level) { of(level).leave_routine(); }

bool WorldProbe::call_extern(detail::Context& level, std::uint32_t index, Entity me, void** values) {
    WorldProbe& probe = of(level);
    const Bracket bracket(probe.ledger_);
    probe.ledger_.begin(probe.extern_zone(index), Way::entered);
    return embed::Session::call_extern(level, index, me, values);
}

std::uint32_t WorldProbe::look_up_routine(std::uint32_t index) {
    const core::Description& description = session_->world->description;
    const core::RoutineInfo& routine = description.routines[index];
    if (routine.name.empty()) return none;
    std::uint32_t model = none;
    if (routine.model != none) {
        const std::string& name = description.models[routine.model].name;
        model = ledger_.zone_for(name, {Zone::Kind::model, name});
    }
    const std::string& file = description.files[routine.file].path;
    return ledger_.zone_for(routine.key, {zone_kind_of(routine.kind), routine.name, file, routine.line}, model);
}

std::uint32_t WorldProbe::extern_zone(std::uint32_t index) {
    if (extern_zones_[index] != not_looked_up) return extern_zones_[index];
    constexpr std::array roles{"", " (begin)", " (poll)", " (cancel)"};
    const core::Description& description = session_->world->description;
    const core::ExternInfo& info = description.externs[index];
    Zone zone{Zone::Kind::game, info.name + roles.at(static_cast<std::size_t>(info.role)),
              description.files[info.file].path, info.line};
    return extern_zones_[index] = ledger_.zone_for(info.signature, std::move(zone));
}

}  // namespace migoi::profiling
