// What a debugger needs to show one file's C++ under the script's names. share/migoi/migoi_gdb/tables.py reads it.
#pragma once
#include "compiler/cpp/names.hpp"
#include "compiler/cpp/parts.hpp"
#include "compiler/cpp/script_blocks.hpp"

namespace migoi::compiler::cpp {

/// In each of these, `code` is a name in C++ and `name` the script's.
struct DebugLocal {
    std::string code;
    std::string name;
    bool is_in_frame = false;
    std::uint32_t first_line = 0;
    std::uint32_t last_line = 0;
    std::uint32_t last_kept_line = 0;  ///< Beyond it, a wait may have lost the value.

    void visit(auto& archive) { archive(code, name, is_in_frame, first_line, last_line, last_kept_line); }
};

struct DebugRoutine {
    std::string code;
    std::string name;
    std::uint32_t line = 0;
    std::uint32_t link = core::none;  ///< Of one that can wait.
    std::vector<std::uint32_t> wait_lines;
    std::string frame;
    std::string outer;            ///< The `code` of the routine that it is written in.
    std::string outer_parameter;  ///< Holds that one's frame, unless this routine can wait.
    std::vector<DebugLocal> locals;

    void visit(auto& archive) { archive(code, name, line, link, wait_lines, frame, outer, outer_parameter, locals); }
};

/// All but the locals and `outer_parameter`, which only the routine's writer knows.
DebugRoutine debug_routine(const Names& names, const ir::Routine& routine);

/// The named locals that these statements declare themselves, each with all but its `code`.
std::vector<std::pair<const ir::Local*, DebugLocal>> locals_in_scope(const ScriptBlocks& blocks,
                                                                     std::span<const ir::Stmt> statements);

/// `routines` are those of the file that have been written, and `ids` the texts of its ids, assets and states.
std::string debug_names(const Names& names, Parts& parts, const ir::File& file,
                        std::unordered_map<const ir::Routine*, DebugRoutine> routines,
                        const std::vector<std::string>& ids);

}  // namespace migoi::compiler::cpp
