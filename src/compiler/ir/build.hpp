// Makes nodes of the tree, and folds constants while it does.
#pragma once
#include <bit>
#include <utility>

#include "compiler/ir/program.hpp"

namespace migoi::compiler::ir {

/// A vector of nodes, moved rather than copied.
template <class Node, class... Rest>
std::vector<Node> list(Node first, Rest... rest) {
    std::vector<Node> all;
    all.reserve(1 + sizeof...(rest));
    all.push_back(std::move(first));
    (all.push_back(std::move(rest)), ...);
    return all;
}

Expr make(Expr::Kind kind, const Type* type, std::vector<Expr> operands = {});
Expr zero(const Type* type);
/// Keeps as many of the low bits as the type has.
Expr constant(const Type* type, std::uint64_t bits);
Expr real_constant(const Type* type, double value);
Expr read(Local* local);
Expr read(Global* global);
/// Moves a local that owns memory.
Expr last_read(Local* local);
Expr field_of(Expr whole, const Field* field);
Expr element_of(Expr container, Expr index, bool is_in_range = false);
Expr reinterpret(Expr value, const Type* type);
Expr sequence(Block statements, Expr result);
Expr call(Routine* routine, std::vector<Expr> operands);
Expr apply(const core::Builtin* builtin, const Type* result, std::vector<Expr> operands, const Type* subject = nullptr);

inline bool is_zero(const Expr& value) { return value.is(Expr::Kind::zero) || value.known == 0; }

/// The value of a known integer or enum, as 64 bits that are sign-extended if its type is signed.
std::int64_t known_integer(const Expr& value);
double known_real(const Expr& value);

Stmt statement(Stmt::Kind kind, std::vector<Expr> expressions = {}, Block bodies = {});
Stmt let(Local* local);
Stmt let(Local* local, Expr value);
Stmt assign(Expr target, Expr value);
Stmt evaluate(Expr value);
Stmt block(Block statements, Label label = 0);
Stmt if_then(Expr condition, Block statements);
Stmt jump(Stmt::Kind kind, Label label);
Stmt loop(std::optional<Expr> condition, Block body, Block step, Label label, bool is_charged = true);

/// Builds what needs the program's types.
class Builder {
public:
    explicit Builder(Types& types) : types_(types) {}

    [[nodiscard]] Types& types() const { return types_; }
    [[nodiscard]] const Type* type(TypeKind kind) const { return types_.of(kind); }
    [[nodiscard]] Expr integer(std::int32_t value) const;
    [[nodiscard]] Expr truth(bool value) const;
    [[nodiscard]] Expr text(std::string bytes) const;
    [[nodiscard]] Expr nothing() const { return zero(type(TypeKind::nothing)); }
    [[nodiscard]] Expr negation(Expr condition) const;

    /// Applies the built-in that has this name and no overloads. `result` is for one whose result is generic.
    [[nodiscard]] Expr builtin(std::string_view name, std::vector<Expr> operands, const Type* subject = nullptr,
                               const Type* result = nullptr) const;
    /// Applies the overload whose first parameter is a `type`.
    [[nodiscard]] Expr overload(std::string_view name, const Type* type, std::vector<Expr> operands) const;
    /// Between any two numbers, and from `bool` and to or from an enum.
    [[nodiscard]] Expr convert(Expr value, const Type* to) const;

private:
    Types& types_;
};

/// Null if there is none.
const core::Builtin* find_overload(std::string_view name, const Type& first_parameter, std::size_t operands);

/// The built-in that appends this part of a `concat` to a string.
const core::Builtin* appender_for(const Expr& part);

/// Whether C++ spells the built-in as an operator.
bool is_operator(const core::Builtin& builtin);

}  // namespace migoi::compiler::ir
