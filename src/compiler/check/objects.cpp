// Conversions by a type's name, vectors, struct literals and `spawn`.
#include <algorithm>

#include "compiler/check/body.hpp"

namespace migoi::compiler {

using ir::ExprKind;
using ir::TypeKind;

ir::Expr BodyChecker::construct(const Type* made, Call& call) {
    if (made->is_between(TypeKind::vec2, TypeKind::mat4)) return vector(made, call);
    const bool is_countable = made->is_number() || made->is(TypeKind::enumeration);
    if (made->is(TypeKind::structure) || made->is(TypeKind::handle))
        return wrong_arguments(call.name, (made->model != nullptr ? "spawn " : "") + call.name.text + "{field: value}");
    if (call.arguments.size() != 1) return wrong_arguments(call.name, call.name.text + "(value)");
    Expr given = std::move(call.arguments[0]);
    const Type* from = given.type;
    if (made->is(TypeKind::string)) return as_text(std::move(given));
    if (from == made && given.is_place()) return ir::make(ExprKind::copy, made, ir::list(std::move(given)));
    if (conversions_.cost(given, made)) return conversions_.coerce(std::move(given), made);
    if (is_countable && (from->is_number() || from->is(TypeKind::boolean) || from->is(TypeKind::enumeration)))
        return build_.convert(std::move(given), made);
    if (made->is(TypeKind::uint64) && from->is(TypeKind::id)) return ir::reinterpret(std::move(given), made);
    diagnostics_
        .error(Code::type_mismatch, given.span, "{} does not convert to `{}`", conversions_.type_text(given),
               made->name)
        .help(from->is(TypeKind::string) ? (made->is_number() ? "read it with `parse_int` or `parse_float`" : "")
                                         : (made->is(TypeKind::boolean) ? "compare it, as in `x != 0`" : ""));
    return error(call.span);
}

ir::Expr BodyChecker::vector(const Type* made, Call& call) {
    const Type* real = type(TypeKind::float32);
    const Type* whole = made->is(TypeKind::mat4) ? made->fields[0].type : made;
    const std::size_t count = made->size / real->size;
    const bool is_splat = call.arguments.size() == 1 && call.arguments[0].type->is_number() && whole == made;
    const auto is_vector = [](const Expr& argument) {
        return argument.type->is_between(TypeKind::vec2, TypeKind::vec3);
    };
    const bool needs_temporaries = is_splat || std::ranges::any_of(call.arguments, is_vector);
    if (call.arguments.empty()) return ir::zero(made);
    return sequence([&] {
        Exprs parts;
        for (Expr& argument : call.arguments) {
            // Naming the vector's type is conversion enough, so a `double` narrows here.
            Expr part = is_vector(argument)
                            ? std::move(argument)
                            : (argument.type->is(TypeKind::float64) ? build_.convert(std::move(argument), real)
                                                                    : conversions_.coerce(std::move(argument), real));
            if (needs_temporaries) part = hold(std::move(part), "part");
            for (const ir::Field& field : part.type->fields) parts.push_back(ir::field_of(part, &field));
            if (part.type->fields.empty()) parts.insert(parts.end(), is_splat ? count : 1, part);
        }
        if (parts.size() != count)
            return wrong_arguments(call.name, made->is(TypeKind::mat4)
                                                  ? "identity()` or give 16 numbers, as in `mat4(…)"
                                                  : (count == 2 ? "vec2(x, y)" : "vec3(x, y, z)"));
        Expr result = ir::make(ExprKind::aggregate, whole, std::move(parts));
        return whole == made ? result : ir::make(ExprKind::aggregate, made, ir::list(std::move(result)));
    });
}

void BodyChecker::refuse_repeated_fields(const ast::Expr& source) {
    std::unordered_map<std::string, Span> seen;
    for (const ast::Name& field : source.fields) {
        if (const auto [earlier, is_new] = seen.emplace(field.text, field.span); !is_new)
            diagnostics_.error(Code::duplicate, field.span, "`{}` is given twice", field.text)
                .note(earlier->second, "first here");
    }
}

bool BodyChecker::pay_for_omitted_fields(const Type* made, const ast::Expr& source) {
    return checker_.expansion.spend(made->fields.size() - std::min(made->fields.size(), source.fields.size()),
                                    source.span);
}

ir::Expr BodyChecker::object(const ast::Expr& source) {
    const Type* made = checker_.complete(checker_.named_type(source.name, where_), source.name.span);
    const bool has_fields = made->is(TypeKind::structure) || made->is_between(TypeKind::vec2, TypeKind::vec3);
    if (!has_fields && !made->is(TypeKind::error)) {
        Diagnostic& report =
            diagnostics_.error(Code::bad_type, source.name.span, "`{}` is not a struct or an event", source.name.text);
        if (made->component != nullptr) report.help("write `attach(e, " + made->name + "{})`");
        if (made->is_handle() && made->component == nullptr)
            report.fix("write `spawn` before it", {source.span.before(), "spawn "});
    }
    refuse_repeated_fields(source);
    Exprs given = operands(source.operands);
    if (!has_fields || !pay_for_omitted_fields(made, source)) return error(source.span);
    std::vector<std::size_t> places;
    std::vector<bool> is_given(made->fields.size());
    for (const ast::Name& name : source.fields) {
        if (recorder_ != nullptr) recorder_->given_field(name, made, where_);
        const std::optional<std::size_t> place = checker_.place_of(made, name.text);
        places.push_back(place.value_or(made->fields.size()));
        if (place) is_given[*place] = true;
        if (!place) unknown_member(made, name);
    }
    return sequence([&] {
        Expr result = ir::make(made->fields.empty() ? ExprKind::zero : ExprKind::aggregate, made);
        for (std::size_t i = 0; i < made->fields.size(); ++i)
            result.operands.push_back(is_given[i] ? Expr{} : checker_.default_field(made, i, source.span));
        // The fields are evaluated as they are written, which need not be as they are declared.
        const bool needs_temporaries = !std::ranges::is_sorted(places) && !std::ranges::all_of(given, is_constant);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i] == made->fields.size()) continue;
            Expr field = conversions_.coerce(std::move(given[i]), made->fields[places[i]].type);
            result.operands[places[i]] =
                needs_temporaries ? hold(std::move(field), source.fields[i].text) : std::move(field);
        }
        return result;
    });
}

