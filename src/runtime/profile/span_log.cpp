#include "runtime/profile/span_log.hpp"

#include <utility>

namespace migoi::profiling {

void SpanLog::end_frame(bool is_worst) {
    FrameSpans ended = std::exchange(current_, {.frame = current_.frame + 1, .serial = current_.serial + 1});
    if (ended.spans.empty()) return;
    current_.spans.reserve(ended.spans.size());
    if (is_worst) {
        worst_serial_ = ended.serial;
        old_worst_ = {};
    }
    ended.spans.shrink_to_fit();
    kept_spans_ += ended.spans.size();
    latest_.push_back(std::move(ended));
    while (kept_spans_ > most_spans_ && latest_.size() > 1) {
        kept_spans_ -= latest_.front().spans.size();
        if (latest_.front().serial == worst_serial_) old_worst_ = std::move(latest_.front());
        latest_.pop_front();
    }
}

std::vector<const FrameSpans*> SpanLog::frames() const {
    std::vector<const FrameSpans*> all{&old_worst_};
    for (const FrameSpans& frame : latest_) all.push_back(&frame);
    all.push_back(&current_);
    return all;
}

}  // namespace migoi::profiling
