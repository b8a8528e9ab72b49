// The shape of a file: its includes, its patterns, and the blocks that `end` closes.
#include "compiler/shot/read_file.hpp"

#include <algorithm>
#include <utility>

#include "compiler/shot/read_command.hpp"

namespace migoi::compiler::shot {
namespace {

constexpr std::size_t deepest_blocks = 24;

/// An `if`, `repeat`, `loop` or `pattern` that waits for its `end`.
struct OpenBlock {
    Command command;
    std::uint32_t indent = 0;
    std::optional<Pattern> pattern;
    std::optional<Name> suspect;  ///< The first block inside it that took an `end` which lines up with an outer one.
    bool has_last_branch = false;
};

class FileReader {
public:
    explicit FileReader(File& file) : file_(file) {}

    /// False if there is no point in reading on.
    bool read(Line line, std::uint32_t number) {
        origin_.line = number;
        origin_.add_comment(line.comment());
        if (line.is_over()) return file_.reporter.shows_more_errors();
        if (!is_assignment(line) && line.is("pattern")) close_all();
        last_word_ = line.peek().name.span;
        try {
            read_line(line);
        } catch (const Abandoned&) {
            origin_ = {};
        }
        if (open_.size() <= deepest_blocks) return file_.reporter.shows_more_errors();
        file_.reporter.error(open_.back().command.word.span, fmt::format("blocks nest over {} deep", deepest_blocks))
            .help("look for a missing `end`, or move a part into a pattern of its own");
        open_.clear();
        return false;
    }

    /// Reports the `end` that is missing, if any.
    void close_all() {
        if (open_.empty()) return;
        const Name& unclosed = open_.back().suspect ? *open_.back().suspect : open_.back().command.word;
        file_.reporter.error(unclosed.span, fmt::format("this `{}` has no `end`", key_of(unclosed)))
            .help("write `end` on a line of its own, after the last line that belongs to it");
        while (!open_.empty()) close();
    }

private:
    void read_line(Line& line) {
        if (is_assignment(line)) return add_command(line);
        if (line.is("pattern")) return open_pattern(line);
        if (line.is("include")) return include(line);
        if (line.is("if")) return open_choice(line);
        if (line.is("else")) return add_branch(line);
        if (line.is("end")) return end(line);
        add_command(line);
    }

    std::vector<Command>& body() {
        if (open_.empty()) return file_.main.body;
        Command& block = open_.back().command;
        return block.kind == Command::Kind::choice ? block.body.back().body : block.body;
    }

    Command begin(const Line& line, Command::Kind kind) { return {kind, line.peek().name, std::exchange(origin_, {})}; }

    void add_command(Line& line) {
        Command command = begin(line, Command::Kind::invalid);
        try {
            read_command(line, command);
            line.require_readable();
        } catch (const Abandoned&) {
            keep_shape_of(command);
        }
        if (command.kind == Command::Kind::repeat || command.kind == Command::Kind::loop) {
            open_.push_back({std::move(command), line.indent()});
        } else {
            body().push_back(std::move(command));
        }
    }

    /// A faulty line still opens its block or declares its variable, so that one mistake gives one message.
    static void keep_shape_of(Command& command) {
        const bool declares = command.kind == Command::Kind::declare && !command.numbers.empty();
        const bool opens = command.kind == Command::Kind::repeat || command.kind == Command::Kind::loop;
        command.numbers.resize(declares ? 1 : 0);
        if (!declares) command.kind = opens ? Command::Kind::repeat : Command::Kind::invalid;
    }

    void include(Line& line) {
        line.advance();
        const bool lacked_patterns = std::exchange(file_.may_lack_patterns, true);
        if (line.peek().kind != Token::Kind::quoted)
            line.fail_expected("a file's name in quotes", "write it as in `include \"bullets.shot\"`");
        file_.includes.push_back(line.advance());
        file_.may_lack_patterns = lacked_patterns;
        require_over(line);
    }

    void open_pattern(Line& line) {
        OpenBlock& block = open_.emplace_back(OpenBlock{begin(line, Command::Kind::invalid), line.indent()});
        Pattern& pattern = block.pattern.emplace(Pattern{.origin = block.command.origin, .has_broken_heading = true});
        line.advance();
        pattern.name = line.word("the pattern's name");
        if (line.accept("(")) read_parameters(line, pattern.parameters);
        if (line.accept(":")) pattern.model = line.word("the name of a model");
        if (!line.is_over()) line.fail_expected("the end of the line", "write it as in `pattern ring(count, speed)`");
        line.require_readable();
        pattern.has_broken_heading = false;
    }

