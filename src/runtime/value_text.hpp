// Any script value as `print` shows it.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// For a type that is no string, struct, tuple, array or map.
std::string leaf_text(const World& world, core::Type type, const void* value);

/// Unwinds if it faults.
void append_value(detail::Site site, detail::String& out, core::Type type, const void* value, std::uint32_t depth = 0);

}  // namespace migoi::runtime
