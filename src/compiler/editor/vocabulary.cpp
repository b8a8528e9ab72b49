#include "compiler/editor/vocabulary.hpp"

#include "compiler/bulletml/elements.hpp"
#include "compiler/editor/manual.hpp"
#include "compiler/editor/words.hpp"
#include "compiler/shot/keywords.hpp"
#include "compiler/shot/write_formula.hpp"

namespace migoi::compiler::editor {
namespace {

struct Explanation {
    std::string_view word;  ///< Or several, with spaces between.
    std::string_view text;
};

constexpr Explanation variable_words[] = {
    {"x y z", "The object's position."},
    {"vx vy vz", "How far the object moves in each frame."},
    {"ax ay az", "How much its velocity changes in each frame."},
    {"age", "The object vanishes when this is above 1."},
    {"a b c d e f g h", "A register. The object's fibers share it, and what it fires starts with a copy."},
    {"aim", "The direction to the player, from 0 to 360."},
    {"rand", "A new random number each time, from 0 up to but not including 1."},
    {"rank", "The difficulty, 0.5 unless the game changes it."},
    {"pi", "Half a turn, in radians."},
    {"gl", "`gl.score`, `gl.time`, or a variable that a script declares outside its models."},
};

constexpr Explanation element_words[] = {
    {"bulletml", "A pattern. It starts with each `<action>` whose label begins with `top`."},
    {"action", "Commands that run one after another."},
    {"bullet", "A bullet's direction and speed, and the actions that it runs."},
    {"fire", "Fires a bullet."},
    {"actionRef", "Runs the `<action>` with this label."},
    {"bulletRef", "Stands for the `<bullet>` with this label."},
    {"fireRef", "Runs the `<fire>` with this label."},
    {"repeat", "Runs its action as often as `<times>` says, and at least once."},
    {"wait", "Waits for so many frames."},
    {"vanish", "Removes the bullet."},
    {"changeDirection", "Turns to a `<direction>` over `<term>` frames. The action goes on meanwhile."},
    {"changeSpeed", "Changes to a `<speed>` over `<term>` frames. The action goes on meanwhile."},
    {"accel", "Changes the `<horizontal>` and `<vertical>` drift over `<term>` frames."},
    {"direction", "Degrees clockwise. Without a `type`, they count from the direction of the player."},
    {"speed", "The distance in each frame."},
    {"horizontal", "The drift to the right."},
    {"vertical", "The drift downwards."},
    {"term", "The frames that a change takes."},
    {"times", "How often to repeat."},
    {"param", "The value of `$1`, `$2` and so on in the element that is referred to."},
};

std::optional<Item> item_named(const Items& items, std::string_view word) {
    const auto found = std::ranges::find_if(items, [&](const Item& item) { return is_same_word(item.name, word); });
    return found != items.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace

Items shot_commands() {
    Items items;
    for (const shot::Keyword& keyword : shot::keywords()) {
        const std::string word(keyword.word);
        const std::string usage = keyword.parameters.empty() ? word : fmt::format("{} {}", word, keyword.parameters);
        items.push_back(
            {word, Item::Kind::keyword, usage, std::string(keyword.explanation), pieces_of(keyword.parameters, ",")});
    }
    return items;
}

Items shot_variables() {
    Items items;
    for (const Explanation& row : variable_words) {
        for (const std::string& name : pieces_of(row.word, " "))
            items.push_back({name, Item::Kind::variable, name, std::string(row.text), {}, 1});
    }
    return items;
}

Items shot_functions() {
    Items items;
    for (const shot::MathFunction& function : shot::all_math_functions()) {
        const auto overloads = core::builtins_named(function.name);
        const auto of_floats = std::ranges::find_if(overloads, [&](const core::Builtin* builtin) {
            return builtin->parameters.size() == function.numbers && builtin->parameters[0].type == "float";
        });
        if (of_floats != overloads.end()) items.emplace_back(describe_builtin(**of_floats)).rank = 2;
    }
    return items;
}

std::optional<Item> shot_word_at(std::string_view text, Span word) {
    const std::string_view before = part_of(text, {0, line_start(text, word.begin), word.begin});
    if (before.find("//") != std::string_view::npos) return std::nullopt;
    const std::string_view name = part_of(text, word);
    if (std::optional<Item> command = item_named(shot_commands(), name)) return command;
    if (std::optional<Item> variable = item_named(shot_variables(), name)) return variable;
    return item_named(shot_functions(), name);
}

Item bulletml_element(std::string_view name) {
    const auto* found = std::ranges::find(element_words, name, &Explanation::word);
    return {std::string(name), Item::Kind::keyword, fmt::format("<{}>", name),
            found != std::end(element_words) ? std::string(found->text) : ""};
}

Items bulletml_variables() {
    return {{"$rank", Item::Kind::variable, "$rank", "The difficulty, 0.5 unless the game changes it."},
            {"$rand", Item::Kind::variable, "$rand", "A new random number from 0 to 1 each time."}};
}

std::optional<Item> bulletml_word_at(std::string_view text, Span word) {
    const std::string_view before = text.substr(0, word.begin);
    const std::string name(part_of(text, word));
    if (before.ends_with('$')) return item_named(bulletml_variables(), "$" + name);
    const bool is_tag = before.ends_with('<') || before.ends_with("</") || before.ends_with(':');
    return is_tag && bulletml::tag_named(name) ? std::optional(bulletml_element(name)) : std::nullopt;
}

}  // namespace migoi::compiler::editor