    static void read_parameters(Line& line, std::vector<Name>& parameters) {
        for (bool has_more = !line.is(")"); has_more; has_more = line.accept(",")) {
            const Name& name = line.word("a name for the number that it is given");
            if (std::ranges::count(parameters, key_of(name), key_of) != 0)
                line.fail(name.span, fmt::format("this pattern already has a `{}`", name.text));
            if (parameters.size() == most_numbers) {
                line.fail(name.span, fmt::format("a pattern takes at most {} numbers", most_numbers),
                          "hand it more in the registers `a` to `h`");
            }
            parameters.push_back(name);
        }
        if (!line.accept(")")) line.fail_expected("a comma or `)`");
    }

    void open_choice(Line& line) {
        open_.push_back({{Command::Kind::choice, line.peek().name}, line.indent()});
        open_.back().command.body.push_back(begin(line, Command::Kind::branch));
        line.advance();
        read_condition_of_branch(line);
    }

    void add_branch(Line& line) {
        const Span word = line.peek().name.span;
        if (open_.empty() || open_.back().command.kind != Command::Kind::choice) {
            line.fail(word, "this `else` belongs to no `if`",
                      "an `else` comes before the `end` of its `if`, and after the `end` of each block inside that");
        }
        if (open_.back().has_last_branch) line.fail(word, "this `if` already has an `else`");
        open_.back().command.body.push_back(begin(line, Command::Kind::branch));
        line.advance();
        if (line.accept("if")) return read_condition_of_branch(line);
        open_.back().has_last_branch = true;
        require_over(line);
    }

    void read_condition_of_branch(Line& line) {
        Formula& condition = open_.back().command.body.back().numbers.emplace_back();
        condition = read_condition(line);
    }

    void end(Line& line) {
        origin_ = {};
        const Span word = line.advance().span;
        if (open_.empty())
            line.fail(word, "this `end` has nothing to close", "each `pattern`, `if`, `repeat` and `loop` has one");
        note_suspect(line.indent());
        close();
        if (!line.is_over()) line.fail(line.peek().name.span, "nothing follows `end`", "write it on a line of its own");
    }

    /// If an `end` turns out to be missing, the way that the lines are indented tells which.
    void note_suspect(std::uint32_t indent) {
        if (open_.size() < 2) return;
        OpenBlock& inner = open_.back();
        OpenBlock& outer = open_[open_.size() - 2];
        if (outer.suspect || indent >= inner.indent || indent != outer.indent) return;
        outer.suspect = inner.suspect.value_or(inner.command.word);
    }

    void close() {
        OpenBlock block = std::move(open_.back());
        open_.pop_back();
        if (!block.pattern) return body().push_back(std::move(block.command));
        block.pattern->body = std::move(block.command.body);
        const Span name = block.pattern->name.span;
        block.pattern->extent = block.command.word.span.to(name.end > last_word_.end ? name : last_word_);
        add_pattern(std::move(*block.pattern));
    }

    void add_pattern(Pattern&& pattern) {
        const Name name = pattern.name;
        if (name.text.empty()) {
            file_.may_lack_patterns = true;
            return;
        }
        const auto [earlier, is_new] = file_.patterns.try_emplace(key_of(name), std::move(pattern));
        if (is_new && file_.index != nullptr) {
            file_.index->patterns[{name.span.file, key_of(name)}] = name.span;
            file_.index->add({Occurrence::Role::pattern, name.span, name.span});
        }
        if (is_new) return;
        file_.reporter.error(name.span, fmt::format("there already is a pattern named `{}`", name.text))
            .note(earlier->second.name.span, "it is here")
            .help("rename one; capital letters make no difference");
    }

    File& file_;
    std::vector<OpenBlock> open_;
    pattern::Origin origin_;  ///< Of the next command.
    Span last_word_;          ///< The first of the last line so far.
};

}  // namespace

void read_file(std::string_view text, std::uint32_t source, File& file) {
    FileReader reader(file);
    std::uint32_t number = 0;
    for (std::uint32_t begin = 0; begin < text.size();) {
        const auto end = static_cast<std::uint32_t>(std::min(text.find('\n', begin), text.size()));
        if (!reader.read(Line(text.substr(begin, end - begin), {source, begin, end}, file.reporter), ++number)) {
            file.may_lack_patterns = true;
            break;
        }
        begin = end + 1;
    }
    reader.close_all();
}

}  // namespace migoi::compiler::shot
