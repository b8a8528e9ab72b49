#include "driver/source_set.hpp"

#include <algorithm>

#include "core/roots.hpp"

namespace migoi::driver {
namespace {

fs::path absolute_folder(const fs::path& folder) { return (core::whole_path(folder) / "").parent_path(); }

/// Relative if the first is.
fs::path common_folder(const std::vector<fs::path>& folders) {
    fs::path common = absolute_folder(folders.front());
    for (const fs::path& folder : folders) {
        const fs::path whole = absolute_folder(folder);
        while (common.has_relative_path() && std::ranges::mismatch(common, whole).in1 != common.end())
            common = common.parent_path();
    }
    return folders.front().is_absolute() ? common : common.lexically_relative(absolute_folder("."));
}

}  // namespace

Result<compiler::Inputs> find_source_set(std::span<const fs::path> paths, const std::vector<fs::path>& more_roots) {
    Result<compiler::Inputs> all = find_sources(paths.front(), more_roots);
    if (!all || paths.size() == 1) return all;
    std::vector<fs::path> roots{all->roots.front()};
    for (const fs::path& path : paths.subspan(1)) {
        const Result<compiler::Inputs> more = find_sources(path);
        if (!more) return more.error();
        if (!all->module_file.empty() || !more->module_file.empty())
            return Error{
                "a folder with a `migoi.module` is a module of its own, and cannot be joined with other paths"};
        all->files.insert(all->files.end(), more->files.begin(), more->files.end());
        if (std::ranges::count(roots, more->roots.front()) == 0) roots.push_back(more->roots.front());
        all->roots.insert(all->roots.end(), more->roots.begin() + 1, more->roots.end());
    }
    roots.insert(roots.begin(), common_folder(roots));
    roots.insert(roots.end(), all->roots.begin() + 1, all->roots.end());
    all->roots = std::move(roots);
    return all;
}

}  // namespace migoi::driver
