// Reports a fault with the script's stack. The code that faulted does its own unwinding. None of these throws.
#pragma once
#include "core/out_of_memory.hpp"
#include "runtime/world.hpp"

namespace migoi::runtime {

void report_fault(Context& level, std::string message);
void report_fault(Context& level, const char* message);
void report_fault(Context& level, detail::Fault fault, std::int64_t first = 0, std::int64_t second = 0);
void report_fault_with_text(Context& level, detail::Fault fault, const char* text, std::size_t size);

/// False, after a fault, if `work()` runs out of memory. Whatever scripts can reach allocates through this or does
/// without, since no exception may cross their code.
template <class Work>
[[nodiscard]] bool gets_memory(Context& level, Work work) {
    if (has_memory_for(work)) return true;
    report_fault(level, out_of_memory);
    return false;
}

/// For a fault that the runtime finds while no script code is running.
void report_fault_in(World& world, std::uint32_t routine, std::string message);

}  // namespace migoi::runtime
