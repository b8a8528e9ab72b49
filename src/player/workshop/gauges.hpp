// The toolbar's two read-outs: how long frames take, and which code runs.
#pragma once
#include <array>

#include <migoi/program.hpp>

namespace migoi::player {

class FrameTimes {
public:
    /// In milliseconds.
    void add(float step, float picture);
    /// A bar for each recent step, on a scale that ends where 60 steps a second do.
    void show(float width) const;

private:
    struct Frame {
        float step = 0;
        float picture = 0;
    };

    std::array<Frame, 120> frames_{};
    std::size_t count_ = 0;
};

struct Badge {
    std::string text;
    bool is_native = false;
};

/// Such as `interpreter`, `C++ release` or, after an edit, `C++ release 93%`.
Badge badge_of(const Program& program);

}  // namespace migoi::player
