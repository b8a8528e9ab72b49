// What one file can name beyond itself, and what its script text calls that.
#pragma once
#include <functional>

#include "compiler/shot/script_names.hpp"

namespace migoi::compiler::shot {

/// All that the files of a program are translated against.
struct Surroundings {
    const Files& files;
    std::span<const ast::Unit> units;
    ScriptNames scripts{units};
};

/// A named pattern, or the main one of an included file.
struct FoundPattern {
    std::string task;
    const Pattern* pattern = nullptr;  ///< Null for BulletML.
};

class FileScope {
public:
    /// Reports an include that leads back to this file.
    FileScope(const Surroundings& around, std::uint32_t unit, pattern::Reporter& reporter);

    /// The file's own come first.
    std::optional<FoundPattern> find_pattern(const Name& name);
    [[nodiscard]] std::vector<std::string> pattern_names() const;

    /// Gives the name for a script's top-level declaration.
    std::string borrow(Declared declared);
    std::string borrow(ast::Borrowed wanted);
    [[nodiscard]] const std::vector<ast::Borrowed>& borrowed() const { return borrowed_; }

    /// Says nothing if another mistake may have hidden the name. A file may have a million unknown names, so the known
    /// ones are listed only where they are shown.
    void report_unknown(const Name& name, std::string_view message, std::string_view help,
                        const std::function<std::vector<std::string>()>& list_known);

    /// For an editor, if one has asked: what a name stands for.
    void record(const Name& name, Declared declared) const;
    void record(const Name& name, Occurrence::Role role, Span target = {}) const;

    [[nodiscard]] const ScriptNames& scripts() const { return around_.scripts; }
    [[nodiscard]] pattern::Reporter& reporter() const { return reporter_; }

private:
    /// This file, and then the pattern files that it includes, however indirectly.
    [[nodiscard]] std::vector<std::uint32_t> find_visible() const;
    /// This file, and the visible ones whose includes lead to it.
    [[nodiscard]] std::unordered_set<std::uint32_t> find_includers() const;
    void report_circles();
    [[nodiscard]] bool may_lack_names(std::uint32_t unit) const;
    [[nodiscard]] const File* file_of(std::uint32_t unit) const;
    [[nodiscard]] std::string stem_of(std::uint32_t unit) const;

    const Surroundings& around_;
    std::uint32_t unit_;
    pattern::Reporter& reporter_;
    Index* index_;
    std::vector<std::uint32_t> visible_;
    bool is_incomplete_ = false;  ///< A visible file may lack names.
    std::vector<ast::Borrowed> borrowed_;
    std::unordered_map<std::string, std::size_t> aliases_;  ///< Places in `borrowed_`.
};

/// The task that a pattern becomes.
std::string task_name(const Pattern& pattern);

}  // namespace migoi::compiler::shot
