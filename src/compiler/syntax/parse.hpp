#pragma once
#include "compiler/syntax/ast.hpp"
#include "compiler/syntax/lexer.hpp"

namespace migoi::compiler {

/// Always gives a tree. What could not be parsed is reported, and is `invalid` or absent in it.
ast::Unit parse(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics);

/// The same for one of many files, whose tokens take turns in `room` and are left there. A large block for each file
/// would cost the allocator more the more scattered its free memory is, as it is after a large program has been freed.
ast::Unit parse(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics, Tokens& room);

}  // namespace migoi::compiler
