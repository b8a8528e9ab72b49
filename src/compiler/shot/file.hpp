// What a `.shot` file says.
#pragma once
#include <map>

#include "compiler/common/notation.hpp"
#include "compiler/pattern/reporter.hpp"
#include "compiler/pattern/script_text.hpp"
#include "compiler/pattern/text.hpp"
#include "compiler/syntax/index.hpp"

namespace migoi::compiler::shot {

/// As it was typed, but for full-width letters. Names are compared by `key_of`.
using ast::Name;

inline std::string key_of(const Name& name) { return lower_case(name.text); }

inline constexpr std::size_t most_numbers = 4;

struct Formula {
    enum class Kind : std::uint8_t {
        number,
        variable,
        global,     ///< `gl.` and the name.
        function,   ///< Its operands are the arguments.
        operation,  ///< The name is the operator as scripts spell it, with one operand or two.
    };

    Kind kind = Kind::number;
    Name name;
    std::vector<Formula> operands;
    float value = 0;
};

struct Command {
    enum class Kind : std::uint8_t {
        pos,
        vel,
        acc,
        aging,
        wait,
        repeat,
        print,
        call,
        fiber,
        fire,
        vanish,
        return_from,
        loop,
        choice,   ///< Its body is a `branch` for the `if` and for each `else`.
        branch,   ///< With its condition, unless it is a plain `else`.
        assign,   ///< The variable, then the value.
        declare,  ///< Likewise.
        invalid,  ///< Already reported.
    };

    Kind kind = Kind::invalid;
    Name word;  ///< The first of its line.
    pattern::Origin origin;
    Name subject;  ///< What a `call`, `fiber` or `fire` names.
    std::vector<Formula> numbers;
    std::vector<Command> body;
};

struct Pattern {
    Name name;  ///< Empty for the file's main one.
    pattern::Origin origin{1};
    std::vector<Name> parameters;
    std::optional<Name> model;
    std::vector<Command> body;
    Span extent;                      ///< From the word `pattern` to its last line.
    bool has_broken_heading = false;  ///< So it may have parameters and a model that are not known.
};

struct File {
    pattern::Reporter reporter;
    Index* index = nullptr;  ///< If an editor has asked.
    std::vector<Name> includes;
    Pattern main;
    std::map<std::string, Pattern> patterns;  ///< By key.
    bool may_lack_patterns = false;           ///< A mistake has hidden an include or the name of a pattern.
};

/// By unit.
using Files = std::map<std::uint32_t, File>;

}  // namespace migoi::compiler::shot
