#include "lsp/programs.hpp"

#include <algorithm>

#include "compiler/module_file.hpp"
#include "compiler/script_libraries.hpp"
#include "compiler/shot/read_file.hpp"
#include "compiler/syntax/parse.hpp"
#include "core/paths.hpp"
#include "driver/sources.hpp"

namespace migoi::lsp {
namespace {

using compiler::Notation;

Summary summarise(const fs::path& path, const std::string& text) {
    if (is_module_file(path)) return {{text}};
    Summary summary;
    compiler::Diagnostics ignored;
    const Notation notation = compiler::notation_of(path).value_or(Notation::bulletml);
    if (notation == Notation::shot) {
        compiler::shot::File file{compiler::pattern::Reporter(ignored)};
        compiler::shot::read_file(text, 0, file);
        for (const compiler::ast::Name& include : file.includes) summary.imports.push_back(include.text);
    }
    if (notation != Notation::script) return summary;
    const compiler::Sources sources{{"", text}};
    const compiler::ast::Unit unit = compiler::parse(sources, 0, ignored);
    for (const compiler::ast::Import& import : unit.imports) summary.imports.push_back(import.path.text);
    for (const compiler::ast::Decl& decl : unit.declarations) {
        if (decl.has(compiler::ast::Decl::is_private)) continue;
        std::string& name = summary.names.emplace_back(decl.name.text);
        for (const compiler::ast::Variable& parameter : decl.parameters)
            name.append(" ").append(parameter.type ? compiler::text_of(sources, parameter.type->span) : "");
    }
    return summary;
}

struct Node {
    fs::path path;
    const Summary* summary = nullptr;
    std::vector<std::size_t> imports;
    std::vector<fs::path> roots;  ///< Those that its imports turn out to need.
    std::optional<fs::path> module;
    bool is_imported = false;
};

/// Files that nothing imports, with all that they import.
struct Group {
    std::vector<std::size_t> tops;
    std::set<std::size_t> members;
    std::set<std::string_view> names;
};

/// The first of the folders that holds the file, or null.
const fs::path* holder_of(const fs::path& file, const std::vector<fs::path>& folders) {
    const auto found = std::ranges::find_if(folders, [&](const fs::path& folder) { return is_below(folder, file); });
    return found != folders.end() ? &*found : nullptr;
}

class ImportGraph {
public:
    ImportGraph(Files& files, const SearchPaths& paths, std::function<const Summary&(const std::string&)> summary_of)
        : files_(files), paths_(paths), summary_of_(std::move(summary_of)) {}

    std::vector<Program> programs(const Listing& listing) {
        for (const std::string& path : listing.sources) node_for(path);
        for (std::size_t next = 0; next < nodes_.size(); ++next) follow_imports(next);
        std::vector<Program> found = modules();
        for (const Group& group : groups()) found.push_back(program_of(group));
        return found;
    }

private:
    std::size_t node_for(const std::string& spelling) {
        const std::string path = files_.identity(spelling);
        const auto [known, is_new] = numbers_.try_emplace(path, nodes_.size());
        if (!is_new) return known->second;
        const auto [module, is_new_folder] = modules_.try_emplace(path_of(path).parent_path());
        if (is_new_folder) module->second = module_folder_of(path_of(path));
        nodes_.push_back({.path = path_of(path), .summary = &summary_of_(path), .module = module->second});
        return known->second;
    }

    /// Beside the file, in the roots, and then in the folders around it, since the game may compile any of those.
    [[nodiscard]] std::vector<fs::path> places_to_look(const Node& node) const {
        std::vector<fs::path> places{node.path.parent_path()};
        if (node.module) places.push_back(*node.module);
        places.insert(places.end(), paths_.roots.begin(), paths_.roots.end());
        const fs::path* outermost = holder_of(node.path, paths_.folders);
        for (fs::path folder = places.front(); !node.module && folder.has_relative_path();) {
            if (outermost != nullptr && folder == *outermost) break;
            places.push_back(folder = folder.parent_path());
        }
        return places;
    }

