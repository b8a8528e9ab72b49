#include "compiler/cpp/declarations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <migoi/detail/world_state.hpp>

#include "compiler/cpp/routine_writer.hpp"
#include "compiler/cpp/spelling.hpp"

namespace migoi::compiler::cpp {
namespace {

using ir::TypeKind;

std::string commented(const Comments& comments, std::string_view indent, const std::string& line) {
    std::string text;
    for (const std::string& before : comments.before) text += fmt::format("{}{}\n", indent, comment(before));
    return fmt::format("{}{}{}{}\n", text, indent, line, comments.after.empty() ? "" : "  " + comment(comments.after));
}

/// Spells all padding out, so that a struct of the right size has every field at the right offset.
class StructWriter {
public:
    StructWriter(FileContext& context, std::string name, const std::string& base, std::uint32_t base_size,
                 const Comments& comments = {})
        : context_(context),
          name_(std::move(name)),
          end_(base_size),
          text_(commented(comments, "", fmt::format("struct {}{} {{", name_, base.empty() ? "" : " : " + base))) {}

    void field(const ir::Type* type, const std::string& name, std::uint32_t offset, const Comments& comments = {}) {
        pad_to(offset);
        member(fmt::format("{} {};", context_.type(type), name), comments);
        end_ += type->size;
    }
    void member(const std::string& line, const Comments& comments = {}) { text_ += commented(comments, "    ", line); }
    void link() { member(fmt::format("static const {} migoi_link;", context_.support("Link"))); }
    void pad_to(std::uint32_t offset) {
        if (offset > end_)
            member(fmt::format("{} migoi_padding_{}[{}];", context_.support("uint8_t"), end_, offset - end_));
        end_ = offset;
    }
    std::string finish(std::uint32_t size) {
        pad_to(size);
        if (text_.ends_with("{\n")) text_.pop_back();
        return fmt::format("{}}};\nstatic_assert(sizeof({}) == {});\n\n", text_, name_, size);
    }

private:
    FileContext& context_;
    std::string name_;
    std::uint32_t end_;
    std::string text_;
};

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
    if (routine.overridden == nullptr && !routine.overriders.empty()) {
        add(fmt::format("static constexpr {} {}{{{}}};", link_type(routine, true, context), names.dispatcher,
                        routine.override_slot),
            Comments{});
    }
}

std::string model_definition(const ir::Model& model, FileContext& context) {
    const Names& names = context.names;
    StructWriter writer(context, names.of(&model),
                        model.base != nullptr ? names.of(model.base) : context.support("Instance"),
                        model.base != nullptr ? model.base->size : sizeof(detail::Instance), model.comments);
    writer.link();
    for (const ir::Field& variable : model.variables)
        writer.field(variable.type, names.of(&variable), variable.offset, variable.comments);
    writer.pad_to(model.size);
    for (const ir::Routine* routine : model.file->routines) {
        if (routine->model == &model)
            declare_routine(*routine, context,
                            [&](const std::string& line, const Comments& comments) { writer.member(line, comments); });
    }
    return writer.finish(model.size);
}

std::string variables_definition(const ir::File& file, FileContext& context) {
    std::string text;
    StructWriter writer(context, context.names.of(&file).variables, "", 0);
    writer.link();
    for (const ir::Global& global : file.globals) {
        const std::string& name = context.names.of(&global);
        if (global.known) {
            text += commented(global.comments, "",
                              fmt::format("inline constexpr {} {} = {};", context.type(global.type), name,
                                          context.constant(global.type, *global.known).text));
        } else {
            writer.field(global.type, name, global.offset, global.comments);
        }
    }
    return text + (text.empty() ? "" : "\n") + (has_variables(file) ? writer.finish(file.variables_size) : "");
}

void add_embedded(const ir::Type* type, std::vector<std::uint32_t>& files) {
    if (type->file != nullptr) {
        files.push_back(type->file->index);
    } else if (type->is(TypeKind::fixed_array)) {
        add_embedded(type->element, files);
    } else {
        for (const ir::Field& field : type->fields) add_embedded(field.type, files);
    }
}

}  // namespace

bool has_variables(const ir::File& file) { return file.variables_size != 0; }

std::string declarations_of(std::span<const ir::File* const> files, FileContext& context) {
    std::vector<const ir::Type*> types;
    std::vector<const ir::Model*> models;
    std::string frames;
    std::string routines;
    for (const ir::File* file : files) {
        types.insert(types.end(), file->types.begin(), file->types.end());
        models.insert(models.end(), file->models.begin(), file->models.end());
        for (const ir::Routine* routine : file->routines) {
            if (routine->frame_size != 0) frames += fmt::format("struct {};\n", context.names.of(routine).frame);
            if (routine->model == nullptr)
                declare_routine(*routine, context, [&](const std::string& line, const Comments& comments) {
                    routines += commented(comments, "", line);
                });
        }
    }
    std::ranges::stable_sort(types, {}, &ir::Type::depth);
    std::ranges::sort(models, {}, &ir::Model::index);
    std::string text = frames + (frames.empty() ? "" : "\n");
    for (const ir::Type* type : types)
        text +=
            type->is(TypeKind::enumeration) ? enum_definition(*type, context.names) : struct_definition(*type, context);
    for (const ir::File* file : files) text += variables_definition(*file, context);
    for (const ir::Model* model : models) text += model_definition(*model, context);
    return text + routines + (routines.empty() ? "" : "\n");
}

std::string forward_declarations(FileContext& context) {
    std::set<std::string> lines;
    for (const auto& [index, type] : context.mentioned_types) {
        if (type->is(TypeKind::enumeration))
            lines.insert(fmt::format("enum class {} : int;\n", context.names.of(type)));
        if (type->is(TypeKind::structure)) lines.insert(fmt::format("struct {};\n", context.names.of(type)));
        if (type->is(TypeKind::handle)) lines.insert(fmt::format("struct {};\n", context.names.of(type->model)));
    }
    std::string text;
    for (const std::string& line : lines) text += line;
    return text + (text.empty() ? "" : "\n");
}

std::string frame_struct(const ir::Routine& routine, FileContext& context) {
    const std::string& name = context.names.of(&routine).frame;
    StructWriter writer(context, name, context.support(routine.has_self ? "ModelFrame" : "Frame"),
                        routine.has_self ? sizeof(detail::ModelFrame) : sizeof(detail::Frame));
    for (const ir::Local* slot : routine.slots) writer.field(slot->type, context.names.of(slot), slot->offset);
    const std::string link =
        routine.can_wait() ? "" : fmt::format("extern const {} migoi_{}_link;\n", context.support("Link"), name);
    return link + writer.finish(routine.frame_size);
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

std::vector<std::uint32_t> files_embedded_in(const ir::File& file) {
    std::vector<std::uint32_t> files;
    for (const ir::Global& global : file.globals) add_embedded(global.type, files);
    for (const ir::Type* type : file.types) {
        for (const ir::Field& field : type->fields) add_embedded(field.type, files);
    }
    for (const ir::Model* model : file.models) {
        if (model->base != nullptr) files.push_back(model->base->file->index);
        for (const ir::Field& variable : model->variables) add_embedded(variable.type, files);
    }
    return files;
}

}  // namespace migoi::compiler::cpp
