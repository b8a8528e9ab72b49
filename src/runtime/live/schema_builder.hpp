// Numbers the parts of a program that a state refers to, and describes just those.
#pragma once
#include <set>

#include "runtime/live/image.hpp"
#include "runtime/program.hpp"

namespace migoi::runtime::live {

/// Gives each index that it is shown the next number.
class Numbering {
public:
    std::uint32_t operator()(std::uint32_t index) {
        const auto [entry, is_new] = numbers_.try_emplace(index, static_cast<std::uint32_t>(indices_.size()));
        if (is_new) indices_.push_back(index);
        return entry->second;
    }
    [[nodiscard]] const std::vector<std::uint32_t>& indices() const { return indices_; }

private:
    std::unordered_map<std::uint32_t, std::uint32_t> numbers_;
    std::vector<std::uint32_t> indices_;
};

/// The same for types, which may also be those of the game's components.
class TypeNumbering {
public:
    std::uint32_t operator()(core::Type type) {
        const auto [entry, is_new] = numbers_.try_emplace(type.operator->(), static_cast<std::uint32_t>(types_.size()));
        if (is_new) types_.push_back(type);
        return entry->second;
    }
    [[nodiscard]] const std::vector<core::Type>& types() const { return types_; }

private:
    std::unordered_map<const core::TypeInfo*, std::uint32_t> numbers_;
    std::vector<core::Type> types_;
};

struct Uses {
    explicit Uses(const Program& used) : program(used) {}

    const Program& program;
    TypeNumbering types;
    Numbering models;
    Numbering routines;
    std::set<Id> names;
};

/// All but its `edition`. The types that the others need join `uses`.
Schema make_schema(Uses& uses, const std::vector<core::FieldInfo>& body);

/// The properties of a body, in the order of its columns and without offsets. Those of steering follow, in a world
/// where some body is steered.
std::vector<core::FieldInfo> body_properties(const Program& program, bool with_steering);

inline std::uint64_t text_id(const core::ResumeInfo& wait) {
    return static_cast<std::uint64_t>(core::id_of(wait.text));
}

/// Changes with the scripts' text, and not with its layout, the back end, the configuration or the release.
std::uint64_t edition_of(const core::Description& description);

}  // namespace migoi::runtime::live
