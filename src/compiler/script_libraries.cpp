#include "compiler/script_libraries.hpp"

#include <algorithm>
#include <array>

#include "compiler/syntax/parse.hpp"

namespace migoi::compiler {

std::span<const ScriptLibrary> script_libraries() {
    static constexpr std::array libraries{
#include "script_libraries.inc"
    };
    return libraries;
}

std::string_view library_that_declares(std::string_view name) {
    const auto is_wanted = [&](const ast::Decl& decl) {
        return decl.name.text == name && !decl.has(ast::Decl::is_private);
    };
    for (const ScriptLibrary& library : script_libraries()) {
        if (library.text.find(name) == std::string_view::npos) continue;
        const Sources sources{SourceFile("", std::string(library.text))};
        Diagnostics unused;
        if (std::ranges::any_of(parse(sources, 0, unused).declarations, is_wanted)) return library.import_path;
    }
    return {};
}

}  // namespace migoi::compiler
