#include "driver/fault_log.hpp"

#include <fmt/core.h>

#include <ostream>
#include <utility>

namespace migoi::driver {

void FaultLog::add(const runtime::FaultReport& report) {
    ++in_this_step_;
    if (const std::string text = tally_.add(report); !text.empty()) out_ << text;
}

bool FaultLog::end_step() {
    if (std::exchange(in_this_step_, 0) <= most_in_a_step) return true;
    out_ << fmt::format("migoi: the run ends here, since one step had more than {} faults\n", most_in_a_step);
    return false;
}

void FaultLog::finish() { out_ << tally_.totals(); }

}  // namespace migoi::driver
