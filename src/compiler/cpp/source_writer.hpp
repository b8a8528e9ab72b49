// The source of one script file: its code, and all that the loader needs to know of it.
#pragma once
#include "compiler/cpp/debug_names.hpp"
#include "compiler/cpp/file_context.hpp"
#include "compiler/cpp/parts.hpp"

namespace migoi::compiler::cpp {

/// Defines `migoi_description`, the part in pieces that a null ends. In the debug configuration `for_debugger`
/// follows in the same way, where no linker drops it.
std::string description_definition(const core::Part& part, std::string_view for_debugger = {});

class SourceWriter {
public:
    SourceWriter(const Names& names, Parts& parts, const ir::File& file)
        : names_(names), parts_(parts), file_(file), context_(names, file) {}

    /// Its lines are those of the script.
    std::string code();
    /// The links, the routines' entries and the description. They follow the code.
    std::string tables();
    /// All that the two above have needed.
    [[nodiscard]] const std::set<std::string>& headers() const { return context_.mentioned_headers; }
    /// The lines that include the game's own headers, which only a static module has.
    [[nodiscard]] std::string game_includes() const;

private:
    /// In place of the code of a file that belongs to a base.
    std::string imports();
    std::string structs();
    std::string links();
    std::string routine_table();

    const Names& names_;
    Parts& parts_;
    const ir::File& file_;
    FileContext context_;
    std::unordered_map<const ir::Routine*, DebugRoutine> written_;
};

}  // namespace migoi::compiler::cpp
