#include "driver/module_source.hpp"

namespace migoi::driver {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace

std::vector<std::string> ModuleSource::translation_units() const {
    std::vector<std::string> paths;
    for (const compiler::GeneratedFile& file : files) {
        if (file.path.ends_with(".cpp")) paths.push_back(file.path);
    }
    return paths;
}

std::string module_name_for(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored).lexically_normal();
    std::string name;
    // C++ reserves names that begin with an underscore or hold two in a row.
    for (const char c : (whole.has_filename() ? whole : whole.parent_path()).stem().string()) {
        if (is_digit(c) || is_letter(c)) {
            name += c;
        } else if (!name.empty() && name.back() != '_') {
            name += '_';
        }
    }
    if (name.ends_with('_')) name.pop_back();
    if (name.empty()) return "scripts";
    return is_digit(name.front()) ? "scripts_" + name : name;
}

ModuleSource generate_module(const compiler::Compilation& compilation, const std::string& name) {
    return {name, compiler::generate_cpp(*compilation.program, *compilation.description, name)};
}

Result<Done> write_module(const ModuleSource& module, const fs::path& folder) {
    for (const compiler::GeneratedFile& file : module.files) {
        if (Result<Done> written = write_if_changed(folder / file.path, file.text); !written) return written;
    }
    return Done{};
}

}  // namespace migoi::driver
