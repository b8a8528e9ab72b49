// What one file can name beyond itself, and what its script text calls that.
#pragma once
#include <functional>

#include "compiler/shot/script_names.hpp"

namespace migoi::compiler::shot {

/// Something that can grow with the square of the source, summed over all the files.
struct Allowance {
    std::size_t most;
    std::size_t spent = 0;

    [[nodiscard]] bool is_exceeded() const { return spent > most; }
};

/// All that the files of a program are translated against.
struct Surroundings {
    /// By key, in ascending order.
    using Units = std::unordered_map<std::string, std::vector<std::uint32_t>>;

    Surroundings(const Files& all_files, std::span<const ast::Unit> all_units);

    const Files& files;
    std::span<const ast::Unit> units;
    ScriptNames scripts{units};
    Units by_pattern;  ///< The files that have a pattern of each name.
    Units by_stem;     ///< The pattern files of each name.
    Allowance indirect_includes{std::size_t{1} << 22};
    Allowance model_tests{std::size_t{1} << 16};
};

/// A named pattern, or the main one of an included file.
struct FoundPattern {
    std::string task;
    const Pattern* pattern = nullptr;  ///< Null for BulletML.
};

class FileScope {
public:
    /// Reports an include that leads back to this file.
    FileScope(Surroundings& around, std::uint32_t unit, pattern::Reporter& reporter);

    /// The file's own come first.
    std::optional<FoundPattern> find_pattern(const Name& name);
    [[nodiscard]] std::vector<std::string> pattern_names() const;

    /// The members of that name, for a pattern that names no model and so must test for each of theirs. Nothing, after
    /// an error, if the program has too many such tests.
    std::optional<std::vector<Declared>> members_of_any_model(Sort sort, const Name& name);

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
    void find_visible();
    bool admit_includes(std::size_t count);
    /// Those of `table[key]` that are visible, in the order of `visible_`.
    [[nodiscard]] std::vector<std::uint32_t> visible_among(const Surroundings::Units& table,
                                                           const std::string& key) const;
    std::optional<FoundPattern> find_included(const Name& name, const std::string& key);
    /// This file, and the visible ones whose includes lead to it.
    [[nodiscard]] std::unordered_set<std::uint32_t> find_includers() const;
    void report_circles();
    [[nodiscard]] bool may_lack_names(std::uint32_t unit) const;
    [[nodiscard]] const File* file_of(std::uint32_t unit) const;

    Surroundings& around_;
    std::uint32_t unit_;
    pattern::Reporter& reporter_;
    Index* index_;
    /// This file, and then the pattern files that it includes, however indirectly.
    std::vector<std::uint32_t> visible_;
    std::unordered_map<std::uint32_t, std::size_t> places_;  ///< Of each in `visible_`.
    bool is_incomplete_ = false;                             ///< A visible file may lack names.
    std::vector<ast::Borrowed> borrowed_;
    std::unordered_map<std::string, std::size_t> aliases_;  ///< Places in `borrowed_`.
};

/// The task that a pattern becomes.
std::string task_name(const Pattern& pattern);

}  // namespace migoi::compiler::shot
