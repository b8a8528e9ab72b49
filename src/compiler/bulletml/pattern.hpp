// What a BulletML file says, free of XML.
#pragma once
#include <algorithm>
#include <variant>
#include <vector>

#include "compiler/bulletml/formula.hpp"
#include "compiler/pattern/script_text.hpp"

namespace migoi::compiler::bulletml {

/// An index into `Pattern::definitions`.
using DefinitionId = std::size_t;

enum class Kind : std::uint8_t { action, bullet, fire };

/// The `type` attribute. Only a direction can be `aim`.
enum class Basis : std::uint8_t { aim, absolute, relative, sequence };

/// A `<direction>`, `<speed>`, `<horizontal>` or `<vertical>`.
struct Quantity {
    Basis basis = Basis::aim;
    Formula value;
    std::uint32_t line = 0;
};

using pattern::Origin;

/// From an element that BulletML does not know, or from one of its attributes.
struct Extra {
    std::string key;
    std::string text;
};

struct Command;

struct Wait {
    Formula frames;
};

struct Vanish {};

struct ChangeDirection {
    Quantity direction;
    Formula term;
};

struct ChangeSpeed {
    Quantity speed;
    Formula term;
};

struct Accel {
    std::optional<Quantity> horizontal;
    std::optional<Quantity> vertical;
    Formula term;
};

struct Repeat {
    Formula times;
    std::vector<Command> body;
};

/// Runs an action, a fire or a bullet.
struct Use {
    DefinitionId target = 0;
    bool is_in_place = false;  ///< It is written here, not referred to, and so sees the enclosing parameters.
    std::vector<Formula> arguments;
};

/// A reference to a label that nothing has. It is a mistake only once it is reached.
struct Dangling {
    std::string message;
};

struct Command {
    Origin origin;
    std::variant<Wait, Vanish, ChangeDirection, ChangeSpeed, Accel, Repeat, Use, Dangling> what;
};

/// An `<action>`, `<bullet>` or `<fire>`, wherever it stands.
struct Definition {
    Kind kind = Kind::action;
    Origin origin;
    std::string label;
    std::vector<Extra> extras;
    int parameters = 0;  ///< The highest `n` of any `$n` inside it.
    std::optional<Quantity> direction;
    std::optional<Quantity> speed;
    std::vector<Command> body;  ///< An action's commands, a fire's one bullet, or a bullet's actions in running order.

    [[nodiscard]] bool is_top() const { return kind == Kind::action && label.starts_with("top"); }
};

struct Pattern {
    Origin origin;
    bool is_horizontal = false;
    std::vector<Definition> definitions;  ///< In document order.

    [[nodiscard]] bool has_extras() const {
        return std::ranges::any_of(definitions, [](const Definition& each) { return !each.extras.empty(); });
    }
};

}  // namespace migoi::compiler::bulletml
