// A world's life, its steps and its systems.
#include <cmath>

#include "core/out_of_memory.hpp"
#include "runtime/embed/session.hpp"
#include "runtime/probe.hpp"

namespace migoi {
namespace {

/// Only the first `count`: later ones were connected during this step.
void run_systems(embed::Session& session, std::size_t count, detail::Phase phase) {
    if (count == 0) return;
    const runtime::PhaseZone zone(session.probe.get(), runtime::Phase::systems);
    for (std::size_t i = 0; i < count; ++i) {
        embed::Slot& slot = *session.systems[i];
        if (!slot.is_connected) continue;
        const embed::Running running(slot);
        session.guard(session.world->ground(), "a system", [&] { slot.stepper(phase); });
    }
}

/// The game's systems have run, and `part` is the next part of the step.
void run_after_systems(embed::Session& session, void (runtime::World::*part)()) {
    if (session.tape != nullptr) {
        session.tape->play();
        session.tape->resume();
    }
    const embed::ScriptsTurn turn(session.tape);
    (*session.world.*part)();
}

void order_systems(embed::Slots& systems) {
    std::erase_if(systems, [](const auto& slot) { return !slot->is_connected; });
    const auto goes_first = [](const auto& left, const auto& right) { return left->priority > right->priority; };
    if (!std::ranges::is_sorted(systems, goes_first)) std::ranges::stable_sort(systems, goes_first);
}

}  // namespace

World::World(Blank /*tag*/, std::shared_ptr<const embed::Linked> linked, WorldOptions options)
    : session_(std::make_unique<embed::Session>(*this, std::move(linked), std::move(options))) {}

World::World(const Program& program, WorldOptions options) : World(Blank{}, program.linked_, std::move(options)) {
    session_->initialise();
}

Result<std::unique_ptr<World>> World::make(const Program& program, WorldOptions options) {
    return or_out_of_memory(
        [&]() -> Result<std::unique_ptr<World>> { return std::make_unique<World>(program, std::move(options)); });
}

World::~World() { session_->shut_down(); }

Status World::step(float dt) {
    embed::Session& session = *session_;
    if (Status idle = session.check_idle(); !idle) return idle;
    if (!std::isfinite(dt) || dt < 0) return error_saying("a step's `dt` is a finite number that is not negative");
    if (frame() == INT32_MAX) return error_saying("the world has run the most frames that it can");
    const runtime::Scoped<bool> stepping(session.is_stepping, true);
    return session.inspect([&]() -> Status {
        if (const auto probe = session.probe) [[unlikely]]
            probe->leave_if_stopped();
        const runtime::PhaseZone zone(session.probe.get(), runtime::Phase::step);
        session.note(embed::Act::step, [&] { return Value::List{{double{dt}}}; });
        order_systems(session.systems);
        const std::size_t count = session.systems.size();
        session.world->memory.dt = dt;
        run_systems(session, count, detail::Phase::pre_update);
        run_systems(session, count, detail::Phase::update);
        run_after_systems(session, &runtime::World::run_frame);
        session.settle();
        run_systems(session, count, detail::Phase::post_update);
        run_after_systems(session, &runtime::World::end_frame);
        if (session.tape != nullptr) session.tape->end_step();
        return {};
    });
}

std::int32_t World::frame() const { return session_->world->memory.frame; }
double World::time() const { return session_->world->memory.time; }
float World::dt() const { return session_->world->memory.dt; }
Program World::program() const { return Program(session_->linked); }

Connection World::connect(int priority, Stepper stepper) {
    return session_->blank_without_memory([&] {
        return Connection(session_->systems.emplace_back(
            std::make_shared<embed::Slot>(embed::Slot{.stepper = std::move(stepper), .priority = priority})));
    });
}

}  // namespace migoi
