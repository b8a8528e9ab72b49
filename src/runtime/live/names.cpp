#include "runtime/live/names.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_set>

#include "core/ascii.hpp"

namespace migoi::runtime::live {
namespace {

using core::none;

/// A private name begins with its file, which may change without the thing changing.
std::string_view without_file(std::string_view name) {
    return name.substr(name.substr(0, name.find('(')).rfind(':') + 1);
}

/// In a task's key, the same file may also stand before the types of its parameters.
std::string without_own_file(std::string_view key) {
    std::string bare(without_file(key));
    const std::string_view file = key.substr(0, key.size() - bare.size());
    if (file.empty()) return bare;
    std::string stripped;
    std::size_t done = 0;
    for (std::size_t at = 0; (at = bare.find(file, done)) != std::string::npos; done = at + file.size())
        stripped.append(bare, done, at - done);
    return stripped.append(bare, done);
}

std::string_view copy_in(std::pmr::memory_resource& memory, std::string_view text) {
    char* copy = static_cast<char*>(memory.allocate(text.size(), 1));
    return {copy, text.copy(copy, text.size())};
}

bool is_in_identifier(char c) { return core::is_word_part(c) || (c & 0x80) != 0; }

std::uint32_t lookup(const std::pmr::unordered_map<std::string_view, std::uint32_t>& names, std::string_view name) {
    const auto found = names.find(name);
    return found != names.end() ? found->second : none;
}

class Matcher {
public:
    Matcher(std::span<const std::string_view> saved, std::span<const Name> present)
        : matches(saved.size(), none), saved_(saved), present_(present), is_taken_(present.size()) {}

    /// Pairs the names that are still free on both sides and have the same key.
    template <class SavedKey, class PresentKey>
    void pair_by(SavedKey saved_key, PresentKey present_key) {
        std::multimap<std::string_view, std::uint32_t> waiting;
        for (std::uint32_t i = 0; i < saved_.size(); ++i) {
            if (matches[i] == none) waiting.emplace(saved_key(saved_[i]), i);
        }
        for (std::uint32_t i = 0; i < present_.size() && !waiting.empty(); ++i) {
            const std::string_view key = present_key(present_[i]);
            const auto first = waiting.lower_bound(key);
            if (is_taken_[i] || key.empty() || first == waiting.end() || first->first != key) continue;
            matches[first->second] = i;
            is_taken_[i] = true;
            waiting.erase(first);
        }
    }

