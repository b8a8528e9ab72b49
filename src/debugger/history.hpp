// The world as each of the last frames began, for stepping back.
#pragma once
#include <deque>

#include "runtime/embed/session.hpp"

namespace migoi::debugger {

class History {
public:
    /// Between steps. It takes the place of what was kept for this frame and later ones.
    void keep(embed::Session& session);
    void clear();
    void note_breakpoint(std::int32_t frame);

    /// The latest frame before `frame`, or with `has_breakpoint` the latest in which one stopped the world.
    [[nodiscard]] std::optional<std::int32_t> before(std::int32_t frame, bool has_breakpoint = false) const;
    [[nodiscard]] std::optional<std::int32_t> oldest() const;
    /// Why the last frame could not be kept. Empty if it was.
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// Between steps.
    Status restore(embed::Session& session, std::int32_t frame) const;

private:
    struct Moment {
        runtime::live::Snapshot snapshot;
        bool has_breakpoint = false;
    };

    std::deque<Moment> moments_;
    std::size_t bytes_ = 0;
    std::string problem_;
};

}  // namespace migoi::debugger
