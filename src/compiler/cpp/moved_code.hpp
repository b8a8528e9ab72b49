// Turns the generated code of a routine into hand-written code that does the same.
#pragma once
#include <deque>

#include "compiler/cpp/extern_names.hpp"

namespace migoi::compiler::cpp {

/// Rewrites the routines' trees, so the program is good for nothing else afterwards.
class MovedCode {
public:
    /// `routines` are all those of the model that move, and have been named for their outlines.
    MovedCode(ir::Program& program, const ir::Model& model, std::vector<ir::Routine*> routines);

    std::string definitions();
    /// Of the assets and ids that only the moved code named, which the script must go on declaring.
    [[nodiscard]] const std::vector<std::string>& constants() const { return constants_; }

private:
    void rewrite(ir::Routine& routine);
    void rewrite_call(ir::Expr& call, const ir::Routine& caller);
    void note_token(const ir::Expr& token);
    /// `pattern` is as in `core::Builtin::cpp`.
    ir::Expr spelt(std::string pattern, const ir::Type* type, std::vector<ir::Expr> operands = {});
    std::string definition_of(const ir::Routine& routine);

    ir::Program& program_;
    const ir::Model& model_;
    std::vector<ir::Routine*> routines_;
    Names names_;
    NameScope members_{names_.members_of(&model_)};
    std::deque<core::Builtin> spellings_;
    std::vector<std::string> constants_;
    std::map<std::string, std::string> constant_for_literal_;
};

}  // namespace migoi::compiler::cpp
