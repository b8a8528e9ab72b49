// The syntax tree.
#pragma once
#include <optional>
#include <unordered_set>

#include "compiler/common/boxed.hpp"
#include "compiler/common/membership.hpp"
#include "compiler/syntax/source.hpp"

namespace migoi::compiler {

/// What stands around a statement or declaration: its comments, a line each, and the name from its `@was`.
struct Comments {
    std::vector<std::string> before;
    std::string after;
    std::string was;
};

/// As a statement holds them.
inline Boxed<Comments> boxed_if_any(Comments comments) {
    if (comments.before.empty() && comments.after.empty() && comments.was.empty()) return {};
    return {std::move(comments)};
}

}  // namespace migoi::compiler

namespace migoi::compiler::ast {

struct Name {
    std::string text;
    Span span;
};

struct Expr {
    enum class Kind : std::uint8_t {
        invalid,  ///< Already reported.
        integer,
        real,  ///< `name` holds its digits.
        boolean,
        null,
        text,    ///< `name` holds its bytes.
        string,  ///< Its operands are text and holes.
        hole,    ///< With `flag`, `integer` is the number of decimals.
        id,
        name,
        member,  ///< operand `.` name
        index,   ///< The container and the index.
        call,    ///< The callee, then the arguments.
        unary,   ///< `name` is the operator, here and in the next three.
        binary,
        assignment,
        increment,  ///< `flag` if the operator comes first.
        conditional,
        cast,  ///< operand `as` name, or with `flag` operand `is` name.
        tuple,
        array,
        object,       ///< name `{` fields `}`, whose values are the operands.
        spawn,        ///< Its operand is an object.
        start,        ///< `flag` if detached.
        wait_frames,  ///< Without an operand, one frame.
        wait_seconds,
        wait_until,
        wait_for,  ///< A task, fiber or event, then the clauses `on` and `if` that `fields` names.
    };

    Kind kind = Kind::invalid;
    Span span;
    Name name;
    std::vector<Expr> operands;
    std::vector<Name> fields;
    std::uint64_t integer = 0;
    char suffix = 0;  ///< See `Token::suffix`.
    bool flag = false;
    std::uint32_t height = 1;

    [[nodiscard]] bool is_wait() const { return kind >= Kind::wait_frames; }
};

struct TypeName {
    Span span;
    Name name;                                    ///< Empty for a tuple.
    std::vector<TypeName> arguments;              ///< Of a map or tuple.
    std::vector<std::optional<Expr>> dimensions;  ///< Outermost first, with the length of a fixed one.
};

struct Variable {
    Name name;
    Boxed<TypeName> type;
    Boxed<Expr> value;
    bool is_const = false;
    bool is_inout = false;
    std::string was;  ///< For a local or a parameter.
};

struct Stmt {
    enum class Kind : std::uint8_t {
        invalid,  ///< Already reported.
        block,
        variables,
        destructure,  ///< `var (` variables `) =` the one expression.
        expression,
        if_else,  ///< A body for each condition, and perhaps one more.
        while_loop,
        for_loop,  ///< The condition, if any. Its bodies are the start, the step and the body.
        for_range,
        for_each,
        switch_on,    ///< Its bodies are `switch_case`s.
        switch_case,  ///< Without expressions, `default`.
        break_out,
        continue_loop,
        return_from,
        go,  ///< `flag` for `goto next`.
        stop,
        defer,
        race,
        sync,
        every,  ///< `flag` for seconds.
    };

    Kind kind = Kind::invalid;
    Span span;
    Name label;  ///< Its own, or the one it jumps to.
    std::vector<Variable> variables;
    std::vector<Expr> expressions;
    std::vector<Stmt> bodies;
    bool flag = false;
    Boxed<Comments> comments;
};

struct Decl {
    enum class Kind : std::uint8_t {
        variable,
        function,
        task,
        structure,
        event,
        component,
        enumeration,
        model,
        handler,
        init,
        state,
        track,
        enter,
        exit
    };
    enum Modifier : std::uint16_t {
        is_private = 1,
        is_export = 2,
        is_static = 4,
        is_override = 8,
        is_initial = 16,
        is_final = 32,
        is_debug = 64,
        is_pure = 128,
        is_extern = 256,
        is_hand_written = 512,  ///< No word: its code is C++, and its `body` is only an outline.
        is_test = 1024,         ///< From `@test`. It is `debug` code too.
    };

    Kind kind = Kind::variable;
    Name name;  ///< For a handler, the event's.
    std::uint16_t modifiers = 0;
    Span start;
    Variable variable;         ///< Also a member of an enum, with its value.
    Boxed<TypeName> result;    ///< For a model, its base.
    Boxed<TypeName> progress;  ///< Of an `extern task`.
    std::vector<Name> header;  ///< From `@header`: the path, and perhaps the C++ name.
    std::vector<Variable> parameters;
    std::optional<Stmt> body;
    std::vector<Decl> members;
    Comments comments;

    [[nodiscard]] bool has(unsigned modifier) const { return (modifiers & modifier) != 0; }
};

struct Import {
    Name path;
    Name alias;
    std::optional<std::uint32_t> unit;  ///< Set once the file is found.
};

/// A declaration of another unit, which a translated pattern uses under a name of its own choice. It imports nothing,
/// so that no script's names shadow the built-ins that it relies on.
struct Borrowed {
    std::string alias;
    std::uint32_t unit = 0;
    std::string name;
    std::uint32_t overload = 0;  ///< Its place among that unit's declarations of the name.
};

/// One file of a program.
struct Unit {
    std::uint32_t source = 0;
    std::uint64_t text_hash = 0;  ///< Of a script's tokens, or of all but the spaces in a pattern.
    std::vector<Import> imports;
    std::vector<Borrowed> borrowed;
    std::vector<Decl> declarations;
    /// Words in text that could not be parsed. They may have been declared there, so none is reported as unknown.
    std::unordered_set<std::string> lost_words;

    /// The C++ of its `extern model`s and the headers that those include, each after its path from the unit's folder.
    std::vector<std::pair<std::string, std::string>> cpp_files;

    Membership membership;
    std::string name;         ///< Its path below its root, which is the same on every machine.
    bool is_library = false;  ///< Scripts' names shadow its own.
    bool is_pattern = false;  ///< An import names its task `pattern_task`.
    bool is_root = false;     ///< It was asked for, not merely imported.
};

/// Among a unit's lost words: any name may have been declared in what could not be read.
inline constexpr std::string_view any_word = "*";

inline constexpr std::string_view pattern_task = "pattern";
/// Before the name, in lower case, of each pattern that a `.shot` file defines.
inline constexpr std::string_view named_pattern_prefix = "pattern_";

}  // namespace migoi::compiler::ast
