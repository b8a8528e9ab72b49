// The declarations that hand-written code sees, and the stubs behind them. See `extern_names.hpp`.
#pragma once
#include "compiler/cpp/extern_names.hpp"
#include "compiler/cpp/parts.hpp"

namespace migoi::compiler::cpp {

struct ExternHeader {
    std::string declarations;
    std::string definitions;
    std::set<std::string> headers;  ///< The generated ones that the definitions need.
};

ExternHeader write_extern_header(const ir::Program& program, const Names& names, const Parts& parts);

}  // namespace migoi::compiler::cpp
