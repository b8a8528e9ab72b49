#include "compiler/cpp/skeleton.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/cpp/extern_names.hpp"
#include "compiler/cpp/struct_writer.hpp"
#include "compiler/ir/hand_written.hpp"

namespace migoi::compiler {
namespace cpp {
namespace {

class SkeletonWriter {
public:
    SkeletonWriter(const ir::Program& program, const Names& names, const Awaited& tasks, const ir::Routine& routine)
        : program_(program), tasks_(tasks), routine_(routine), context_(names, *routine.file) {}

    std::string write() {
        const std::string qualifier = context_.names.of(routine_.model).name + "::";
        text_ = commented({routine_.comments.before}, "", code_signature(routine_, qualifier, context_) + " {");
        if (!routine_.waits.empty()) line(fmt::format("MIGOI_RESUME_IN({});", context_.names.of(&routine_).frame));
        if (routine_.kind == ir::RoutineKind::state) {
            add_state();
        } else {
            add(routine_.body);
            if (routine_.can_wait()) line("return Flow::done;");
            if (!routine_.can_wait() && !routine_.result->is(ir::TypeKind::nothing)) line("return {};");
        }
        return text_ + "}\n\n";
    }

private:
    void line(const std::string& code) { text_ += margin_ + code + "\n"; }

    /// The last of its blocks is the body, and any before are `enter`.
    void add_state() {
        const std::span<const ir::Stmt> all = routine_.body;
        std::size_t body = all.size() - 1;
        while (!all[body].is(ir::StmtKind::block)) --body;
        add(all.first(body));
        line("while (true) {");
        margin_ += "    ";
        add(all.subspan(body));
        margin_.resize(margin_.size() - 4);
        line("}");
    }

    void add(std::span<const ir::Stmt> statements) {
        for (const ir::Stmt& statement : statements) {
            add(statement.bodies);
            if (statement.is(ir::StmtKind::wait)) {
                const ir::Wait& wait = routine_.waits[statement.number - 1];
                line(fmt::format("MIGOI_AWAIT({}, {});", wait.label, example_of(wait)));
            } else if (statement.is(ir::StmtKind::defer) || statement.is(ir::StmtKind::run_defers)) {
                line(defers_.macro_for(routine_, statement) + ";");
            }
        }
    }

    std::string call_of(const ir::Routine& task) {
        const std::string& name = context_.names.of(&task).link;
        std::string arguments = task.has_self ? "cx" : "cx, entity_of(*this)";
        for (std::size_t i = 0; i < task.declared_parameters().size(); ++i) arguments += ", {}";
        if (task.model == nullptr) return fmt::format("{}({})", context_.name(task.file, name), arguments);
        if (routine_.model->extends(*task.model)) return fmt::format("{}({})", name, arguments);
        const std::string model = context_.name(task.model);
        return fmt::format("{}{}({})", task.has_self ? "use(cx, Handle<" + model + ">{})." : model + "::", name,
                           arguments);
    }

    std::string example_of(const ir::Wait& wait) {
        using enum ir::WaitKind;
        switch (wait.kind) {
            case seconds: return "wait_seconds(cx, 1)";
            case fiber: return "wait_fiber(cx, Fiber{})";
            case race:
            case sync: return "wait_branches(cx)";
            case event:
                return fmt::format("wait_event<{}>(cx, entity_of(*this))",
                                   context_.type(program_.types.named(wait.callee)));
            case task: return fmt::format("wait_task(cx, {})", call_of(*tasks_.at(wait.callee)));
            case remote_task: return fmt::format("wait_task_on(cx, Entity{{}}, {})", call_of(*tasks_.at(wait.callee)));
            default: return "wait_frames(1)";
        }
    }

    const ir::Program& program_;
    const Awaited& tasks_;
    const ir::Routine& routine_;
    FileContext context_;
    DeferMacros defers_;
    std::string text_;
    std::string margin_ = "    ";
};

}  // namespace
}  // namespace cpp

std::vector<MissingCpp> missing_cpp(const ir::Program& program) {
    const auto is_missing = [](const ir::Model* model) {
        return ir::is_written_by_hand_here(model) && ir::cpp_text_of(*model) == nullptr;
    };
    if (std::ranges::none_of(program.models, is_missing)) return {};
    const cpp::Names names(program, "scripts");
    const cpp::Awaited tasks = cpp::tasks_of(program);
    std::vector<MissingCpp> missing;
    for (const ir::Model* model : program.models) {
        if (!is_missing(model)) continue;
        std::string definitions;
        for (const ir::Routine* routine : cpp::hand_written_in(*model))
            definitions += cpp::SkeletonWriter(program, names, tasks, *routine).write();
        missing.push_back({model->name, ir::cpp_path_of(*model), cpp::in_script_namespace(*model, definitions)});
    }
    return missing;
}

}  // namespace migoi::compiler
