#pragma once
#include <cstdint>

/// Has no call that would keep the C++ compiler from moving the stores around it.
inline int peek(std::int64_t address) { return *reinterpret_cast<const int*>(address); }
