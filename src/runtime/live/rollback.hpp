// Going back to an earlier frame by copying the world's memory.
#pragma once
#include "core/result.hpp"
#include "runtime/components.hpp"

namespace migoi::runtime::live {

/// Valid for the world that it was taken of, any number of times and in any order with others. Taking it again
/// reuses its memory.
class Snapshot {
public:
    [[nodiscard]] std::int32_t frame() const { return memory_.frame; }
    [[nodiscard]] std::size_t size() const { return sizeof memory_ + arena_.size(); }

private:
    friend class Rollback;

    Memory memory_{};
    Arena::Copy arena_;
    std::list<ObjectStore> objects_;
    bool is_whole_ = false;
};

/// One for a world, which must outlive it. Snapshots and restores are refused inside a callback.
/// Components that are C++ objects are copied, and what their copying throws passes through. A snapshot is then not
/// taken, and a restore changes nothing.
class Rollback {
public:
    explicit Rollback(World& world) : world_(world) {}

    Result<Done> snapshot(Snapshot& into) const;
    Result<Done> restore(const Snapshot& snapshot);

    /// Whether the frame that is running, or is the next to, has run before.
    [[nodiscard]] bool is_rerun() const { return world_.memory.frame < frames_run_; }

private:
    World& world_;
    std::list<ObjectStore> spare_objects_;  ///< Empty stores, kept for their memory.
    std::int32_t frames_run_ = 0;           ///< As of the last restore.
};

}  // namespace migoi::runtime::live
