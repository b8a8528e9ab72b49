// Cuts a description into the parts that `core::join` takes.
#pragma once
#include <map>
#include <unordered_set>

#include "compiler/ir/program.hpp"
#include "core/parts.hpp"
#include "core/trim.hpp"

namespace migoi::compiler::cpp {

class Parts {
public:
    Parts(const ir::Program& program, const core::Description& description);

    /// `mentioned` has the types that the file's code needs, by name.
    core::Part of(const ir::File& file, const std::map<std::string_view, const ir::Type*>& mentioned);
    /// What belongs to no one file. Ask for it last: it takes the names that no file's part has.
    [[nodiscard]] core::Part whole() const;

    // The number of a `Link` within its file. See `core::LinkMap`.
    [[nodiscard]] std::uint32_t link_of(const ir::Model& model) const;
    [[nodiscard]] std::uint32_t link_of(const ir::Type& type) const;
    [[nodiscard]] std::uint32_t link_of(const ir::Routine& routine) const;

    [[nodiscard]] bool is_used_by_add_on(const ir::Routine& routine) const;

private:
    class Renumbering;

    /// Where an entry of the description is declared.
    struct Home {
        std::uint32_t file = core::none;
        std::uint32_t index = 0;
    };
    /// What one file declares, as indices into the description.
    struct Contents {
        std::vector<std::uint32_t> models;
        std::vector<std::uint32_t> types;
        std::vector<std::uint32_t> routines;
        std::vector<std::uint32_t> externs;
        std::vector<core::AssetUse> assets;
    };

    [[nodiscard]] bool needs(std::vector<bool> core::Needed::*kind, std::uint32_t index) const {
        return !needed_ || ((*needed_).*kind)[index];
    }
    [[nodiscard]] core::Description own_entries(const ir::File& file) const;
    std::vector<std::string> names_in(const ir::File& file, const core::Description& own);

    core::Description trimmed_;  ///< For an add-on.
    const core::Description& description_;
    std::optional<core::Needed> needed_;  ///< For an add-on. The links of what it does not need mean nothing.
    std::vector<Contents> files_;
    std::vector<Home> models_;
    std::vector<Home> types_;
    std::vector<Home> routines_;
    std::vector<Home> externs_;
    std::unordered_map<std::uint64_t, const std::string*> names_;  ///< By id.
    std::unordered_set<const std::string*> placed_names_;
};

}  // namespace migoi::compiler::cpp
