// Cuts an add-on's description down to its own parts and what those need of its bases.
#pragma once
#include "core/description.hpp"

namespace migoi::core {

/// For each entry of a description, whether it is still needed. A needed one refers only to needed ones.
struct Needed {
    std::vector<bool> files;
    std::vector<bool> models;
    std::vector<bool> types;
    std::vector<bool> routines;
    std::vector<bool> externs;
};

/// Shortens the lists within the bases' entries, and leaves every entry at its index.
Needed trim_add_on(Description& add_on);

/// Only the needed entries, numbered anew.
Description without_unneeded(Description description, const Needed& needed);

}  // namespace migoi::core
