// Which thing of the present program a saved name means.
#pragma once
#include <memory_resource>
#include <optional>
#include <span>
#include <unordered_map>

#include "runtime/live/image.hpp"
#include "runtime/program.hpp"

namespace migoi::runtime::live {

/// A present name, and the one from its `@was`.
struct Name {
    std::string_view now;
    std::string_view was;
};

/// For each saved name its place among the present ones, or `core::none`. Equal names match in their order.
/// If `saved` is all that its scope held, a name that has been renamed and then used again follows the renaming.
std::vector<std::uint32_t> match_names(std::span<const std::string_view> saved, std::span<const Name> present,
                                       bool is_whole_scope);

/// The places, of `count`, that are not among the matches.
std::vector<std::uint32_t> unmatched(const std::vector<std::uint32_t>& matches, std::size_t count);

/// Matches all the variables, fields, members, states or tracks of one scope.
template <class Saved, class Present>
std::vector<std::uint32_t> match_members(const std::vector<Saved>& saved, const std::vector<Present>& present) {
    std::vector<std::string_view> saved_names;
    saved_names.reserve(saved.size());
    for (const Saved& member : saved) {
        if constexpr (std::is_same_v<Saved, std::string>) {
            saved_names.emplace_back(member);
        } else {
            saved_names.emplace_back(member.name);
        }
    }
    std::vector<Name> present_names;
    present_names.reserve(present.size());
    for (const Present& member : present) present_names.push_back({member.name, member.was});
    return match_names(saved_names, present_names, true);
}

/// The names that are program-wide. Each lookup gives `core::none` for what is gone.
class ProgramNames {
public:
    /// The program must outlive it.
    explicit ProgramNames(const Program& program);

    [[nodiscard]] std::uint32_t model(std::string_view saved) const;
    [[nodiscard]] std::uint32_t type(std::string_view saved) const;
    [[nodiscard]] std::uint32_t task(std::string_view saved_key) const;

    /// The value of type `state` that a saved one has become.
    [[nodiscard]] Id state(Id saved) const;

    /// The text with each renamed model and type under its present name.
    [[nodiscard]] std::string translated(std::string_view saved) const;

private:
    struct Index {
        using Table = std::pmr::unordered_map<std::string_view, std::uint32_t>;

        explicit Index(std::pmr::memory_resource* memory)
            : by_name(memory), by_old_name(memory), private_names(memory) {}

        Table by_name;
        Table by_old_name;
        Table private_names;  ///< Without their files. `core::none` where that is ambiguous.

        void add(std::uint32_t index, std::string_view name, std::string_view was);
        /// The one thing of this name, private or not.
        [[nodiscard]] std::uint32_t in_any_file(std::string_view name) const;
    };

    struct Indices {
        explicit Indices(const core::Description& description);

        std::pmr::monotonic_buffer_resource memory{std::pmr::new_delete_resource()};
        Index models{&memory};
        Index types{&memory};
        Index tasks{&memory};
    };

    /// For a name that the program does not have as it is.
    [[nodiscard]] std::uint32_t search(Index Indices::*kind, std::string_view saved) const;

    const Program& program_;
    mutable std::optional<Indices> indices_;  ///< Made for the first search.
    std::unordered_map<std::string, std::string> renamed_types_;
    std::unordered_map<Id, Id> renamed_states_;
};

}  // namespace migoi::runtime::live
