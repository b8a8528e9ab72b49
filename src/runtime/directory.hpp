// The tables of a program that follow from its declarations and the numbers of its routines.
#pragma once
#include "core/description.hpp"
#include "runtime/event_layout.hpp"
#include "runtime/flat_table.hpp"

namespace migoi::runtime {

/// It points into no description, so the versions of a program that is being edited share it.
struct Directory {
    explicit Directory(const core::Description& description);

    FlatTable<std::uint32_t> types;   ///< By the id of the name.
    FlatTable<std::uint32_t> models;  ///< Likewise.
    FlatTable<std::uint32_t> tasks;   ///< By the id of the key.
    /// The top-level and static ones, with their offsets among all. One that has a namesake is named with its file.
    std::vector<core::FieldInfo> variables;
    std::vector<std::uint32_t> hand_written;  ///< The routines that are.
    EventLayout events;
    bool has_renamings = false;  ///< A type, model or state has a `@was`.
};

}  // namespace migoi::runtime