    void follow_imports(std::size_t importer) {
        if (is_module_file(nodes_[importer].path)) return;
        const std::vector<fs::path> places = places_to_look(nodes_[importer]);
        for (std::string wanted : nodes_[importer].summary->imports) {
            std::ranges::replace(wanted, '\\', '/');
            if (compiler::is_library_path(wanted) || !compiler::notation_of(path_of(wanted))) continue;
            const auto in = [&](const fs::path& place) {
                return text_of((place / path_of(wanted)).lexically_normal());
            };
            const auto place = std::ranges::find_if(places, [&](const fs::path& each) {
                return holder_of(path_of(in(each)), places) != nullptr &&
                       files_.contents(files_.identity(in(each))).text;
            });
            if (place == places.end()) continue;
            const std::size_t imported = node_for(in(*place));
            nodes_[imported].is_imported = true;
            nodes_[importer].imports.push_back(imported);
            for (const fs::path* root :
                 {&*place, holder_of(path_of(in(*place)), places), holder_of(nodes_[imported].path, places)}) {
                if (root != nullptr && root != places.data()) nodes_[importer].roots.push_back(*root);
            }
        }
    }

    [[nodiscard]] std::set<std::size_t> reached_from(std::vector<std::size_t> waiting) const {
        std::set<std::size_t> reached;
        while (!waiting.empty()) {
            const std::size_t next = waiting.back();
            waiting.pop_back();
            if (reached.insert(next).second)
                waiting.insert(waiting.end(), nodes_[next].imports.begin(), nodes_[next].imports.end());
        }
        return reached;
    }

    std::vector<Program> modules() {
        std::set<fs::path> folders;
        for (const Node& node : nodes_) {
            if (node.module) folders.insert(*node.module);
        }
        std::vector<Program> found;
        found.reserve(folders.size());
        for (const fs::path& folder : folders) found.push_back(module_in(folder));
        std::ranges::stable_sort(found, {}, [](const Program& program) { return program.members.size(); });
        return found;
    }

    Program module_in(const fs::path& folder) {
        Result<compiler::Inputs> on_disk = driver::find_sources(folder);
        Program program{on_disk.value_or({.roots = {folder}, .module_file = folder / compiler::module_file_name})};
        compiler::Inputs& inputs = program.inputs;
        inputs.roots.insert(inputs.roots.end(), paths_.roots.begin(), paths_.roots.end());
        inputs.list = [](const fs::path& base) -> Result<std::vector<fs::path>> {
            Result<compiler::Inputs> listed = driver::find_sources(base);
            return listed ? Result(std::move(listed->files)) : listed.error();
        };
        for (const auto& [path, document] : files_.documents()) {
            const auto node = numbers_.find(path);
            if (node != numbers_.end() && nodes_[node->second].module == folder && !is_module_file(path_of(path)) &&
                std::ranges::count(inputs.files, path_of(path)) == 0)
                inputs.files.push_back(path_of(path));
        }
        std::set<fs::path> homes{folder};
        compiler::Inputs readable = inputs;
        readable.read = [&](const fs::path& path) { return files_.bytes(path); };
        compiler::Sources sources;
        compiler::Diagnostics ignored;
        for (const compiler::ModuleSources& module : compiler::find_modules(readable, sources, ignored))
            homes.insert(path_of(files_.identity(text_of(module.folder / compiler::module_file_name))).parent_path());
        std::vector<std::size_t> own;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (homes.contains(nodes_[node].module.value_or(""))) own.push_back(node);
        }
        for (const std::size_t node : reached_from(own)) program.members.insert(text_of(nodes_[node].path));
        return program;
    }

    /// The files outside modules that nothing imports, and one of each circle of imports that nothing else reaches.
    [[nodiscard]] std::vector<Group> single_groups() const {
        std::vector<Group> singles;
        std::set<std::size_t> covered;
        for (const int pass : {0, 1, 2}) {
            for (std::size_t node = 0; node < nodes_.size(); ++node) {
                const int own_pass = nodes_[node].module ? 0 : (nodes_[node].is_imported ? 2 : 1);
                if (own_pass != pass || covered.contains(node)) continue;
                Group single{{node}, reached_from({node})};
                covered.insert(single.members.begin(), single.members.end());
                if (pass != 0) singles.push_back(std::move(single));
            }
        }
        std::ranges::stable_sort(singles, std::greater<>(), [](const Group& group) { return group.members.size(); });
        return singles;
    }

