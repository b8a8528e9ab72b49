#include "compiler/cpp_files.hpp"

#include <algorithm>

#include "compiler/ir/hand_written.hpp"
#include "core/paths.hpp"

namespace migoi::compiler {
namespace {

namespace fs = std::filesystem;

/// The paths of the lines that read `#include "path"`.
std::vector<fs::path> quoted_includes(std::string_view text) {
    std::vector<fs::path> paths;
    for (std::size_t start = 0; start < text.size();) {
        std::string_view line = text.substr(start, text.find('\n', start) - start);
        start += line.size() + 1;
        const auto take = [&](std::string_view word) {
            line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
            const bool is_there = line.starts_with(word);
            if (is_there) line.remove_prefix(word.size());
            return is_there;
        };
        if (take("#") && take("include") && take("\"")) paths.push_back(path_of(line.substr(0, line.find('"'))));
    }
    return paths;
}

}  // namespace

void read_cpp_files(const Inputs& inputs, const std::string& script_path, ast::Unit& unit) {
    std::vector<fs::path> wanted;
    for (const ast::Decl& decl : unit.declarations) {
        if (decl.kind == ast::Decl::Kind::model && decl.has(ast::Decl::is_extern))
            wanted.push_back(path_of(decl.name.text + std::string(ir::cpp_file_suffix)));
    }
    // A link that leads back to its own folder would give ever longer paths.
    constexpr std::size_t most_files = 1000;
    for (std::size_t i = 0; i < std::min(wanted.size(), most_files); ++i) {
        const fs::path name = wanted[i];
        const Result<std::string> bytes = inputs.read((path_of(script_path).parent_path() / name).lexically_normal());
        if (!bytes) continue;
        const std::string& text = unit.cpp_files.emplace_back(migoi::text_of(name), decode_text(*bytes)).second;
        for (const fs::path& included : quoted_includes(text)) {
            const fs::path next = (name.parent_path() / included).lexically_normal();
            const bool is_below_root =
                !migoi::text_of((path_of(unit.name).parent_path() / next).lexically_normal()).starts_with("..");
            if (is_below_root && !next.has_root_path() && next.extension() != ".cpp" &&
                std::ranges::count(wanted, next) == 0)
                wanted.push_back(next);
        }
    }
}

}  // namespace migoi::compiler
