// Which files belong together. Nothing tells an editor how the game compiles its scripts, and one workspace may hold
// many programs, so this goes by the module files, the imports and the names that are declared.
#pragma once
#include "compiler/compiler.hpp"
#include "lsp/listing.hpp"

namespace migoi::lsp {

struct Program {
    compiler::Inputs inputs;        ///< Without `read`.
    std::set<std::string> members;  ///< With all that it imports, and its bases.
};

struct SearchPaths {
    std::vector<fs::path> folders;  ///< The workspace's.
    std::vector<fs::path> roots;    ///< From the settings.
};

/// What matters here of one file.
struct Summary {
    std::vector<std::string> imports;  ///< For a module file, its whole text.
    std::vector<std::string> names;    ///< Those that no other file of a program may declare.

    friend bool operator==(const Summary&, const Summary&) = default;
};

class ProgramFinder {
public:
    explicit ProgramFinder(Files& files) : files_(files) {}

    /// A module comes before its add-ons.
    std::vector<Program> find(const Listing& listing, const SearchPaths& paths);
    /// Whether an edit since then may have changed the answer.
    bool is_outdated();

private:
    const Summary& summary_of(const std::string& path);

    Files& files_;
    std::map<std::string, std::pair<std::uint64_t, Summary>> summaries_;  ///< Each after the revision it is of.
};

/// The nearest folder around the file that has a module file.
std::optional<fs::path> module_folder_of(const fs::path& path);

}  // namespace migoi::lsp
