// What the names in one pattern's formulas stand for.
#pragma once
#include "compiler/shot/support.hpp"

namespace migoi::compiler::shot {

class Variables {
public:
    Variables(const Pattern& pattern, FileScope& scope, Support& support);

    /// The one that the pattern gives its objects.
    [[nodiscard]] const std::optional<Declared>& model() const { return model_; }
    /// Whether a mistake in the pattern's heading may have hidden names.
    [[nodiscard]] bool is_incomplete() const { return is_incomplete_; }

    /// From here on, the name is the pattern's own.
    void declare(const Name& name);

    /// Both report what is wrong, and then give harmless text.
    std::string read(const Formula& variable, std::uint32_t line);
    std::string assignment(const Formula& variable, const std::string& value, std::uint32_t line);

private:
    struct Meaning {
        Place place;
        bool is_read_only = false;
        std::vector<Declared> of_any_model;  ///< Instead of a place.
    };

    std::optional<Meaning> find(const Formula& variable);
    std::optional<Meaning> built_in(const std::string& key);
    std::optional<Meaning> global(const Name& name);
    std::optional<Meaning> member(const Name& name);
    std::optional<Meaning> script_variable(const Name& name, Declared variable, std::string code);
    void report_unknown(const Name& name);
    [[nodiscard]] std::vector<std::string> known_names() const;

    FileScope& scope_;
    Support& support_;
    std::optional<Declared> model_;
    bool is_incomplete_;
    std::map<std::string, Name> own_;  ///< By key, each as it was first declared.
    std::set<std::string> reported_;
};

/// What script text calls a parameter or a `var`. The ending keeps it apart from every other word.
inline std::string local_name(const Name& name) { return key_of(name) + '_'; }

}  // namespace migoi::compiler::shot
