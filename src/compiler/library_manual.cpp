#include "compiler/library_manual.hpp"

namespace migoi::compiler {

std::span<const std::string_view> library_manual() {
    static constexpr std::string_view lines[] = {
#include "library_manual.inc"
    };
    return lines;
}

}  // namespace migoi::compiler
