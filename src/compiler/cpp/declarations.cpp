#include "compiler/cpp/declarations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <migoi/detail/world_state.hpp>

#include "compiler/cpp/routine_writer.hpp"
#include "compiler/cpp/spelling.hpp"
#include "compiler/cpp/struct_writer.hpp"

namespace migoi::compiler::cpp {
namespace {

using ir::TypeKind;

std::string enum_definition(const ir::Type& type, const Names& names) {
    std::string text = commented(type.comments, "", fmt::format("enum class {} : int {{", names.of(&type)));
    std::int64_t next = 0;
    for (const ir::EnumMember& member : type.members) {
        text += commented(member.comments, "    ",
                          names.of(&member) + (member.value == next ? "," : fmt::format(" = {},", member.value)));
        next = std::int64_t{member.value} + 1;
    }
    return text + "};\n\n";
}

std::string struct_definition(const ir::Type& type, FileContext& context) {
    StructWriter writer(context, context.names.of(&type), "", 0, type.comments);
    if (type.is_event || type.is_extern) writer.link();
    for (const ir::Field& field : type.fields)
        writer.field(field.type, context.names.of(&field), field.offset, field.comments);
    return writer.finish(type.size);
}

/// Gives each line to `add`.
void declare_routine(const ir::Routine& routine, FileContext& context, const auto& add) {
    const RoutineNames& names = context.names.of(&routine);
    if (routine.is_extern || routine.kind == ir::RoutineKind::task) {
        add(fmt::format("{} const {} {};", routine.model != nullptr ? "static" : "extern",
                        link_type(routine, false, context), names.link),
            routine.is_extern ? routine.comments : Comments{});
    }
    if (!routine.is_extern) add(declaration_of(routine, context) + ";", Comments{});
    if (routine.overridden == nullptr && routine.may_be_overridden())
        add(fmt::format("static const {} {};", link_type(routine, true, context), names.dispatcher), Comments{});
}

std::string frame_declarations(std::span<const ir::Routine* const> routines, const Names& names) {
    std::string text;
    for (const ir::Routine* routine : routines) {
        if (has_declared_frame(*routine)) text += fmt::format("struct {};\n", names.of(routine).frame);
    }
    return text + (text.empty() ? "" : "\n");
}

void add_embedded(const ir::Type* type, std::vector<const ir::File*>& files) {
    if (type->file != nullptr) {
        files.push_back(type->file);
    } else if (type->is(TypeKind::fixed_array)) {
        add_embedded(type->element, files);
    } else {
        for (const ir::Field& field : type->fields) add_embedded(field.type, files);
    }
}

}  // namespace

std::string constants_of(const ir::File& file, const ir::Model* model, FileContext& context) {
    std::string text;
    for (const ir::Global& global : file.globals) {
        if (!global.known || global.model != model) continue;
        text += commented(global.comments, "",
                          fmt::format("inline constexpr {} {} = {};", context.type(global.type),
                                      context.names.of(&global), context.constant(global.type, *global.known).text));
    }
    return text + (text.empty() ? "" : "\n");
}

std::string variables_definition(const ir::File& file, FileContext& context) {
    if (file.variables_size == 0) return "";
    StructWriter writer(context, context.names.of(&file).variables, "", 0);
    writer.member(fmt::format("static constexpr {} migoi_link{{&migoi_file, 0}};", context.support("Link")));
    for (const ir::Global& global : file.globals) {
        if (!global.known) writer.field(global.type, context.names.of(&global), global.offset, global.comments);
    }
    return writer.finish(file.variables_size);
}

std::string type_definition(const ir::Type& type, FileContext& context) {
    return type.is(TypeKind::enumeration) ? enum_definition(type, context.names) : struct_definition(type, context);
}

std::string top_level_declarations(const ir::File& file, std::span<const ir::Routine* const> routines,
                                   FileContext& context) {
    std::string functions;
    for (const ir::Routine* routine : routines) {
        declare_routine(*routine, context, [&](const std::string& line, const Comments& comments) {
            functions += commented(comments, "", line);
        });
    }
    return fmt::format("extern const {} migoi_file;\n\n", context.support("uint32_t")) +
           constants_of(file, nullptr, context) + variables_definition(file, context) +
           frame_declarations(routines, context.names) + functions + (functions.empty() ? "" : "\n");
}

std::string model_definition(const ir::Model& model, std::span<const ir::Routine* const> routines,
                             FileContext& context) {
    StructWriter writer(context, model);
    writer.link();
    writer.variables_of(model);
    for (const ir::Routine* routine : routines) {
        declare_routine(*routine, context,
                        [&](const std::string& line, const Comments& comments) { writer.member(line, comments); });
    }
    return constants_of(*model.file, &model, context) + frame_declarations(routines, context.names) +
           writer.finish(model.size);
}

std::string parts_definition(const ir::Model& model, std::span<const ir::Routine* const> nested, FileContext& context) {
    std::string text = fmt::format("struct {} : {} {{\n", context.names.of(&model).parts, context.name(&model));
    for (const ir::Routine* routine : nested) text += fmt::format("    {};\n", declaration_of(*routine, context));
    return text + "};\n\n";
}

std::string forward_declarations(const Names& names, const std::map<std::string_view, const ir::Type*>& types) {
    std::set<std::string> lines;
    const auto add = [&](const ir::File* file, const std::string& declaration) {
        lines.insert(fmt::format("namespace {} {{ {}; }}\n", names.of(file).space, declaration));
    };
    for (const auto& [name, type] : types) {
        if (type->is(TypeKind::enumeration)) add(type->file, "enum class " + names.of(type) + " : int");
        if (type->is(TypeKind::structure)) add(type->file, "struct " + names.of(type));
        if (type->is(TypeKind::handle)) add(type->model->file, "struct " + names.of(type->model).name);
    }
    std::string text;
    for (const std::string& line : lines) text += line;
    return text + (text.empty() ? "" : "\n");
}

std::string frame_struct(const ir::Routine& routine, FileContext& context) {
    StructWriter writer(context, context.names.of(&routine).frame,
                        context.support(routine.has_self ? "ModelFrame" : "Frame"),
                        routine.has_self ? sizeof(detail::ModelFrame) : sizeof(detail::Frame));
    for (const ir::Local* slot : routine.slots) writer.field(slot->type, context.names.of(slot), slot->offset);
    return writer.finish(routine.frame_size);
}

std::string link_type(const ir::Routine& routine, bool dispatches, FileContext& context) {
    std::string parameters;
    for (const ir::Local* parameter : std::span(routine.parameters).subspan(routine.is_extern ? 1 : 0))
        parameters += (parameters.empty() ? "" : ", ") + context.parameter(*parameter, "");
    if (routine.can_wait())
        return fmt::format("{}<{}>",
                           context.support(dispatches ? "OverridableTask" : (routine.has_self ? "ModelTask" : "Task")),
                           parameters);
    return fmt::format("{}<{}({})>", context.support(dispatches ? "Overridable" : "Extern"),
                       context.type(routine.result), parameters);
}

std::vector<const ir::File*> files_embedded_in(const ir::File& file) {
    std::vector<const ir::File*> files;
    for (const ir::Global& global : file.globals) {
        if (!global.known || global.model == nullptr) add_embedded(global.type, files);
    }
    for (const ir::Type* type : file.types) {
        for (const ir::Field& field : type->fields) add_embedded(field.type, files);
    }
    return files;
}

std::vector<const ir::File*> files_embedded_in(const ir::Model& model) {
    std::vector<const ir::File*> files;
    for (const ir::Global& global : model.file->globals) {
        if (global.known && global.model == &model) add_embedded(global.type, files);
    }
    for (const ir::Field& variable : model.variables) add_embedded(variable.type, files);
    return files;
}

}  // namespace migoi::compiler::cpp
