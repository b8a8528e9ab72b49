// The calls on the operating system that a crash report needs. The files behind this also define `report_crashes`.
#pragma once
#include <cstddef>

namespace migoi::runtime {

inline constexpr std::size_t crash_report_bytes = 4096;

/// For a few hundred bytes at most. It does not touch them, and is safe in a crash handler. True if the system does not
/// say.
bool is_readable(const void* memory, std::size_t bytes);

}  // namespace migoi::runtime
