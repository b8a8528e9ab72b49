#include "compiler/bulletml/translate.hpp"

#include "compiler/bulletml/read_pattern.hpp"
#include "compiler/bulletml/write_script.hpp"

namespace migoi::compiler {

std::optional<SourceFile> translate_bulletml(std::string_view bytes, const std::string& path, Sources& sources,
                                             Diagnostics& diagnostics) {
    bulletml::Document document(bytes, path, sources, diagnostics);
    const std::optional<bulletml::Element> root = bulletml::read_elements(document);
    if (!root) return std::nullopt;
    const bulletml::Pattern pattern = bulletml::read_pattern(*root, document);
    if (document.has_errors()) return std::nullopt;
    return bulletml::write_script(pattern, path);
}

}  // namespace migoi::compiler
