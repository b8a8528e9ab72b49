// The protocol's shapes for our values, within what the editor has said that it understands.
#pragma once
#include "compiler/editor/item.hpp"
#include "lsp/connection.hpp"
#include "lsp/positions.hpp"

namespace migoi::lsp {

/// These throw a `Failure` that names the member if it is missing or of another type.
const std::string& text_in(const Json& params, std::initializer_list<const char*> path);
const Json& list_in(const Json& params, std::initializer_list<const char*> path);
Position position_in(const Json& position);

Json range_json(const compiler::SourceFile& source, std::uint32_t begin, std::uint32_t end);
Json edit_json(const compiler::SourceFile& source, const TextChange& change);

struct Client {
    Client() = default;
    explicit Client(const Json& capabilities);

    [[nodiscard]] int completion_kind(compiler::editor::Item::Kind kind) const;

    bool watches_files = false;
    bool takes_versioned_edits = false;
    bool takes_notes = false;
    bool takes_code_actions = false;
    bool takes_nested_symbols = false;
    bool takes_label_offsets = false;
    bool prepares_renames = false;
    bool has_markdown_hovers = false;
    bool has_markdown_completions = false;
    bool has_markdown_signatures = false;
    /// The first version of the protocol had fewer kinds.
    bool knows_all_completion_kinds = false;
    bool knows_all_symbol_kinds = false;
    bool knows_all_workspace_symbol_kinds = false;
};

int symbol_kind(compiler::editor::Item::Kind kind, bool knows_all);
Json markup_json(const std::string& text, bool is_markdown);

}  // namespace migoi::lsp
