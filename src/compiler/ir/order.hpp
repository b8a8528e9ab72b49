// The pass behind `fix_order`. Where the order of two operands matters, the first moves to a statement of its own.
#pragma once
#include "compiler/ir/build.hpp"
#include "compiler/ir/effects.hpp"
#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {

class Orderer {
public:
    Orderer(Program& program, Routine& routine, Ordering ordering)
        : build_(program.types),
          routine_(routine),
          checks_interrupts_(routine.can_wait()),
          is_naive_(ordering == Ordering::naive) {}

    Block ordered(Block statements);

private:
    enum class Access : std::uint8_t { read, write, twice };

    // order_statements.cpp
    void order(Stmt statement);
    void order_simple(Stmt statement);
    void order_return(Stmt exit);
    void order_let(Stmt statement);
    void order_assign(Expr target, Expr source);
    void order_update(Stmt update);
    void order_append(Stmt append);
    void order_evaluate(Expr expression);
    void order_if(Stmt chain);
    void order_long_if(Stmt chain);
    void order_loop(Stmt loop);
    Expr ordered_test(Expr test);
    Expr scoped_value(Expr test, bool interrupts);
    bool is_plain_test(const Expr& test);
    [[nodiscard]] bool may_interrupt(const Footprint& footprint) const;
    void emit(Stmt statement);
    void emit_scoped(Block statements);

    /// Gives the statements that `work` emits, instead of emitting them.
    template <class Work>
    Block gather(const Work& work) {
        Block gathered;
        Block* outer = std::exchange(out_, &gathered);
        work();
        out_ = outer;
        return gathered;
    }

    // order_expressions.cpp
    Expr value(Expr expression);
    Expr value_by_kind(Expr expression);
    Expr lazy_logic(Expr logic);
    Expr lazy_choice(Expr choice);
    Expr built_in_parts(Expr whole);
    Expr inlined(Expr sequence);
    void order_operands(std::span<Expr> operands, Footprint later = {});
    void order_parts(std::span<Expr> parts);
    void order_place(Expr& place, Footprint later, Access access);
    Expr spill(Expr expression);
    Expr bind(Expr place, bool is_read_only);

    // order_calls.cpp
    Expr call(Expr expression);
    void order_in_place(std::span<Expr> operands);
    Expr call_with_inout(Expr expression);
    Stmt copy_in(Expr& call, std::size_t index, Footprint later);
    void for_lent_arrays(const Stmt& write_back, bool lends);

    Builder build_;
    Routine& routine_;
    bool checks_interrupts_;
    bool is_naive_;
    Block* out_ = nullptr;
    std::uint32_t line_ = 0;
    std::uint32_t depth_ = 0;
};

/// Whether `source` must be taken before `target` is reached, since that can move or unshare what it refers to.
bool needs_isolation(const Expr& source, const Expr& target);

}  // namespace migoi::compiler::ir
