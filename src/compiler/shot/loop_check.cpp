#include "compiler/shot/loop_check.hpp"

namespace migoi::compiler::shot {

void LoopCheck::note_relief(Body body) {
    if (relieved_.insert(body).second) unspread_.push_back(body);
}

void LoopCheck::report() {
    while (!unspread_.empty()) {
        const Body callee = unspread_.back();
        unspread_.pop_back();
        for (const Body caller : callers_[callee]) note_relief(caller);
    }
    for (const Loop& loop : loops_) {
        if (relieved_.contains(&loop.command->body)) continue;
        loop.reporter->error(loop.command->word.span, "this `loop` never waits, so it would freeze the game")
            .help("put `wait 1`, or a longer wait, inside it");
    }
}

}  // namespace migoi::compiler::shot
