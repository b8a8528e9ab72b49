// What stops a script, and how that is reported.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace migoi {

/// Passing one of these is a fault; docs/limits.md has the details. Plain data, copied by the world.
struct Limits {
    std::int64_t loop_budget = 250'000'000;  ///< Loop turns and calls in one resume.
    /// In loop turns: what built-ins may do in one resume, and what a step may spend before its resumes get less.
    std::int64_t step_budget = 250'000'000;
    std::uint32_t call_depth = 1000;     ///< Of calls and dispatches, and apart from that of tasks. 4 to 10,000.
    std::uint32_t state_changes = 1000;  ///< Of one track in one frame. At least 1.
    std::uint32_t entities = 1U << 21;
    std::uint32_t fibers = 1U << 21;
    std::uint64_t memory = std::uint64_t{1} << 30;  ///< In bytes.
    /// The bytes of C++ stack that are free whenever the game calls the world. 0 asks the system, which knows threads
    /// and Windows fibers; on any other stack it means 64 KiB.
    std::uint64_t stack = 0;
};

/// Its views live as long as the program.
struct StackLine {
    std::string_view routine;
    std::string_view file;
    std::uint32_t line = 0;

    bool operator==(const StackLine&) const = default;
};

/// Owns its message and its lines.
struct FaultReport {
    std::string message;
    std::int32_t frame = 0;
    std::vector<StackLine> stack;  ///< Innermost first.
    bool is_assert = false;
};

/// `file:line: fault in frame 3: message`, then the stack with repeats folded.
std::string to_text(const FaultReport& report);

}  // namespace migoi
