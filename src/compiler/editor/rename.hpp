// Renaming: which names must change together, and whether they can.
#pragma once
#include "compiler/editor/analysis.hpp"

namespace migoi::compiler::editor {

/// The places that stand for one thing, in every program that has any of them.
struct Family {
    std::string name;
    Occurrence::Role role = Occurrence::Role::declared;
    std::set<Place> places;
    std::set<Place> declarations;

    /// Whether only its own file can name it.
    [[nodiscard]] bool is_local() const {
        using enum Occurrence::Role;
        return role == local || role == parameter || role == label || role == pattern_variable || role == element;
    }
};

/// `start` is an occurrence in the first program.
Family find_family(std::span<const Analysis> programs, const Occurrence& start);

/// Says why the family must keep its name in this program, whatever the new one.
Status check_renamable(const Analysis& program, const Family& family);
Status check_new_name(const Family& family, const std::string& name);

/// The text of a file with the family's new name.
std::string renamed(std::string text, const std::string& path, const Family& family, const std::string& name);

/// `after` is `before` with the new name. It must have no new error, and every name in it must stand for what it did.
Status check_same_meaning(const Analysis& before, const Analysis& after, const Family& family, const std::string& name);

/// Where a `@was` would go, if this declares something that saves hold under its name and that has none yet.
std::optional<std::uint32_t> place_for_old_name(const Analysis& program, const Occurrence& name);

}  // namespace migoi::compiler::editor
