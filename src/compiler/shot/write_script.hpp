// The `.shot` front end's second half: files become script text, which the later stages treat like any other.
#pragma once
#include <span>

#include "compiler/pattern/support.hpp"
#include "compiler/shot/file.hpp"

namespace migoi::compiler::shot {

/// Gives each file's text by its unit. Mistakes are reported and left out of the text, so it always parses.
std::map<std::uint32_t, pattern::Translation> write_scripts(Files& files, std::span<const ast::Unit> units,
                                                            const Sources& sources, const pattern::Library& library);

}  // namespace migoi::compiler::shot
