// Finds the files that matter among all that a game's folders hold.
#pragma once
#include <set>

#include "lsp/files.hpp"

namespace migoi::lsp {

struct Listing {
    std::set<std::string> sources;  ///< Scripts, `.shot` patterns and module files. BulletML needs no neighbours.
    std::set<std::string> maps;

    /// Leaves out hidden folders, build trees and `node_modules`, and gives up in a huge one.
    void add_folder(const fs::path& folder, bool with_subfolders);
    void add_file(const fs::path& path);

    friend bool operator==(const Listing&, const Listing&) = default;
};

bool is_module_file(const fs::path& path);
bool is_below(const fs::path& folder, const fs::path& path);

}  // namespace migoi::lsp
