#include "compiler/shot/file_scope.hpp"

#include <algorithm>

namespace migoi::compiler::shot {

std::string task_name(const Pattern& pattern) {
    return pattern.name.text.empty() ? std::string(ast::pattern_task)
                                     : std::string(ast::named_pattern_prefix) + key_of(pattern.name);
}

FileScope::FileScope(const Surroundings& around, std::uint32_t unit, pattern::Reporter& reporter)
    : around_(around), unit_(unit), reporter_(reporter), index_(around.files.at(unit).index), visible_(find_visible()) {
    is_incomplete_ = std::ranges::any_of(visible_, [&](std::uint32_t each) { return may_lack_names(each); });
    report_circles();
    for (const ast::Import& include : around.units[unit].imports) {
        if (include.unit) record(include.path, Occurrence::Role::file, {around.units[*include.unit].source, 0, 0});
    }
}

void FileScope::record(const Name& name, Declared declared) const {
    if (index_ != nullptr)
        index_->add({Occurrence::Role::declared, name.span, declared.decl->name.span, declared.decl});
}

void FileScope::record(const Name& name, Occurrence::Role role, Span target) const {
    if (index_ != nullptr && name.span.end != 0) index_->add({role, name.span, target});
}

std::vector<std::uint32_t> FileScope::find_visible() const {
    std::vector<std::uint32_t> reached{unit_};
    std::unordered_set<std::uint32_t> seen{unit_};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const ast::Import& include : around_.units[reached[next]].imports) {
            if (include.unit && around_.units[*include.unit].is_pattern && seen.insert(*include.unit).second)
                reached.push_back(*include.unit);
        }
    }
    return reached;
}

std::unordered_set<std::uint32_t> FileScope::find_includers() const {
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> direct_includers;
    for (const std::uint32_t unit : visible_) {
        for (const ast::Import& include : around_.units[unit].imports) {
            if (include.unit) direct_includers[*include.unit].push_back(unit);
        }
    }
    std::vector<std::uint32_t> reached{unit_};
    std::unordered_set<std::uint32_t> seen{unit_};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const std::uint32_t includer : direct_includers[reached[next]]) {
            if (seen.insert(includer).second) reached.push_back(includer);
        }
    }
    return seen;
}

/// Every circle has an include of a file that was found no later than the includer. That one is blamed.
void FileScope::report_circles() {
    std::unordered_set<std::uint32_t> includers;
    for (const ast::Import& include : around_.units[unit_].imports) {
        if (!include.unit || *include.unit > unit_ || file_of(*include.unit) == nullptr) continue;
        if (includers.empty()) includers = find_includers();
        if (*include.unit == unit_) {
            reporter_.error(include.path.span, "this file includes itself").help("remove this line");
        } else if (includers.contains(*include.unit)) {
            reporter_
                .error(include.path.span,
                       fmt::format("these includes go round in a circle: `{}` leads back to this file",
                                   pattern::printable(include.path.text)))
                .help("move the patterns that both files need into a third one");
        }
    }
}

bool FileScope::may_lack_names(std::uint32_t unit) const {
    const File* file = file_of(unit);
    return !around_.units[unit].lost_words.empty() || (file != nullptr && file->may_lack_patterns);
}

const File* FileScope::file_of(std::uint32_t unit) const {
    const auto found = around_.files.find(unit);
    return found != around_.files.end() ? &found->second : nullptr;
}

std::string FileScope::stem_of(std::uint32_t unit) const {
    const std::string& name = around_.units[unit].name;
    const std::size_t begin = name.rfind('/') + 1;
    return lower_case(name.substr(begin, name.rfind('.') - begin));
}

std::optional<FoundPattern> FileScope::find_pattern(const Name& name) {
    const std::string key = key_of(name);
    std::optional<FoundPattern> found;
    for (const std::uint32_t unit : visible_) {
        const File* file = file_of(unit);
        if (file == nullptr || !file->patterns.contains(key)) continue;
        const Pattern& pattern = file->patterns.at(key);
        record(name, Occurrence::Role::pattern, pattern.name.span);
        if (unit == unit_) return FoundPattern{task_name(pattern), &pattern};
        if (found && found->pattern != nullptr) {
            reporter_.error(name.span, fmt::format("two included files have a pattern named `{}`", name.text))
                .note(found->pattern->name.span, "one is here")
                .note(pattern.name.span, "and one is here")
                .help("rename one of them");
            break;
        }
        found = {borrow({"included_" + key, unit, task_name(pattern)}), &pattern};
    }
    for (auto unit = visible_.begin() + 1; !found && unit != visible_.end(); ++unit) {
        if (stem_of(*unit) != key) continue;
        record(name, Occurrence::Role::file, {around_.units[*unit].source, 0, 0});
        const File* file = file_of(*unit);
        found = {borrow({"included_" + key, *unit, std::string(ast::pattern_task)}),
                 file != nullptr ? &file->main : nullptr};
    }
    return found;
}

std::vector<std::string> FileScope::pattern_names() const {
    std::vector<std::string> names;
    for (const std::uint32_t unit : visible_) {
        if (unit != unit_) names.push_back(stem_of(unit));
        if (const File* file = file_of(unit)) {
            for (const auto& [key, pattern] : file->patterns) names.push_back(pattern.name.text);
        }
    }
    return names;
}

std::string FileScope::borrow(Declared declared) {
    return borrow({"script_" + declared.name(), declared.unit, declared.name(), scripts().overload_of(declared)});
}

std::string FileScope::borrow(ast::Borrowed wanted) {
    // Only a pattern's own variables end in an underscore.
    if (wanted.alias.ends_with('_')) wanted.alias += '1';
    for (;; wanted.alias += '2') {
        const auto [taken, is_new] = aliases_.emplace(wanted.alias, borrowed_.size());
        const ast::Borrowed& holder = is_new ? borrowed_.emplace_back(wanted) : borrowed_[taken->second];
        if (holder.unit == wanted.unit && holder.name == wanted.name && holder.overload == wanted.overload)
            return wanted.alias;
    }
}

void FileScope::report_unknown(const Name& name, std::string_view message, std::string_view help,
                               const std::function<std::vector<std::string>()>& list_known) {
    if (index_ != nullptr && name.text == cursor_name) {
        index_->cursor = {
            .kind = CursorContext::Kind::in_pattern, .unit = unit_, .file = name.span.file, .names = list_known()};
    }
    if (is_incomplete_ || scripts().may_be_lost(name) || !reporter_.shows_more_errors()) return;
    Diagnostic& error = reporter_.error(name.span, message).help(std::string(help));
    if (const ast::Decl* hidden = scripts().hidden(name)) {
        error.note(hidden->name.span, "a script has one, but keeps it to itself")
            .help("a pattern cannot use what is `private`, or a `debug model`");
    } else {
        error.suggest(name.text, list_known());
    }
}

}  // namespace migoi::compiler::shot
