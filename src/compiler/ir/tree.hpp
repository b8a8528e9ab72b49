// The code of a routine: a typed, structured tree that keeps the script's names, comments and lines.
//
// The checker writes it with the script's meaning: operands run left to right. Once the passes have run, operands
// may be evaluated in any order and read as late as a back end likes, with three exceptions that C++ shares: the right
// side of an assignment comes first, a container comes before its index, and `&&`, `||` and `?:` are lazy.
#pragma once
#include <optional>

#include "compiler/ir/types.hpp"
#include "core/builtins.hpp"

namespace migoi::compiler::ir {

struct Global;

struct Stmt;

struct Local {
    enum class Kind : std::uint8_t {
        variable,
        temporary,  ///< Made by the compiler.
        parameter,
        inout,
        reference,  ///< Made by `Stmt::Kind::bind`.
    };

    std::string name;
    const Type* type = nullptr;
    Kind kind = Kind::variable;
    Routine* owner = nullptr;
    bool is_read_only = false;
    bool is_captured = false;         ///< A branch, `defer` or filter uses it.
    bool is_jumped_over = false;      ///< It is in scope at a wait, but not needed after one.
    std::uint32_t slot = core::none;  ///< In its owner's frame.
    std::uint32_t offset = 0;
    std::string was;
    bool is_named = false;  ///< The script declares it by this name.

    [[nodiscard]] bool is_in_frame() const { return slot != core::none; }
    [[nodiscard]] bool is_parameter() const { return kind == Kind::parameter || kind == Kind::inout; }
    /// It holds the address of a value that lies elsewhere.
    [[nodiscard]] bool is_indirect() const {
        return kind == Kind::inout || kind == Kind::reference ||
               (kind == Kind::parameter && !is_in_frame() && type->is_borrowed());
    }
};

struct Expr {
    enum class Kind : std::uint8_t {
        constant,  ///< `known`. `text` may hold its spelling: digits, or the name of an id, state or asset.
        text,
        zero,
        // Places.
        local,
        global,
        field,      ///< Of a value or an instance.
        index,      ///< `flag` if it is proved to be in range.
        body,       ///< Property `number` of an entity. `flag` if that is the running code's own.
        component,  ///< Field `number` of an entity's component `subject`. Without one, `pos`, with `body`'s `flag`.
        current,    ///< The target of the enclosing `update`.
        // Instances, which are addresses.
        self,
        instance,  ///< Of a handle.
        // The rest.
        handle_of,
        entity_of,
        call,  ///< The first operand is the instance, or else `me`. `flag` if it dispatches on the instance's model.
        new_task,  ///< Like `call`, and gives the task's frame.
        builtin,   ///< `flag` for a sum or difference that cannot overflow.
        both,
        either,
        conditional,
        aggregate,  ///< Every field or element.
        concat,
        decimals,     ///< A part of a string, with `number` decimals.
        reinterpret,  ///< The same bits as another type.
        copy,
        move,  ///< Of a local that is not read again.
        // Gone after the passes.
        me,
        sequence,  ///< `statements`, then the operand if there is one.
        repeated,  ///< A fixed array of copies of the operand.
    };

    Kind kind = Kind::zero;
    bool flag = false;
    bool is_replaceable = false;  ///< For a call: its callee may be built later, or again on its own.
    bool is_flexible = false;     ///< For the checker: a literal, which can still take the type that its context needs.
    std::uint32_t number = 0;
    const Type* type = nullptr;
    Span span;
    std::optional<std::uint64_t> known;  ///< The bits of a scalar that is constant, beside the tree that gives it.
    std::string text;
    std::vector<Expr> operands;
    Boxed<std::vector<Stmt>> statements;
    Local* local = nullptr;
    Global* global = nullptr;
    const Field* field = nullptr;
    Routine* routine = nullptr;
    const core::Builtin* builtin = nullptr;
    const Type* subject = nullptr;  ///< See `core::BuiltinCall::type`.

