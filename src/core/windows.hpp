// The Windows API, for the sources that are named `*_windows.cpp` alone.
#pragma once
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#include <memory>
#include <system_error>

namespace migoi::windows {

inline std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

struct CloseIt {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseIt>;

/// Null for either of the values that stand for a failure.
inline Handle own(HANDLE handle) { return Handle(handle != INVALID_HANDLE_VALUE ? handle : nullptr); }

}  // namespace migoi::windows
