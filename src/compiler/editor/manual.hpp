// What docs/library.md, which is built in, says of the built-ins.
#pragma once
#include <span>

#include "compiler/editor/item.hpp"
#include "core/builtins.hpp"

namespace migoi::compiler::editor {

/// One use in a table of the manual, such as `s.slice(from, to)`.
struct ManualEntry {
    std::string name;
    std::string usage;
    std::string receiver;  ///< What stands before the dot.
    std::vector<std::string> parameters;
    std::string section;
    std::string text;  ///< The whole row.

    [[nodiscard]] Item item() const;
};

std::span<const ManualEntry> manual();

/// `types` spells the result, and then each parameter. With `is_method` the first parameter is left out.
Item describe_builtin(const core::Builtin& builtin, const std::vector<std::string>& types, bool is_method);
/// With `T` and `K` for the types in a container.
Item describe_builtin(const core::Builtin& builtin);

}  // namespace migoi::compiler::editor