    [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
    [[nodiscard]] bool is_place() const { return Kind::local <= kind && kind <= Kind::current; }
    /// A place that is found afresh from its one operand, an entity, and that may move.
    [[nodiscard]] bool is_entity_part() const { return kind == Kind::body || kind == Kind::component; }
    [[nodiscard]] bool is_error() const { return type->is(TypeKind::error); }
    [[nodiscard]] bool is_builtin(std::string_view name) const { return builtin != nullptr && builtin->name == name; }
};

/// Names a block, loop or switch for the jumps to it. 0 is none.
using Label = std::uint32_t;

struct Stmt {
    enum class Kind : std::uint8_t {
        let,     ///< Declares `local`, with the expression or else zero.
        bind,    ///< Makes `local` stand for a place.
        assign,  ///< The target and the value.
        update,  ///< The same, where the value mentions `current`. After the passes it is `current op operand`.
        append,  ///< A string and the parts to add to it.
        evaluate,
        block,
        debug_only,  ///< A block that the final configuration leaves out.
        if_else,     ///< The bodies are `arm`s. One without a condition comes last.
        switch_on,   ///< The bodies are `arm`s with known values. One without any is the default.
        arm,         ///< A block with expressions.
        loop,        ///< The condition, if any. The bodies are two blocks: the body and the step. `flag` if charged.
        break_out,
        continue_loop,
        return_from,
        finish,  ///< Ends a routine that can wait: `flag` for `Flow::escaped`, or else `Flow::done`.
        wait,    ///< Resume point `number`, with an expression that gives the flow.
        defer,   ///< Arms `defer` `number`.
        // Made by the passes.
        run_defers,  ///< Until `number` is the innermost.
        release,     ///< Empties `local`, which lies in a frame.
        open_frame,
        close_frame,
        leave_if_interrupted,
    };

    Kind kind = Kind::block;
    bool flag = false;  ///< For an `update`: it cannot overflow. For an `if_else`: the last arm alone will do.
    std::uint32_t line = 0;
    std::uint32_t number = 0;
    Label label = 0;
    std::vector<Expr> expressions;
    std::vector<Stmt> bodies;
    Local* local = nullptr;
    Boxed<Comments> comments;

    [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
};

using Block = std::vector<Stmt>;
using ExprKind = Expr::Kind;
using StmtKind = Stmt::Kind;

/// Whether control never passes from the statement to the next.
inline bool is_jump(const Stmt& statement) {
    return Stmt::Kind::break_out <= statement.kind && statement.kind <= Stmt::Kind::finish;
}

/// Whether the statement changes the place that is its first expression.
inline bool is_store(const Stmt& statement) {
    return Stmt::Kind::assign <= statement.kind && statement.kind <= Stmt::Kind::append;
}

/// Calls `on_statement` and `on_expression` for every node, parents first. They may replace the node.
template <class Node, class OnStatement, class OnExpression>
void walk(Node& node, const OnStatement& on_statement, const OnExpression& on_expression) {
    if constexpr (std::is_same_v<std::remove_const_t<Node>, Expr>) {
        on_expression(node);
        if (node.statements) walk(*node.statements, on_statement, on_expression);
        for (auto& operand : node.operands) walk(operand, on_statement, on_expression);
    } else if constexpr (std::is_same_v<std::remove_const_t<Node>, Stmt>) {
        on_statement(node);
        for (auto& expression : node.expressions) walk(expression, on_statement, on_expression);
        walk(node.bodies, on_statement, on_expression);
    } else {
        for (auto& statement : node) walk(statement, on_statement, on_expression);
    }
}

template <class Node, class Visit>
void walk_expressions(Node& node, const Visit& visit) {
    walk(
        node, [](const Stmt&) {}, visit);
}

template <class Node, class Visit>
void walk_statements(Node& node, const Visit& visit) {
    walk(node, visit, [](const Expr&) {});
}

}  // namespace migoi::compiler::ir
