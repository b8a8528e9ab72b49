// The public face of a `WorldProbe`.
#include <map>

#include "runtime/profile/reports.hpp"
#include "runtime/profile/world_probe.hpp"

namespace migoi {
namespace {

/// Gives the state's body. A private model with a namesake has its file in its name, which its routines' names lack.
Result<std::uint32_t> find_focus(const core::Description& description, const std::string& name) {
    if (name.empty()) return core::none;
    std::map<std::uint32_t, std::string> bodies;
    for (const core::ModelInfo& model : description.models) {
        for (const core::StateInfo& state : model.states) {
            if (state.body == core::none) continue;
            const std::string full_name = model.name + "." + state.name;
            const core::RoutineInfo& body = description.routines[state.body];
            if (name == full_name || name == description.files[body.file].path + ":" + body.name) return state.body;
            if (name == state.name || name == body.name) bodies.try_emplace(state.body, full_name);
        }
    }
    if (bodies.empty()) return Error{"there is no state `" + name + "` to focus on; name one as `Model.State`"};
    if (bodies.size() == 1) return bodies.begin()->first;
    std::string choices;
    for (const auto& [body, full_name] : bodies) choices += (choices.empty() ? "`" : ", `") + full_name + "`";
    return Error{"several models have a state `" + name + "`; focus on one of " + choices};
}

/// The game's function runs in the middle of a script, where it can neither change the world nor unwind. `fallback`
/// stands in for a result that it fails to give.
template <class Returned, class... Parameters, class... Fallback>
void confine(std::function<Returned(Parameters...)>& function, embed::Session& session, Fallback... fallback) {
    if (!function) return;
    function = [&session, given = std::move(function), fallback...](Parameters... arguments) {
        const runtime::Scoped<bool> read_only(session.is_read_only, true);
        const runtime::Scoped<bool> forgiven(session.has_tried_change, false);
        try {
            return given(arguments...);
        } catch (...) {
            return Returned(fallback...);
        }
    };
}

Profile with_notes(Profile profile, const profiling::WorldProbe& probe) {
    profile.notes = probe.notes();
    return profile;
}

}  // namespace

Result<Profiler> Profiler::start(World& world, ProfilerOptions options) {
    embed::Session& session = embed::Session::of(world);
    return session.inspect([&]() -> Result<Profiler> {
        if (const Status idle = session.check_idle(); !idle) return idle.error();
        if (const auto earlier = session.probe) earlier->leave_if_stopped();
        if (session.probe != nullptr) return Error{"the world already has a profiler"};
        if (options.frames_per_window < 1) return Error{"a window has at least one frame"};
        const Result<std::uint32_t> focus = find_focus(session.world->description, options.focus);
        if (!focus) return focus.error();
        confine(options.clock, session, std::int64_t{0});
        confine(options.on_begin, session);
        confine(options.on_end, session);
        // A thread's first watch asks the system for its stack, which takes longer than many a frame.
        const runtime::StackWatch warm_up(*session.world);
        const auto probe = std::make_shared<profiling::WorldProbe>(session, std::move(options), *focus);
        Profiler profiler(probe);
        session.probe = probe;
        session.show_tape_and_probe();
        probe->attach(*session.world);
        return profiler;
    });
}

Profiler& Profiler::operator=(Profiler&& other) noexcept {
    if (this == &other) return *this;
    stop();
    probe_ = std::move(other.probe_);
    return *this;
}

void Profiler::stop() {
    if (probe_ != nullptr) probe_->stop();
}

Profile Profiler::profile() const { return with_notes(probe_->ledger().whole_run(), *probe_); }
Profile Profiler::last_window() const { return with_notes(probe_->ledger().last_window(), *probe_); }
std::vector<FrameWindow> Profiler::windows() const { return probe_->ledger().windows(); }
std::string Profiler::table(std::size_t rows) const { return table_of(probe_->ledger(), probe_->notes(), rows); }
std::string Profiler::trace() const { return trace_of(probe_->ledger()); }
std::string Profiler::folded_stacks() const { return folded_stacks_of(probe_->ledger()); }

}  // namespace migoi
