// What the game provides beyond functions: tasks and components.
#include <unordered_set>

#include "compiler/check/body.hpp"

namespace migoi::compiler {

using core::ExternRole;
using ir::Local;
using ir::StmtKind;
using ir::TypeKind;

namespace {

/// The first part of a plain type that no C++ type is laid out as, or null. A struct may hold another many times over,
/// so each is looked at once.
const ir::Type* part_unknown_to_cpp(const ir::Type& type, std::unordered_set<const ir::Type*>& seen) {
    if (!seen.insert(&type).second) return nullptr;
    if (type.is(TypeKind::handle) || type.is(TypeKind::tuple) || type.is(TypeKind::bit_array)) return &type;
    if (type.element != nullptr) return part_unknown_to_cpp(*type.element, seen);
    for (const ir::Field& field : type.fields) {
        if (const ir::Type* part = part_unknown_to_cpp(*field.type, seen)) return part;
    }
    return nullptr;
}

std::string stand_in_for(const ir::Type& type) {
    if (type.is(TypeKind::handle)) return "use an `entity`, and cast it with `as " + type.name + "`";
    return type.is(TypeKind::tuple) ? "use a struct" : fmt::format("use `uint8[{}]`", type.count);
}

}  // namespace

ir::Type& Checker::add_component(ir::Type fields) {
    ir::Type& handle = program.types.add(
        {.kind = TypeKind::entity, .name = fields.name, .size = sizeof(Entity), .alignment = alignof(Entity)});
    fields.name.insert(0, core::component_prefix);
    fields.handle = &handle;
    ir::Type& added = program.types.add(std::move(fields));
    handle.component = &added;
    return added;
}

void Checker::check_component(const Symbol& symbol) {
    for (std::size_t i = 0; i < symbol.type->fields.size(); ++i) {
        const ir::Field& field = symbol.type->fields[i];
        const Span span = symbol.decl->members[i].name.span;
        std::unordered_set<const ir::Type*> seen;
        if (field.type->is_managed) {
            diagnostics.error(Code::bad_type, span, "a component is plain data, which `{}` is not", field.type->name)
                .help("use an `id` or a fixed array, or reach it through an `extern` function");
        } else if (const ir::Type* part = part_unknown_to_cpp(*field.type, seen)) {
            diagnostics.error(Code::bad_type, span, "a component is the game's data, and C++ has no `{}`", part->name)
                .help(stand_in_for(*part));
        } else if (field.name != "pos" || field.type->is(TypeKind::error)) {
            continue;
        } else if (!field.type->is(TypeKind::vec3)) {
            diagnostics.error(Code::bad_type, span, "a component's `pos` is its entity's position, so it is a `vec3`");
        } else if (program.position_component != nullptr) {
            diagnostics.error(Code::duplicate, span, "only one component can hold an entity's `pos`")
                .note(type_symbols_.at(program.position_component)->decl->name.span, "this one does");
        } else {
            program.position_component = symbol.type;
        }
    }
}

void Checker::resolve_extern_task(const Symbol& symbol) {
    constexpr std::size_t hidden_parameters = 2;
    const ast::Decl& decl = *symbol.decl;
    ir::Routine& task = *symbol.routine;
    task.progress = decl.progress ? value_type(*decl.progress, where_of(symbol)) : build.type(TypeKind::int32);
    if (task.progress->is_managed) {
        diagnostics.error(Code::bad_type, decl.progress->span, "a task's progress is plain data, which `{}` is not",
                          task.progress->name);
    }
    if (decl.parameters.size() + hidden_parameters > core::max_parameters) {
        diagnostics.error(Code::too_large, decl.name.span, "an `extern task` has at most {} parameters",
                          core::max_parameters - hidden_parameters);
    }
    bodies_.push_back({&task, &decl, where_of(symbol)});
}

ir::Stmt BodyChecker::call_task_part(ExternRole role, const std::string& name, const std::vector<Local*>& arguments) {
    const ir::Routine& task = *own_context_.routine;
    ir::Routine& part = checker_.add_routine(ir::RoutineKind::function, where_, name + "_" + task.name, task.span);
    part.key = task.key + "/" + name;
    part.is_extern = true;
    part.role = role;
    part.extern_task = &task;
    Exprs operands = ir::list(me());
    for (Local* argument : arguments) {
        const bool is_inout = role != ExternRole::cancel && !argument->is_parameter();
        part.parameters.push_back(
            part.add_local(argument->name, argument->type, is_inout ? Local::Kind::inout : Local::Kind::parameter));
        operands.push_back(read(argument));
    }
    return ir::evaluate(ir::call(&part, std::move(operands)));
}

/// The `defer` comes first and `begin` itself sets `running`, because `begin` may cancel its own caller.
void BodyChecker::write_extern_task() {
    ir::Routine& own = routine();
    Local* running = add_lasting("running", type(TypeKind::boolean));
    Local* progress = add_lasting("progress", own.progress);
    std::vector<Local*> begun{running, progress};
    std::vector<Local*> polled = begun;
    begun.insert(begun.end(), own.parameters.begin(), own.parameters.end());
    if (!own.result->is(TypeKind::nothing)) polled.push_back(own.result_local = add_lasting("result", own.result));

    ir::Routine& cleanup = add_nested(ir::RoutineKind::defer, "defer", own.span);
    Context context{&cleanup, context_};
    context_ = &context;
    cleanup.body = gather([&] {
        emit(ir::if_then(read(running),
                         gather([&] { emit(call_task_part(ExternRole::cancel, "cancel", {progress})); })));
        emit(ir::statement(StmtKind::return_from));
    });
    context_ = context.outer;
    own.defers.push_back({&cleanup});

    const ir::Label label = own.add_label("poll");
    ir::Block turn = gather([&] {
        emit(call_task_part(ExternRole::poll, "poll", polled));
        emit(ir::if_then(build_.negation(read(running)), gather([&] { emit(ir::jump(StmtKind::break_out, label)); })));
        emit_wait_a_frame(ir::WaitKind::until);
    });
    own.waits.back().callee = "the game";
    own.body = gather([&] {
        emit({.kind = StmtKind::defer, .number = 1});
        emit(call_task_part(ExternRole::begin, "begin", begun));
        emit(ir::loop(std::nullopt, std::move(turn), {}, label, false));
        emit(ir::statement(StmtKind::finish));
    });
}

std::optional<ir::Expr> BodyChecker::component_field(const Expr& handle, const std::string& name) {
    const Type* component = handle.type->component;
    if (component == nullptr) return std::nullopt;
    const std::optional<std::size_t> number = checker_.place_of(checker_.complete(component, handle.span), name);
    if (!number) return std::nullopt;
    Expr place = ir::make(ir::ExprKind::component, component->fields[*number].type, ir::list(handle));
    place.subject = component;
    place.number = static_cast<std::uint32_t>(*number);
    return place;
}

ir::Expr BodyChecker::attach_component(const ast::Expr& source, const Type* handle, Expr entity) {
    const Type* component = checker_.complete(handle->component, source.name.span);
    refuse_repeated_fields(source);
    if (component->is(TypeKind::error) || !pay_for_omitted_fields(component, source)) return error(source.span);
    return sequence([&] {
        Expr owner = hold(std::move(entity), "owner");
        std::map<std::string, Expr> given;
        for (std::size_t i = 0; i < source.fields.size(); ++i) {
            const ast::Name& name = source.fields[i];
            if (recorder_ != nullptr) recorder_->given_field(name, handle, where_);
            const std::optional<std::size_t> place = checker_.place_of(component, name.text);
            const Type* wanted = place ? component->fields[*place].type : unknown_member(handle, name).type;
            given.emplace(name.text, hold(value(source.operands[i], wanted), "new_" + name.text));
        }
        Expr added = hold(build_.builtin("$add_component", ir::list(std::move(owner)), component, handle), "attached");
        for (std::size_t i = 0; i < component->fields.size(); ++i) {
            const std::string& name = component->fields[i].name;
            const auto found = given.find(name);
            emit(ir::assign(component_field(added, name).value_or(error(source.span)),
                            found != given.end() ? found->second : checker_.default_field(component, i, source.span)));
        }
        return added;
    });
}

}  // namespace migoi::compiler
