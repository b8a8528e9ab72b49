// A compilation for a debugger: bytecode in which every local keeps its value, and a checker that stays for
// expressions.
#pragma once
#include "compiler/bytecode/debug_info.hpp"
#include "compiler/compiler.hpp"

namespace migoi::compiler {

struct Stages;
struct Where;

/// A name that an expression may use, beside those of its file and model.
struct WatchName {
    std::string name;
    std::uint32_t type = core::none;
    bool is_writable = false;
};

struct WatchRequest {
    enum class Purpose : std::uint8_t { value, condition, value_or_assignment };

    std::string text;
    Purpose purpose = Purpose::value;
    std::uint32_t routine = core::none;  ///< Whose scope it is in. Without one, that of `main`'s file.
    bool has_self = false;
    std::vector<WatchName> names;  ///< A later one shadows an earlier one.
};

/// A function that takes `me` unless it has an instance, and then the address of each name that it uses.
struct Watch {
    core::Bytecode bytecode;             ///< Its routine is the last. The others only describe its callees.
    std::vector<std::uint32_t> numbers;  ///< The program's for each of those.
    std::shared_ptr<const core::Description> description;  ///< The program's, perhaps with further types at the end.
    std::vector<std::size_t> used;                         ///< Among `WatchRequest::names`.
    std::uint32_t result = core::none;
    /// For an assignment, the text of its target. The result is then an old value that callers may still point into.
    std::string target;
};

class DebugBuild {
public:
    DebugBuild(Inputs inputs, detail::Config config);
    DebugBuild(const DebugBuild&) = delete;
    DebugBuild& operator=(const DebugBuild&) = delete;
    ~DebugBuild();

    /// Exactly what `compile` gives. The rest is only for one without errors.
    [[nodiscard]] const Compilation& compilation() const;
    [[nodiscard]] const DebugInfo& info() const { return info_; }
    [[nodiscard]] const std::string& text_of_file(std::uint32_t file) const;
    /// Its `config` is always debug, so that each instruction runs alone.
    core::Bytecode take_bytecode() { return std::move(bytecode_); }

    /// Refuses what could change anything, but for one assignment if that is asked for.
    Result<Watch> compile_watch(const WatchRequest& request);
    /// Whether a word, in the scope of a routine but for its locals, stands for what that file declares under it.
    [[nodiscard]] bool stands_for(const std::string& word, std::uint32_t file, std::uint32_t routine) const;
    /// What a model goes by in the scope of a routine. Empty if a namesake is in the way.
    [[nodiscard]] std::string name_of_model(std::uint32_t model, std::uint32_t routine) const;

private:
    [[nodiscard]] Where scope_of(std::uint32_t routine) const;
    Result<Watch> compile_expression(const ast::Expr& source, const WatchRequest& request);

    core::Bytecode bytecode_;
    DebugInfo info_;
    detail::Config config_;
    std::unique_ptr<Stages> stages_;
    std::shared_ptr<const core::Description> with_all_types_;
};

}  // namespace migoi::compiler
