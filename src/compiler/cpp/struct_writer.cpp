#include "compiler/cpp/struct_writer.hpp"

#include <fmt/core.h>

#include <migoi/detail/world_state.hpp>

#include "compiler/cpp/spelling.hpp"

namespace migoi::compiler::cpp {

std::string commented(const Comments& comments, std::string_view margin, const std::string& line) {
    std::string text;
    for (const std::string& before : comments.before) text += fmt::format("{}{}\n", margin, comment(before));
    return fmt::format("{}{}{}{}\n", text, margin, line, comments.after.empty() ? "" : "  " + comment(comments.after));
}

StructWriter::StructWriter(FileContext& context, std::string name, const std::string& base, std::uint32_t base_size,
                           const Comments& comments)
    : context_(context),
      name_(std::move(name)),
      end_(base_size),
      text_(commented(comments, "", fmt::format("struct {}{} {{", name_, base.empty() ? "" : " : " + base))) {}

StructWriter::StructWriter(FileContext& context, const ir::Model& model)
    : StructWriter(context, context.names.of(&model).name,
                   model.base != nullptr ? context.name(model.base) : context.support("Instance"),
                   model.base != nullptr ? model.base->size : sizeof(detail::Instance), model.comments) {}

void StructWriter::variables_of(const ir::Model& model) {
    for (const ir::Field& variable : model.variables)
        field(variable.type, context_.names.of(&variable), variable.offset, variable.comments);
    pad_to(model.size);
}

void StructWriter::field(const ir::Type* type, const std::string& name, std::uint32_t offset,
                         const Comments& comments) {
    pad_to(offset);
    member(fmt::format("{} {};", context_.type(type), name), comments);
    end_ += type->size;
}

void StructWriter::pad_to(std::uint32_t offset) {
    if (offset > end_)
        member(fmt::format("{} migoi_padding_{}[{}];", context_.support("uint8_t"), end_, offset - end_));
    end_ = offset;
}

std::string StructWriter::finish(std::uint32_t size) {
    pad_to(size);
    if (text_.ends_with("{\n")) text_.pop_back();
    return fmt::format("{}}};\nstatic_assert(sizeof({}) == {});\n\n", text_, name_, size);
}

}  // namespace migoi::compiler::cpp
