// When each zone began and ended, in the latest frames and in the worst.
#pragma once
#include <cstdint>
#include <deque>
#include <vector>

namespace migoi::profiling {

struct Span {
    std::int64_t start = 0;
    std::int64_t duration = -1;  ///< Negative until it ends.
    std::uint32_t zone = 0;
    std::uint32_t depth = 0;  ///< How many zones are open around it.
};

struct FrameSpans {
    std::int32_t frame = 0;
    std::uint64_t serial = 0;  ///< After a restore, frames have their numbers again.
    std::vector<Span> spans;   ///< In the order of their starts.
    std::uint64_t left_out = 0;
};

class SpanLog {
public:
    static constexpr std::size_t unlogged = SIZE_MAX;

    explicit SpanLog(std::size_t most_spans) : most_spans_(most_spans) {}

    /// Gives what `end` takes. A frame that is full still takes its phases, which are few.
    std::size_t begin(const Span& span, bool is_phase) {
        if (most_spans_ == 0 || (current_.spans.size() >= most_spans_ && !is_phase)) {
            ++current_.left_out;
            return unlogged;
        }
        current_.spans.push_back(span);
        return current_.spans.size() - 1;
    }
    void end(std::size_t span, std::int64_t now) {
        if (span != unlogged) current_.spans[span].duration = now - current_.spans[span].start;
    }
    void begin_step(std::int32_t frame) { current_.frame = frame; }
    void end_frame(bool is_worst);

    /// Oldest first, with the one that has not ended.
    [[nodiscard]] std::vector<const FrameSpans*> frames() const;

private:
    std::size_t most_spans_;
    std::size_t kept_spans_ = 0;
    std::uint64_t worst_serial_ = 0;
    FrameSpans old_worst_;  ///< Empty while the worst is among the latest.
    std::deque<FrameSpans> latest_;
    FrameSpans current_;
};

}  // namespace migoi::profiling
