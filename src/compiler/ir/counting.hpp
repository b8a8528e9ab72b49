// Recognises a loop that counts an `int` from one fixed value towards another, however the script wrote it.
#pragma once
#include "compiler/ir/build.hpp"

namespace migoi::compiler::ir {

/// What stays the same in every turn of a loop that calls no routine and changes no array's length.
class Invariants {
public:
    explicit Invariants(const Stmt& loop);

    /// A scalar that can be worked out before the loop, with no effect.
    [[nodiscard]] bool is_invariant(const Expr& value) const;
    /// The same place in every turn, which is reached without a check.
    [[nodiscard]] bool is_steady(const Expr& place) const;
    [[nodiscard]] std::ptrdiff_t writes_to(const Expr& place) const;

private:
    std::vector<const Local*> declared_;
    std::vector<const Expr*> written_;
};

/// In each turn the counter lies in `from..to`, provided that a step cannot wrap round.
struct Count {
    Expr counter;
    Expr from;
    Expr to;
    Expr stride;    ///< Without the direction.
    bool may_wrap;  ///< Or fail to advance. `$can_count` tells.
};

/// What ends each turn: the step of a `for`, or the last statement of a `while`. Null if there are several, or none.
template <class Loop>
Loop* step_of(Loop& loop) {
    auto& step = loop.bodies[1].bodies;
    auto& body = loop.bodies[0].bodies;
    if (step.empty()) return body.empty() ? nullptr : &body.back();
    return step.size() == 1 ? &step.front() : nullptr;
}

std::optional<Count> count_of(const Stmt& loop, const Invariants& invariants, const Builder& build);

}  // namespace migoi::compiler::ir
