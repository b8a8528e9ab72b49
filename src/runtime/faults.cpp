#include "runtime/faults.hpp"

#include <migoi/detail/loans.hpp>

#include "runtime/budget.hpp"
#include "runtime/debug_hook.hpp"
#include "runtime/stack_walk.hpp"

namespace migoi::runtime {
namespace {

using detail::Fault;
using std::to_string;

constexpr std::size_t longest_quoted_text = 1000;

std::string describe(const World& world, Fault fault, std::int64_t first, std::int64_t second) {
    const Limits& limits = world.host.limits;
    switch (fault) {
        case Fault::bad_index: return "index " + to_string(first) + " is out of range for length " + to_string(second);
        case Fault::bad_range: return "the range " + to_string(first) + ".." + to_string(second) + " does not fit";
        case Fault::bad_size: return "a size cannot be " + to_string(first);
        case Fault::empty_array: return "the array is empty";
        case Fault::missing_key: return "the map has no such key";
        case Fault::missing_int_key: return "the map has no key " + to_string(first);
        case Fault::null_handle: return "the handle is null, or its entity has been destroyed";
        case Fault::division_by_zero: return "integer division by zero";
        case Fault::loop_budget: return describe_overrun(world);
        case Fault::call_depth: return "calls are nested more than " + to_string(limits.call_depth) + " deep";
        case Fault::cpp_stack: return "calls are nested too deeply for the C++ stack that the world was called on";
        case Fault::memory:
            if (world.arena.was_refused()) return out_of_memory;
            return "the world would need more than its " + to_string(limits.memory >> 20) + " MiB of memory";
        default: return "fault";
    }
}

std::string describe(Fault fault, std::string_view text) {
    std::string quoted =
        std::string(text.substr(0, longest_quoted_text)) + (text.size() > longest_quoted_text ? "..." : "");
    if (fault == Fault::missing_string_key) return "the map has no key \"" + quoted + "\"";
    if (fault == Fault::failed_assert) return quoted.empty() ? "assertion failed" : "assertion failed: " + quoted;
    return quoted;
}

void deliver(Context& level, const FaultReport& report) {
    World& world = world_of(level);
    const bool is_taken = world.debugger != nullptr && world.debugger->takes_fault(level, report);
    detail::loans::undo_all(world.memory);
    charge_for_fault(world, report.stack.size());
    if (world.host.on_fault && !is_taken) as_far_as_memory_lasts([&] { world.host.on_fault(report); });
}

void report_with_stack(Context& level, std::string message, bool is_assert) {
    World& world = world_of(level);
    FaultReport report{std::move(message), world.memory.frame, {}, is_assert};
    const auto add = [&](const StackLine& line) { report.stack.push_back(line); };
    as_far_as_memory_lasts([&] {
        walk_levels(world, level, add);
        walk_waiting_callers(world, add);
    });
    deliver(level, report);
}

}  // namespace

void report_fault(Context& level, std::string message) { report_with_stack(level, std::move(message), false); }

void report_fault(Context& level, const char* message) { report_fault(level, error_saying(message).message); }

void report_fault(Context& level, Fault fault, std::int64_t first, std::int64_t second) {
    World& world = world_of(level);
    report_fault(level, worded([&] { return describe(world, fault, first, second); }));
    if (fault == Fault::loop_budget) note_overrun(world);
}

void report_fault_with_text(Context& level, Fault fault, const char* text, std::size_t size) {
    report_with_stack(level, worded([&] { return describe(fault, {text, size}); }), fault == Fault::failed_assert);
}

void report_fault_in(World& world, std::uint32_t routine, std::string message) {
    FaultReport report{std::move(message), world.memory.frame, {}};
    as_far_as_memory_lasts([&] {
        walk_place(world, {routine, world.description.routines[routine].line},
                   [&](const StackLine& line) { report.stack.push_back(line); });
    });
    deliver(world.ground(), report);
}

}  // namespace migoi::runtime
