// The editor's folders and files, and the compiled programs that they make up. Nothing is compiled until it is asked
// for.
#pragma once
#include "compiler/editor/analysis.hpp"
#include "compiler/recompiler.hpp"
#include "lsp/programs.hpp"

namespace migoi::lsp {

namespace editor = compiler::editor;

class Workspace {
public:
    [[nodiscard]] Files& files() { return files_; }
    [[nodiscard]] const Listing& listing() const { return listing_; }
    /// Grows with every change that may change a diagnostic.
    [[nodiscard]] std::uint64_t generation() const { return files_.generation() + other_changes_; }

    void add_folder(const std::string& path);
    void remove_folder(const std::string& path);
    /// Each is absolute, or relative to the workspace's folders.
    void set_roots(std::vector<std::string> roots);
    /// Files may have come or gone, or been opened or closed.
    void spoil_listing() { is_listed_ = false; }
    /// The same, and the programs are found again even if no source has.
    void spoil_programs();
    /// Catches up with the edits and with the disk. The programs last until the next call.
    void refresh();

    /// Its own comes first. Empty for a file that is none of ours, such as XML that is not BulletML.
    std::vector<const Program*> programs_with(const std::string& path);

    /// Lasts until the program is analysed again.
    editor::Analysis analyse(const Program& program);
    /// The same with other text for one file.
    editor::Analysis analyse(const Program& program, const std::string& path, const std::string& text);
    /// Compiles it afresh with other texts, by path, and hands the result to `use`.
    Status try_out(const Program& program, const std::map<std::string, std::string>& texts,
                   const std::function<Status(const editor::Analysis&)>& use);
    /// Frees what is kept for all other programs.
    void keep_only(const std::vector<const Program*>& programs);

    /// As the editor spells it, whatever links lie on the way.
    [[nodiscard]] std::string uri_of(const std::string& path) const;

private:
    struct Compiled {
        compiler::Recompiler recompiler{true};
        std::uint64_t generation = 0;  ///< Of the workspace, or 0 if it was given other text.
    };

    void list();
    [[nodiscard]] SearchPaths search_paths() const;
    compiler::Inputs inputs_of(const Program& program, const std::map<std::string, std::string>& texts);
    editor::Analysis analysis_of(compiler::Stages& stages);

    Files files_;
    ProgramFinder finder_{files_};
    std::map<std::string, std::string> folders_;  ///< From the identity of each to the editor's spelling.
    std::vector<std::string> roots_;
    Listing listing_;
    bool is_listed_ = false;
    bool is_grouped_ = false;
    std::uint64_t other_changes_ = 0;
    std::vector<Program> programs_;
    std::map<std::string, Program> lone_programs_;
    std::map<fs::path, Compiled> compiled_;
};

}  // namespace migoi::lsp
