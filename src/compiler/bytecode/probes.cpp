#include "compiler/bytecode/probes.hpp"

#include <algorithm>

namespace migoi::compiler {
namespace {

bool is_cleanup(const ir::Stmt& statement) {
    using enum ir::Stmt::Kind;
    return statement.is(run_defers) || statement.is(release) || statement.is(leave_if_interrupted);
}

}  // namespace

void Probes::emit(Probe::Kind kind, std::uint32_t line) {
    const std::uint32_t at =
        out_.emit(Op::move_8, core::registers_register, core::registers_register, 0, info_.probes.size());
    info_.probes.push_back({kind, routine_.index, at, line});
}

void Probes::enter(Register frame) {
    scopes_.entry = out_.here();
    scopes_.frame = frame;
    for (const ir::Local* local : routine_.lasting) declare(*local, {});
    emit(Probe::Kind::entry, routine_.line);
}

void Probes::reach_line(std::uint32_t line) {
    const bool is_written = !routine_.stack_name.empty() && routine_.progress == nullptr && !routine_.is_hand_written;
    if (!is_written || line == 0 || std::exchange(last_line_, line) == line) return;
    out_.line = line;
    emit(Probe::Kind::statement, line);
}

/// Whether it stands for nothing that the script says on its line.
bool Probes::is_hidden(const ir::Stmt& statement) const {
    using enum ir::Stmt::Kind;
    const std::string& label = routine_.labels[statement.label];
    const ir::Local* source = statement.expressions.empty() ? nullptr : statement.expressions[0].local;
    switch (statement.kind) {
        case block:
        case debug_only:
        case open_frame: return true;
        case loop: return is_states_loop(statement);
        case break_out: return label == "$choice";
        case let: return awaits_variables_ || (source != nullptr && source->is_parameter() && !source->is_named);
        default: return false;
    }
}

void Probes::before(std::span<const ir::Stmt> rest) {
    // What a jump cleans up comes before it, and what the end of a block does has no line of its own.
    const auto next = std::ranges::find_if_not(rest, is_cleanup);
    if (next != rest.end() && next->line == rest.front().line && !is_hidden(*next)) {
        awaits_variables_ = false;
        reach_line(next->line);
    }
    note_nested(rest.front());
}

void Probes::note_nested(const ir::Stmt& statement) {
    const auto note = [&](const ir::Routine* nested) {
        if (nested == nullptr) return;
        info_.routines[nested->index].outer = routine_.index;
        info_.routines[nested->index].written_at = out_.here();
    };
    if (statement.is(ir::StmtKind::defer)) note(routine_.defers[statement.number - 1].routine);
    if (!statement.is(ir::StmtKind::wait)) return;
    const ir::Wait& wait = routine_.waits[statement.number - 1];
    note(wait.filter);
    std::ranges::for_each(wait.branches, note);
}

void Probes::after_wait() {
    lose_registers();
    after_call();
}

void Probes::lose_registers() {
    for (const std::size_t index : in_scope_) {
        LocalInfo& local = scopes_.locals[index];
        if (!local.is_in_frame) local.kept_until = std::min(local.kept_until, out_.here());
    }
}

bool Probes::is_states_loop(const ir::Stmt& loop) const { return routine_.labels[loop.label] == "$state"; }

/// The compiler's own loops are those of a state, `wait until`, an extern task and `sort`. No script's label
/// begins with `$`.
bool Probes::is_written_loop(const ir::Stmt& loop) const { return loop.flag && routine_.labels[loop.label] != "$sort"; }

void Probes::begin_turn(const ir::Stmt& loop) {
    bool waits = false;
    bool is_one_line = true;
    ir::walk_statements(loop, [&](const ir::Stmt& inner) {
        waits = waits || inner.is(ir::StmtKind::wait);
        is_one_line = is_one_line && inner.line == loop.line;
    });
    if (waits) lose_registers();
    awaits_variables_ = is_one_line && is_written_loop(loop);
    if (awaits_variables_ || is_hidden(loop)) last_line_ = 0;
    if (is_states_loop(loop)) emit(Probe::Kind::entry, loop.line);
}

void Probes::end_turn(const ir::Stmt& loop) {
    awaits_variables_ = false;
    if (is_written_loop(loop)) reach_line(loop.line);
}

void Probes::declare(const ir::Local& local, Address home) {
    const bool is_me = !local.is_named && local.name == "me";
    const bool is_sender = !local.is_named && local.name == "sender";
    if (!local.is_named && !is_me && !is_sender) return;
    const bool is_own_copy = local.is_parameter() && !local.is_indirect() && !local.type->is_managed;
    in_scope_.push_back(scopes_.locals.size());
    scopes_.locals.push_back({.name = local.name,
                              .type = local.type->index,
                              .from = local.is_parameter() ? 0 : out_.here(),
                              .is_in_frame = local.is_in_frame(),
                              .base = home.base,
                              .offset = local.is_in_frame() ? local.offset : home.offset,
                              .is_writable = local.is_named && (!local.is_read_only || is_own_copy),
                              .is_me = is_me});
}

void Probes::close_scope(std::size_t opened) {
    for (const std::size_t index : std::span(in_scope_).subspan(opened)) scopes_.locals[index].to = out_.here();
    in_scope_.resize(opened);
}

}  // namespace migoi::compiler
