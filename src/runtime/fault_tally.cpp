#include "runtime/fault_tally.hpp"

namespace migoi::runtime {
namespace {

constexpr std::uint64_t shown_per_line = 5;

std::string place_of(const FaultReport& report) {
    if (report.stack.empty()) return "migoi";
    return std::string(report.stack.front().file) + ':' + std::to_string(report.stack.front().line);
}

}  // namespace

std::string FaultTally::add(const FaultReport& report) {
    auto& [place, count] = *counts_.try_emplace(place_of(report)).first;
    if (++count <= shown_per_line) return to_text(report);
    return count == shown_per_line + 1 ? place + ": note: further faults here are only counted\n" : "";
}

std::string FaultTally::totals() const {
    std::string text;
    for (const auto& [place, count] : counts_) {
        if (count > shown_per_line) text += place + ": note: " + std::to_string(count) + " faults here in all\n";
    }
    return text;
}

}  // namespace migoi::runtime
