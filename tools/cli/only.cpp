#include "cli/only.hpp"

#include <algorithm>
#include <ostream>
#include <set>

#include "cli/maps.hpp"
#include "compiler/common/notation.hpp"
#include "core/paths.hpp"

namespace migoi::cli {
namespace {

/// The file's name among the units: its path below a root. It may be given as that, or from the working folder.
std::string unit_name_of(const fs::path& file, const compiler::Inputs& inputs) {
    std::error_code ignored;
    for (const fs::path& root : inputs.roots) {
        const fs::path below = fs::exists(file, ignored) ? fs::relative(file, root.empty() ? "." : root, ignored) : "";
        if (!below.empty() && *below.begin() != "..") return text_of(below);
    }
    return text_of(file.lexically_normal());
}

Result<std::vector<std::string>> classes_in_map(const fs::path& path, const compiler::Inputs& inputs) {
    const Result<tiled::Map> map = read_map(path, inputs.roots);
    if (!map) return map.error();
    // Through the scripts' reader too, so that a build generates again when the map changes.
    for (const std::string& file : map->files()) {
        if (const Result<std::string> bytes = inputs.read(path_of(file)); !bytes) return bytes.error();
    }
    return map->classes();
}

Result<compiler::Selection> selection_of(const std::vector<std::string>& wanted, const compiler::Inputs& inputs) {
    compiler::Selection selection;
    for (const std::string& one : wanted) {
        const fs::path path = path_of(one);
        const std::string extension = extension_of(path);
        if (compiler::notation_of(path)) {
            selection.files.push_back(unit_name_of(path, inputs));
        } else if (extension == ".tmx" || extension == ".tmj" || extension == ".json") {
            const Result<std::vector<std::string>> classes = classes_in_map(path, inputs);
            if (!classes) return classes.error();
            for (const std::string& name : *classes) selection.names.push_back({name, text_of(path.filename())});
        } else {
            // The game writes `Guard.heal` for a member, which goes in with its model.
            selection.names.push_back({one.substr(0, one.find('.'))});
        }
    }
    return selection;
}

}  // namespace

void Only::declare(Options& options) {
    options.list("--only", any_name, wanted_, "Keep just what this script, declaration or map reaches, and report it");
}

Result<Done> Only::narrow(compiler::Inputs& inputs, driver::Config config) {
    if (wanted_.empty()) return Done{};
    Result<compiler::Selection> selection = selection_of(wanted_, inputs);
    if (!selection) return selection.error();
    selection->is_final = config == driver::Config::final;
    inputs.filter = [this, chosen = std::move(*selection)](std::vector<compiler::ast::Unit>& units) {
        verdicts_ = compiler::select(chosen, units);
    };
    return Done{};
}

Result<Done> Only::report(const compiler::Compilation& compilation, std::ostream& out) const {
    if (!verdicts_) return Done{};
    if (!*verdicts_) return verdicts_->error();
    std::set<std::string_view> files;
    std::set<std::string_view> kept_files;
    for (const compiler::Verdict& verdict : **verdicts_) {
        files.insert(verdict.file);
        if (verdict.is_in) kept_files.insert(verdict.file);
        out << fmt::format("{:<6}{}{}{}\n", verdict.is_in ? "in" : "out", verdict.file,
                           verdict.what.empty() ? "" : ": " + verdict.what,
                           verdict.is_in ? " (" + verdict.reason + ")" : "");
    }
    std::set<std::string_view> assets;
    for (const core::AssetUse& use : compilation.description->assets) assets.insert(use.path);
    for (const std::string_view asset : assets) out << "asset " << asset << '\n';
    out << fmt::format("kept {} of {} declarations, in {} of {} files\n",
                       std::ranges::count(**verdicts_, true, &compiler::Verdict::is_in), (*verdicts_)->size(),
                       kept_files.size(), files.size());
    return Done{};
}

}  // namespace migoi::cli
