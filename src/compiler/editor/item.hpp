#pragma once
#include <cstdint>
#include <string>
#include <vector>

namespace migoi::compiler::editor {

/// Something with a name, as an editor shows it.
struct Item {
    enum class Kind : std::uint8_t {
        keyword,
        type,
        model,
        structure,
        event,
        enumeration,
        enum_member,
        constant,
        variable,
        field,
        function,
        method,
        task,
        state,
        track,
        file,
        folder,
    };

    std::string name;
    Kind kind = Kind::keyword;
    std::string declaration;              ///< As code.
    std::string documentation;            ///< Markdown.
    std::vector<std::string> parameters;  ///< Parts of `declaration`, in order, at its end.
    int rank = 0;                         ///< The lowest is the likeliest to be wanted.
};

using Items = std::vector<Item>;

}  // namespace migoi::compiler::editor
