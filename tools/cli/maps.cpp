#include "cli/maps.hpp"

#include <ostream>

#include "core/paths.hpp"
#include "driver/backends.hpp"
#include "driver/run.hpp"

namespace migoi::cli {

std::vector<fs::path> project_folders(const fs::path& scripts, const std::vector<fs::path>& roots) {
    std::error_code ignored;
    const fs::path own = fs::is_directory(scripts, ignored) ? scripts : scripts.parent_path();
    std::vector<fs::path> all{own.empty() ? "." : own};
    all.insert(all.end(), roots.begin(), roots.end());
    return all;
}

Result<tiled::Map> read_map(const fs::path& map, const std::vector<fs::path>& folders) {
    tiled::ReadOptions options;
    for (const fs::path& folder : folders) options.roots.push_back(folder.empty() ? "." : text_of(folder));
    return tiled::read_map(text_of(map), options);
}

void warn_about_map(const std::string& warning, Console console) {
    console.errors << "migoi: warning: " << warning << '\n';
}

Result<Program> program_to_reflect(const compiler::Compilation& compilation) {
    const Result<driver::ProgramPointer> program = driver::load_interpreted(compilation, driver::Config::debug);
    if (!program) return program.error();
    return driver::link_partly(*program, {});
}

}  // namespace migoi::cli
