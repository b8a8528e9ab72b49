#include "compiler/shot/write_script.hpp"

#include <algorithm>

#include "compiler/shot/write_pattern.hpp"

namespace migoi::compiler::shot {
namespace {

std::vector<const Pattern*> in_written_order(const File& file) {
    std::vector<const Pattern*> patterns{&file.main};
    for (const auto& [key, pattern] : file.patterns) patterns.push_back(&pattern);
    std::ranges::stable_sort(patterns, {}, [](const Pattern* pattern) { return pattern->origin.line; });
    return patterns;
}

}  // namespace

std::map<std::uint32_t, pattern::Translation> write_scripts(Files& files, std::span<const ast::Unit> units,
                                                            const Sources& sources, const pattern::Library& library) {
    std::map<std::uint32_t, pattern::Translation> translations;
    if (files.empty()) return translations;
    Surroundings around(files, units);
    LoopCheck loops;
    for (auto& [unit, file] : files) {
        FileScope scope(around, unit, file.reporter);
        Support support(scope, library);
        pattern::ScriptText out;
        for (const Pattern* pattern : in_written_order(file))
            PatternWriter(*pattern, scope, support, loops, out).write();
        support.write(out);
        translations.emplace(
            unit, pattern::Translation{std::move(out).finish(sources[units[unit].source].path()), scope.borrowed()});
    }
    loops.report();
    return translations;
}

}  // namespace migoi::compiler::shot
