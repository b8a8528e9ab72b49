// Where a step through the code ends.
#pragma once
#include "debugger/threads.hpp"

namespace migoi::debugger {

/// It stays with its strand through any wait. If that ends, it ends at the next statement that runs.
class Step {
public:
    enum class Kind : std::uint8_t { over, in, out };

    /// `top` is the level that is running, or null.
    Step(Kind kind, const Debuggee& debuggee, StrandId strand, const Context* top);

    bool ends_at(const Debuggee& debuggee, const compiler::Probe& probe, const Context& level);

private:
    /// The frames of a strand, and then the levels above its last.
    using Depth = std::pair<std::size_t, std::size_t>;

    bool moves_to(runtime::World& world, StrandId other);
    bool has_root(const runtime::Memory& memory);

    Kind kind_;
    Depth depth_;
    std::uint64_t serial_ = 0;  ///< 0 for code that runs on no strand.
    std::uint64_t root_serial_ = 0;
    StrandId root_ = 0;  ///< Where that was last seen.
};

}  // namespace migoi::debugger
