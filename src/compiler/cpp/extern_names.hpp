// How the C++ of `extern model`s names things.
//
// It has a copy of the declarations that it sees, in `migoi::models`, laid out like those in `migoi::scripts`. There a
// script's function is a stub that finds the callee at run time, so hand-written code embeds no script's body, and how
// generated code calls and inlines is free to change.
#pragma once
#include "compiler/cpp/file_context.hpp"

namespace migoi::compiler::cpp {

/// The member function that holds a hand-written routine's code.
std::string code_name(const Names& names, const ir::Routine& routine);
/// The function, in the namespace of its script, by which the runtime enters it.
std::string entry_name(const Names& names, const ir::Routine& routine);
/// The stub that calls the version of the routine that a model inherits.
std::string super_name(const Names& names, const ir::Routine& inherited);

/// The result's type, `qualifier` and the name, and the parameters.
std::string code_signature(const ir::Routine& routine, const std::string& qualifier, FileContext& context);

/// The names of the routine's declared parameters.
std::vector<std::string> parameter_names(const Names& names, const ir::Routine& routine);

/// Empty for a model of a base module, whose code is there.
std::vector<const ir::Routine*> hand_written_in(const ir::Model& model);

/// What a hand-written file is made of.
std::string in_script_namespace(const ir::Model& model, const std::string& definitions);

/// Spells the statements that arm and run a routine's `defer`s. Give it them in the order of the text.
class DeferMacros {
public:
    std::string macro_for(const ir::Routine& routine, const ir::Stmt& statement);

private:
    std::unordered_map<std::uint32_t, std::string> last_inside_;  ///< The label of the last one armed within each.
};

/// The tasks that outlines wait for, by key.
using Awaited = std::unordered_map<std::string_view, const ir::Routine*>;
Awaited tasks_of(const ir::Program& program);

}  // namespace migoi::compiler::cpp