    std::vector<std::uint32_t> matches;

private:
    std::span<const std::string_view> saved_;
    std::span<const Name> present_;
    std::vector<bool> is_taken_;
};

}  // namespace

std::vector<std::uint32_t> match_names(std::span<const std::string_view> saved, std::span<const Name> present,
                                       bool is_whole_scope) {
    const auto is_same = [](std::string_view old, const Name& name) { return !old.empty() && old == name.now; };
    if (std::ranges::equal(saved, present, is_same)) {
        std::vector<std::uint32_t> in_order(saved.size());
        std::iota(in_order.begin(), in_order.end(), 0U);
        return in_order;
    }
    Matcher matcher(saved, present);
    const auto whole = [](std::string_view name) { return name; };
    if (is_whole_scope) {
        const std::unordered_set<std::string_view> known(saved.begin(), saved.end());
        matcher.pair_by(whole, [&](const Name& name) { return known.contains(name.now) ? "" : name.was; });
    }
    matcher.pair_by(whole, [](const Name& name) { return name.now; });
    matcher.pair_by(whole, [](const Name& name) { return name.was; });
    matcher.pair_by(without_file, [](const Name& name) { return without_file(name.now); });
    return matcher.matches;
}

std::vector<std::uint32_t> unmatched(const std::vector<std::uint32_t>& matches, std::size_t count) {
    std::vector<bool> is_taken(count);
    for (const std::uint32_t place : matches) {
        if (place < count) is_taken[place] = true;
    }
    std::vector<std::uint32_t> places;
    for (std::uint32_t place = 0; place < count; ++place) {
        if (!is_taken[place]) places.push_back(place);
    }
    return places;
}

void ProgramNames::Index::add(std::uint32_t index, std::string_view name, std::string_view was) {
    by_name.emplace(name, index);
    if (!was.empty()) by_old_name.emplace(was, index);
    if (without_file(name).size() == name.size()) return;
    const std::string_view bare = copy_in(*private_names.get_allocator().resource(), without_own_file(name));
    const auto [entry, is_new] = private_names.emplace(bare, index);
    if (!is_new) entry->second = none;
}

std::uint32_t ProgramNames::Index::in_any_file(std::string_view name) const {
    const std::uint32_t shared = lookup(by_name, name);
    if (!private_names.contains(name)) return shared;
    return shared == none ? lookup(private_names, name) : none;
}

ProgramNames::Indices::Indices(const core::Description& description) {
    types.by_name.reserve(description.types.size());
    models.by_name.reserve(description.models.size());
    for (std::uint32_t i = 0; i < description.types.size(); ++i)
        types.add(i, description.types[i].name, description.types[i].was);
    for (std::uint32_t i = 0; i < description.routines.size(); ++i) {
        const core::RoutineInfo& routine = description.routines[i];
        if (routine.kind == core::RoutineKind::task) tasks.add(i, routine.key, routine.was);
    }
    for (std::uint32_t i = 0; i < description.models.size(); ++i)
        models.add(i, description.models[i].name, description.models[i].was);
}

ProgramNames::ProgramNames(const Program& program) : program_(program) {
    if (!program.directory().has_renamings) return;
    const core::Description& description = program.description();
    for (const core::TypeInfo& type : description.types) {
        if (!type.was.empty() && program.find_type(type.was) == none)
            renamed_types_[type.was] = without_file(type.name);
    }
    for (const core::ModelInfo& model : description.models) {
        for (const core::StateInfo& state : model.states) {
            if (!state.was.empty()) renamed_states_.emplace(core::id_of(state.was), core::id_of(state.name));
        }
    }
    if (renamed_states_.empty()) return;
    for (const core::ModelInfo& model : description.models) {
        for (const core::StateInfo& state : model.states) renamed_states_.erase(core::id_of(state.name));
    }
}

std::uint32_t ProgramNames::model(std::string_view saved) const {
    const std::uint32_t found = program_.find_model(saved);
    return found != none ? found : search(&Indices::models, saved);
}

std::uint32_t ProgramNames::type(std::string_view saved) const {
    const std::uint32_t found = program_.find_type(saved);
    return found != none ? found : search(&Indices::types, saved);
}

std::uint32_t ProgramNames::task(std::string_view saved_key) const {
    const std::uint32_t found = program_.find_task(saved_key);
    return found != none ? found : search(&Indices::tasks, saved_key);
}

Id ProgramNames::state(Id saved) const {
    const auto renamed = renamed_states_.find(saved);
    return renamed != renamed_states_.end() ? renamed->second : saved;
}

std::string ProgramNames::translated(std::string_view saved) const {
    if (renamed_types_.empty()) return std::string(saved);
    std::string text;
    while (!saved.empty()) {
        std::size_t length = 1;
        while (is_in_identifier(saved[0]) && length < saved.size() && is_in_identifier(saved[length])) ++length;
        const std::string word(saved.substr(0, length));
        const auto renamed = renamed_types_.find(word);
        text += renamed != renamed_types_.end() ? renamed->second : word;
        saved.remove_prefix(length);
    }
    return text;
}

std::uint32_t ProgramNames::search(Index Indices::*kind, std::string_view saved) const {
    const Index& index = (indices_ ? *indices_ : indices_.emplace(program_.description())).*kind;
    const std::string name = translated(saved);
    std::uint32_t found = lookup(index.by_name, name);
    if (found == none) found = lookup(index.by_old_name, name);
    return found != none ? found : index.in_any_file(without_own_file(name));
}

}  // namespace migoi::runtime::live
