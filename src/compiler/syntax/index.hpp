// What each name in a program stands for. The front ends and the checker fill it in only if an editor has asked.
#pragma once
#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "compiler/syntax/ast.hpp"

namespace migoi::core {
struct Builtin;
}

namespace migoi::compiler {

namespace ir {
struct Type;
}
struct ModelScope;

/// An editor writes this name where its cursor is, to learn what could stand there.
inline constexpr std::string_view cursor_name = "migoi__cursor";

inline auto order_of(Span span) { return std::tuple(span.file, span.begin, span.end); }
inline bool is_same(Span left, Span right) { return order_of(left) == order_of(right); }

/// The file that the user wrote comes before its translation. Gives the number of sources if there is none.
inline std::uint32_t first_source_at(const Sources& sources, std::string_view path) {
    return static_cast<std::uint32_t>(std::ranges::find(sources, path, &SourceFile::path) - sources.begin());
}

/// A name in a file that the user wrote. One that stands for several declarations occurs once for each.
struct Occurrence {
    enum class Role : std::uint8_t {
        declared,  ///< `decl` declares it.
        replaced,  ///< The name of an override, or of a track that goes on, with the earlier one as its target.
        state,  ///< As a value, which is the same for all states of that name. It has no target outside their models.
        local,
        parameter,
        label,
        alias,  ///< Of an imported pattern, whose text is the source `file`.
        file,   ///< Its target is the start of one.
        pattern,
        pattern_variable,
        element,  ///< A label in BulletML.
        built_in,
    };

    Role role = Role::declared;
    Span span;
    Span target;  ///< The name in its declaration.
    const ast::Decl* decl = nullptr;
    const ir::Type* type = nullptr;
    const core::Builtin* builtin = nullptr;
    const ModelScope* model = nullptr;  ///< For a state, the model whose instances it is meant for, if that shows.
    std::uint32_t file = 0;

    [[nodiscard]] bool has_target() const { return role == Role::file || target.end != 0; }
    [[nodiscard]] bool declares() const { return is_same(span, target); }
};

/// Where `cursor_name` stood.
struct CursorContext {
    enum class Kind : std::uint8_t {
        value,
        type,
        member,         ///< Of a value of the type `subject`.
        static_member,  ///< After the name of the type `subject`.
        inherited,      ///< After `super`.
        field,          ///< In a literal of the type `subject`.
        named_pattern,  ///< After the alias of the source `file`.
        in_pattern,     ///< In a `.shot` file, which can have one of `names` there.
    };

    Kind kind = Kind::value;
    std::uint32_t unit = 0;
    const ModelScope* model = nullptr;
    const ir::Type* subject = nullptr;
    std::uint32_t file = 0;
    std::vector<std::pair<std::string, const ir::Type*>> locals;
    std::vector<std::string> names;
};

struct Index {
    /// By the routine in whose body they are, so that an edit can replace them. The rest are under null.
    std::unordered_map<const ast::Decl*, std::vector<Occurrence>> occurrences;
    /// The names of the `.shot` patterns, by their source and their spelling in lower case.
    std::map<std::pair<std::uint32_t, std::string>, Span> patterns;
    std::optional<CursorContext> cursor;

    void add(const Occurrence& occurrence) { occurrences[nullptr].push_back(occurrence); }
};

}  // namespace migoi::compiler
