#include "compiler/cpp/outline_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/ir/hand_written.hpp"

namespace migoi::compiler::cpp {
namespace {

using Lines = std::vector<std::string>;

bool awaits_a_task(const ir::Wait& wait) {
    return wait.kind == ir::WaitKind::task || wait.kind == ir::WaitKind::remote_task;
}

/// What follows `wait` in the outline, without a model's name.
std::string awaited_word(const ir::Wait& wait, const Awaited& tasks) {
    using enum ir::WaitKind;
    if (awaits_a_task(wait)) return tasks.at(wait.callee)->name;
    switch (wait.kind) {
        case frames: return "frames";
        case seconds: return "seconds";
        case until: return "until";
        case fiber: return "fiber";
        case race: return "race";
        case sync: return "sync";
        case event: return wait.callee;
        default: return std::string(ir::state_loop_label);
    }
}

std::string unused_name(const std::string& wanted, std::set<std::string>& taken) {
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{}_{}", wanted, number);
    return name;
}

/// The waits of one frame share the variable that gets an event's sender.
void merge_senders(ir::Routine& routine, std::span<ir::Routine* const> family) {
    ir::Local* first = nullptr;
    for (ir::Wait& wait : routine.waits) {
        ir::Local* other = wait.sender;
        if (first == nullptr) first = other;
        if (other == nullptr || other == first) continue;
        std::erase(routine.slots, other);
        const auto replace = [&](auto& node) { node.local = node.local == other ? first : node.local; };
        for (ir::Routine* user : family) ir::walk(user->body, replace, replace);
        wait.sender = first;
    }
}

/// Namesakes all get new names, so that a world in mid-wait never gives one the value of another.
void rename_namesakes(ir::Routine& routine) {
    std::map<std::string, int> counts;
    std::set<std::string> taken;
    for (const ir::Local* slot : routine.slots) {
        ++counts[slot->name];
        taken.insert(slot->name);
    }
    bool has_timer = false;
    for (ir::Local& local : routine.locals) {
        const bool has_fixed_name = local.is_parameter() || &local == routine.result_local;
        if (std::ranges::count(routine.slots, &local) == 0 || has_fixed_name || counts[local.name] < 2) continue;
        // Timers are kept at every wait, so their order tells them apart.
        const bool is_timer = local.type->is(ir::TypeKind::timer);
        if (is_timer && !std::exchange(has_timer, true)) continue;
        local.was = is_timer ? local.name : "";
        local.name = unused_name(local.name, taken);
    }
}

class OutlineWriter {
public:
    OutlineWriter(const ir::Routine& routine, const Awaited& tasks) : routine_(routine), tasks_(tasks) {}

    Lines write() {
        Lines lines;
        for (const ir::Local* slot : routine_.slots) {
            const bool is_result =
                slot == routine_.result_local || std::ranges::count(routine_.waits, slot, &ir::Wait::result) != 0;
            if (slot->is_parameter() || is_result) continue;
            const std::string type = slot->type->is(ir::TypeKind::timer) ? "timer" : slot->type->name;
            lines.push_back(fmt::format("{}{} {};", was_of(*slot), type, slot->name));
        }
        add(routine_.body, lines);
        return lines;
    }

private:
    static std::string was_of(const ir::Local& local) {
        return local.was.empty() ? "" : "@was(\"" + local.was + "\") ";
    }

    static void add_block(const std::string& head, const Lines& inner, Lines& out) {
        out.push_back(head + (inner.empty() ? "{}" : "{"));
        for (const std::string& line : inner) out.push_back("    " + line);
        if (!inner.empty()) out.emplace_back("}");
    }

