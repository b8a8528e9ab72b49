// Text as people save and mistype it. The compiler and the map reader share these.
#pragma once
#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include <migoi/detail/string_lib.hpp>

namespace migoi::detail {

inline std::string from_utf16(std::string_view bytes, bool is_big_endian) {
    const auto unit = [&](std::size_t at) {
        return static_cast<unsigned char>(bytes[at + (is_big_endian ? 0 : 1)]) << 8 |
               static_cast<unsigned char>(bytes[at + (is_big_endian ? 1 : 0)]);
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        std::int32_t code = unit(at);
        if ((code & 0xfc00) == 0xd800 && at + 3 < bytes.size() && (unit(at + 2) & 0xfc00) == 0xdc00) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
        }
        std::array<char, 4> encoded{};
        text.append(encoded.data(), encode_utf8(code, encoded.data()));
    }
    return text;
}

inline std::string to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xef\xbb\xbf")) return std::string(bytes.substr(3));
    if (bytes.starts_with("\xff\xfe")) return from_utf16(bytes.substr(2), false);
    if (bytes.starts_with("\xfe\xff")) return from_utf16(bytes.substr(2), true);
    // Without a mark, UTF-16 shows by the zero half of its first character.
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return from_utf16(bytes, bytes[0] == 0);
    return std::string(bytes);
}

/// UTF-8 without a byte-order mark, in which each line ends in LF.
inline std::string decode_text(std::string_view bytes) {
    const std::string utf8 = to_utf8(bytes);
    std::string text;
    text.reserve(utf8.size());
    for (std::size_t at = 0; at < utf8.size(); ++at) {
        if (utf8[at] != '\r') {
            text += utf8[at];
        } else if (utf8[at + 1] != '\n') {
            text += '\n';
        }
    }
    return text;
}

inline bool is_valid_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        if (decode_utf8(text.data(), text.size(), at) == replacement_character && at == start + 1) return false;
    }
    return true;
}

/// On one line, valid, and cut to a readable length.
inline std::string printable(std::string_view text, std::size_t most_characters) {
    std::string shown;
    std::size_t at = 0;
    for (std::size_t count = 0; at < text.size() && count < most_characters; ++count) {
        const std::int32_t code = decode_utf8(text.data(), text.size(), at);
        std::array<char, 4> bytes{};
        shown.append(bytes.data(), encode_utf8(code < ' ' || code == 0x7f ? ' ' : code, bytes.data()));
    }
    return at < text.size() ? shown + "..." : shown;
}

inline char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Edits between two words, where letter case is free and swapping neighbours is one edit.
inline std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> older(to.size() + 1);
    std::vector<std::size_t> previous(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replace = previous[j - 1] + (ascii_lower(from[i - 1]) == ascii_lower(to[j - 1]) ? 0 : 1);
            row[j] = std::min({replace, previous[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

/// The candidate that `word` is most likely a slip for, or null. Names that start with `$` are the compiler's own.
inline const std::string* near_miss(std::string_view word, std::span<const std::string> candidates) {
    constexpr std::size_t most_edits = 3;
    constexpr std::size_t longest_word = 256;
    if (word.size() > longest_word) return nullptr;
    std::size_t best_distance = std::min(most_edits, word.size() / 3) + 1;
    const std::string* best = nullptr;
    for (const std::string& candidate : candidates) {
        const std::size_t length_gap =
            std::max(word.size(), candidate.size()) - std::min(word.size(), candidate.size());
        if (length_gap > best_distance || candidate == word || candidate.starts_with('$')) continue;
        const std::size_t distance = edit_distance(word, candidate);
        if (distance < best_distance || (distance == best_distance && best != nullptr && candidate < *best)) {
            best_distance = distance;
            best = &candidate;
        }
    }
    return best;
}

}  // namespace migoi::detail
