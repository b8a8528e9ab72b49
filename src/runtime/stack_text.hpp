// A stack as the reports of faults and crashes show it. Nothing here allocates or locks.
#pragma once
#include <array>

#include <migoi/fault.hpp>

namespace migoi::runtime {

/// Folds repeats, and keeps only the two ends of a long stack.
class StackText {
public:
    /// Innermost first.
    void add(const StackLine& line) {
        if (count_ == 0 || runs_[place_of(count_ - 1)].line != line) runs_[place_of(count_++)] = {line, 0};
        ++runs_[place_of(count_ - 1)].times;
    }

    /// Calls `write_line` with the parts of each line, which are texts and unsigned numbers.
    template <class WriteLine>
    void write(const WriteLine& write_line) const {
        for (std::size_t index = 0; index < count_; ++index) {
            if (index == half && count_ > most_lines) {
                const std::size_t left_out = count_ - most_lines + 1;
                write_line("    ... ", left_out, " more");
                index += left_out;
            }
            const auto& [line, times] = runs_[place_of(index)];
            if (times == 1) {
                write_line("    in ", line.routine, " (", line.file, ":", line.line, ")");
            } else {
                write_line("    in ", line.routine, " (", line.file, ":", line.line, "), ", times, " times");
            }
        }
    }

private:
    struct Run {
        StackLine line;
        std::size_t times = 0;
    };

    static constexpr std::size_t most_lines = 24;
    static constexpr std::size_t half = most_lines / 2;

    /// The second half is a ring of the latest.
    static std::size_t place_of(std::size_t index) { return index < half ? index : half + index % half; }

    std::array<Run, most_lines> runs_;
    std::size_t count_ = 0;
};

}  // namespace migoi::runtime
