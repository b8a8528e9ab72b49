// Makes one description of a program and an add-on.
#pragma once
#include "core/description.hpp"

namespace migoi::core {

/// Where one file's variables begin among those of the whole program, before and after.
struct VariablesMove {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
};

/// For each entry of one description, the index of its namesake in another, or `none`.
struct Renumbering {
    Renumbering(const Description& from, const Description& to);

    std::vector<std::uint32_t> files;
    std::vector<std::uint32_t> models;
    std::vector<std::uint32_t> types;
    std::vector<std::uint32_t> routines;
    std::vector<std::uint32_t> externs;
    std::vector<VariablesMove> variables;  ///< In the order of `from`.
};

/// Why the add-on cannot join the program: each thing that it relies on and that is gone or has changed, and each name
/// that both declare. Empty if it can.
std::vector<std::string> find_misfits(const Description& program, const Description& add_on);

/// The program, followed by what the add-on brings. Its models inherit from their bases as those are now. There are
/// no misfits.
Description merge(const Description& program, const Description& add_on);

}  // namespace migoi::core
