#include "lsp/listing.hpp"

#include <algorithm>
#include <deque>

#include "compiler/module_file.hpp"
#include "core/paths.hpp"
#include "core/system.hpp"

namespace migoi::lsp {
namespace {

constexpr std::size_t most_entries = 200'000;

bool is_worth_entering(const fs::directory_entry& folder) {
    std::error_code ignored;
    return !core::is_link(folder.path()) && folder.path().filename() != "node_modules" &&
           !fs::exists(folder.path() / "CMakeCache.txt", ignored);
}

}  // namespace

bool is_module_file(const fs::path& path) { return path.filename() == compiler::module_file_name; }

bool is_below(const fs::path& folder, const fs::path& path) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

void Listing::add_file(const fs::path& path) {
    const std::string extension = compiler::lower_case(text_of(path.extension()));
    if (extension == ".tmx" || extension == ".tmj" || extension == ".tx" || extension == ".tj")
        maps.insert(text_of(path));
    if (is_module_file(path) ||
        compiler::notation_of(path).value_or(compiler::Notation::bulletml) != compiler::Notation::bulletml)
        sources.insert(text_of(path));
}

void Listing::add_folder(const fs::path& folder, bool with_subfolders) {
    std::size_t entries = 0;
    std::error_code ignored;
    for (std::deque<fs::path> waiting{folder}; !waiting.empty(); waiting.pop_front()) {
        std::error_code error;
        for (fs::directory_iterator at(waiting.front(), error), end; !error && at != end; at.increment(error)) {
            if (++entries > most_entries) return;
            if (text_of(at->path().filename()).starts_with('.')) continue;
            if (!at->is_directory(ignored)) {
                add_file(at->path());
            } else if (with_subfolders && is_worth_entering(*at)) {
                waiting.push_back(at->path());
            }
        }
    }
}

}  // namespace migoi::lsp
