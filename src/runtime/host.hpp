// What the game gives a world.
#pragma once
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <migoi/entity.hpp>
#include <migoi/vec.hpp>

namespace migoi::runtime {

struct Limits {
    std::int64_t loop_budget = 250'000'000;  ///< Loop turns and calls in one resume.
    std::uint32_t call_depth = 1000;         ///< Of calls and dispatches, and apart from that of tasks.
    std::uint32_t state_changes = 1000;      ///< Of one track in one frame.
    std::uint32_t entities = 1U << 21;
    std::uint32_t fibers = 1U << 21;
    std::uint64_t memory = std::uint64_t{1} << 30;
};

struct StackLine {
    std::string_view routine;
    std::string_view file;
    std::uint32_t line = 0;

    bool operator==(const StackLine&) const = default;
};

/// Its views live as long as the program.
struct FaultReport {
    std::string message;
    std::int32_t frame = 0;
    std::vector<StackLine> stack;  ///< Innermost first.
};

/// `file:line: fault: message`, then the stack with repeats folded.
std::string to_text(const FaultReport& report);

/// `values[0]` is where to construct the result, and the rest are the addresses of the arguments.
using ExternFunction = std::function<void(Entity me, void* const* values)>;

struct Host {
    std::function<void(std::string_view line)> print;
    std::function<void(const FaultReport&)> on_fault;
    /// By signature, such as `double cpu_seconds()`. Calling one that is missing faults.
    std::unordered_map<std::string, ExternFunction> externs;
    std::uint64_t seed = 0;
    std::optional<double> fixed_rand;
    double rank = 0.5;
    Vec3 aim_point{};
    Limits limits;
};

}  // namespace migoi::runtime
