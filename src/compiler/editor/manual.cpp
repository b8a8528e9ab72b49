#include "compiler/editor/manual.hpp"

#include "compiler/editor/words.hpp"
#include "compiler/library_manual.hpp"

namespace migoi::compiler::editor {
namespace {

ManualEntry read_usage(const std::string& usage) {
    ManualEntry entry{.usage = usage};
    const std::size_t open = std::min(usage.find('('), usage.size());
    const std::size_t name = usage.substr(0, open).find('.') + 1;
    entry.name = usage.substr(name, open - name);
    if (name != 0) entry.receiver = usage.substr(0, name - 1);
    if (usage.ends_with(')')) entry.parameters = pieces_of(usage.substr(open + 1, usage.size() - open - 2), ",");
    return entry;
}

std::vector<ManualEntry> read_manual() {
    std::vector<ManualEntry> entries;
    std::string section;
    bool is_in_table = false;
    for (const std::string_view line : library_manual()) {
        if (line.starts_with("## ")) section = line.substr(3);
        is_in_table = line.starts_with('|') && (is_in_table || line.starts_with("| Function ") ||
                                                line.starts_with("| For ") || line.starts_with("| Name "));
        if (!is_in_table || !line.starts_with("| `")) continue;
        const std::vector<std::string> cells = pieces_of(line.substr(1), "|");
        const std::vector<std::string> pieces = pieces_of(cells.front(), "`");
        for (std::size_t code = 1; code < pieces.size(); code += 2) {
            ManualEntry entry = read_usage(pieces[code]);
            entry.section = section;
            entry.text = cells.front() + (cells.back().empty() ? "" : ": " + cells.back());
            if (is_word(entry.name)) entries.push_back(std::move(entry));
        }
    }
    return entries;
}

std::string_view section_for(const core::Builtin& builtin) {
    const std::string& first = builtin.parameters.empty() ? builtin.result : builtin.parameters[0].type;
    if (is_among(first, {"A", "B", "C"})) return "Arrays";
    if (first == "M") return "Maps";
    if (first.starts_with("vec")) return "Vectors";
    return first == "string" ? "Strings" : "Numbers";
}

std::vector<std::string> parameter_names(const ManualEntry& entry) {
    std::vector<std::string> names = entry.parameters;
    if (!entry.receiver.empty()) names.insert(names.begin(), entry.receiver);
    return names;
}

const ManualEntry* entry_for(const core::Builtin& builtin) {
    const ManualEntry* best = nullptr;
    const auto fit = [&](const ManualEntry& entry) {
        return std::pair(parameter_names(entry).size() == builtin.parameters.size(),
                         entry.section == section_for(builtin));
    };
    for (const ManualEntry& entry : manual()) {
        if (entry.name == builtin.name && (best == nullptr || fit(entry) > fit(*best))) best = &entry;
    }
    return best;
}

std::string generic_spelling(const std::string& type) {
    if (type == "A" || type == "C") return "T[]";
    if (type == "B") return "bool[N]";
    return type == "M" ? "map<K, T>" : type;
}

}  // namespace

Item ManualEntry::item() const {
    return {name, usage.ends_with(')') ? Item::Kind::function : Item::Kind::variable, usage, text, parameters};
}

std::span<const ManualEntry> manual() {
    static const std::vector<ManualEntry> entries = read_manual();
    return entries;
}

Item describe_builtin(const core::Builtin& builtin, const std::vector<std::string>& types, bool is_method) {
    Item item{builtin.name, is_method ? Item::Kind::method : Item::Kind::function};
    std::vector<std::string> names;
    if (const ManualEntry* entry = entry_for(builtin)) {
        item.documentation = entry->text;
        names = parameter_names(*entry);
    }
    const bool has_names = names.size() == builtin.parameters.size();
    for (std::size_t i = is_method ? 1 : 0; i < builtin.parameters.size(); ++i)
        item.parameters.push_back(types[i + 1] + (has_names ? " " + names[i] : ""));
    item.declaration = fmt::format("{} {}({})", types[0], builtin.name, joined(item.parameters, ", "));
    return item;
}

Item describe_builtin(const core::Builtin& builtin) {
    std::vector<std::string> types{generic_spelling(builtin.result)};
    for (const core::BuiltinParameter& parameter : builtin.parameters)
        types.push_back(generic_spelling(parameter.type));
    return describe_builtin(builtin, types, false);
}

}  // namespace migoi::compiler::editor
