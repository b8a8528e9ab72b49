#include "compiler/shot/read_command.hpp"

#include <algorithm>
#include <array>

#include "compiler/shot/keywords.hpp"
#include "compiler/shot/read_formula.hpp"

namespace migoi::compiler::shot {
namespace {

constexpr std::array<std::string_view, 6> assigning_signs{"=", "+=", "-=", "*=", "/=", "%="};

bool assigns(const Line& line, std::size_t ahead) {
    return std::ranges::any_of(assigning_signs, [&](std::string_view sign) { return line.is(sign, ahead); });
}

/// For the words that other languages have.
std::string_view advice_on_command(const std::string& key) {
    if (key.starts_with("end")) return "write just `end`";
    if (key == "elseif" || key == "elif" || key == "elsif") return "write `else if`";
    if (key == "while" || key == "for") return "write `repeat 5`, or `loop` with a `return` inside an `if`";
    if (key == "break" || key == "stop" || key == "exit") return "`return` ends the pattern";
    if (key == "import") return "write `include`";
    return "a line is a command, such as `fire` or `wait`, or sets a variable, as in `a = 1`; `call` runs a pattern";
}

[[noreturn]] void fail_unknown_command(const Line& line) {
    const Name& word = line.peek().name;
    std::vector<std::string> words;
    for (const Keyword& keyword : keywords()) words.emplace_back(keyword.word);
    line.reporter()
        .error(word.span, fmt::format("`{}` is not a command", pattern::printable(word.text)))
        .help(std::string(advice_on_command(key_of(word))))
        .suggest(word.text, words);
    throw Abandoned{};
}

std::string count_advice(const Keyword& form) {
    if (form.kind == Command::Kind::loop) return "`loop` goes on for ever; to count, write `repeat 5`";
    return fmt::format("write it as in `{}`", form.example);
}

[[noreturn]] void fail_too_many(const Line& line, const Keyword& form) {
    const std::string count = form.numbers == 0   ? "no numbers"
                              : form.numbers == 1 ? "only one number"
                                                  : fmt::format("at most {} numbers", form.numbers);
    const std::string help =
        form.numbers == 1 ? count_advice(form) + "; a fraction has a point, as in `0.5`" : count_advice(form);
    line.fail(line.peek().name.span, fmt::format("`{}` takes {}", form.word, count), help);
}

void require_comma(Line& line, const Keyword& form) {
    if (line.accept(",")) return;
    const bool is_unit = line.is("frames") || line.is("seconds") || line.is("times");
    if (form.numbers == 1 && is_unit) {
        line.fail(line.peek().name.span, fmt::format("`{}` takes just the number", form.word),
                  form.kind == Command::Kind::wait ? "it counts frames, of which a second has 60" : count_advice(form));
    }
    if (line.is(")")) require_over(line);
    line.fail_expected(form.numbers == 1 ? "a sign such as `*`" : "a comma", count_advice(form));
}

void read_numbers(Line& line, const Keyword& form, Command& command) {
    if (form.has_subject()) {
        if (line.peek().kind != Token::Kind::word) line.fail_expected("the name of a pattern", count_advice(form));
        command.subject = line.advance();
    }
    while (!line.is_over()) {
        if (form.has_subject() || !command.numbers.empty()) require_comma(line, form);
        if (command.numbers.size() == form.numbers) fail_too_many(line, form);
        command.numbers.push_back(read_formula(line));
    }
}

void read_assignment(Line& line, Command& command) {
    const Formula& target = command.numbers.emplace_back(read_variable(line));
    if (!assigns(line, 0)) line.fail_expected("`=`");
    const Name& sign = line.advance();
    Formula value = read_formula(line);
    if (sign.text != "=") value = operation({sign.text.substr(0, 1), sign.span}, target, std::move(value));
    command.numbers.push_back(std::move(value));
    require_over(line);
}

void read_declaration(Line& line, Command& command) {
    command.numbers.push_back({Formula::Kind::variable, line.word("the variable's name")});
    if (line.is_over()) return;
    if (!line.accept("=")) line.fail_expected("`=`", "write it as in `var turn = 0`");
    command.numbers.push_back(read_formula(line));
    require_over(line);
}

}  // namespace

bool is_assignment(const Line& line) {
    return line.peek().kind == Token::Kind::word && (assigns(line, 1) || line.is(".", 1));
}

void read_command(Line& line, Command& command) {
    if (is_assignment(line)) {
        command.kind = Command::Kind::assign;
        return read_assignment(line, command);
    }
    if (line.accept("var")) {
        command.kind = Command::Kind::declare;
        return read_declaration(line, command);
    }
    if (line.peek().kind != Token::Kind::word) line.fail_expected("a command");
    const Keyword* form = find_command(key_of(line.peek().name));
    if (form == nullptr) {
        line.require_readable();
        fail_unknown_command(line);
    }
    line.advance();
    command.kind = form->kind;
    read_numbers(line, *form, command);
}

Formula read_condition(Line& line) {
    Formula condition = read_formula(line);
    if (line.is("then") || line.is(":"))
        line.fail(line.peek().name.span, "nothing follows the condition",
                  "put the commands on the next lines, and `end` after them");
    require_over(line);
    return condition;
}

void require_over(const Line& line) {
    if (line.is(")")) line.fail(line.peek().name.span, "this bracket was never opened");
    if (!line.is_over())
        line.fail_expected("the end of the line", line.is(",") ? "a fraction has a point, as in `0.5`" : "");
}

}  // namespace migoi::compiler::shot
