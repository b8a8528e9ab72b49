#include "compiler/ir/prices.hpp"

#include <algorithm>
#include <array>

namespace migoi::compiler::ir {
namespace {

/// In the time of one simple instruction of the interpreter.
using Price = std::uint64_t;

constexpr Price price_of_turn = 48;
constexpr Price price_of_call = 6;        ///< What calls no other pays for no turn of its own.
constexpr Price price_of_lookup = 12;     ///< In a map, or of a component.
constexpr Price price_of_long_call = 24;  ///< One that allocates, or works out a sine.
constexpr Price price_of_real_text = 96;
constexpr std::uint32_t plain_bytes_per_price = 16;
constexpr std::uint32_t slow_bytes_per_price = 4;
constexpr std::uint32_t cached_bytes = 32 << 10;
/// A stretch pays at the latest here.
constexpr Price longest_credit_price = 16 * price_of_turn;

Price price_of_moving(const Type& type) {
    if (type.is(TypeKind::instance)) return 0;
    return type.size / (type.is_managed || type.size > cached_bytes ? slow_bytes_per_price : plain_bytes_per_price);
}

bool is_transcendental(const Expr& call) {
    constexpr std::array<std::string_view, 18> names{
        "sin",    "cos",  "tan",   "asin", "acos",  "atan",          "atan2",      "exp",
        "log",    "log2", "log10", "pow",  "angle", "angle_between", "from_angle", "random_direction",
        "rotate", "mod"};
    return std::ranges::find(names, call.builtin->name) != names.end();
}

Price price_of_builtin(const Expr& call) {
    const core::Builtin& builtin = *call.builtin;
    if (call.type->is(TypeKind::mat4) || is_transcendental(call)) return price_of_long_call;
    if (call.operands.empty() || is_operator(builtin) || builtin.name.ends_with("length")) return 1;
    const Type& first = *call.operands[0].type;
    if (first.is(TypeKind::bit_array) && !builtin.name.ends_with("_bit")) return price_of_call + first.size;
    if (first.is(TypeKind::string) || call.type->is_managed) return price_of_long_call;
    if (first.is(TypeKind::map)) return price_of_lookup + price_of_moving(*first.key);
    const bool is_of_runtime = (builtin.effects & core::effect::writes) != 0;
    return (is_of_runtime ? price_of_lookup : 3) +
           (call.operands.size() > 1 ? price_of_moving(*call.operands.back().type) : 0);
}

Price price_of_text(std::span<const Expr> parts) {
    Price price = 0;
    for (const Expr& part : parts) {
        const bool is_real = part.is(ExprKind::decimals) || part.type->is_real();
        price += is_real ? price_of_real_text : price_of_call + part.text.size() / plain_bytes_per_price;
    }
    return price;
}

/// Without its operands.
Price own_price(const Expr& value) {
    switch (value.kind) {
        case ExprKind::constant:
        case ExprKind::local:
        case ExprKind::current:
        case ExprKind::self:
        case ExprKind::me:
        case ExprKind::sequence:
        case ExprKind::reinterpret: return 0;
        case ExprKind::field: return value.operands[0].type->is(TypeKind::instance) ? 1 : 0;
        case ExprKind::index: {
            const Type& container = *value.operands[0].type;
            return container.is(TypeKind::map) ? price_of_lookup + price_of_moving(*container.key) : 1;
        }
        case ExprKind::component: return price_of_call;
        case ExprKind::call: return price_of_call + price_of_moving(*value.type);
        case ExprKind::new_task: return price_of_long_call;
        case ExprKind::builtin: return price_of_builtin(value) + price_of_moving(*value.type);
        case ExprKind::concat: return price_of_text(value.operands);
        case ExprKind::aggregate: return value.operands.size() + (value.type->is_managed ? price_of_long_call : 0);
        case ExprKind::repeated:
        case ExprKind::copy: return price_of_moving(*value.type);
        default: return 1;
    }
}

Price own_price(const Stmt& statement);

Price price_of_all(const Block& statements) {
    Price price = 0;
    for (const Stmt& statement : statements) price += own_price(statement) + price_of_all(statement.bodies);
    return price;
}

Price price_of(const Expr& value) {
    if (value.known) return 0;
    Price price = own_price(value) + price_of_all(value.statements.or_empty());
    Price other_branch = 0;
    for (const Expr& operand : value.operands) {
        const bool is_branch = value.is(ExprKind::conditional) && &operand != value.operands.data();
        const Price part = price_of(operand);
        other_branch = std::max(other_branch, is_branch ? part : 0);
        price += is_branch ? 0 : part;
    }
    return price + other_branch;
}

/// Without the statements in it.
Price own_price(const Stmt& statement) {
    Price price = statement.is(StmtKind::block) || statement.is(StmtKind::arm) ? 0 : 1;
    for (const Expr& expression : statement.expressions) price += price_of(expression);
    if (statement.is(StmtKind::append)) return price + price_of_text(std::span(statement.expressions).subspan(1));
    if (statement.is(StmtKind::let)) return price - 1 + price_of_moving(*statement.local->type);
    const bool stores = statement.is(StmtKind::assign) || statement.is(StmtKind::return_from);
    return price + (stores && !statement.expressions.empty() ? price_of_moving(*statement.expressions[0].type) : 0);
}

bool always_suspends(const Stmt& statement) {
    if (!statement.is(StmtKind::wait)) return false;
    const Expr& flow = statement.expressions[0];
    return flow.is_builtin("$wait_seconds") ||
           (flow.is_builtin("$wait_frames") && flow.operands[0].known && known_integer(flow.operands[0]) > 0);
}

/// Whether the loop can come round again without its routine having been suspended.
bool may_spin(const Stmt& loop) {
    bool may_continue = false;
    for (const Stmt& statement : loop.bodies[0].bodies) {
        walk_statements(statement, [&](const Stmt& part) {
            may_continue = may_continue || (part.is(StmtKind::continue_loop) && part.label == loop.label);
        });
        if (always_suspends(statement)) return may_continue;
    }
    return true;
}

/// Follows the paths through a routine with the price of what has not been paid for.
class Cashier {
public:
    /// `credit` is what may be unpaid where control leaves a stretch.
    Cashier(const Builder& build, Price credit) : build_(build), credit_(credit) {}

