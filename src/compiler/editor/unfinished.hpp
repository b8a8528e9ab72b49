// Makes a script that is being typed fit to compile around the cursor.
#pragma once
#include <memory>
#include <optional>

#include "compiler/editor/lexed.hpp"
#include "compiler/editor/words.hpp"
#include "compiler/syntax/index.hpp"

namespace migoi::compiler::editor {

class Unfinished {
public:
    /// Puts `cursor_name` in the place of a span of the text.
    Unfinished(std::string_view text, Span replaced);

    /// False in a comment or in the text of a string.
    [[nodiscard]] bool is_in_code() const { return lexed_->at(at_) == cursor_name; }
    /// The word or symbol so many tokens before the cursor's name.
    [[nodiscard]] std::string_view before(std::size_t distance) const { return lexed_->at(at_ - distance); }
    [[nodiscard]] bool follows_number() const;
    /// Whether a statement or a declaration begins so many tokens before it.
    [[nodiscard]] bool is_at_start(std::size_t distance = 0) const;
    [[nodiscard]] bool names_handled_event() const { return before(1) == "on" && is_at_start(1); }
    [[nodiscard]] bool names_attached_model() const;

    /// The text with what its statement lacks. Nothing if the parser cannot be brought to read a name there.
    [[nodiscard]] std::optional<std::string> finished() const;

    struct Call {
        Span name;
        std::size_t argument = 0;
        std::uint32_t end = 0;  ///< After its `)`, or else after the cursor's name.
    };
    /// The innermost around the cursor's name.
    [[nodiscard]] std::optional<Call> call() const;
    [[nodiscard]] const std::string& text() const { return lexed_->sources[0].text(); }

private:
    [[nodiscard]] bool opens_literal(std::size_t brace) const;
    /// The brackets of its statement that are open at the cursor, innermost first.
    [[nodiscard]] std::vector<std::size_t> open_brackets() const;
    [[nodiscard]] std::vector<std::string> attempts() const;

    std::unique_ptr<Lexed> lexed_;
    std::size_t at_ = 0;
};

}  // namespace migoi::compiler::editor
