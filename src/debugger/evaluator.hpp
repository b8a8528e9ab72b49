// Runs expressions on top of whatever has been stopped, and leaves that as it was.
#pragma once
#include "debugger/threads.hpp"

namespace migoi::debugger {

struct Datum {
    core::Type type;
    void* address = nullptr;
};

/// A further name for an expression.
struct Argument {
    compiler::WatchName name;
    void* address;
};

class Evaluator {
public:
    explicit Evaluator(Debuggee& debuggee) : debuggee_(debuggee) {}

    /// `top` is the level that is running, or null. The value lasts until `release`. An assignment gives its target.
    Result<Datum> evaluate(const StackFrame& frame, Context* top, const std::string& text, Purpose purpose,
                           std::span<const Argument> more = {});
    /// Call it before the world runs on.
    void release();

    /// Probes and faults are then an expression's own.
    [[nodiscard]] bool is_running() const { return is_running_; }
    void note_fault(const FaultReport& report) { fault_ = fault_.empty() ? report.message : fault_; }

private:
    struct Held {
        core::Type type;
        std::vector<std::uint64_t> bytes;
    };

    Status run(const Expression& expression, const StackFrame& frame, Context& top, std::vector<void*>& values);

    Debuggee& debuggee_;
    std::vector<Held> held_;
    std::vector<std::uint64_t> registers_;
    std::string fault_;
    bool is_running_ = false;
};

}  // namespace migoi::debugger
