#include "runtime/live/wait_matching.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/live/schema_builder.hpp"

namespace migoi::runtime::live {
namespace {

using core::none;
using core::WaitKind;

/// The waits of one routine, by their label or their text.
template <class Key>
class Unique {
public:
    template <class Wait, class KeyOf>
    Unique(const std::vector<Wait>& waits, KeyOf key_of) {
        for (std::uint32_t i = 0; i < waits.size(); ++i) {
            const auto [entry, is_new] = places_.emplace(std::invoke(key_of, waits[i]), i);
            if (!is_new) entry->second = none;
        }
    }

    /// `core::none` unless exactly one has the key.
    [[nodiscard]] std::uint32_t operator[](Key key) const {
        const auto found = places_.find(key);
        return found != places_.end() ? found->second : none;
    }

private:
    std::unordered_map<Key, std::uint32_t> places_;
};

bool is_timed(WaitKind kind) { return kind == WaitKind::frames || kind == WaitKind::seconds; }

class Matcher {
public:
    Matcher(const SavedRoutine& saved, const core::RoutineInfo& routine, const core::Description& description,
            const ProgramNames& names)
        : saved_(saved), routine_(routine), description_(description), names_(names) {}

    [[nodiscard]] WaitMatch match_start() const {
        WaitMatch match;
        std::vector<std::uint32_t> parameters(routine_.parameter_slots);
        std::iota(parameters.begin(), parameters.end(), 0U);
        match_locals(saved_.parameters, parameters, match);
        return match;
    }

    [[nodiscard]] WaitMatch match_wait(std::uint32_t index) const {
        const SavedWait& wait = saved_.waits[index];
        const std::uint32_t found = find_wait(index);
        if (found == none || !can_continue(wait, routine_.resume_points[found]))
            return {"the wait at line " + std::to_string(wait.line) + " has no match"};

        const core::ResumeInfo& point = routine_.resume_points[found];
        WaitMatch match{.wait = found + 1};
        std::vector<std::uint32_t> needed = point.live_slots;
        std::vector<SavedField> locals = wait.locals;
        // The result goes with its wait, whatever it is called.
        std::erase(needed, point.result);
        if (wait.result != 0) locals[wait.result - 1].name.clear();
        match_locals(locals, needed, match);
        if (wait.result != 0) match.slots[wait.result - 1] = point.result;
        match.lacks_result = wait.result == 0 && point.result != none;
        return match;
    }

private:
    [[nodiscard]] bool has_same_callee(const SavedWait& wait, const core::ResumeInfo& point) const {
        if (wait.callee == point.callee) return true;
        const bool is_event = wait.kind == WaitKind::event;
        const std::uint32_t now = is_event ? names_.type(wait.callee) : names_.task(wait.callee);
        return now != none &&
               (is_event ? description_.types[now].name : description_.routines[now].key) == point.callee;
    }

    /// Whether what the strand already waits for is what the present wait would wait for.
    [[nodiscard]] bool can_continue(const SavedWait& wait, const core::ResumeInfo& point) const {
        if (is_timed(wait.kind) && is_timed(point.kind)) return true;
        return wait.kind == point.kind && has_same_callee(wait, point) && wait.branches == point.branches.size();
    }

    [[nodiscard]] bool has_same_shape() const {
        return std::ranges::equal(saved_.waits, routine_.resume_points, [&](const SavedWait& wait, const auto& point) {
            return wait.kind == point.kind && has_same_nesting(wait, point) && has_same_callee(wait, point);
        });
    }

    /// An outline says nothing of the statements around a wait, only whether it is in `enter` or in the body.
    [[nodiscard]] bool has_same_nesting(const SavedWait& wait, const core::ResumeInfo& point) const {
        return routine_.cpp_path.empty() ? wait.nesting == point.nesting : wait.nesting.starts_with(point.nesting);
    }

