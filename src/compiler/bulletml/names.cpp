#include "compiler/bulletml/names.hpp"

#include <fmt/core.h>

#include <array>
#include <map>

#include "core/ascii.hpp"

namespace migoi::compiler::bulletml {
namespace {

constexpr std::size_t longest_label_used = 48;

/// In the order of `Kind`.
constexpr std::array<std::string_view, 3> kind_names{"action", "bullet", "fire"};

/// Its runs of ASCII letters and digits, each after one underscore.
std::string words_of(std::string_view label) {
    std::string words;
    bool is_in_word = false;
    for (const char c : label.substr(0, longest_label_used)) {
        const bool is_kept = core::is_letter(c) || core::is_digit(c);
        if (is_kept && !is_in_word) words += '_';
        is_in_word = is_kept;
        if (is_in_word) words += c;
    }
    return words;
}

std::string preferred_name(const Definition& definition) {
    const std::string words = words_of(definition.label);
    return std::string(kind_names[static_cast<std::size_t>(definition.kind)]) +
           (words.empty() ? fmt::format("_on_line_{}", definition.origin.line) : words);
}

}  // namespace

std::vector<std::string> routine_names(const Pattern& pattern) {
    std::vector<std::string> names;
    std::map<std::string, int> last_suffixes;  // Has every name that is taken.
    for (const Definition& definition : pattern.definitions) {
        const std::string preferred = preferred_name(definition);
        std::string name = preferred;
        while (!last_suffixes.emplace(name, 1).second)
            name = fmt::format("{}_{}", preferred, ++last_suffixes[preferred]);
        names.push_back(std::move(name));
    }
    return names;
}

}  // namespace migoi::compiler::bulletml
