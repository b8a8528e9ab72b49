#include "compiler/editor/generated_code.hpp"

#include "compiler/cpp/generate.hpp"
#include "compiler/cpp/spelling.hpp"
#include "core/paths.hpp"

namespace migoi::compiler::editor {
namespace {

/// The innermost routine whose text holds the line, or null.
const ast::Decl* routine_around(const std::vector<ast::Decl>& all, const SourceFile& source, std::uint32_t line) {
    for (const ast::Decl& decl : all) {
        if (const ast::Decl* inner = routine_around(decl.members, source, line)) return inner;
        if (decl.body && decl.kind != ast::Decl::Kind::enter && source.original_line(decl.start.begin) <= line &&
            line <= source.original_line(decl.body->span.end))
            return &decl;
    }
    return nullptr;
}

/// Where the routine's definition begins, which its key shows: `MIGOI_ENTER("key")`, or the like. 0 if it has none.
std::size_t head_of(const ir::File& file, const ast::Decl& decl, const std::string& text) {
    const auto routine = std::ranges::find_if(file.routines, [&](const ir::Routine* each) {
        return each->outer == nullptr && is_same(each->span, decl.name.span);
    });
    if (routine == file.routines.end()) return 0;
    for (const std::string_view macro : {"MIGOI_ENTER(", "MIGOI_LEAF(", "MIGOI_ENTER_LARGE("}) {
        const std::size_t found = text.find(std::string(macro) + cpp::string_literal((*routine)->key));
        if (found != std::string::npos) return found;
    }
    return 0;
}

}  // namespace

Result<GeneratedCode> generated_code(const Analysis& analysis, const std::string& module, Span place) {
    const Compilation& compilation = analysis.stages().result;
    if (!compilation.program) return Error{"the scripts have errors, so there is no C++ for them"};
    const std::string& path = analysis.sources()[place.file].path();
    const auto file = std::ranges::find(compilation.program->files, path, &ir::File::path);
    for (cpp::GeneratedFile& generated : cpp::generate(*compilation.program, *compilation.description, module, "")) {
        if (generated.script != path || !generated.path.ends_with(".cpp")) continue;
        const ast::Unit& unit = analysis.stages().units[file->index];
        const ast::Decl* routine = routine_around(unit.declarations, analysis.sources()[unit.source],
                                                  analysis.sources()[place.file].original_line(place.begin));
        const std::size_t head = routine != nullptr ? head_of(*file, *routine, generated.text) : 0;
        const auto line = std::ranges::count(std::string_view(generated.text).substr(0, head), '\n');
        return GeneratedCode{migoi::text_of(path_of(generated.path).filename()), std::move(generated.text),
                             static_cast<std::uint32_t>(line)};
    }
    return Error{"this file gives no C++"};
}

}  // namespace migoi::compiler::editor