/// `made` is the handle of what is being spawned.
std::optional<ir::Expr> BodyChecker::spawned_field(const Expr& made, const ast::Name& name) {
    if (recorder_ != nullptr) recorder_->given_field(name, made.type, where_);
    Expr handle = made;
    std::optional<Expr> place = handle_member(handle, name);
    if (place && recorder_ != nullptr) recorder_->built_in(name.span, *place);
    if (!place) place = unknown_member(made.type, name);
    place->span = name.span;
    return require_mutable(*place) ? place : std::nullopt;
}

ir::Expr BodyChecker::spawn(const ast::Expr& source, std::optional<Expr> entity) {
    const Type* made = checker_.named_type(source.name, where_);
    if (made->component != nullptr && entity) return attach_component(source, made, std::move(*entity));
    const ir::Model* model = made->model;
    const bool can_spawn = model != nullptr || (made == type(TypeKind::entity) && !entity);
    if (!can_spawn && !made->is(TypeKind::error))
        diagnostics_.error(Code::bad_type, source.name.span, "`{}` is not a model", source.name.text);
    refuse_repeated_fields(source);
    if (!can_spawn) {
        operands(source.operands);
        return error(source.span);
    }
    return sequence([&] {
        if (entity) entity = hold(std::move(*entity), "owner");
        ir::Local* local =
            routine().add_local("spawned", model != nullptr ? model->instance : made, ir::Local::Kind::temporary);
        Expr handle =
            model != nullptr ? ir::make(ExprKind::handle_of, made, ir::list(ir::read(local))) : ir::read(local);
        ir::Block settings;
        for (std::size_t i = 0; i < source.fields.size(); ++i) {
            std::optional<Expr> place = spawned_field(handle, source.fields[i]);
            Expr given = hold(value(source.operands[i], place ? place->type : type(TypeKind::error)),
                              "new_" + source.fields[i].text);
            if (place) settings.push_back(ir::assign(std::move(*place), std::move(given)));
        }
        if (!entity) entity = build_.builtin("$create_entity", {});
        emit(ir::let(local, model != nullptr
                                ? build_.builtin("$add", ir::list(std::move(*entity)), made, model->instance)
                                : std::move(*entity)));
        if (model != nullptr && model->defaults != nullptr)
            emit(ir::evaluate(ir::call(model->defaults, ir::list(ir::read(local)))));
        for (ir::Stmt& setting : settings) emit(std::move(setting));
        if (model != nullptr && model->init != nullptr)
            emit(ir::evaluate(ir::call(model->init, ir::list(ir::read(local)))));
        return handle;
    });
}

}  // namespace migoi::compiler
