#include "driver/module_source.hpp"

#include <unordered_map>
#include <unordered_set>

#include "core/ascii.hpp"
#include "core/paths.hpp"

namespace migoi::driver {

using compiler::cpp::GeneratedFile;

std::vector<OwnedFile> ModuleSource::owned_files() const {
    std::vector<OwnedFile> owned;
    owned.reserve(files.size());
    for (const GeneratedFile& file : files) owned.push_back({file.path, file.text});
    return owned;
}

std::vector<TranslationUnit> translation_units_of(const ModuleSource& module) {
    std::unordered_map<std::string_view, std::pair<const GeneratedFile*, std::uint64_t>> hashed;
    for (const GeneratedFile& file : module.files)
        hashed[file.path] = {&file, static_cast<std::uint64_t>(core::id_of(file.path + '\n' + file.text))};
    std::vector<TranslationUnit> units;
    for (const GeneratedFile& file : module.files) {
        if (!is_source(file)) continue;
        TranslationUnit& unit = units.emplace_back(TranslationUnit{{&file}});
        std::unordered_set<std::string_view> seen;
        for (std::size_t next = 0; next < unit.files.size(); ++next) {
            const GeneratedFile& reached = *unit.files[next];
            unit.digest += hashed.at(reached.path).second;
            for (const std::string& header : reached.includes) {
                if (seen.insert(header).second) unit.files.push_back(hashed.at(header).first);
            }
        }
    }
    return units;
}

std::string module_name_for(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored).lexically_normal();
    std::string name;
    // C++ reserves names that begin with an underscore or hold two in a row.
    for (const char c : text_of((whole.has_filename() ? whole : whole.parent_path()).stem())) {
        if (core::is_digit(c) || core::is_letter(c)) {
            name += c;
        } else if (!name.empty() && name.back() != '_') {
            name += '_';
        }
    }
    if (name.ends_with('_')) name.pop_back();
    if (name.empty()) return "scripts";
    return core::is_digit(name.front()) ? "scripts_" + name : name;
}

ModuleSource generate_module(const compiler::Compilation& compilation, const std::string& name,
                             std::string_view banner) {
    return {name, compiler::cpp::generate(*compilation.program, *compilation.description, name,
                                          fill(banner, {{"@NAME@", name}}))};
}

}  // namespace migoi::driver