    void add(const ir::Block& statements, Lines& out) const {
        for (const ir::Stmt& statement : statements) {
            if (statement.is(ir::StmtKind::wait)) add_wait(routine_.waits[statement.number - 1], out);
            if (statement.is(ir::StmtKind::defer))
                out.push_back(ir::label_of(*routine_.defers[statement.number - 1].routine) + ": defer;");
            Lines inner;
            add(statement.bodies, inner);
            const bool is_enter = routine_.kind == ir::RoutineKind::state && &statements == &routine_.body &&
                                  statement.is(ir::StmtKind::block);
            const auto is_defer = [](const ir::Stmt& any) { return any.is(ir::StmtKind::defer); };
            if (!inner.empty() && (is_enter || std::ranges::any_of(statement.bodies, is_defer))) {
                add_block(is_enter ? "enter " : "", inner, out);
            } else {
                out.insert(out.end(), inner.begin(), inner.end());
            }
        }
    }

    void add_wait(const ir::Wait& wait, Lines& out) const {
        std::string awaited = awaited_word(wait, tasks_);
        if (wait.kind == ir::WaitKind::race || wait.kind == ir::WaitKind::sync) {
            Lines branches;
            for (const ir::Routine* branch : wait.branches)
                add_block(ir::label_of(*branch) + ": ", OutlineWriter(*branch, tasks_).write(), branches);
            return add_block(wait.label + ": " + awaited + " ", branches, out);
        }
        if (wait.kind == ir::WaitKind::next_turn) return;
        const ir::Model* owner = awaits_a_task(wait) ? tasks_.at(wait.callee)->model : nullptr;
        if (owner != nullptr && !routine_.model->extends(*owner)) awaited.insert(0, owner->name + ".");
        out.push_back(fmt::format("{}{}: {}wait {}{};", wait.result != nullptr ? was_of(*wait.result) : "", wait.label,
                                  wait.result != nullptr ? "var " + wait.result->name + " = " : "", awaited,
                                  wait.kind == ir::WaitKind::remote_task ? " on entity" : ""));
    }

    const ir::Routine& routine_;
    const Awaited& tasks_;
};

}  // namespace

std::vector<ir::Routine*> family_of(ir::Routine& root) {
    std::vector<ir::Routine*> family{&root};
    for (ir::Routine* routine : root.file->routines) {
        if (routine != &root && &routine->root() == &root) family.push_back(routine);
    }
    return family;
}

std::string obstacle_to_outline(ir::Routine& root, const Awaited& tasks) {
    if (!root.has_self) return "it is `static`";
    const auto is_unspellable = [](const std::string& name) { return name.find(':') != std::string::npos; };
    for (const ir::Routine* routine : family_of(root)) {
        if (routine->kind == ir::RoutineKind::filter) return "a wait of it has an `if`";
        if (!routine->can_wait() && routine->frame_size != 0)
            return "it does not wait, yet needs a frame for a `defer` or a large local";
        for (const ir::Local* slot : routine->slots) {
            if (is_unspellable(slot->type->name)) return "the type of `" + slot->name + "` has a namesake";
        }
        for (const ir::Wait& wait : routine->waits) {
            const ir::Routine* task = awaits_a_task(wait) ? tasks.at(wait.callee) : nullptr;
            if (task != nullptr ? task->is_overloaded || task->file->is_translated : is_unspellable(wait.callee))
                return "it waits for a pattern, or for something that has a namesake";
        }
    }
    return "";
}

void name_for_outline(ir::Routine& root, const Awaited& tasks) {
    const std::vector<ir::Routine*> family = family_of(root);
    std::set<std::string> labels{std::string(ir::state_loop_label)};
    for (const ir::Routine* nested : std::span(family).subspan(1)) labels.insert(ir::label_of(*nested));
    for (ir::Routine* routine : family) {
        merge_senders(*routine, family);
        rename_namesakes(*routine);
        for (ir::Wait& wait : routine->waits) {
            const std::string word = awaited_word(wait, tasks);
            wait.label = wait.kind == ir::WaitKind::next_turn
                             ? word
                             : unused_name(wait.label.empty() ? "wait_" + word : wait.label, labels);
        }
    }
}

std::vector<std::string> outline_of(const ir::Routine& root, const Awaited& tasks) {
    return OutlineWriter(root, tasks).write();
}

}  // namespace migoi::compiler::cpp
