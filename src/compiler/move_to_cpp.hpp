// Moves a model from script to C++, starting from its generated code.
#pragma once
#include "compiler/compiler.hpp"

namespace migoi::compiler {

struct MovedModel {
    std::string script_path;
    std::string script_text;  ///< The whole file, in which the model is now `extern`.
    std::string cpp_path;
    std::string cpp_text;
    std::vector<std::string> notes;  ///< On the members that stay in the script.
};

/// The scripts have no errors.
Result<MovedModel> move_to_cpp(const Inputs& inputs, const std::string& model_name);

}  // namespace migoi::compiler
