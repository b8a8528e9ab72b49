#include "driver/cmake_units.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "core/paths.hpp"
#include "core/roots.hpp"
#include "core/system.hpp"

namespace migoi::driver {
namespace {

constexpr const char* module_unit = "module.cpp";
constexpr const char* rest_unit = "rest.cpp";

using core::whole_path;

fs::path identity_of(const fs::path& path) {
    const fs::path whole = whole_path(path);
    return core::real_path(whole).value_or(whole);
}

struct Plan {
    std::map<fs::path, std::string> unit_of;  ///< By the script's real path.
    std::map<std::string, std::set<std::string>> lines{{module_unit, {}}, {rest_unit, {}}};  ///< Of each unit.
};

Result<Plan> read_plan(const fs::path& path) {
    Result<std::string> text = read_file(path);
    if (!text) return text.error();
    std::erase(*text, '\r');
    Plan plan;
    std::istringstream lines(*text);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('#')) continue;
        const std::string unit = line.substr(0, line.find(' '));
        if (unit == line || !unit.ends_with(".cpp") || unit.find_first_of("/\\:") != std::string::npos)
            return file_error("read", path, "`" + line + "` is not the name of a unit and the path of a script");
        plan.unit_of.emplace(identity_of(path_of(line.substr(unit.size() + 1))), unit);
        plan.lines[unit];
    }
    return plan;
}

/// The build system cannot know that a generated header has changed until its next run. The digest tells it now.
void assign_sources(const ModuleSource& module, const std::string& way, Plan& plan) {
    for (const TranslationUnit& unit : translation_units_of(module)) {
        const std::string& script = unit.source().script;
        const auto planned = plan.unit_of.find(identity_of(path_of(script)));
        const std::string name = script.empty()                  ? module_unit
                                 : planned != plan.unit_of.end() ? planned->second
                                                                 : rest_unit;
        plan.lines[name].insert(fmt::format("#include \"{}/{}\"  // {:016x}\n", way, unit.source().path, unit.digest));
    }
}

/// A character that a rule cannot hold becomes `_`. That names a missing file, so every build generates again.
std::string make_word(const fs::path& path) {
    const fs::path whole = whole_path(path);
    std::string word = text_of(whole.root_name());
    for (const char c : text_of(whole).substr(word.size())) {
        if (c == ' ' || c == '#') word += '\\';
        if (c == '$') word += '$';
        word += (c & ~0x1f) == 0 || std::string_view("\\:;|\"<>*?").find(c) != std::string_view::npos ? '_' : c;
    }
    return word;
}

/// A file that is missing would change its folder by coming.
std::string dependency_rule(const fs::path& target, std::span<const fs::path> looked_for) {
    std::set<std::string> words;
    for (const fs::path& wanted : looked_for) {
        fs::path path = whole_path(wanted);
        for (std::error_code ignored; !fs::exists(path, ignored) && path.has_relative_path();)
            path = path.parent_path();
        words.insert(make_word(path));
    }
    std::string rule = make_word(target) + ":";
    for (const std::string& word : words) rule += " \\\n  " + word;
    return rule + "\n";
}

Result<Done> renew(const fs::path& stamp) {
    std::error_code ignored;
    fs::remove(stamp, ignored);
    return write_if_changed(stamp, "");
}

}  // namespace

Result<Done> write_cmake_units(const ModuleSource& module, const fs::path& output, const fs::path& folder,
                               std::span<const fs::path> looked_for) {
    Result<Plan> plan = read_plan(folder / "units.txt");
    if (!plan) return plan.error();
    if (Result<Done> written = write_owned_files(output, module.owned_files()); !written) return written;

    assign_sources(module, text_of(whole_path(output).lexically_relative(whole_path(folder))), *plan);
    std::map<std::string_view, std::string> texts;
    std::vector<OwnedFile> units;
    for (const auto& [name, lines] : plan->lines) {
        for (const std::string& line : lines) texts[name] += line;
        units.push_back({name, texts[name]});
    }
    if (Result<Done> written = write_owned_files(folder, units); !written) return written;
    if (Result<Done> written = write_if_changed(folder / "stamp.d", dependency_rule(folder / "stamp", looked_for));
        !written)
        return written;
    return renew(folder / "stamp");
}

}  // namespace migoi::driver
