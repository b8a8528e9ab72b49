#include "driver/sources.hpp"

#include <algorithm>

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

Result<std::vector<fs::path>> sources_below(const fs::path& folder) {
    std::vector<fs::path> files;
    for (std::vector<fs::path> waiting{folder}; !waiting.empty();) {
        const fs::path next = std::move(waiting.back());
        waiting.pop_back();
        std::error_code error;
        for (auto& [path, is_folder] : core::list_folder(next, error)) {
            if (text_of(path.filename()).starts_with('.')) continue;
            const bool counts = is_folder ? !core::is_link(path) && !is_module_folder(path) : is_source(path);
            if (counts) (is_folder ? waiting : files).push_back(std::move(path));
        }
        if (error) return file_error("read", next, error.message());
    }
    if (files.empty()) return Error{"`" + text_of(folder) + "` holds no scripts and no patterns"};
    std::ranges::sort(files);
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