    /// Gives what is unpaid at the end.
    Price visit(Block& statements, Price unpaid, std::uint32_t line) {
        std::vector<std::pair<std::size_t, Stmt>> payments;
        const auto settle = [&](std::size_t place, Price least) {
            if (unpaid >= least)
                payments.emplace_back(place, payment(std::exchange(unpaid, unpaid % price_of_turn), line));
        };
        for (std::size_t place = 0; place < statements.size(); ++place) {
            Stmt& statement = statements[place];
            if (statement.line != 0) line = statement.line;
            unpaid += own_price(statement);
            const bool may_leave = is_jump(statement) || !statement.bodies.empty();
            settle(place, may_leave && !statement.is(StmtKind::finish) ? credit_ : longest_credit_price);
            unpaid = is_jump(statement) ? 0 : visit_parts(statement, unpaid, line);
        }
        settle(statements.size(), credit_);
        if (!payments.empty()) insert(payments, statements);
        return unpaid;
    }

private:
    Price visit_parts(Stmt& statement, Price unpaid, std::uint32_t line) {
        if (statement.is(StmtKind::loop)) {
            const Price turn = own_price(statement) + price_of_all(statement.bodies[1].bodies);
            const Price credit = statement.flag && may_spin(statement) ? price_of_turn : credit_;
            Cashier(build_, credit).visit(statement.bodies[0].bodies, turn, line);
            return unpaid;
        }
        if (!statement.is(StmtKind::if_else) && !statement.is(StmtKind::switch_on))
            return statement.bodies.empty() ? unpaid : visit(statement.bodies, unpaid, line);
        Price dearest = 0;
        for (Stmt& arm : statement.bodies) {
            unpaid += own_price(arm);
            dearest = std::max(dearest, visit(arm.bodies, unpaid, arm.line != 0 ? arm.line : line));
        }
        const bool may_skip = statement.bodies.empty() || !statement.bodies.back().expressions.empty();
        return may_skip ? std::max(dearest, unpaid) : dearest;
    }

    [[nodiscard]] Stmt payment(Price price, std::uint32_t line) const {
        const auto turns = static_cast<std::int32_t>(std::min<Price>(price / price_of_turn, INT32_MAX));
        Stmt statement = evaluate(build_.builtin("$ticks", list(build_.integer(turns))));
        statement.line = line;
        return statement;
    }

    static void insert(std::vector<std::pair<std::size_t, Stmt>>& payments, Block& statements) {
        Block merged;
        merged.reserve(statements.size() + payments.size());
        auto next = payments.begin();
        for (std::size_t place = 0; place <= statements.size(); ++place) {
            if (next != payments.end() && next->first == place) merged.push_back(std::move(next++->second));
            if (place < statements.size()) merged.push_back(std::move(statements[place]));
        }
        statements = std::move(merged);
    }

    const Builder& build_;
    Price credit_;
};

}  // namespace

void pay_for_long_stretches(const Builder& build, Routine& routine) {
    // Outside loops that may spin, a state's code runs once in a resume. A task's may not: a `race` can run it often.
    Cashier(build, routine.kind == RoutineKind::state ? longest_credit_price : price_of_turn)
        .visit(routine.body, 0, routine.line);
}

}  // namespace migoi::compiler::ir