    [[nodiscard]] std::uint32_t find_wait(std::uint32_t index) const {
        const SavedWait& wait = saved_.waits[index];
        if (is_labelled_in_both(wait.label)) return labels_[wait.label];
        const auto is_free = [&](std::uint32_t place) {
            return place != none && !is_labelled_in_both(routine_.resume_points[place].label);
        };
        if (has_same_shape_ && is_free(index)) return index;
        return saved_texts_[wait.text] != none && is_free(texts_[wait.text]) ? texts_[wait.text] : none;
    }

    [[nodiscard]] bool is_labelled_in_both(const std::string& label) const {
        return !label.empty() && saved_labels_[label] != none && labels_[label] != none;
    }

    void match_locals(const std::vector<SavedField>& locals, const std::vector<std::uint32_t>& needed,
                      WaitMatch& match) const {
        std::vector<std::string_view> saved_names;
        saved_names.reserve(locals.size());
        for (const SavedField& local : locals) saved_names.emplace_back(local.name);
        std::vector<Name> names;
        names.reserve(needed.size());
        for (const std::uint32_t slot : needed) names.push_back({routine_.slots[slot].name, routine_.slots[slot].was});
        match.slots = match_names(saved_names, names, false);
        for (const std::uint32_t place : unmatched(match.slots, needed.size())) {
            if (routine_.takes_me && needed[place] == 0) {
                match.lacks_me = true;
            } else if (!starts_at_zero(needed[place], match.wait) && !was_dead(needed[place], match.wait)) {
                match.failure = "there is no value for `" + routine_.slots[needed[place]].name + "`";
            }
        }
        for (std::uint32_t& slot : match.slots) slot = slot != none ? needed[slot] : none;
    }

    /// True for the compiler's own slots, where zero means that nothing has happened yet.
    [[nodiscard]] bool starts_at_zero(std::uint32_t slot, OneBased wait) const {
        if (wait == 0) return false;
        const core::ResumeInfo& point = routine_.resume_points[wait - 1];
        const core::FieldInfo& local = routine_.slots[slot];
        const core::TypeKind kind = description_.types[local.type].kind;
        return kind == core::TypeKind::timer || slot == routine_.result_slot || slot == point.sender ||
               (local.name == "sender" && kind == core::TypeKind::entity) ||
               (local.name == "returned" && kind == core::TypeKind::boolean && !point.branches.empty());
    }

    /// A routine in C++ keeps all its variables at every wait, also those that the script it was made from kept only
    /// at others.
    [[nodiscard]] bool was_dead(std::uint32_t slot, OneBased wait) const {
        const auto has_it = [&](const std::vector<SavedField>& locals) {
            return std::ranges::count(locals, routine_.slots[slot].name, &SavedField::name) != 0;
        };
        return wait != 0 && !routine_.cpp_path.empty() &&
               (has_it(saved_.parameters) || std::ranges::any_of(saved_.waits, has_it, &SavedWait::locals));
    }

    const SavedRoutine& saved_;
    const core::RoutineInfo& routine_;
    const core::Description& description_;
    const ProgramNames& names_;
    Unique<std::string_view> saved_labels_{saved_.waits, &SavedWait::label};
    Unique<std::uint64_t> saved_texts_{saved_.waits, &SavedWait::text};
    Unique<std::string_view> labels_{routine_.resume_points, &core::ResumeInfo::label};
    Unique<std::uint64_t> texts_{routine_.resume_points, text_id};
    bool has_same_shape_ = has_same_shape();
};

}  // namespace

std::vector<WaitMatch> match_waits(const SavedRoutine& saved, const core::RoutineInfo& routine,
                                   const core::Description& description, const ProgramNames& names) {
    const Matcher matcher(saved, routine, description, names);
    std::vector<WaitMatch> matches{matcher.match_start()};
    for (std::uint32_t index = 0; index < saved.waits.size(); ++index) matches.push_back(matcher.match_wait(index));
    return matches;
}

}  // namespace migoi::runtime::live
