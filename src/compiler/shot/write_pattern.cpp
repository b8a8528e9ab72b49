#include "compiler/shot/write_pattern.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace migoi::compiler::shot {
namespace {

/// Adds what the commands of this kind set, at any depth.
void add_targets(const std::vector<Command>& body, Command::Kind kind, std::set<std::string>& names) {
    for (const Command& command : body) {
        if (command.kind == kind && command.numbers[0].kind == Formula::Kind::variable)
            names.insert(local_name(command.numbers[0].name));
        add_targets(command.body, kind, names);
    }
}

}  // namespace

void PatternWriter::write() {
    write_heading();
    if (const std::optional<Declared>& model = variables_.model())
        out_.line("if (!(me is {0})) attach(me, {0}{{}});", scope_.borrow(*model));
    write_commands(pattern_.body);
    out_.close();
    out_.line("");
}

/// A `var` lasts to the end of its pattern, so all are declared here. So is a copy of each parameter that changes.
void PatternWriter::write_heading() {
    std::set<std::string> declared;
    std::set<std::string> assigned;
    add_targets(pattern_.body, Command::Kind::declare, declared);
    add_targets(pattern_.body, Command::Kind::assign, assigned);
    std::string parameters;
    std::vector<std::string> copies;
    for (const Name& parameter : pattern_.parameters) {
        const std::string name = local_name(parameter);
        const bool changes = declared.erase(name) != 0 || assigned.contains(name);
        parameters += fmt::format("{}float {}{} = 0", parameters.empty() ? "" : ", ", name, changes ? "at_first" : "");
        if (changes) copies.push_back(name);
    }
    out_.introduce(pattern_.origin);
    out_.open(fmt::format("private task {}({})", task_name(pattern_), parameters));
    for (const std::string& name : copies) out_.line("float {0} = {0}at_first;", name);
    for (const std::string& name : declared) out_.line("float {};", name);
}

void PatternWriter::write_commands(const std::vector<Command>& body) {
    for (const Command& command : body) write_command(command);
}

void PatternWriter::write_command(const Command& command) {
    using Kind = Command::Kind;
    if (command.kind != Kind::choice) out_.introduce(command.origin);
    switch (command.kind) {
        case Kind::pos:
        case Kind::vel:
        case Kind::acc: {
            const std::array parts{number(command, 0), number(command, 1), number(command, 2)};
            return out_.line("me.{} = vec3({}, {}, {});", key_of(command.word), parts[0], parts[1], parts[2]);
        }
        case Kind::aging: return out_.line("me.aging = {};", number(command, 0));
        case Kind::wait: return write_wait(command);
        case Kind::print: return write_print(command);
        case Kind::repeat: return write_repeat(command);
        case Kind::loop: return write_loop(command);
        case Kind::choice: return write_choice(command);
        case Kind::call:
        case Kind::fiber: return write_call(command);
        case Kind::fire: return write_fire(command);
        case Kind::assign:
        case Kind::declare: return write_assignment(command);
        case Kind::return_from:
            if (innermost_ != &pattern_.body) loops_.note_relief(innermost_);
            return out_.line("return;");
        case Kind::vanish: out_.line("destroy(me);"); return note_relief();
        case Kind::branch:
        case Kind::invalid: return note_relief();
    }
}

void PatternWriter::write_assignment(const Command& command) {
    const std::string value = number(command, 1);
    if (command.kind == Command::Kind::declare) variables_.declare(command.numbers[0].name);
    out_.line("{}", variables_.assignment(command.numbers[0], value, command.origin.line));
}

void PatternWriter::write_wait(const Command& command) {
    out_.line("wait int({}) frames;", number(command, 0));
    const Formula* frames = command.numbers.empty() ? nullptr : &command.numbers.front();
    if (frames != nullptr && (frames->kind != Formula::Kind::number || frames->value >= 1)) return note_relief();
    if (frames != nullptr && frames->value == 0) return;
    scope_.reporter()
        .warning(command.word.span, "this waits for no time at all")
        .help("`wait` counts whole frames, of which a second has 60; the shortest wait is `wait 1`");
}

void PatternWriter::write_print(const Command& command) {
    std::string text;
    for (std::size_t place = 0; place < command.numbers.size(); ++place)
        text += fmt::format("{}{{{}}}", place > 0 ? " " : "", number(command, place));
    out_.line("print(\"{}\");", text);
}

void PatternWriter::write_repeat(const Command& command) {
    out_.open(fmt::format("for (var round{} in 0..int({}))", ++open_repeats_, number(command, 0)));
    write_commands(command.body);
    --open_repeats_;
    out_.close();
}

void PatternWriter::write_loop(const Command& command) {
    // Either this loop waits or returns, or it is the one to blame.
    if (innermost_ != &pattern_.body) loops_.note_relief(innermost_);
    loops_.add_loop(command, scope_.reporter());
    const LoopCheck::Body outer = std::exchange(innermost_, &command.body);
    out_.open("while (true)");
    write_commands(command.body);
    out_.close();
    innermost_ = outer;
}

void PatternWriter::write_choice(const Command& command) {
    for (const Command& branch : command.body) {
        out_.introduce(branch.origin);
        std::string heading = &branch == &command.body.front() ? "" : "else ";
        if (!branch.numbers.empty())
            heading +=
                "if (" + FormulaWriter(variables_, scope_, branch.origin.line).condition(branch.numbers[0]) + ")";
        out_.open(heading);
        write_commands(branch.body);
        out_.close();
    }
}

std::string PatternWriter::number(const Command& command, std::size_t place) {
    if (place >= command.numbers.size()) return "0f";
    return FormulaWriter(variables_, scope_, command.origin.line).number(command.numbers[place]);
}

void PatternWriter::note_relief() {
    loops_.note_relief(innermost_);
    loops_.note_relief(&pattern_.body);
}

}  // namespace migoi::compiler::shot
