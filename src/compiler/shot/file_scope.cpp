#include "compiler/shot/file_scope.hpp"

#include <algorithm>

namespace migoi::compiler::shot {
namespace {

std::string stem_of(const ast::Unit& unit) {
    const std::size_t begin = unit.name.rfind('/') + 1;
    return lower_case(unit.name.substr(begin, unit.name.rfind('.') - begin));
}

}  // namespace

Surroundings::Surroundings(const Files& all_files, std::span<const ast::Unit> all_units)
    : files(all_files), units(all_units) {
    for (const auto& [unit, file] : files) {
        for (const auto& [key, pattern] : file.patterns) by_pattern[key].push_back(unit);
    }
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
        if (units[unit].is_pattern) by_stem[stem_of(units[unit])].push_back(unit);
    }
}

std::string task_name(const Pattern& pattern) {
    return pattern.name.text.empty() ? std::string(ast::pattern_task)
                                     : std::string(ast::named_pattern_prefix) + key_of(pattern.name);
}

FileScope::FileScope(Surroundings& around, std::uint32_t unit, pattern::Reporter& reporter)
    : around_(around), unit_(unit), reporter_(reporter), index_(around.files.at(unit).index) {
    find_visible();
    is_incomplete_ = around_.indirect_includes.is_exceeded() ||
                     std::ranges::any_of(visible_, [&](std::uint32_t each) { return may_lack_names(each); });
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

void FileScope::find_visible() {
    visible_ = {unit_};
    places_ = {{unit_, 0}};
    for (std::size_t next = 0; next < visible_.size(); ++next) {
        const File* file = file_of(visible_[next]);
        if (next != 0 && file != nullptr && !admit_includes(file->includes.size())) {
            visible_.resize(1);
            places_ = {{unit_, 0}};
            return;
        }
        for (const ast::Import& include : around_.units[visible_[next]].imports) {
            if (include.unit && around_.units[*include.unit].is_pattern &&
                places_.emplace(*include.unit, visible_.size()).second)
                visible_.push_back(*include.unit);
        }
    }
}

bool FileScope::admit_includes(std::size_t count) {
    Allowance& allowance = around_.indirect_includes;
    if (allowance.is_exceeded()) return false;
    allowance.spent += count;
    if (!allowance.is_exceeded()) return true;
    reporter_
        .error(file_of(unit_)->includes.front().span,
               fmt::format("with these, the program's patterns have more than {} indirect includes", allowance.most))
        .help("let each file include only the files whose patterns it uses");
    return false;
}

std::vector<std::uint32_t> FileScope::visible_among(const Surroundings::Units& table, const std::string& key) const {
    std::vector<std::uint32_t> found;
    const auto entry = table.find(key);
    if (entry == table.end()) return found;
    const std::vector<std::uint32_t>& all = entry->second;
    // Either list may be long.
    for (const std::uint32_t unit : all.size() < visible_.size() ? all : visible_) {
        if (places_.contains(unit) && std::ranges::binary_search(all, unit)) found.push_back(unit);
    }
    std::ranges::sort(found, {}, [&](std::uint32_t unit) { return places_.at(unit); });
    return found;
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

std::optional<FoundPattern> FileScope::find_pattern(const Name& name) {
    const std::string key = key_of(name);
    const std::map<std::string, Pattern>& own = file_of(unit_)->patterns;
    if (const auto found = own.find(key); found != own.end()) {
        record(name, Occurrence::Role::pattern, found->second.name.span);
        return FoundPattern{task_name(found->second), &found->second};
    }
    if (std::optional<FoundPattern> included = find_included(name, key)) return included;
    for (const std::uint32_t unit : visible_among(around_.by_stem, key)) {
        if (unit == unit_) continue;
        record(name, Occurrence::Role::file, {around_.units[unit].source, 0, 0});
        const File* file = file_of(unit);
        return FoundPattern{borrow({"included_" + key, unit, std::string(ast::pattern_task)}),
                            file != nullptr ? &file->main : nullptr};
    }
    return std::nullopt;
}

std::optional<FoundPattern> FileScope::find_included(const Name& name, const std::string& key) {
    std::optional<FoundPattern> found;
    for (const std::uint32_t unit : visible_among(around_.by_pattern, key)) {
        const Pattern& pattern = file_of(unit)->patterns.at(key);
        record(name, Occurrence::Role::pattern, pattern.name.span);
        if (found) {
            reporter_.error(name.span, fmt::format("two included files have a pattern named `{}`", name.text))
                .note(found->pattern->name.span, "one is here")
                .note(pattern.name.span, "and one is here")
                .help("rename one of them");
            break;
        }
        found = {borrow({"included_" + key, unit, task_name(pattern)}), &pattern};
    }
    return found;
}

std::optional<std::vector<Declared>> FileScope::members_of_any_model(Sort sort, const Name& name) {
    Allowance& allowance = around_.model_tests;
    if (allowance.is_exceeded()) return std::nullopt;
    std::vector<Declared> found = scripts().members(sort, name);
    if (found.size() > 1) allowance.spent += found.size();
    if (!allowance.is_exceeded()) return found;
    reporter_
        .error(name.span,
               fmt::format(
                   "{} models have a `{}`, and the program's patterns would test for a model in more than {} places",
                   found.size(), name.text, allowance.most))
        .help("give the pattern its model, or move the member to a base that the models share");
    return std::nullopt;
}

std::vector<std::string> FileScope::pattern_names() const {
    std::vector<std::string> names;
    for (const std::uint32_t unit : visible_) {
        if (unit != unit_) names.push_back(stem_of(around_.units[unit]));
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
