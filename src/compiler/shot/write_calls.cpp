// `call`, `fiber` and `fire`: the commands that name something.
#include <algorithm>
#include <iterator>

#include "compiler/shot/write_pattern.hpp"

namespace migoi::compiler::shot {
namespace {

bool is_task(Declared routine) { return routine.decl->kind == ast::Decl::Kind::task; }

/// Whether it can be called with this many numbers, and 0 for each further one that has no default.
bool accepts(Declared routine, std::size_t count) {
    const std::vector<ast::Variable>& parameters = routine.decl->parameters;
    for (std::size_t place = 0; place < parameters.size(); ++place) {
        const ast::Variable& parameter = parameters[place];
        if (place >= count && parameter.value) break;
        if (parameter.is_inout || number_type(parameter).value_or("").empty()) return false;
    }
    return count <= parameters.size();
}

/// Lower is better: the fewest numbers left out, and then the fewest conversions.
std::pair<std::size_t, std::ptrdiff_t> misfit_of(Declared routine) {
    const std::vector<ast::Variable>& parameters = routine.decl->parameters;
    return {parameters.size(), std::ranges::count_if(parameters, [](const ast::Variable& parameter) {
                return number_type(parameter) != "float";
            })};
}

/// All that a `fire` can name, or for `Sort::routine` a `call` or `fiber`.
std::vector<std::string> subject_names(const FileScope& scope, Sort sort) {
    std::vector<std::string> names = scope.pattern_names();
    if (sort == Sort::model) names.emplace_back("bullet");
    std::ranges::copy(scope.scripts().top_level_names(sort), std::back_inserter(names));
    std::ranges::copy(scope.scripts().member_names(sort), std::back_inserter(names));
    return names;
}

}  // namespace

void PatternWriter::write_call(const Command& command) {
    const std::optional<FoundPattern> found = scope_.find_pattern(command.subject);
    if (!found) return write_script_call(command);
    const bool waits = command.kind == Command::Kind::call;
    out_.line("{} {}({});", waits ? "wait" : "start", found->task, arguments_for(found->pattern, command, 0));
    if (!waits) return;
    if (found->pattern == nullptr) return note_relief();
    loops_.note_call(innermost_, &found->pattern->body);
    loops_.note_call(&pattern_.body, &found->pattern->body);
}

void PatternWriter::write_script_call(const Command& command) {
    const ScriptNames& scripts = scope_.scripts();
    const std::optional<Declared>& model = variables_.model();
    std::vector<Declared> found;
    if (model) found = scripts.members_of(*model, Sort::routine, command.subject);
    if (found.empty()) found = scripts.top_level(Sort::routine, command.subject);
    if (found.empty() && !model) {
        const std::optional<std::vector<Declared>> members =
            scope_.members_of_any_model(Sort::routine, command.subject);
        if (!members) return note_relief();
        if (!members->empty()) return write_member_call(command, *members);
    }
    const std::optional<Declared> routine = choose_routine(command, found);
    if (!routine) return;
    write_routine_call(
        command, *routine,
        routine->model != nullptr ? support_.member(routine->owner(), routine->name()) : scope_.borrow(*routine));
}

/// Which model the object has shows only when the pattern runs.
void PatternWriter::write_member_call(const Command& command, const std::vector<Declared>& members) {
    if (!choose_routine(command, members)) return;
    std::unordered_set<const ast::Decl*> models;
    for (const Declared& member : members) {
        if (!accepts(member, command.numbers.size()) || !models.insert(member.model).second) continue;
        const Declared routine =
            choose_routine(command, scope_.scripts().members_of(member.owner(), Sort::routine, command.subject))
                .value_or(member);
        out_.open(fmt::format("{}if (me is {})", models.size() > 1 ? "else " : "", scope_.borrow(member.owner())));
        write_routine_call(command, routine, support_.member(member.owner(), routine.name()));
        out_.close();
    }
    out_.line("else fault(\"this object has no model with a `{}` to call\");", members.front().name());
}

std::optional<Declared> PatternWriter::choose_routine(const Command& command, const std::vector<Declared>& routines) {
    std::vector<Declared> fitting = routines;
    std::erase_if(fitting, [&](Declared routine) { return !accepts(routine, command.numbers.size()); });
    if (!fitting.empty()) return std::ranges::min(fitting, {}, misfit_of);
    note_relief();
    if (routines.empty()) {
        report_unknown_subject(command);
        return std::nullopt;
    }
    const ast::Decl& first = *routines.front().decl;
    const std::size_t most = first.parameters.size();
    scope_.reporter()
        .error(
            command.subject.span,
            command.numbers.size() > most
                ? fmt::format("`{}` takes {}", first.name.text, count_of_numbers(most))
                : fmt::format("`{}` needs something other than numbers, which a pattern cannot give", first.name.text))
        .note(first.name.span, "it is here");
    return std::nullopt;
}

void PatternWriter::write_routine_call(const Command& command, Declared routine, const std::string& code) {
    scope_.record(command.subject, routine);
    std::string arguments;
    const std::vector<ast::Variable>& parameters = routine.decl->parameters;
    for (std::size_t place = 0; place < parameters.size(); ++place) {
        if (place >= command.numbers.size() && parameters[place].value) break;
        arguments +=
            (place > 0 ? ", " : "") + converted(number(command, place), number_type(parameters[place]).value_or(""));
    }
    const bool waits = command.kind == Command::Kind::call;
    if (waits && is_task(routine)) note_relief();
    if (!waits && !is_task(routine)) {
        scope_.reporter()
            .error(command.subject.span, fmt::format("`{}` is over at once, so it needs no fiber", routine.name()))
            .fix("write `call`", {command.word.span, "call"});
    }
    out_.line("{}{}({});", !is_task(routine) ? "" : (waits ? "wait " : "start "), code, arguments);
}

void PatternWriter::write_fire(const Command& command) {
    constexpr std::size_t first_argument = 2;
    const std::optional<FoundPattern> found = scope_.find_pattern(command.subject);
    const std::optional<Declared> model = fired_model(command.subject, found);
    if (model && !found) scope_.record(command.subject, *model);
    const std::string direction = number(command, 0);
    const std::string shot = fmt::format("shoot({}, {})", direction, number(command, 1));
    if (!found && !model && key_of(command.subject) != "bullet") return report_unknown_subject(command);
    const std::string arguments = arguments_for(found ? found->pattern : nullptr, command, first_argument);
    support_.need(Need::shoot);
    if (!found && !model) return out_.line("release({});", shot);

    support_.need(Need::pass_registers);
    out_.open("");
    out_.line("var shot = {};", shot);
    out_.line("pass_registers(shot);");
    if (model) out_.line("attach(shot, {}{{}});", scope_.borrow(*model));
    // The model's `init` may have destroyed it.
    if (found) out_.line("{}start detached shot.{}({});", model ? "if (shot != null) " : "", found->task, arguments);
    out_.line("release(shot);");
    out_.close();
}

/// `bullet` means no model, unless one is spelt exactly as it was typed.
std::optional<Declared> PatternWriter::fired_model(const Name& name, const std::optional<FoundPattern>& found) {
    if (found && (found->pattern == nullptr || !found->pattern->model)) return std::nullopt;
    const std::vector<Declared> models =
        scope_.scripts().top_level(Sort::model, found ? found->pattern->model.value_or(name) : name);
    if (models.empty() || (!found && key_of(name) == "bullet" && models.front().name() != name.text))
        return std::nullopt;
    return models.front();
}

std::string PatternWriter::arguments_for(const Pattern* callee, const Command& command, std::size_t first) {
    const std::size_t taken = callee != nullptr ? callee->parameters.size() : 0;
    std::string arguments;
    for (std::size_t place = first; place < std::min(command.numbers.size(), first + taken); ++place)
        arguments += (place > first ? ", " : "") + number(command, place);
    if (command.numbers.size() <= first + taken || (callee != nullptr && callee->has_broken_heading)) return arguments;
    Diagnostic& error = scope_.reporter().error(
        command.subject.span, fmt::format("`{}` takes {}{}", command.subject.text, count_of_numbers(taken),
                                          first > 0 ? " after the direction and the speed" : ""));
    if (callee != nullptr && !callee->name.text.empty()) {
        error.note(callee->name.span, "it is here")
            .help(fmt::format("a pattern names the numbers that it takes, as in `pattern {}(count, speed)`",
                              callee->name.text));
    }
    return arguments;
}

void PatternWriter::report_unknown_subject(const Command& command) {
    const bool fires = command.kind == Command::Kind::fire;
    if (!fires && variables_.is_incomplete()) return;
    scope_.report_unknown(
        command.subject,
        fmt::format("there is no pattern or {} named `{}`", fires ? "model" : "script function", command.subject.text),
        fires ? "the name comes first: `fire bullet, aim, 2` fires a plain one. A pattern in another file needs an "
                "`include` line"
              : "a pattern in another file needs an `include` line",
        [&] { return subject_names(scope_, fires ? Sort::model : Sort::routine); });
}

}  // namespace migoi::compiler::shot
