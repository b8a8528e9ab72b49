#include "driver/fault_log.hpp"

#include <fmt/core.h>

#include <ostream>
#include <utility>

namespace migoi::driver {

void FaultLog::add(const runtime::FaultReport& report) {
    const std::string place =
        report.stack.empty() ? "migoi" : fmt::format("{}:{}", report.stack.front().file, report.stack.front().line);
    const std::uint64_t count = ++counts_[place];
    ++in_this_step_;
    if (count <= shown_per_line) out_ << runtime::to_text(report);
    if (count == shown_per_line + 1) out_ << place << ": note: further faults here are only counted\n";
}

bool FaultLog::end_step() {
    if (std::exchange(in_this_step_, 0) <= most_in_a_step) return true;
    out_ << fmt::format("migoi: the run ends here, since one step had more than {} faults\n", most_in_a_step);
    return false;
}

void FaultLog::finish() {
    for (const auto& [place, count] : counts_) {
        if (count > shown_per_line) out_ << fmt::format("{}: note: {} faults here in all\n", place, count);
    }
}

}  // namespace migoi::driver
