#include "debugger/adapter.hpp"

namespace migoi::debugger {

void Adapter::serve(const Mail& mail) {
    if (mail.kind == Mail::Kind::end) return leave();
    if (mail.kind == Mail::Kind::malformed) return outbox_.refuse(mail.message, mail.fault);
    try {
        dispatch(mail.message);
    } catch (const Failure& failure) {
        outbox_.refuse(mail.message, failure.message);
    } catch (const std::exception& failure) {
        outbox_.refuse(mail.message, std::string("internal error: ") + failure.what());
    }
}

void Adapter::serve_all(Context* top) {
    const runtime::Scoped<Context*> running(top_, top);
    while (!is_over_ && inbox_.has_mail()) serve(inbox_.take());
}

void Adapter::leave() {
    is_stopped_ = false;
    step_.reset();
    way_back_.reset();
    if (!std::exchange(is_over_, true)) venue_.leave();
}

void Adapter::begin(const Json& request, World& world, Recipe recipe) {
    const Json& arguments = part(request, "arguments");
    if (flag_in(arguments, "stopOnEntry")) pause_ = venue_.is_game() ? Pause::soon : Pause::on_entry;
    if (!flag_in(arguments, "noDebug")) target_.emplace(world, std::move(recipe), static_cast<Observer&>(*this));
    has_begun_ = true;
    outbox_.answer(request, Json::object());
    follow_world();
}

void Adapter::end() {
    if (target_) target_->debuggee.abandon();
    target_.reset();
    breakpoints_.move_to(nullptr, why_no_scripts());
}

std::string Adapter::why_no_scripts() const {
    if (target_) return target_->debuggee.problem();
    return has_begun_ ? "nothing is being debugged" : "the program has not been started yet";
}

void Adapter::follow_world() {
    const Debuggee::Change change = target_ ? target_->debuggee.follow() : Debuggee::Change::code;
    if (change == Debuggee::Change::nothing) return;
    if (change == Debuggee::Change::world) target_->history.clear();
    if (target_ && scripts() == nullptr) outbox_.show("important", "No breakpoint is set: " + why_no_scripts() + "\n");
    for (const Breakpoint* moved : breakpoints_.move_to(scripts(), why_no_scripts()))
        outbox_.tell("breakpoint", {{"reason", "changed"}, {"breakpoint", to_json(*moved)}});
    arm();
}

void Adapter::arm() {
    if (target_) target_->debuggee.interpret(breakpoints_.arm(scripts()));
}

std::int32_t Adapter::update() {
    if (target_) follow_world();
    const bool was_asked = pause_ == Pause::at_update;
    if (!way_back_) serve_all(nullptr);
    if (!target_ || is_over_) return 0;
    if (!way_back_) {
        target_->history.keep(target_->debuggee.session());
        if (pause_ == Pause::soon) pause_ = Pause::at_update;
        const bool has_rerun = pause_ == Pause::after_rerun && target_->debuggee.world().memory.frame != rerun_frame_;
        if (!was_asked && !has_rerun) return 0;
        stop(has_rerun ? "step" : "pause", nullptr);
    }
    std::int32_t undone = 0;
    while (way_back_) undone += go_back();
    // Variables may have been set.
    target_->history.keep(target_->debuggee.session());
    return undone;
}

std::int32_t Adapter::go_back() {
    const WayBack way = *std::exchange(way_back_, std::nullopt);
    const std::int32_t from = target_->debuggee.world().memory.frame;
    const Status restored = target_->history.restore(target_->debuggee.session(), way.frame);
    if (!restored) outbox_.show("important", "Cannot step back: " + restored.error().message + "\n");
    if (restored && way.runs_to_breakpoint) {
        pause_ = Pause::after_rerun;
        rerun_frame_ = way.frame;
    } else {
        const std::int32_t frame = target_->debuggee.world().memory.frame;
        stop("step", nullptr, {{"description", "Paused before frame " + std::to_string(frame)}});
    }
    return restored ? from - way.frame : 0;
}

bool Adapter::wants_every_statement() const {
    return step_ || (pause_ != Pause::unwanted && pause_ != Pause::after_rerun) || inbox_.has_mail();
}

void Adapter::reach(std::uint32_t probe, Context& level) {
    if (!breakpoints_.is_armed(probe) && !wants_every_statement()) return;
    if (way_back_ || target_->evaluator.is_running()) return;
    if (scripts()->info().probes[probe].kind == compiler::Probe::Kind::statement) serve_all(&level);
    if (!is_over_) consider_stopping(probe, level);
}

void Adapter::consider_stopping(std::uint32_t number, Context& level) {
    Debuggee& debuggee = target_->debuggee;
    if (breakpoints_.is_armed(number)) {
        const Verdict verdict = breakpoints_.pass(number, debuggee, target_->evaluator, level);
        if (!verdict.output.empty()) outbox_.show("console", verdict.output);
        if (!verdict.stops.empty()) {
            target_->history.note_breakpoint(debuggee.world().memory.frame);
            return stop("breakpoint", &level, {{"hitBreakpointIds", verdict.stops}});
        }
    }
    const compiler::Probe& probe = scripts()->info().probes[number];
    if (step_ && step_->ends_at(debuggee, probe, level)) return stop("step", &level);
    if (probe.kind != compiler::Probe::Kind::statement) return;
    if (pause_ == Pause::soon || pause_ == Pause::at_update) return stop("pause", &level);
    if (pause_ == Pause::on_entry && debuggee.world().running != 0 && !scripts()->is_built_in(probe.routine))
        stop("entry", &level);
}

bool Adapter::takes_fault(Context& level, const FaultReport& report) {
    if (target_->evaluator.is_running()) {
        target_->evaluator.note_fault(report);
        return true;
    }
    if (way_back_ || is_over_) return !is_over_;
    if (venue_.is_game()) outbox_.show("stderr", to_text(report));
    if (stops_at_faults_) {
        const runtime::Scoped<const FaultReport*> shown(fault_, &report);
        stop("exception", &level, {{"description", "Paused on a fault"}, {"text", report.message}});
    }
    return false;
}

bool Adapter::takes_print(std::string_view line) {
    const bool is_own = target_->evaluator.is_running();
    if (is_own || (venue_.is_game() && !way_back_ && !is_over_))
        outbox_.show(is_own ? "console" : "stdout", std::string(line) + "\n");
    return is_own || way_back_;
}

void Adapter::stop(const char* reason, Context* top, Json details) {
    runtime::World& world = target_->debuggee.world();
    if (top != nullptr) {
        thread_ = thread_of(world, world.running);
    } else if (strand_of(world, thread_) == 0) {
        thread_ = list_threads(world, nullptr, 0).front().id;
    }
    step_.reset();
    pause_ = Pause::unwanted;
    is_stopped_ = true;
    const runtime::Scoped<Context*> running(top_, top);
    inspection_.emplace(target_->debuggee, target_->evaluator, top);
    details.update({{"reason", reason}, {"threadId", thread_}, {"allThreadsStopped", true}});
    outbox_.tell("stopped", std::move(details));
    while (is_stopped_) serve(inbox_.take());
    inspection_.reset();
}

}  // namespace migoi::debugger
