// Says which script was running when the game's C++ crashed.
#pragma once
#include <span>
#include <string_view>

namespace migoi {

/// From now on, a crash writes `describe_crash` to standard error, and then goes to whatever handled it before.
/// The first call covers every thread, but a stack overflow is reported only on those that have called this.
void report_crashes();

/// For a crash handler of the game's own, on the thread that crashed: the bound function or hand-written member that
/// was running, with its model, entity, state and script stack. Empty if this thread was in no call into a world.
/// The lines lie in `buffer`, and those that do not fit are left out; 4 KiB is plenty. It is async-signal-safe.
[[nodiscard]] std::string_view describe_crash(std::span<char> buffer) noexcept;

}  // namespace migoi
