// Writes a struct whose layout is given.
#pragma once
#include "compiler/cpp/file_context.hpp"

namespace migoi::compiler::cpp {

/// `line` with its comments and a line break.
std::string commented(const Comments& comments, std::string_view margin, const std::string& line);

/// Spells all padding out, so that a struct of the right size has every field at the right offset.
class StructWriter {
public:
    StructWriter(FileContext& context, std::string name, const std::string& base, std::uint32_t base_size,
                 const Comments& comments = {});
    /// Begins the struct of a model.
    StructWriter(FileContext& context, const ir::Model& model);

    /// The model's own, and the padding after them.
    void variables_of(const ir::Model& model);
    void field(const ir::Type* type, const std::string& name, std::uint32_t offset, const Comments& comments = {});
    void member(const std::string& line, const Comments& comments = {}) { text_ += commented(comments, "    ", line); }
    /// Declares `migoi_link`, which the source defines.
    void link() { member("static const " + context_.support("Link") + " migoi_link;"); }
    void pad_to(std::uint32_t offset);
    std::string finish(std::uint32_t size);

private:
    FileContext& context_;
    std::string name_;
    std::uint32_t end_;
    std::string text_;
};

}  // namespace migoi::compiler::cpp
