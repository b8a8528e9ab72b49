// Help with what is being typed. The file is compiled with `cursor_name` at the cursor, and with whatever it takes to
// finish the statement, and the compiler says what it would have accepted there.
#pragma once
#include "compiler/common/notation.hpp"
#include "compiler/editor/analysis.hpp"
#include "compiler/editor/item.hpp"

namespace migoi::compiler::editor {

struct Typing {
    Notation notation = Notation::script;
    std::filesystem::path path;
    std::string_view text;
    std::uint32_t offset = 0;
    /// Compiles the file's program with this text for it.
    std::function<Analysis(const std::string&)> analyse;
    bool is_automatic = false;  ///< A sign has been typed, after which there need not be anything to offer.
};

struct Completion {
    std::uint32_t begin = 0;  ///< An item replaces the text from here to the cursor.
    Items items;
};

Completion complete(const Typing& typing);

struct Signatures {
    Items overloads;
    std::size_t likeliest = 0;
    std::size_t argument = 0;  ///< The one that the cursor is in.
};

Signatures signatures(const Typing& typing);

// The parts, by notation.
Completion complete_script(const Typing& typing);
Completion complete_shot(const Typing& typing);
Completion complete_bulletml(const Typing& typing);
Signatures signatures_in_script(const Typing& typing);
Signatures signatures_in_shot(const Typing& typing);

}  // namespace migoi::compiler::editor
