#include "compiler/common/notation.hpp"

#include "core/paths.hpp"

namespace migoi::compiler {

Result<Notation> notation_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(migoi::text_of(path.extension()));
    if (extension == ".migoi") return Notation::script;
    if (extension == ".xml") return Notation::bulletml;
    if (extension == ".shot") return Notation::shot;
    return Error{"`" + migoi::text_of(path) +
                 "` is neither a script (`.migoi`) nor a pattern (`.shot`, or `.xml` for BulletML)"};
}

std::string lower_case(std::string text) {
    for (char& c : text) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return text;
}

}  // namespace migoi::compiler
