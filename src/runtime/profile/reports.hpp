// A profile as text, for people and for other tools.
#pragma once
#include <migoi/detail/text.hpp>

#include "runtime/profile/ledger.hpp"

namespace migoi::profiling {

std::string table_of(const Ledger& ledger, const std::vector<std::string>& notes, std::size_t rows);
std::string trace_of(const Ledger& ledger);
std::string folded_stacks_of(const Ledger& ledger);

/// Valid UTF-8 without control characters. A pattern is named after its file, so a name may hold anything.
inline std::string on_one_line(std::string_view name) { return detail::printable(name, name.size()); }

/// A thousandth of a count that is not negative, with three decimals in any locale.
inline std::string thousandths(std::int64_t count) {
    constexpr std::int64_t thousand = 1000;
    return std::to_string(count / thousand) + "." + std::to_string(thousand + count % thousand).substr(1);
}

}  // namespace migoi::profiling
