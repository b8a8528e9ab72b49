// The debugger's own compilation of the scripts that a world runs.
#pragma once
#include <map>

#include "compiler/debug_build.hpp"
#include "vm/image.hpp"

namespace migoi::debugger {

namespace fs = std::filesystem;
using core::none;
using Purpose = compiler::WatchRequest::Purpose;

/// As `migoi run` takes them.
struct Recipe {
    fs::path path;
    std::vector<fs::path> roots;
};

/// A place whose names an expression sees.
struct Scope {
    std::uint32_t routine = none;
    std::uint32_t instruction = none;  ///< Without one, there are no locals.
    bool has_self = false;
};

struct VisibleLocal {
    const compiler::LocalInfo* info;
    std::uint32_t levels_out;  ///< How many of the branches, `defer`s and filters lie between.
    bool is_kept;
};

struct Expression {
    compiler::Watch watch;
    std::shared_ptr<const vm::Image> image;
};

class Scripts {
public:
    /// The error lists the scripts' mistakes.
    static Result<std::unique_ptr<Scripts>> compile(const Recipe& recipe, detail::Config config);
    Scripts(compiler::Inputs inputs, detail::Config config) : build_(std::move(inputs), config), config_(config) {}

    [[nodiscard]] detail::Config config() const { return config_; }
    [[nodiscard]] const core::Description& description() const { return *image_->description; }
    [[nodiscard]] core::Type type(std::uint32_t index) const { return {description().types.data(), index}; }
    [[nodiscard]] const compiler::DebugInfo& info() const { return build_.info(); }
    /// Every probe in it is a trap.
    [[nodiscard]] const std::shared_ptr<vm::Image>& image() const { return image_; }

    /// Absolute. Empty for a file that is built into the compiler.
    [[nodiscard]] const fs::path& path_of_file(std::uint32_t file) const { return paths_[file]; }
    [[nodiscard]] const std::string& text_of_file(std::uint32_t file) const { return build_.text_of_file(file); }
    [[nodiscard]] bool is_built_in(std::uint32_t routine) const {
        return paths_[description().routines[routine].file].empty();
    }
    /// A built-in one goes by its name. Gives `none` if the program has no such file.
    [[nodiscard]] std::uint32_t find_file(const fs::path& path) const;
    /// The statement probes of the first line from `line` on that has any.
    [[nodiscard]] std::vector<std::uint32_t> probes_from(std::uint32_t file, std::uint32_t line) const;

    [[nodiscard]] Scope scope_of(const compiler::Probe& probe) const {
        return {probe.routine, probe.instruction, description().routines[probe.routine].has_self};
    }
    /// Outermost first, with the hidden `me`.
    [[nodiscard]] std::vector<VisibleLocal> locals_in(const Scope& scope) const;
    /// Whether an expression there gets a file's variable by its name, which for a static one is `Model.name`.
    [[nodiscard]] bool can_name(const Scope& scope, std::uint32_t file, const std::string& variable) const;
    /// Empty if an expression there cannot name it.
    [[nodiscard]] std::string name_of_model(const Scope& scope, std::uint32_t model) const {
        return build_.name_of_model(model, scope.routine);
    }
    /// Its names are those of `locals_in`, and then `more`. The result lasts as long as this does.
    const Result<Expression>& expression(const Scope& scope, const std::string& text, Purpose purpose,
                                         std::span<const compiler::WatchName> more = {});

private:
    Status load();
    Result<Expression> load_expression(const compiler::WatchRequest& request);

    compiler::DebugBuild build_;
    detail::Config config_;
    std::shared_ptr<vm::Image> image_;
    std::vector<fs::path> paths_;
    std::map<std::pair<std::vector<std::uint32_t>, std::string>, Result<Expression>> expressions_;
};

}  // namespace migoi::debugger
