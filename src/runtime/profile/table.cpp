// The report for people. Names come last on their lines, so that the columns stand whatever their length or alphabet.
#include <algorithm>
#include <cmath>

#include "runtime/profile/reports.hpp"

namespace migoi::profiling {
namespace {

using std::to_string;

std::string milliseconds(std::int64_t time) {
    constexpr std::int64_t microsecond = 1000;
    return thousandths((time + microsecond / 2) / microsecond);
}

std::string count_or_dash(std::uint64_t count) { return count != 0 ? to_string(count) : "-"; }
std::string time_or_dash(std::int64_t time) { return time != 0 ? milliseconds(time) : "-"; }

std::string blame_in(const FrameWindow& window) {
    return window.hot_spot == window.culprit ? window.culprit : window.culprit + ", hottest in " + window.hot_spot;
}

class Table {
public:
    Table(const Ledger& ledger, std::size_t rows) : ledger_(ledger), rows_(rows) {}

    std::string write(const std::vector<std::string>& notes) {
        using enum Zone::Kind;
        write_summary();
        for (const std::string& note : notes) text_ += "Note: " + note + "\n";
        write_zones("Models", {model});
        write_zones("States", {state});
        write_zones("Tasks, handlers and functions", {task, handler, function});
        write_zones("The game", {game});
        write_zones("The runtime", {runtime});
        write_stacks();
        write_windows();
        return std::move(text_);
    }

private:
    void write_line(std::initializer_list<std::string> cells, const std::string& name) {
        constexpr std::size_t width = 8;
        for (const std::string& cell : cells)
            text_.append(width - std::min(cell.size(), width), ' ').append(cell + " ");
        text_ += " " + on_one_line(name) + "\n";
    }

    void write_rest(std::size_t count, const char* what) {
        if (count > rows_) text_ += "and " + to_string(count - rows_) + " more " + what + "\n";
    }

    [[nodiscard]] std::string share(std::int64_t time) const {
        constexpr double percent = 100;
        const auto whole = static_cast<double>(std::max<std::int64_t>(profile_.whole.total(), 1));
        return to_string(std::lround(static_cast<double>(time) * percent / whole)) + "%";
    }

    void write_summary() {
        const FrameWindow& whole = profile_.whole;
        if (const Zone* focus = ledger_.focus()) text_ += "Only " + focus->name + " was timed.\n";
        text_ += to_string(whole.frames) + (whole.frames == 1 ? " frame" : " frames") + " took " +
                 milliseconds(whole.total()) + " ms";
        if (whole.frames > 1) text_ += ", or " + milliseconds(whole.total() / whole.frames) + " ms each";
        text_ += ": " + share(whole.in_scripts) + " in scripts, " + share(whole.in_game) + " in the game, " +
                 share(whole.in_runtime) + " in the runtime.\n";
        if (whole.worst == 0) return;
        text_ += "The worst was frame " + to_string(whole.worst_frame) + ", at " + milliseconds(whole.worst) +
                 " ms: " + on_one_line(blame_in(whole)) + ".\n";
    }

    void write_zones(const char* title, std::initializer_list<Zone::Kind> kinds) {
        std::size_t count = 0;
        for (const ZoneCost& cost : profile_.zones) {
            if (std::ranges::count(kinds, cost.zone.kind) == 0 || ++count > rows_) continue;
            if (count == 1) {
                text_ += "\n";
                write_line({"total ms", "share", "own ms", "game ms", "calls", "resumes", "worst ms", "in frame"},
                           title);
            }
            const Zone& zone = cost.zone;
            const std::string file = zone.file.substr(zone.file.find_last_of("/\\") + 1);
            write_line({milliseconds(cost.total), share(cost.total), milliseconds(cost.own), time_or_dash(cost.in_game),
                        count_or_dash(cost.calls), count_or_dash(cost.resumes), milliseconds(cost.worst),
                        cost.worst != 0 ? to_string(cost.worst_frame) : "-"},
                       file.empty() ? zone.name : zone.name + "  (" + file + ":" + to_string(zone.line) + ")");
        }
        write_rest(count, "that took less");
    }

    /// Twice as many lines as elsewhere, since the callers take some.
    void write_stacks() {
        const std::vector<CallTree::Node>& nodes = ledger_.tree().nodes();
        std::vector<std::uint32_t> order;
        totals_.resize(nodes.size());
        for (auto at = static_cast<std::uint32_t>(nodes.size() - 1); at != CallTree::root; --at) {
            totals_[at] += nodes[at].own;
            totals_[nodes[at].parent] += totals_[at];
            if (totals_[at] != 0) order.push_back(at);
        }
        if (order.empty() || rows_ == 0) return;
        // A caller has at least its callee's total and a lower number, so it is never left out before it.
        std::ranges::sort(order, {}, [&](std::uint32_t node) { return std::pair(-totals_[node], node); });
        if (order.size() / 2 >= rows_) order.resize(rows_ * 2);
        for (const std::uint32_t node : order) children_[nodes[node].parent].push_back(node);
        text_ += "\n";
        write_line({"total ms", "share", "own ms"}, "The costliest call stacks");
        write_callees(CallTree::root);
    }

    void write_callees(std::uint32_t caller) {
        for (const std::uint32_t at : children_[caller]) {
            const CallTree::Node& node = ledger_.tree().nodes()[at];
            write_line({milliseconds(totals_[at]), share(totals_[at]), milliseconds(node.own)},
                       std::string((node.depth - 1) * 2, ' ') + ledger_.zone(node.zone).name);
            write_callees(at);
        }
    }

    void write_windows() {
        const std::vector<FrameWindow> all = ledger_.windows();
        std::vector<const FrameWindow*> shown;
        shown.reserve(all.size());
        for (const FrameWindow& window : all) shown.push_back(&window);
        std::ranges::stable_sort(shown, std::greater(), &FrameWindow::worst);
        shown.resize(std::min(shown.size(), rows_));
        std::ranges::sort(shown);
        if (shown.empty()) return;
        text_ += "\n";
        write_line({"from", "frames", "total ms", "game ms", "worst ms", "in frame"},
                   "Windows, and what took most of the worst frame");
        for (const FrameWindow* window : shown) {
            write_line({to_string(window->first_frame), to_string(window->frames), milliseconds(window->total()),
                        time_or_dash(window->in_game), milliseconds(window->worst), to_string(window->worst_frame)},
                       window->worst != 0 ? blame_in(*window) : "-");
        }
        write_rest(all.size(), "whose worst frames were shorter");
    }

    const Ledger& ledger_;
    const Profile profile_ = ledger_.whole_run();
    std::size_t rows_;
    std::string text_;
    std::vector<std::int64_t> totals_;                                        ///< Of each call stack.
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> children_;  ///< Those that are shown.
};

}  // namespace

std::string table_of(const Ledger& ledger, const std::vector<std::string>& notes, std::size_t rows) {
    return Table(ledger, rows).write(notes);
}

}  // namespace migoi::profiling
