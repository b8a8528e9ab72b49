// A description in parts, one for each script file, so that an edit to one file leaves the others' parts as they were.
#pragma once
#include "core/references.hpp"
#include "core/result.hpp"

namespace migoi::core {

/// Holds nothing that depends on where its file stands in the program.
struct Part {
    /// One file, and what that declares, in the order of declaration. An index counts among these, unless it is an
    /// `imported` one. Family sizes are left out, and `variables_size` is the file's.
    Description own;
    /// The arrays, maps and tuples that the file needs. Several parts may bring the same one.
    std::vector<TypeInfo> composed;
    std::vector<std::string> imports;  ///< The name or key of all else that it refers to, with what is `composed`.
};

/// Turns a place in `Part::imports` into the index that stands for it, and back.
constexpr std::uint32_t imported(std::uint32_t place) { return none - 1 - place; }

/// What the `detail::Link`s of a module stand for.
struct LinkMap {
    /// For each file in turn: its variables, then its part's models, types, routines and externs. Each is a number
    /// among the links of a description, or `none`.
    std::vector<std::uint32_t> targets;
    std::vector<std::uint32_t> file_starts;
};

struct Joined {
    Description description;
    LinkMap links;
};

/// Numbers all as the compiler does, but for the composed types. `whole` is a part without a file, which holds what
/// belongs to no one file, such as `main`. Fails if no part has what another imports.
Result<Joined> join(Part whole, std::vector<Part> parts);

}  // namespace migoi::core
