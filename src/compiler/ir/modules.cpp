// Describes the modules of a program, and what an add-on needs of its bases.
#include <algorithm>
#include <unordered_set>

#include "compiler/ir/hand_written.hpp"
#include "compiler/ir/passes.hpp"
#include "core/add_on.hpp"

namespace migoi::compiler::ir {
namespace {

namespace tag = core::tag;

/// Lists what an add-on declares, and all that its code embeds.
class AddOnSurvey {
public:
    core::AddOnInfo run(const Program& program, const core::Description& description) {
        description_ = &description;
        const bool has_cpp = std::ranges::any_of(program.models, is_written_by_hand_here);
        for (const File& file : program.files) {
            for (const Global& global : file.globals) {
                if (global.is_used_by_add_on || !file.membership.is_imported) use(global);
            }
            if (!file.membership.is_imported) survey(file);
            if (has_cpp && file.is_seen_by_cpp) use_all_of(file);
        }
        return {{own_.begin(), own_.end()}, {shared_.begin(), shared_.end()}, {used_.begin(), used_.end()}};
    }

private:
    void survey(const File& file) {
        std::set<std::string>& brought = file.membership.is_shared ? shared_ : own_;
        const auto bring = [&](const Type* type) {
            if (type == nullptr) return;
            brought.insert(tag::type(type->name));
            use(type);
        };
        brought.insert(tag::file(file.name));
        for (const Type* type : file.types) {
            bring(type);
            bring(type->handle);
        }
        for (const Model* model : file.models) {
            bring(model->handle);
            for (const Field& variable : model->variables) use(variable.type);
            if (model->base != nullptr) make(*model->base);
        }
        for (const Routine* routine : file.routines) survey(*routine);
    }

    /// Nothing tells which declarations hand-written C++ uses.
    void use_all_of(const File& file) {
        for (const Global& global : file.globals) use(global);
        for (const Type* type : file.types) use(type);
        for (const Model* model : file.models) {
            make(*model);
            for (const Field& variable : model->variables) use(variable, model);
        }
        for (const Routine* routine : file.routines) {
            const bool is_called = routine->is_open() || routine->is_extern || routine->name == "init";
            if (is_called && !routine->is_debug) use(routine);
        }
    }

    void survey(const Routine& routine) {
        use(&routine);
        use(routine.overridden);
        use(routine.progress);
        for (const Local& local : routine.locals) use(local.type);
        walk_expressions(routine.body, [&](const Expr& expression) {
            use(expression.type);
            use(expression.subject);
            use(expression.routine);
            if (expression.global != nullptr) use(*expression.global);
            if (expression.is_builtin("$add")) make(*expression.subject->model);
            if (expression.is(ExprKind::field) && expression.operands[0].type->is(TypeKind::instance))
                use(*expression.field, expression.operands[0].type->model);
            if (expression.routine != nullptr && expression.routine->override_slot != core::none && !expression.flag)
                used_.insert(tag::super(expression.routine->key));
        });
    }

    void make(const Model& model) {
        use(model.handle);
        used_.insert(tag::spawn(model.handle->name));
    }

    /// Names it by the model that declares it.
    void use(const Field& variable, const Model* model) {
        while (model->base != nullptr && variable.offset < model->base->size) model = model->base;
        used_.insert(tag::variable(model->handle->name, variable.name));
        use(model->handle);
        use(variable.type);
    }

    void use(const Global& global) {
        used_.insert(tag::global(global.file->name, global.full_name()));
        use(global.type);
    }

    void use(const Routine* routine) {
        if (routine == nullptr || !seen_.insert(routine).second) return;
        used_.insert(routine->is_extern ? tag::external(description_->externs[routine->index].signature)
                                        : tag::routine(routine->key));
        use(routine->result);
        for (const Local* parameter : routine->parameters) use(parameter->type);
    }

    void use(const Type* type) {
        for (std::vector<const Type*> pending{type}; !pending.empty();) {
            const Type* next = pending.back();
            pending.pop_back();
            if (next == nullptr || !seen_.insert(next).second) continue;
            used_.insert(tag::type(next->name));
            pending.insert(pending.end(), {next->element, next->key, next->component, next->handle});
            if (next->model != nullptr) pending.insert(pending.end(), {next->model->handle, next->model->instance});
            for (const Field& field : next->fields) pending.push_back(field.type);
        }
    }

    const core::Description* description_ = nullptr;
    std::unordered_set<const void*> seen_;
    std::set<std::string> own_;
    std::set<std::string> shared_;
    std::set<std::string> used_;
};

void keep_only_signature(core::RoutineInfo& routine) {
    routine.slots.resize(routine.parameter_slots);
    routine.result_slot = core::none;
    routine.resume_points.clear();
    routine.defers.clear();
    routine.callees.clear();
    routine.fingerprint = 0;
}

}  // namespace

void describe_modules(const Program& program, core::Description& description) {
    description.modules.clear();
    for (const File& file : program.files) {
        const Membership& membership = file.membership;
        if (!membership.module_name.empty() && membership.module == description.modules.size())
            description.modules.push_back({membership.module_name, membership.is_module_open});
    }
    if (!program.files[core::prelude_file].membership.is_imported) return;
    description.add_on = AddOnSurvey().run(program, description);
    for (core::RoutineInfo& routine : description.routines) {
        if (program.files[routine.file].membership.is_imported) keep_only_signature(routine);
    }
    for (const File& file : program.files) {
        if (file.membership.is_imported) description.files[file.index].text_hash = 0;
    }
}

}  // namespace migoi::compiler::ir
