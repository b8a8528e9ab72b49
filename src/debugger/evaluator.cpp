#include "debugger/evaluator.hpp"

#include "runtime/frames.hpp"

namespace migoi::debugger {
namespace {

using runtime::Scoped;

constexpr std::int64_t expression_budget = 10'000'000;

std::size_t words_for(std::size_t bytes) { return bytes / sizeof(std::uint64_t) + 1; }

/// Keeps an expression from the stopped code's budget and loans, and from a recording.
class Aside {
public:
    Aside(embed::Session& session, runtime::World& world, StrandId strand)
        : stack_(world),
          limit_(world.host.limits.loop_budget, expression_budget),
          budget_(world.memory.budget, expression_budget),
          pace_(world.memory.pace, {.allowance = expression_budget}),
          work_(world.memory.work, 0),
          most_work_(world.memory.most_work, expression_budget * detail::work::per_turn),
          step_limit_(world.host.limits.step_budget, expression_budget),
          budget_faults_(world.budget_faults, 0),
          interrupted_(world.memory.interrupted, false),
          loans_(world.memory.loans, nullptr),
          running_(world.running, strand),
          tape_(session.tape, nullptr),
          witness_(world.components ? world.components->witness : no_witness_, nullptr) {}

private:
    runtime::StackWatch stack_;
    Scoped<std::int64_t> limit_;
    Scoped<std::int64_t> budget_;
    Scoped<runtime::Pace> pace_;
    Scoped<std::int64_t> work_;
    Scoped<std::int64_t> most_work_;
    Scoped<std::int64_t> step_limit_;
    Scoped<std::uint32_t> budget_faults_;
    Scoped<bool> interrupted_;
    Scoped<detail::Loan*> loans_;
    Scoped<StrandId> running_;
    Scoped<embed::Tape*> tape_;
    runtime::ComponentWitness* no_witness_ = nullptr;
    Scoped<runtime::ComponentWitness*> witness_;
};

}  // namespace

Result<Datum> Evaluator::evaluate(const StackFrame& frame, Context* top, const std::string& text, Purpose purpose,
                                  std::span<const Argument> more) {
    Scripts* scripts = debuggee_.scripts();
    if (scripts == nullptr) return Error{debuggee_.problem()};
    std::vector<compiler::WatchName> names;
    for (const Argument& argument : more) names.push_back(argument.name);
    const Result<Expression>& expression = scripts->expression(frame.scope, text, purpose, names);
    if (!expression) return expression.error();
    const compiler::Watch& watch = expression->watch;

    Held result{{watch.description->types.data(), watch.result}};
    result.bytes.resize(words_for(result.type.size()));
    Entity me = frame.me;
    std::vector<void*> values{result.bytes.data()};
    if (frame.self == nullptr) values.push_back(&me);
    const std::vector<VisibleLocal> locals = scripts->locals_in(frame.scope);
    for (const std::size_t index : watch.used) {
        values.push_back(index < locals.size() ? address_of(*scripts, frame, locals[index])
                                               : more[index - locals.size()].address);
        if (values.back() == nullptr) return Error{"`" + locals[index].info->name + "` is no longer kept"};
    }
    if (const Status ran = run(*expression, frame, top != nullptr ? *top : debuggee_.world().ground(), values); !ran)
        return ran.error();
    // An old value is never released, since the stopped code may hold an address in it.
    if (!watch.target.empty()) return evaluate(frame, top, watch.target, Purpose::value, more);
    Held& held = held_.emplace_back(std::move(result));
    return Datum{held.type, held.bytes.data()};
}

Status Evaluator::run(const Expression& expression, const StackFrame& frame, Context& top, std::vector<void*>& values) {
    if (top.room == 0) return Error{"the scripts' stack has no room left for an expression"};
    runtime::World& world = debuggee_.world();
    const vm::Routine& routine = expression.image->routines.back();
    registers_.resize(std::max(registers_.size(), words_for(expression.image->bytecode.bytes_per_level)));
    const Scoped<std::byte*> own_registers((&top + 1)->registers, reinterpret_cast<std::byte*>(registers_.data()));
    const Scoped<bool> running(is_running_, true);
    const Aside aside(debuggee_.session(), world, frame.strand);
    const runtime::Code code{vm::entry_for(core::RoutineKind::function, *routine.info), &routine};
    fault_.clear();
    try {
        runtime::invoke(world, top, code, frame.self, static_cast<void*>(values.data()));
    } catch (const std::out_of_range&) {
        return Error{"only the types that the scripts use can be compared or put in a string"};
    }
    return fault_.empty() ? Status() : Error{fault_};
}

void Evaluator::release() {
    for (Held& held : held_) held.type.destroy(held.bytes.data(), 1);
    held_.clear();
}

}  // namespace migoi::debugger
