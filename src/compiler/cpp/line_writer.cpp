#include "compiler/cpp/line_writer.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "compiler/cpp/script_blocks.hpp"
#include "compiler/cpp/spelling.hpp"

namespace migoi::compiler::cpp {
namespace {

constexpr std::size_t longest_line = 120;
constexpr std::size_t indent = 4;

std::string head_of(const Line& block) {
    return block.text + (block.text.empty() ? "{" : " {") + (block.first.empty() ? "" : " " + block.first);
}

/// Adds the whole of `part` to `text`, or says that it does not belong on script line `line` or does not fit.
bool add_flat(const Line& part, std::uint32_t line, std::size_t room, std::string& text) {
    if (part.line != line && part.line != 0) return false;
    text += part.is_block ? head_of(part) : part.text;
    for (const Line& inner : part.body) {
        text += ' ';
        const bool has_comments = !inner.comments.before.empty() || !inner.comments.after.empty();
        if (has_comments || text.size() > room || !add_flat(inner, line, room, text)) return false;
    }
    text += part.is_block ? " }" : "";
    return text.size() <= room;
}

std::uint32_t last_line_of(const Line& part) {
    std::uint32_t last = part.line;
    for (const Line& inner : part.body) last = std::max(last, last_line_of(inner));
    return last;
}

class Printer {
public:
    explicit Printer(const ir::Routine& routine)
        : blocks_(routine),
          file_(" " + string_literal(routine.file->path)),
          is_translated_(routine.file->is_translated) {}

    void print(std::span<const Line> lines, std::size_t margin) {
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const Line& line = lines[i];
            const bool follows_brace = std::exchange(owes_brace_, false);
            std::string flat;
            if (!line.is_block) {
                flat = line.text;
                for (; i + 1 < lines.size() && can_join(line, lines[i + 1], margin + flat.size()); ++i)
                    flat += " " + lines[i + 1].text;
            } else if (follows_brace || (is_translated_ && line.body.size() > 1) ||
                       !add_flat(line, line.line, longest_line - std::min(margin, longest_line), flat)) {
                put(line, margin, (follows_brace ? "} " : "") + head_of(line));
                print(line.body, margin + indent);
                owes_brace_ = i + 1 < lines.size() && lines[i + 1].continues_block;
                if (!owes_brace_) put(closing_line(line), margin, "}");
                continue;
            }
            put(line, margin, flat);
        }
    }

    std::string text;

private:
    [[nodiscard]] bool can_join(const Line& first, const Line& next, std::size_t used) const {
        return !is_translated_ && next.line == first.line && !next.is_block && next.comments.before.empty() &&
               next.comments.after.empty() && used + next.text.size() < longest_line;
    }

    /// A closing brace has code: destructors, and the way out of a function. It goes where the script has its own.
    [[nodiscard]] std::uint32_t closing_line(const Line& block) const {
        const std::uint32_t last = last_line_of(block);
        return last != block.line ? blocks_.end_of_opened(block.line, last) : last;
    }

    void put(const Line& line, std::size_t margin, const std::string& code) {
        const auto count = static_cast<std::uint32_t>(line.comments.before.size());
        // A function's comment stands before its `#line`, and any other takes the lines that it has in the script.
        if (count != 0 && next_line_ != 0 && line.line > count) move_to(line.line - count);
        for (const std::string& before : line.comments.before) add(margin, comment(before));
        put(line.line, margin, code + (line.comments.after.empty() ? "" : "  " + comment(line.comments.after)));
    }

    /// No code may run on into a later line, where another statement's breakpoint would stop in it.
    void put(std::uint32_t line, std::size_t margin, const std::string& code) {
        if (line != 0) last_line_ = line;
        if (last_line_ != 0) move_to(last_line_);
        add(margin, code);
    }

    void move_to(std::uint32_t line) {
        if (line == next_line_) return;
        text += next_line_ != 0 && line == next_line_ + 1
                    ? "\n"
                    : "#line " + std::to_string(line) + std::exchange(file_, {}) + "\n";
        next_line_ = line;
    }

    void add(std::size_t margin, const std::string& code) {
        text += std::string(margin, ' ') + code + '\n';
        if (next_line_ != 0) ++next_line_;
    }

    ScriptBlocks blocks_;
    std::string file_;
    bool is_translated_;
    std::uint32_t next_line_ = 0;
    std::uint32_t last_line_ = 0;  ///< That of the last code.
    bool owes_brace_ = false;
};

}  // namespace

void LineWriter::write(std::uint32_t line, std::string text) {
    (open_.empty() ? lines_ : open_.back()->body).push_back({line, std::move(text), std::exchange(comments_, {})});
}

void LineWriter::open(std::uint32_t line, std::string head, std::string first, bool continues_block) {
    write(line, std::move(head));
    Line& block = *open_.emplace_back(&(open_.empty() ? lines_ : open_.back()->body).back());
    block.is_block = true;
    block.continues_block = continues_block;
    block.first = std::move(first);
}

void LineWriter::comment(const Comments& comments) {
    comments_.before.insert(comments_.before.end(), comments.before.begin(), comments.before.end());
    comments_.after += comments.after;
}

std::string LineWriter::text(const ir::Routine& routine) const {
    Printer printer(routine);
    printer.print(lines_, 0);
    return std::move(printer.text);
}

}  // namespace migoi::compiler::cpp
