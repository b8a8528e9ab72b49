// Reports a fault with the script's stack. The code that faulted does its own unwinding.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

void report_fault(Context& level, std::string message);
void report_fault(Context& level, detail::Fault fault, std::int64_t first = 0, std::int64_t second = 0);
void report_fault_with_text(Context& level, detail::Fault fault, const char* text, std::size_t size);

/// For a fault that the runtime finds while no script code is running.
void report_fault_in(World& world, std::uint32_t routine, std::string message);

}  // namespace migoi::runtime
