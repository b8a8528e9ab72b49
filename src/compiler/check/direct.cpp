#include "compiler/check/direct.hpp"

#include <algorithm>

#include "compiler/syntax/lexer.hpp"
#include "core/ascii.hpp"
#include "core/roots.hpp"

namespace migoi::compiler {
namespace {

bool is_header_path(std::string_view path) {
    const auto is_unfit = [](unsigned char c) {
        return c < ' ' || std::string_view(">\"\\*?").find(static_cast<char>(c)) != std::string_view::npos;
    };
    return !path.empty() && !core::is_absolute_anywhere(path) && std::ranges::none_of(path, is_unfit);
}

/// Identifiers with `::` between them.
bool is_cpp_name(std::string_view name) {
    const std::string_view word = name.substr(0, name.find("::"));
    return core::is_word(word) && (word.size() == name.size() || is_cpp_name(name.substr(word.size() + 2)));
}

/// Whether the game's type for it has the same bytes, whatever the game has bound.
bool is_same_in_cpp(const ir::Type& type) {
    return type.is_between(ir::TypeKind::nothing, ir::TypeKind::mat4) || type.is_token() ||
           type.is(ir::TypeKind::error);
}

}  // namespace

void apply_header(const ast::Decl& decl, ir::Routine& routine, Diagnostics& diagnostics) {
    constexpr std::size_t longest_name = 1000;
    if (decl.header.empty()) return;
    routine.header = decl.header.front().text;
    routine.cpp_name = decl.header.size() > 1 ? decl.header.back().text : routine.name;
    if (routine.cpp_name.starts_with("::")) routine.cpp_name.erase(0, 2);
    if (!is_header_path(routine.header)) {
        diagnostics.error(Code::bad_modifier, decl.header.front().span, "this is not the path of a header")
            .help("write what stands between `<` and `>` in an `#include`, with forward slashes");
    }
    if (routine.cpp_name.size() > longest_name || !is_cpp_name(routine.cpp_name))
        diagnostics.error(Code::bad_modifier, decl.header.back().span, "this is not the name of a C++ function");

    const auto refuse = [&](const ir::Type& type, Span span, std::string_view role) {
        diagnostics.error(Code::bad_type, span, "a function with `@header` cannot have {} `{}`", role, type.name)
            .help("it passes numbers, vectors, matrices, ids and entities, and reads strings; leave `@header` out");
    };
    if (!is_same_in_cpp(*routine.result) && !routine.result->is(ir::TypeKind::entity))
        refuse(*routine.result, decl.name.span, "the result");
    for (std::size_t i = 0; i < decl.parameters.size(); ++i) {
        const ir::Type& type = *routine.parameters[i]->type;
        const bool is_inout = decl.parameters[i].is_inout;
        const bool is_readable = type.is(ir::TypeKind::entity) || type.is(ir::TypeKind::string);
        if (!is_same_in_cpp(type) && (is_inout || !is_readable))
            refuse(type, decl.parameters[i].name.span, is_inout ? "an `inout`" : "a parameter of type");
    }
}

}  // namespace migoi::compiler
