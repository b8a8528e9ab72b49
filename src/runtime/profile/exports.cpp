// The Trace Event format, and folded stacks.
#include <algorithm>
#include <array>
#include <map>

#include "runtime/profile/reports.hpp"

namespace migoi::profiling {
namespace {

std::string json_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : on_one_line(text)) {
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += letter;
    }
    return quoted + '"';
}

/// Writes a pair of events for each zone. Perfetto may round a start and a duration apart, so that complete events
/// would overlap where they should nest.
class TraceWriter {
public:
    explicit TraceWriter(const Ledger& ledger) : ledger_(ledger) {}

    std::string write() {
        text_ = R"({"traceEvents":[{"ph":"M","pid":1,"tid":1,"name":"thread_name","args":{"name":"Migoi"}})";
        for (const FrameSpans* frame : ledger_.log().frames()) {
            for (const Span& span : frame->spans) {
                if (span.duration >= 0) begin(span, *frame);
            }
        }
        end_down_to(0);
        return std::move(text_) + "\n]}\n";
    }

private:
    void begin(const Span& span, const FrameSpans& frame) {
        end_down_to(span.depth);
        open_.push_back(&span);
        open_event('B', span.start);
        text_ += label_of(span.zone);
        if (span.depth == 0) {
            text_ += R"(,"args":{"frame":)" + std::to_string(frame.frame);
            text_ += frame.left_out != 0 ? R"(,"zones_left_out":)" + std::to_string(frame.left_out) + "}" : "}";
        }
        text_ += '}';
    }

    void end_down_to(std::uint32_t depth) {
        for (; !open_.empty() && open_.back()->depth >= depth; open_.pop_back()) {
            open_event('E', open_.back()->start + open_.back()->duration);
            text_ += '}';
        }
    }

    void open_event(char phase, std::int64_t time) {
        if (!origin_) origin_ = time;
        text_.append(",\n{\"ph\":\"").append(1, phase).append(R"(","pid":1,"tid":1,"ts":)");
        text_ += thousandths(time - *origin_);
    }

    const std::string& label_of(std::uint32_t number) {
        constexpr std::array categories{"model", "state", "task", "handler", "function", "game", "runtime"};
        std::string& label = labels_[number];
        if (!label.empty()) return label;
        const Zone& zone = ledger_.zone(number);
        return label = R"(,"cat":)" + json_string(categories.at(static_cast<std::size_t>(zone.kind))) + R"(,"name":)" +
                       json_string(zone.name);
    }

    const Ledger& ledger_;
    std::string text_;
    std::optional<std::int64_t> origin_;
    std::vector<const Span*> open_;
    std::unordered_map<std::uint32_t, std::string> labels_;
};

/// A semicolon parts the names, and a line break the stacks.
std::string folded_name(const Zone& zone) {
    std::string name = on_one_line(zone.name);
    std::ranges::replace(name, ';', ':');
    return name;
}

}  // namespace

std::string trace_of(const Ledger& ledger) { return TraceWriter(ledger).write(); }

std::string folded_stacks_of(const Ledger& ledger) {
    const std::vector<CallTree::Node>& nodes = ledger.tree().nodes();
    std::vector<std::string> stacks(nodes.size());
    // Overloads have the same name.
    std::map<std::string_view, std::int64_t> times;
    for (std::size_t at = CallTree::root + 1; at < nodes.size(); ++at) {
        if (nodes[at].parent != CallTree::root) stacks[at] = stacks[nodes[at].parent] + ";";
        stacks[at] += folded_name(ledger.zone(nodes[at].zone));
        if (nodes[at].own != 0) times[stacks[at]] += nodes[at].own;
    }
    std::string text;
    for (const auto& [stack, time] : times) text.append(stack).append(" " + std::to_string(time) + "\n");
    return text;
}

}  // namespace migoi::profiling
