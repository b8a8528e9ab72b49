// Which handlers an event reaches in each model, as far as that is the same in every world.
#pragma once
#include "core/description.hpp"

namespace migoi::runtime {

/// Each event has a row with a cell for each model, and the rows lie over one another wherever their cells are empty.
struct EventLayout {
    struct Cell {
        std::uint32_t event = core::none;
        std::uint32_t first = 0;  ///< Its stretch of `handlers`: the model's own, up to one that overrides.
        std::uint32_t end = 0;
        bool in_states = false;
    };

    explicit EventLayout(const core::Description& description);

    std::vector<std::vector<std::uint32_t>> models;  ///< For each event, those that handle it.
    std::vector<std::uint32_t> rows;                 ///< For each event, where its cells begin.
    std::vector<Cell> cells;
    std::vector<std::uint32_t> handlers;  ///< Routines.
};

}  // namespace migoi::runtime
