#include "compiler/editor/completion.hpp"

#include "compiler/editor/words.hpp"
#include "compiler/script_libraries.hpp"
#include "core/paths.hpp"

namespace migoi::compiler::editor {
namespace {

/// What has been typed of the path, if the cursor is in that of an `import` or `include`.
std::optional<std::string_view> typed_path(const Typing& typing) {
    const std::string_view line = part_of(typing.text, {0, line_start(typing.text, typing.offset), typing.offset});
    const std::size_t quote = line.find('"');
    if (quote == std::string_view::npos || quote != line.rfind('"')) return std::nullopt;
    const std::string_view word = typing.notation == Notation::script ? "import" : "include";
    return is_same_word(trimmed(line.substr(0, quote)), word) ? std::optional(line.substr(quote + 1)) : std::nullopt;
}

Completion complete_path(const Typing& typing, std::string_view typed) {
    std::string folder(typed.substr(0, typed.find_last_of("/\\") + 1));
    std::ranges::replace(folder, '\\', '/');
    Completion result{typing.offset - static_cast<std::uint32_t>(typed.size() - folder.size())};
    std::error_code error;
    std::error_code ignored;
    for (std::filesystem::directory_iterator at(typing.path.parent_path() / path_of(folder), error), end;
         !error && at != end; at.increment(error)) {
        const std::string name = migoi::text_of(at->path().filename());
        if (name.starts_with('.') || at->path() == typing.path) continue;
        if (at->is_directory(ignored)) {
            result.items.push_back({name, Item::Kind::folder});
        } else if (notation_of(at->path())) {
            result.items.push_back({name, Item::Kind::file});
        }
    }
    for (const ScriptLibrary& library : script_libraries()) {
        if (typing.notation == Notation::script && library.import_path.starts_with(folder))
            result.items.push_back({std::string(library.import_path.substr(folder.size())), Item::Kind::file});
    }
    return result;
}

Completion complete_by_notation(const Typing& typing) {
    if (typing.notation == Notation::bulletml) return complete_bulletml(typing);
    if (const std::optional<std::string_view> path = typed_path(typing)) return complete_path(typing, *path);
    const std::string_view before = typing.text.substr(0, typing.offset);
    if (typing.is_automatic && (!before.ends_with('.') || before.ends_with(".."))) return {};
    const Span word = word_around(typing.text, typing.offset);
    if (word.begin != word.end && is_digit(typing.text[word.begin])) return {};
    return typing.notation == Notation::script ? complete_script(typing) : complete_shot(typing);
}

}  // namespace

Completion complete(const Typing& typing) {
    Completion result = complete_by_notation(typing);
    std::unordered_set<std::string> seen;
    Items firsts;
    for (Item& item : result.items) {
        if (seen.insert(item.name).second) firsts.push_back(std::move(item));
    }
    result.items = std::move(firsts);
    return result;
}

Signatures signatures(const Typing& typing) {
    if (typing.notation == Notation::bulletml) return {};
    return typing.notation == Notation::script ? signatures_in_script(typing) : signatures_in_shot(typing);
}

}  // namespace migoi::compiler::editor
