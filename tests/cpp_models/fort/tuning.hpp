#pragma once

namespace tuning {
inline constexpr int armour = 2;
inline constexpr int patience = 30;
}  // namespace tuning
