// The parts of a value, and its text at a length that suits one line.
#pragma once
#include "debugger/evaluator.hpp"

namespace migoi::debugger {

/// Of an array or a map. Otherwise 0.
std::uint32_t item_count(Datum whole);
/// For an array. A `bool[N]` gives a constant.
Datum element_at(Datum array, std::uint32_t index);

struct MapEntry {
    Datum key;
    Datum value;
};
/// Those from `first` on, in the map's order.
std::vector<MapEntry> entries_of(Datum map, std::uint32_t first, std::uint32_t count);

/// A struct, a tuple or a vector.
bool has_fields(core::Type type);

/// As `print` shows it, but cut short, and with a string as a script would spell it.
std::string preview(const runtime::World& world, Datum value);

}  // namespace migoi::debugger
