#pragma once
#include <iosfwd>

namespace migoi::lsp {

/// Serves one editor until it says `exit` or its input ends. False if it did not ask for `shutdown` first.
bool serve(std::istream& in, std::ostream& out);

}  // namespace migoi::lsp
