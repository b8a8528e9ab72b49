// What a debugger hears of a world before the game does.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// Each gives true if the game is not to hear of it. Neither throws.
class DebugHook {
public:
    DebugHook() = default;
    DebugHook(const DebugHook&) = delete;
    DebugHook& operator=(const DebugHook&) = delete;
    virtual ~DebugHook() = default;

    /// Nothing has unwound yet.
    virtual bool takes_fault(Context& level, const FaultReport& report) = 0;
    virtual bool takes_print(std::string_view line) = 0;
};

}  // namespace migoi::runtime
