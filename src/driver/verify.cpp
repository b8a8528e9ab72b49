#include "driver/verify.hpp"

#include <fmt/core.h>

#include "runtime/live/state_hash.hpp"
#include "runtime/replay/recorder.hpp"
#include "runtime/replay/replayer.hpp"

namespace migoi::driver {
namespace {

/// What a world has done to the outside since the last comparison, in order, each worded for the user.
using Effects = std::vector<std::string>;

/// Notes each effect before `host` gets it.
Host observed(Host host, Effects& effects) {
    host.print = [&effects, print = std::move(host.print)](std::string_view line) {
        effects.push_back(fmt::format("prints \"{}\"", line));
        if (print) print(line);
    };
    host.on_fault = [&effects, on_fault = std::move(host.on_fault)](const runtime::FaultReport& report) {
        std::string text = "faults: " + report.message;
        for (const runtime::StackLine& line : report.stack)
            text += fmt::format("\n        in {} ({}:{})", line.routine, line.file, line.line);
        effects.push_back(std::move(text));
        if (on_fault) on_fault(report);
    };
    return host;
}

std::string side_by_side(std::string_view what, std::string_view interpreted, std::string_view native) {
    return fmt::format("{}\n    interpreter: {}\n    native:      {}", what, interpreted, native);
}

std::optional<std::string> compare_effects(const Effects& interpreted, const Effects& native) {
    const auto [left, right] = std::ranges::mismatch(interpreted, native);
    if (left == interpreted.end() && right == native.end()) return std::nullopt;
    return side_by_side("what they do", left != interpreted.end() ? *left : "nothing more",
                        right != native.end() ? *right : "nothing more");
}

std::optional<std::string> compare_states(const runtime::World& interpreted, const runtime::World& native) {
    if (runtime::state_hash(interpreted) == runtime::state_hash(native)) return std::nullopt;
    if (const auto found = runtime::first_difference(interpreted, native))
        return side_by_side("`" + found->path + "`", found->left, found->right);
    return side_by_side("the state hash", hash_text(interpreted), hash_text(native));
}

std::string moment(const runtime::World& world) {
    return world.memory.frame == 0 ? "before the first frame" : fmt::format("in frame {}", world.memory.frame - 1);
}

/// One run, and a world that replays it step by step.
class Lockstep {
public:
    Lockstep(Run& leader, Run& follower)
        : leader_(leader),
          follower_(follower),
          replayer_(insert<embed::Replayer>(follower)),
          recorder_(insert<embed::Recorder>(
              leader, [this](const embed::Chunk& chunk) { replayer_.append(chunk); }, 0)) {}
    Lockstep(const Lockstep&) = delete;
    Lockstep& operator=(const Lockstep&) = delete;
    ~Lockstep() { leader_.game().stop_recording(); }

    Status begin() {
        if (Status begun = leader_.begin(); !begun) return begun;
        return follow(&embed::Replayer::initialise);
    }

    Status step() {
        if (const Result<Done> stepped = leader_.step(); !stepped) return stepped.error();
        return follow(&embed::Replayer::step);
    }

    /// Empty if there are none.
    [[nodiscard]] std::string differences(const Effects& led, const Effects& followed) const {
        const std::optional<embed::Divergence>& calls = replayer_.divergence();
        std::string text;
        for (const auto& found : {compare_states(leader_.world(), follower_.world()),
                                  calls ? side_by_side("what they do", calls->recorded, calls->replayed)
                                        : compare_effects(led, followed)}) {
            if (found) text += fmt::format("the back ends differ {}, in {}\n", moment(leader_.world()), *found);
        }
        return text;
    }

private:
    template <class Tape, class... Arguments>
    static Tape& insert(Run& run, Arguments... arguments) {
        embed::Session& session = embed::Session::of(run.game());
        return static_cast<Tape&>(session.insert(std::make_unique<Tape>(session, arguments...)));
    }

    Status follow(Status (embed::Replayer::*part)()) {
        recorder_.flush();
        if (!recorder_.status()) return recorder_.status();
        const Status followed = (replayer_.*part)();
        return replayer_.divergence() ? Status() : followed;
    }

    Run& leader_;
    Run& follower_;
    embed::Replayer& replayer_;
    embed::Recorder& recorder_;
};

}  // namespace

Result<Verdict> verify(const std::shared_ptr<const runtime::Program>& interpreted,
                       const std::shared_ptr<const runtime::Program>& native, const RunOptions& options,
                       const Host& host) {
    Effects led;
    Effects followed;
    Result<Run> leader = Run::blank(interpreted, options, observed(host, led));
    Result<Run> follower =
        leader ? Run::blank(native, options, observed({.limits = host.limits}, followed)) : leader.error();
    if (!follower) return follower.error();
    Lockstep both(*leader, *follower);
    for (Status status = both.begin();; status = both.step()) {
        if (!status) return status.error();
        const std::string difference = both.differences(led, followed);
        if (!difference.empty() || leader->is_over()) {
            Verdict verdict{leader->world().memory.frame, hash_text(leader->world())};
            if (difference.empty()) return verdict;
            verdict.difference = difference;
            if (const auto value = runtime::first_difference(leader->world(), follower->world()))
                verdict.path = value->path;
            return verdict;
        }
        led.clear();
        followed.clear();
    }
}

}  // namespace migoi::driver
