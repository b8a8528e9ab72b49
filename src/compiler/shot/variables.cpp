#include "compiler/shot/variables.hpp"

#include <algorithm>
#include <array>

#include "compiler/shot/keywords.hpp"

namespace migoi::compiler::shot {
namespace {

struct BuiltIn {
    std::string_view name;
    std::string_view code;
    std::string_view type = "float";
    bool is_read_only = false;
    std::optional<Need> need;
};

constexpr auto built_ins = std::to_array<BuiltIn>({
    {"x", "me.pos.x"},
    {"y", "me.pos.y"},
    {"z", "me.pos.z"},
    {"vx", "me.vel.x"},
    {"vy", "me.vel.y"},
    {"vz", "me.vel.z"},
    {"ax", "me.acc.x"},
    {"ay", "me.acc.y"},
    {"az", "me.acc.z"},
    {"age", "me.age"},
    {"rank", "rank", "double"},
    {"aim", "wrapped(aim())", "double", true, Need::aim},
    {"rand", "next_rand()", "float", true, Need::rand},
    {"pi", "pi", "double", true},
});

bool is_register(std::string_view key) { return key.size() == 1 && key[0] >= 'a' && key[0] <= 'h'; }

}  // namespace

Variables::Variables(const Pattern& pattern, FileScope& scope, Support& support)
    : scope_(scope), support_(support), is_incomplete_(pattern.has_broken_heading) {
    for (const Name& parameter : pattern.parameters) declare(parameter);
    if (!pattern.model) return;
    const std::vector<Declared> models = scope.scripts().top_level(Sort::model, *pattern.model);
    if (!models.empty()) {
        model_ = models.front();
        scope.record(*pattern.model, *model_);
        return;
    }
    is_incomplete_ = true;
    scope.report_unknown(*pattern.model, fmt::format("no script has a model named `{}`", pattern.model->text),
                         "if one has, include it, as in `include \"game.migoi\"`",
                         [&] { return scope.scripts().top_level_names(Sort::model); });
}

void Variables::declare(const Name& name) {
    scope_.record(name, Occurrence::Role::pattern_variable, own_.emplace(key_of(name), name).first->second.span);
}

std::string Variables::read(const Formula& variable, std::uint32_t line) {
    const std::optional<Meaning> meaning = find(variable);
    if (!meaning) return "0f";
    if (meaning->of_any_model.empty()) return Support::read(meaning->place);
    return support_.accessor(meaning->of_any_model, false, line) + "()";
}

std::string Variables::assignment(const Formula& variable, const std::string& value, std::uint32_t line) {
    std::optional<Meaning> meaning = find(variable);
    if (!meaning) return "";
    const bool is_of_any_model = !meaning->of_any_model.empty();
    std::erase_if(meaning->of_any_model, [](const Declared& each) { return each.decl->variable.is_const; });
    if (meaning->is_read_only || (is_of_any_model && meaning->of_any_model.empty())) {
        scope_.reporter()
            .error(variable.name.span, fmt::format("`{}` can be read, but not changed", variable.name.text))
            .help("keep the number in a variable of your own, made with `var`");
        return "";
    }
    if (!is_of_any_model) return support_.assignment(meaning->place, value);
    return fmt::format("{}({});", support_.accessor(meaning->of_any_model, true, line), value);
}

std::optional<Variables::Meaning> Variables::find(const Formula& variable) {
    if (variable.kind == Formula::Kind::global) return global(variable.name);
    const std::string key = key_of(variable.name);
    if (const auto own = own_.find(key); own != own_.end()) {
        scope_.record(variable.name, Occurrence::Role::pattern_variable, own->second.span);
        return Meaning{{local_name(variable.name)}};
    }
    if (std::optional<Meaning> meaning = built_in(key)) return meaning;
    return member(variable.name);
}

std::optional<Variables::Meaning> Variables::built_in(const std::string& key) {
    if (is_register(key)) {
        support_.need(Need::registers);
        return Meaning{{"registers()." + key}};
    }
    const auto found = std::ranges::find(built_ins, key, &BuiltIn::name);
    if (found == built_ins.end()) return std::nullopt;
    if (found->need) support_.need(*found->need);
    return Meaning{{std::string(found->code), std::string(found->type)}, found->is_read_only};
}

std::optional<Variables::Meaning> Variables::global(const Name& name) {
    if (key_of(name) == "time") return Meaning{{"frame", "int"}, true};
    if (key_of(name) == "rank") return built_in("rank");
    const std::vector<Declared> found = scope_.scripts().top_level(Sort::variable, name);
    if (!found.empty()) return script_variable(name, found.front(), scope_.borrow(found.front()));
    const auto list_globals = [&] {
        std::vector<std::string> names = scope_.scripts().top_level_names(Sort::variable);
        names.emplace_back("time");
        return names;
    };
    scope_.report_unknown(name, fmt::format("there is no `gl.{}`", name.text),
                          "there are `gl.rank`, `gl.score`, `gl.time`, and the variables that scripts declare outside "
                          "their models",
                          list_globals);
    return std::nullopt;
}

std::optional<Variables::Meaning> Variables::member(const Name& name) {
    std::optional<std::vector<Declared>> members = model_ ? scope_.scripts().members_of(*model_, Sort::variable, name)
                                                          : scope_.members_of_any_model(Sort::variable, name);
    if (!members) return std::nullopt;
    std::vector<Declared>& found = *members;
    if (found.empty()) {
        report_unknown(name);
        return std::nullopt;
    }
    const Declared first = found.front();
    std::erase_if(found, [](const Declared& each) { return !number_type(each.decl->variable); });
    if (model_ || found.empty()) return script_variable(name, first, support_.member(first.owner(), first.name()));
    for (const Declared& each : found) scope_.record(name, each);
    return Meaning{.of_any_model = std::move(found)};
}

std::optional<Variables::Meaning> Variables::script_variable(const Name& name, Declared variable, std::string code) {
    scope_.record(name, variable);
    if (std::optional<std::string> type = number_type(variable.decl->variable))
        return Meaning{{std::move(code), std::move(*type)}, variable.decl->variable.is_const};
    scope_.reporter()
        .error(name.span, fmt::format("`{}` is not a number", name.text))
        .help("a pattern works with numbers only");
    return std::nullopt;
}

std::vector<std::string> Variables::known_names() const {
    const ScriptNames& scripts = scope_.scripts();
    std::vector<std::string> names = scripts.member_names(Sort::variable);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    std::erase_if(names, [&](const std::string& name) {
        const std::vector<Declared> found =
            model_ ? scripts.members_of(*model_, Sort::variable, {name}) : scripts.members(Sort::variable, {name});
        return std::ranges::none_of(found, [](Declared each) { return number_type(each.decl->variable).has_value(); });
    });
    for (const auto& [key, name] : own_) names.push_back(name.text);
    for (const BuiltIn& each : built_ins) names.emplace_back(each.name);
    return names;
}

void Variables::report_unknown(const Name& name) {
    if (is_incomplete_ || !reported_.insert(key_of(name)).second) return;
    const std::string message =
        model_ ? fmt::format("neither this pattern nor `{}` has a variable named `{}`", model_->name(), name.text)
               : fmt::format("there is no variable named `{}`", name.text);
    if (key_of(name) == "time" || !scope_.scripts().top_level(Sort::variable, name).empty()) {
        scope_.reporter()
            .error(name.span, message)
            .fix(fmt::format("write `gl.{}`", name.text), {name.span.before(), "gl."});
        return;
    }
    const Keyword* command = find_command(key_of(name));
    const bool is_command = command != nullptr && command->numbers > 0 && !command->has_subject();
    scope_.report_unknown(name, message,
                          is_command ? fmt::format("`{0}` is a command, and takes no `=`: write `{0} 1`", key_of(name))
                                     : fmt::format("make it first, as in `var {} = 0`", name.text),
                          [&] { return is_command ? std::vector<std::string>() : known_names(); });
}

}  // namespace migoi::compiler::shot