    /// A pattern sees every script of its program without importing it, so it may need those in other folders.
    [[nodiscard]] bool are_related(const Group& group, const Group& single) const {
        if (std::ranges::any_of(single.members, [&](std::size_t node) { return group.members.contains(node); }))
            return true;
        const auto is_shot = [&](std::size_t node) {
            return compiler::notation_of(nodes_[node].path).value_or(Notation::script) == Notation::shot;
        };
        const bool has_patterns =
            std::ranges::any_of(single.members, is_shot) || std::ranges::any_of(group.members, is_shot);
        const fs::path folder = nodes_[single.tops[0]].path.parent_path();
        return std::ranges::any_of(group.tops, [&](std::size_t top) {
            const fs::path other = nodes_[top].path.parent_path();
            return other == folder || (has_patterns && (is_below(folder, other) || is_below(other, folder)));
        });
    }

    [[nodiscard]] bool would_clash(const Group& group, const Group& single) const {
        return std::ranges::any_of(single.members, [&](std::size_t node) {
            return !group.members.contains(node) &&
                   std::ranges::any_of(nodes_[node].summary->names,
                                       [&](const std::string& name) { return group.names.contains(name); });
        });
    }

    [[nodiscard]] std::vector<Group> groups() const {
        std::vector<Group> all;
        for (const Group& single : single_groups()) {
            const auto host = std::ranges::find_if(
                all, [&](const Group& group) { return !would_clash(group, single) && are_related(group, single); });
            Group& group = host != all.end() ? *host : all.emplace_back();
            group.tops.push_back(single.tops[0]);
            for (const std::size_t node : single.members) {
                const std::vector<std::string>& names = nodes_[node].summary->names;
                if (group.members.insert(node).second) group.names.insert(names.begin(), names.end());
            }
        }
        return all;
    }

    [[nodiscard]] Program program_of(const Group& group) const {
        Program program;
        fs::path common = nodes_[group.tops[0]].path.parent_path();
        for (const std::size_t top : group.tops) {
            program.inputs.files.push_back(nodes_[top].path);
            while (common.has_relative_path() && !is_below(common, nodes_[top].path)) common = common.parent_path();
        }
        std::vector<fs::path>& roots = program.inputs.roots = {common};
        roots.insert(roots.end(), paths_.roots.begin(), paths_.roots.end());
        for (const std::size_t node : group.members) {
            program.members.insert(text_of(nodes_[node].path));
            for (const fs::path& root : nodes_[node].roots) {
                if (std::ranges::count(roots, root) == 0) roots.push_back(root);
            }
        }
        return program;
    }

    Files& files_;
    const SearchPaths& paths_;
    std::function<const Summary&(const std::string&)> summary_of_;
    std::deque<Node> nodes_;
    std::map<std::string, std::size_t> numbers_;
    std::map<fs::path, std::optional<fs::path>> modules_;  ///< By the folder of a file.
};

}  // namespace

std::optional<fs::path> module_folder_of(const fs::path& path) {
    std::error_code ignored;
    for (fs::path folder = path; folder.has_relative_path();) {
        folder = folder.parent_path();
        if (fs::exists(folder / compiler::module_file_name, ignored)) return folder;
    }
    return std::nullopt;
}

const Summary& ProgramFinder::summary_of(const std::string& path) {
    const Files::Contents& contents = files_.contents(path);
    auto& [revision, summary] = summaries_[path];
    if (std::exchange(revision, contents.revision) != contents.revision)
        summary = summarise(path_of(path), contents.text.value_or(""));
    return summary;
}

std::vector<Program> ProgramFinder::find(const Listing& listing, const SearchPaths& paths) {
    return ImportGraph(files_, paths, [&](const std::string& path) -> const Summary& { return summary_of(path); })
        .programs(listing);
}

bool ProgramFinder::is_outdated() {
    bool has_changed = false;
    for (const auto& [path, known] : summaries_) {
        if (files_.contents(path).revision == known.first) continue;
        const Summary before = known.second;
        has_changed = summary_of(path) != before || has_changed;
    }
    return has_changed;
}

}  // namespace migoi::lsp
