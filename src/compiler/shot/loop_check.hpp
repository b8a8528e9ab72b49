// Finds the `loop`s that would freeze the game, because nothing in them can wait or end them.
#pragma once
#include <unordered_map>
#include <unordered_set>

#include "compiler/shot/file.hpp"

namespace migoi::compiler::shot {

class LoopCheck {
public:
    /// The commands of a pattern, or of a `loop`.
    using Body = const std::vector<Command>*;

    void add_loop(const Command& loop, pattern::Reporter& reporter) { loops_.push_back({&loop, &reporter}); }

    /// Running `body` may wait or vanish. For a loop it may also return.
    void note_relief(Body body);
    void note_call(Body caller, Body callee) { callers_[callee].push_back(caller); }

    /// Once every file has been gone through.
    void report();

private:
    struct Loop {
        const Command* command;
        pattern::Reporter* reporter;
    };

    std::vector<Loop> loops_;
    std::unordered_map<Body, std::vector<Body>> callers_;
    std::unordered_set<Body> relieved_;
    std::vector<Body> unspread_;
};

}  // namespace migoi::compiler::shot
