#include "driver/sources.hpp"

#include <algorithm>
#include <functional>

#include "compiler/common/notation.hpp"
#include "compiler/module_file.hpp"
#include "core/paths.hpp"
#include "core/roots.hpp"
#include "core/system.hpp"

namespace migoi::driver {
namespace {

/// A file that cannot be read counts, so that it is reported.
bool may_be_bulletml(const fs::path& path) {
    Result<std::string> bytes = read_file(path);
    return !bytes || compiler::may_be_bulletml(compiler::decode_text(*bytes));
}

bool is_source(const fs::path& file) {
    const Result<compiler::Notation> notation = compiler::notation_of(file);
    return notation && (*notation != compiler::Notation::bulletml || may_be_bulletml(file));
}

bool is_module_folder(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / compiler::module_file_name, ignored);
}

bool is_taken(const core::FolderEntry& entry) {
    if (text_of(entry.path.filename()).starts_with('.')) return false;
    return entry.is_folder ? !core::is_link(entry.path) && !is_module_folder(entry.path) : is_source(entry.path);
}

/// In the order of their paths. Sorting each folder alone spares a watcher the comparing of paths part by part.
Result<std::vector<fs::path>> sources_below(const fs::path& folder) {
    std::vector<fs::path> files;
    for (std::vector<core::FolderEntry> waiting{{folder, true}}; !waiting.empty();) {
        core::FolderEntry next = std::move(waiting.back());
        waiting.pop_back();
        if (!next.is_folder) {
            files.push_back(std::move(next.path));
            continue;
        }
        std::error_code error;
        std::vector<core::FolderEntry> entries = core::list_folder(next.path, error);
        if (error) return file_error("read", next.path, error.message());
        std::erase_if(entries, std::not_fn(is_taken));
        std::ranges::sort(entries,
                          [](const auto& one, const auto& other) { return one.path.native() > other.path.native(); });
        std::ranges::move(entries, std::back_inserter(waiting));
    }
    if (files.empty()) return Error{"`" + text_of(folder) + "` holds no scripts and no patterns"};
    return files;
}

}  // namespace

std::vector<fs::path> paths_of(const std::vector<std::string>& texts) {
    std::vector<fs::path> paths(texts.size());
    std::ranges::transform(texts, paths.begin(), path_of);
    return paths;
}

Result<compiler::Inputs> find_sources(const fs::path& path, const std::vector<fs::path>& more_roots) {
    compiler::Inputs inputs{.files = {path}, .roots = {path.parent_path()}, .read = read_file, .list = sources_below};
    std::error_code error;
    if (fs::is_directory(path, error)) {
        Result<std::vector<fs::path>> files = sources_below(path);
        if (!files) return files.error();
        inputs.files = std::move(*files);
        inputs.roots = {path};
    } else if (error) {
        return file_error("read", path, error.message());
    } else if (const Result<compiler::Notation> notation = compiler::notation_of(path); !notation) {
        return notation.error();
    }
    if (is_module_folder(inputs.roots.front())) inputs.module_file = inputs.roots.front() / compiler::module_file_name;
    for (const fs::path& root : more_roots) {
        if (!fs::is_directory(root, error)) return Error{"the root `" + text_of(root) + "` is not a folder"};
        inputs.roots.push_back(root);
    }
    // A link that the caller names is its own choice, unlike one that lies in a folder or is imported.
    if (inputs.files.front() == path && core::is_link(path))
        inputs.roots.push_back(core::real_path(core::whole_path(path)).value_or(path));
    return inputs;
}

}  // namespace migoi::driver
