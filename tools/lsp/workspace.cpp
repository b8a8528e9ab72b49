#include "lsp/workspace.hpp"

#include "compiler/editor/words.hpp"
#include "core/paths.hpp"
#include "driver/protocol/uri.hpp"

namespace migoi::lsp {
namespace {

const fs::path& key_of(const Program& program) {
    return program.inputs.module_file.empty() ? program.inputs.files.front() : program.inputs.module_file;
}

std::string without_last_slash(std::string path) {
    if (path_of(path).has_relative_path() && path.ends_with('/')) path.pop_back();
    return path;
}

/// A last `.` or `..` would leave a slash, and so an empty last part that no file's path has.
fs::path normal_folder(const fs::path& folder) {
    return path_of(without_last_slash(text_of(folder.lexically_normal())));
}

}  // namespace

void Workspace::spoil_programs() {
    is_listed_ = is_grouped_ = false;
    ++other_changes_;
}

void Workspace::add_folder(const std::string& path) {
    folders_[files_.identity(without_last_slash(path))] = without_last_slash(path);
    spoil_programs();
}

void Workspace::remove_folder(const std::string& path) {
    folders_.erase(files_.identity(without_last_slash(path)));
    spoil_programs();
}

void Workspace::set_roots(std::vector<std::string> roots) {
    if (roots != roots_) spoil_programs();
    roots_ = std::move(roots);
}

SearchPaths Workspace::search_paths() const {
    SearchPaths paths;
    for (const auto& [folder, spelling] : folders_) paths.folders.push_back(path_of(folder));
    for (const std::string& root : roots_) {
        const fs::path path = path_of(root);
        if (path.is_absolute()) paths.roots.push_back(normal_folder(path));
        for (const fs::path& folder : paths.folders) {
            if (!path.is_absolute()) paths.roots.push_back(normal_folder(folder / path));
        }
    }
    return paths;
}

void Workspace::list() {
    files_.forget_identities();
    Listing found;
    for (const auto& [folder, spelling] : folders_) found.add_folder(path_of(folder), true);
    for (const auto& [path, document] : files_.documents()) {
        if (found.sources.contains(path) || compiler::lower_case(path).ends_with(".xml")) continue;
        const std::optional<fs::path> module = module_folder_of(path_of(path));
        found.add_folder(module.value_or(path_of(path).parent_path()), module.has_value());
        found.add_file(path_of(path));
    }
    is_grouped_ = is_grouped_ && found == listing_;
    listing_ = std::move(found);
    is_listed_ = true;
}

void Workspace::refresh() {
    if (files_.check_disk()) spoil_programs();
    if (!is_listed_) list();
    if (!finder_.is_outdated() && is_grouped_) return;
    programs_ = finder_.find(listing_, search_paths());
    is_grouped_ = true;
    ++other_changes_;
}

std::vector<const Program*> Workspace::programs_with(const std::string& path) {
    const Result<compiler::Notation> notation = compiler::notation_of(path_of(path));
    const Result<std::string>& text = files_.contents(path).text;
    // BulletML names nothing outside itself, so it need not wait for a whole game to compile.
    if (notation && *notation == compiler::Notation::bulletml && text && compiler::may_be_bulletml(*text)) {
        const Program lone{{.files = {path_of(path)}, .roots = {path_of(path).parent_path()}}, {path}};
        return {&lone_programs_.try_emplace(path, lone).first->second};
    }
    std::vector<const Program*> found;
    for (const Program& program : programs_) {
        if (program.members.contains(path)) found.push_back(&program);
    }
    const std::optional<fs::path> module = found.size() > 1 ? module_folder_of(path_of(path)) : std::nullopt;
    std::stable_partition(found.begin(), found.end(),
                          [&](const Program* program) { return program->inputs.module_file.parent_path() == module; });
    return found;
}

compiler::Inputs Workspace::inputs_of(const Program& program, const std::map<std::string, std::string>& texts) {
    compiler::Inputs inputs = program.inputs;
    inputs.read = [this, &texts](const fs::path& path) -> Result<std::string> {
        const auto other = texts.find(files_.identity(text_of(path)));
        return other != texts.end() ? editor::as_bytes(other->second) : files_.bytes(path);
    };
    return inputs;
}

editor::Analysis Workspace::analysis_of(compiler::Stages& stages) {
    return {stages, [&](const std::string& path) { return files_.identity(path); }};
}

editor::Analysis Workspace::analyse(const Program& program) {
    Compiled& compiled = compiled_[key_of(program)];
    if (compiled.generation != generation()) compiled.recompiler.compile(inputs_of(program, {}));
    compiled.generation = generation();
    return analysis_of(compiled.recompiler.stages());
}

editor::Analysis Workspace::analyse(const Program& program, const std::string& path, const std::string& text) {
    Compiled& compiled = compiled_[key_of(program)];
    compiled.generation = 0;
    compiled.recompiler.compile(inputs_of(program, {{path, text}}));
    return analysis_of(compiled.recompiler.stages());
}

Status Workspace::try_out(const Program& program, const std::map<std::string, std::string>& texts,
                          const std::function<Status(const editor::Analysis&)>& use) {
    compiler::Stages stages(inputs_of(program, texts), false, true);
    return use(analysis_of(stages));
}

void Workspace::keep_only(const std::vector<const Program*>& programs) {
    std::erase_if(compiled_, [&](const auto& entry) {
        return std::ranges::none_of(programs, [&](const Program* program) { return key_of(*program) == entry.first; });
    });
}

std::string Workspace::uri_of(const std::string& path) const {
    if (const auto open = files_.documents().find(path); open != files_.documents().end()) return open->second.uri;
    for (const auto& [folder, spelling] : folders_) {
        if (is_below(path_of(folder), path_of(path)))
            return protocol::uri_for_path(spelling + path.substr(folder.size()));
    }
    return protocol::uri_for_path(path);
}

}  // namespace migoi::lsp
