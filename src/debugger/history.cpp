#include "debugger/history.hpp"

namespace migoi::debugger {
namespace {

constexpr std::size_t most_moments = 600;
constexpr std::size_t most_history_bytes = std::size_t{256} << 20;

/// Components that are C++ objects run the game's code as they are copied.
template <class Work>
Status with_rollback(embed::Session& session, const Work& work) {
    return session.inspect([&]() -> Status {
        const runtime::Scoped<bool> read_only(session.is_read_only, true);
        const Result<Done> done = work(session.rollback ? *session.rollback : session.rollback.emplace(*session.world));
        return done ? Status() : done.error();
    });
}

}  // namespace

void History::keep(embed::Session& session) {
    runtime::live::Snapshot spare;
    const auto drop = [&](Moment& moment) {
        bytes_ -= moment.snapshot.size();
        spare = std::move(moment.snapshot);
    };
    const std::size_t expected = moments_.empty() ? 0 : moments_.back().snapshot.size();
    for (; !moments_.empty() && moments_.back().snapshot.frame() >= session.world->memory.frame; moments_.pop_back())
        drop(moments_.back());
    for (; !moments_.empty() && (moments_.size() >= most_moments || bytes_ + expected > most_history_bytes);
         moments_.pop_front())
        drop(moments_.front());
    const Status taken = with_rollback(session, [&](const auto& rollback) { return rollback.snapshot(spare); });
    problem_ = taken ? "" : taken.error().message;
    if (!taken) return;
    bytes_ += spare.size();
    moments_.push_back({std::move(spare)});
}

void History::clear() {
    moments_.clear();
    bytes_ = 0;
}

void History::note_breakpoint(std::int32_t frame) {
    if (!moments_.empty() && moments_.back().snapshot.frame() == frame) moments_.back().has_breakpoint = true;
}

std::optional<std::int32_t> History::before(std::int32_t frame, bool has_breakpoint) const {
    const auto found = std::find_if(moments_.rbegin(), moments_.rend(), [&](const Moment& moment) {
        return moment.snapshot.frame() < frame && (moment.has_breakpoint || !has_breakpoint);
    });
    return found != moments_.rend() ? std::optional(found->snapshot.frame()) : std::nullopt;
}

std::optional<std::int32_t> History::oldest() const {
    return moments_.empty() ? std::nullopt : std::optional(moments_.front().snapshot.frame());
}

Status History::restore(embed::Session& session, std::int32_t frame) const {
    const auto found = std::ranges::find(moments_, frame, [](const Moment& moment) { return moment.snapshot.frame(); });
    if (found == moments_.end()) return Error{"the world has been loaded or reloaded since that frame"};
    Status restored = with_rollback(session, [&](auto& rollback) { return rollback.restore(found->snapshot); });
    if (restored) session.restart_tape();
    return restored;
}

}  // namespace migoi::debugger
