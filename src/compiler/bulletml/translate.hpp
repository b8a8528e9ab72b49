// The BulletML front end: a pattern becomes script text, which the later stages treat like any other.
#pragma once
#include <optional>

#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler {

/// Translates the bytes of a BulletML file. Every top-level declaration of the result is private, its entry is
/// `task pattern()`, and its origins are lines of the XML. The caller adds it to `sources` and parses it.
/// Mistakes are reported in the XML, whose text is added to `sources`. After an error it gives nothing.
std::optional<SourceFile> translate_bulletml(std::string_view bytes, const std::string& path, Sources& sources,
                                             Diagnostics& diagnostics);

}  // namespace migoi::compiler
