#include "compiler/cpp/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "compiler/syntax/source.hpp"
#include "core/ascii.hpp"

namespace migoi::compiler::cpp {
namespace {

constexpr std::string_view keywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
    "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
    "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if import "
    "inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected "
    "public register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual "
    "void volatile wchar_t while xor xor_eq ";

/// Those of the standard headers that generated code includes, of compilers, and of Windows.
constexpr std::string_view macros =
    "NULL EOF NDEBUG WIN32 WIN64 WINNT SIZE_MAX SIZE_WIDTH assert errno far i386 linux near offsetof stderr stdin "
    "stdout strdupa strndupa unix ";

/// With the functions of `migoi::detail` that a call with `cx` would find beside a script's own.
constexpr std::string_view own_names =
    "cx f lib migoi std allocate append_part append_real body_row charge check_depth check_index check_range "
    "check_size choose fail floored_remainder instance_of live_record make_string new_task_frame permute quotient "
    "remainder values_equal writable_body_row ";

using core::is_digit;
using core::is_letter;

bool is_limit_macro(std::string_view name) {
    constexpr std::array prefixes{"INT", "UINT", "PTRDIFF_", "SIG_ATOMIC_", "WCHAR_", "WINT_"};
    constexpr std::array suffixes{"_MIN", "_MAX", "_WIDTH", "_C"};
    return std::ranges::any_of(prefixes, [&](const char* prefix) { return name.starts_with(prefix); }) &&
           std::ranges::any_of(suffixes, [&](const char* suffix) { return name.ends_with(suffix); });
}

bool is_reserved(std::string_view name) {
    static const auto words = [] {
        std::unordered_set<std::string_view> all;
        for (std::string_view list : {keywords, macros, own_names}) {
            for (; !list.empty(); list.remove_prefix(list.find(' ') + 1)) all.insert(list.substr(0, list.find(' ')));
        }
        return all;
    }();
    return words.contains(name) || is_limit_macro(name);
}

/// Compilers warn of the marks that reorder text, which lie among these.
bool can_stay_unescaped(std::string_view bytes) {
    return is_valid_utf8(bytes) && bytes.find("\xe2\x80") == std::string_view::npos &&
           bytes.find("\xe2\x81") == std::string_view::npos;
}

}  // namespace

std::string identifier(std::string_view name) {
    std::string result;
    for (const char c : name) {
        const bool is_plain = is_letter(c) || is_digit(c);
        if (is_plain || result.empty() || result.back() != '_') result += is_plain ? c : '_';
    }
    const bool needs_prefix = result.empty() || is_digit(result[0]) || result.starts_with("migoi_") ||
                              result.starts_with("MIGOI_") ||
                              (result[0] == '_' && result.size() > 1 && result[1] >= 'A' && result[1] <= 'Z');
    if (needs_prefix) result.insert(0, result.starts_with('_') ? "script" : "script_");
    return is_reserved(result) ? result + "_" : result;
}

bool looks_like_type(std::string_view name) { return name.empty() || name[0] <= 'Z' || name.ends_with("_t"); }

std::string pascal_case(std::string_view name) {
    std::string result;
    bool begins_word = true;
    for (const char c : name) {
        if (is_letter(c) || is_digit(c)) result += begins_word && c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
        begins_word = !is_letter(c) && !is_digit(c);
    }
    return result;
}

std::string string_literal(std::string_view bytes) {
    const bool keeps_utf8 = can_stay_unescaped(bytes);
    std::string result = "\"";
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\' || (c == '?' && result.back() == '?')) {
            result += {'\\', c};
        } else if (c == '\n' || c == '\t') {
            result += c == '\n' ? "\\n" : "\\t";
        } else if (byte < ' ' || byte == 0x7f || (byte > 0x7f && !keeps_utf8)) {
            result += fmt::format("\\{:03o}", byte);
        } else {
            result += c;
        }
    }
    return result + '"';
}

std::string plain_path(std::string_view path) {
    const bool keeps_utf8 = can_stay_unescaped(path);
    std::string result(path);
    const auto is_unfit = [&](char c) {
        if ((c & 0x80) != 0) return !keeps_utf8;
        return !is_letter(c) && !is_digit(c) && std::string_view(" +-./_").find(c) == std::string_view::npos;
    };
    std::ranges::replace_if(result, is_unfit, '_');
    return result;
}

std::string comment(std::string_view text) {
    const bool keeps_utf8 = is_valid_utf8(text);
    std::string result = text.empty() || text[0] == ' ' || text[0] == '/' ? "//" : "// ";
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const std::string_view ahead = text.substr(i, 3);
        const bool reorders = (ahead >= "\xe2\x80\xaa" && ahead <= "\xe2\x80\xae") ||
                              (ahead >= "\xe2\x81\xa6" && ahead <= "\xe2\x81\xa9");
        if (reorders) i += 2;
        result += byte < ' ' || reorders ? ' ' : (byte > 0x7f && !keeps_utf8 ? '.' : text[i]);
    }
    result.erase(result.find_last_not_of(' ') + 1);
    // A backslash, also as a trigraph, would pull the next line into the comment.
    if (result.ends_with('\\') || result.ends_with("?\?/")) result += '.';
    return result;
}

void replace_every(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
}

}  // namespace migoi::compiler::cpp
