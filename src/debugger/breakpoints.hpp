// Breakpoints as the client asked for them, and where they lie in the scripts that are running.
#pragma once
#include "debugger/evaluator.hpp"

namespace migoi::debugger {

struct Placement {
    std::uint32_t line = 0;
    std::string problem;      ///< Empty if it is set.
    bool is_pending = false;  ///< It may be set once other scripts run.

    bool operator==(const Placement&) const = default;
};

struct Breakpoint {
    std::uint32_t line = 0;
    std::string condition;
    std::string hit_condition;
    std::string log_message;

    std::uint32_t id = 0;
    std::uint64_t hits = 0;
    Placement placement;
    std::vector<std::uint32_t> probes;
};

/// What the breakpoints on a probe make of one pass.
struct Verdict {
    std::vector<std::uint32_t> stops;  ///< Their ids.
    std::string output;
};

class Breakpoints {
public:
    /// Replaces those of the file. Without `scripts` they are pending, for the reason `why_not`.
    const std::vector<Breakpoint>& set(const fs::path& file, std::vector<Breakpoint> wanted, Scripts* scripts,
                                       const std::string& why_not);
    /// Places them all again, and gives those that the client has to hear of.
    std::vector<const Breakpoint*> move_to(Scripts* scripts, const std::string& why_not);
    /// After either, for the scripts that are running. Gives the routines that have any.
    std::vector<std::uint32_t> arm(const Scripts* scripts);

    [[nodiscard]] bool is_armed(std::uint32_t probe) const { return !by_probe_[probe].empty(); }
    Verdict pass(std::uint32_t probe, const Debuggee& debuggee, Evaluator& evaluator, Context& level);

private:
    std::map<fs::path, std::vector<Breakpoint>> by_file_;
    std::vector<std::vector<Breakpoint*>> by_probe_;
    std::uint32_t last_id_ = 0;
};

}  // namespace migoi::debugger
