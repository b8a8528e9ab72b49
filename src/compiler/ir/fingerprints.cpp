#include <algorithm>
#include <unordered_set>

#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {
namespace {

class Hasher {
public:
    template <class... Values>
    void operator()(const Values&... values) {
        (add(values), ...);
    }
    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    void add(const std::string& text) { add(core::id_of(text)); }

    template <class Number>
    void add(Number number) {
        state_ = (state_ ^ static_cast<std::uint64_t>(number)) * 0x9e3779b97f4a7c15;
        state_ ^= state_ >> 31;
    }

    std::uint64_t state_ = 1;
};

/// Hashes nothing that depends on where a routine stands, or on what else the program holds.
class Fingerprinter {
public:
    explicit Fingerprinter(TypeFingerprints& types) : types_(types) {}

    void run(Routine& routine) {
        numbers_.clear();
        next_number_ = 0;
        Hasher hash;
        hash(routine.kind, routine.has_self, routine.is_leaf, routine.levels, routine.frame_size != 0);
        add_signature(routine, hash);
        const auto on_statement = [&](const Stmt& statement) {
            hash(statement.kind, statement.flag, statement.line - routine.line, statement.number, statement.label,
                 statement.expressions.size(), statement.bodies.size());
            if (statement.local != nullptr) add(*statement.local, routine, hash);
        };
        walk(routine.body, on_statement, [&](const Expr& expression) { add(expression, routine, hash); });
        routine.fingerprint = hash.value();
        std::ranges::sort(routine.callees, {}, &Routine::index);
        routine.callees.erase(std::unique(routine.callees.begin(), routine.callees.end()), routine.callees.end());
    }

private:
    void add(const Expr& expression, Routine& routine, Hasher& hash) {
        hash(expression.kind, expression.flag, expression.number, of(expression.type), expression.known.value_or(0),
             expression.text, expression.operands.size());
        if (expression.local != nullptr) add(*expression.local, routine, hash);
        if (expression.global != nullptr && !expression.known)
            hash(expression.global->file->name, expression.global->offset);
        if (expression.field != nullptr) hash(expression.field->offset);
        if (expression.builtin != nullptr) hash(expression.builtin->name, expression.builtin->cpp);
        if (expression.subject != nullptr) hash(of(expression.subject));
        Routine* callee = expression.routine;
        if (callee == nullptr) return;
        const Routine* first_version = callee;
        while (expression.flag && first_version->overridden != nullptr) first_version = first_version->overridden;
        hash(callee->key, callee->is_extern, first_version->key);
        add_signature(*callee, hash);
        if (expression.is(ExprKind::call) && !expression.flag && !callee->is_extern) routine.callees.push_back(callee);
    }

    void add(const Local& local, const Routine& user, Hasher& hash) {
        hash(of(local.type), local.kind, local.is_in_frame() ? local.offset : number_of(local));
        for (const Routine* routine = &user; routine != nullptr && routine != local.owner; routine = routine->outer)
            hash(routine->kind);
    }

    /// Locals are told apart by the order in which their routine first mentions them.
    std::uint32_t number_of(const Local& local) { return numbers_.try_emplace(&local, --next_number_).first->second; }

    void add_signature(const Routine& routine, Hasher& hash) {
        hash(of(routine.result), routine.has_self, routine.takes_me);
        for (const Local* parameter : routine.parameters) hash(of(parameter->type), parameter->kind);
    }

    /// Covers every type that a value of this one can hold, since copying it is compiled in.
    std::uint64_t of(const Type* type) {
        if (const auto known = types_.find(type); known != types_.end()) return known->second;
        Hasher hash;
        std::unordered_set<const Type*> seen{nullptr};
        for (std::vector<const Type*> pending{type}; !pending.empty();) {
            const Type* next = pending.back();
            pending.pop_back();
            if (!seen.insert(next).second) continue;
            hash(next->name, next->kind, next->size);
            pending.insert(pending.end(), {next->element, next->key});
            for (const Field& field : next->fields) {
                hash(field.offset, field.type->name);
                pending.push_back(field.type);
            }
        }
        return types_[type] = hash.value();
    }

    TypeFingerprints& types_;
    std::unordered_map<const Local*, std::uint32_t> numbers_;
    std::uint32_t next_number_ = 0;
};

}  // namespace

void take_fingerprints(std::span<Routine* const> routines, TypeFingerprints& known) {
    Fingerprinter fingerprinter(known);
    for (Routine* routine : routines) fingerprinter.run(*routine);
}

}  // namespace migoi::compiler::ir
