#include "driver/verify.hpp"

#include <fmt/core.h>

#include <deque>

#include "runtime/state_hash.hpp"

namespace migoi::driver {
namespace {

/// What a world has done to the outside since the last comparison, in order, each worded for the user.
using Effects = std::vector<std::string>;

/// The bytes of the results that the native world has yet to be given, by the extern's signature.
using ExternResults = std::unordered_map<std::string, std::deque<std::string>>;

std::size_t result_size(const core::Description& description, const std::string& signature) {
    const std::string_view result = std::string_view(signature).substr(0, signature.rfind(' ', signature.rfind('(')));
    const auto type = std::ranges::find(description.types, result, &core::TypeInfo::name);
    return type != description.types.end() ? type->size : 0;
}

/// Notes each effect before `host` gets it.
runtime::Host observed(runtime::Host host, Effects& effects) {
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
    for (auto& [signature, function] : host.externs) {
        function = [&effects, effect = "calls `" + signature + "`", call = function](Entity me, void* const* values) {
            effects.push_back(effect);
            call(me, values);
        };
    }
    return host;
}

runtime::Host recording(runtime::Host host, const core::Description& description, ExternResults& results) {
    for (auto& [signature, function] : host.externs) {
        function = [&queue = results[signature], size = result_size(description, signature), call = function](
                       Entity me, void* const* values) {
            call(me, values);
            if (size != 0) queue.emplace_back(static_cast<const char*>(values[0]), size);
        };
    }
    return host;
}

runtime::Host replaying(const runtime::Limits& limits, ExternResults& results) {
    runtime::Host host{.limits = limits};
    for (auto& [signature, recorded] : results) {
        host.externs[signature] = [&queue = recorded](Entity /*me*/, void* const* values) {
            if (queue.empty()) return;
            queue.front().copy(static_cast<char*>(values[0]), queue.front().size());
            queue.pop_front();
        };
    }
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

}  // namespace

Result<Verdict> verify(const std::shared_ptr<const runtime::Program>& interpreted,
                       const std::shared_ptr<const runtime::Program>& native, const RunOptions& options,
                       const runtime::Host& host) {
    ExternResults results;
    Effects led;
    Effects followed;
    Run leader(interpreted, options, observed(recording(host, interpreted->description(), results), led));
    Run follower(native, options, observed(replaying(host.limits, results), followed));
    for (;;) {
        std::string difference;
        for (const auto& found : {compare_states(leader.world(), follower.world()), compare_effects(led, followed)}) {
            if (found) difference += fmt::format("the back ends differ {}, in {}\n", moment(leader.world()), *found);
        }
        if (!difference.empty() || leader.is_over()) {
            return Verdict{leader.world().memory.frame, hash_text(leader.world()),
                           difference.empty() ? std::nullopt : std::optional(difference)};
        }
        led.clear();
        followed.clear();
        for (Run* run : {&leader, &follower}) {
            if (const Result<Done> stepped = run->step(); !stepped) return stepped.error();
        }
    }
}

}  // namespace migoi::driver
