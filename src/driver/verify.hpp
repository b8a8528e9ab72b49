// Runs two back ends in lockstep and finds where they first differ.
#pragma once
#include "driver/run.hpp"

namespace migoi::driver {

struct Verdict {
    std::int32_t frames = 0;  ///< How many were run.
    std::string hash;         ///< Of the interpreter's last state.
    std::optional<std::string> difference;
    std::string path;  ///< Of the first value that differs, if one does.
};

/// Compares what the two print, their faults, the externs that they call, and their states, after the variables'
/// initialisation and after each step. Only the interpreter's world reaches `host`; the native one replays what
/// that does.
Result<Verdict> verify(const std::shared_ptr<const runtime::Program>& interpreted,
                       const std::shared_ptr<const runtime::Program>& native, const RunOptions& options,
                       const Host& host);

}  // namespace migoi::driver
