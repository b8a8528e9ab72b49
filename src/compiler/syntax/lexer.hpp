// Text to tokens. Keywords are plain words here, since most are contextual.
#pragma once
#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler {

/// Of one file, without its `end`.
inline constexpr std::size_t max_tokens = std::size_t{1} << 22;

struct Token {
    enum class Kind : std::uint8_t {
        end,
        word,
        symbol,  ///< `>` always stands alone, so that `map<K, map<K, V>>` closes twice. The parser joins `>=` and `>>`.
        integer,
        real,
        string_begin,  ///< Then text and holes, then `string_end`.
        string_text,
        hole_begin,
        hole_decimals,
        hole_end,
        string_end,
        invalid,  ///< Already reported.
    };

    Kind kind = Kind::end;
    Span span;
    std::string_view text;
    bool starts_line = false;
    char suffix = 0;           ///< `u` or `f` on a number, or `x` for one written in hexadecimal or binary.
    std::uint32_t closer = 0;  ///< For the parser: the index of the token that closes this `(` or `[`, or 0.
    std::uint64_t integer = 0;
    std::string value;  ///< The bytes of `string_text`, or the digits of a `real`.
};

struct Comment {
    Span span;
    std::string_view text;  ///< Without its markers.
    bool starts_line = false;
};

struct Tokens {
    std::vector<Token> tokens;  ///< The last is `end`.
    std::vector<Comment> comments;
    bool is_refused = false;  ///< The file is too large, which has been reported, and has no token but `end`.
};

/// The result takes over the memory of `room`.
Tokens tokenise(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics, Tokens room = {});

}  // namespace migoi::compiler
