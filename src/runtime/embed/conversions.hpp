// Between a C++ type and the script type that it stands for.
#pragma once
#include <map>

#include "runtime/embed/dynamic.hpp"

namespace migoi::embed {

struct Conversion {
    struct Part {
        const Conversion* conversion;
        std::size_t cpp_offset = 0;
        std::size_t script_offset = 0;
    };

    const CppType* cpp;
    core::Type type;
    bool has_same_layout = false;  ///< C++ can read the script's value where it lies.
    bool is_verbatim = false;      ///< Scripts can take C++'s bytes too: they hold no entity and no padding.
    std::vector<Part> parts;       ///< The element, the key and value, or the fields.

    /// Whether the C++ value points into the script's, and so may not outlive a call.
    [[nodiscard]] bool borrows() const;
};

/// Owns the conversions that it has found, which borrow from the registry and the program.
class Conversions {
public:
    Conversions(const Registry& registry, const runtime::Program& program) : registry_(&registry), program_(&program) {}

    /// Null if the types do not agree.
    const Conversion* find(const CppType* cpp, std::uint32_t type);

private:
    using Key = std::pair<const CppType*, std::uint32_t>;

    const Conversion* find_part(const CppType* cpp, std::uint32_t type);
    bool complete(Conversion& conversion);
    bool complete_container(Conversion& conversion);
    bool complete_fields(Conversion& conversion, const BoundType& bound);

    const Registry* registry_;
    const runtime::Program* program_;
    std::map<Key, Conversion> known_;
    std::vector<Key> unproven_;  ///< Added by the current search. A type may contain itself, so they fail together.
};

/// `to` is all zeros. If this throws, what is there can still be destroyed.
void to_script(runtime::Context& level, const Conversion& conversion, const void* from, void* to,
               std::uint32_t depth = 0);
/// Assigns to a C++ object. Its views point into `from` and into `temporaries`.
void to_game(const runtime::World& world, const Conversion& conversion, const void* from, void* to,
             Temporaries& temporaries, std::uint32_t depth = 0);

/// The C++ value as a script's that may be read: itself, or a temporary.
void* lend_to_script(runtime::Context& level, const Conversion& conversion, const void* value,
                     Temporaries& temporaries);
/// The script's value as a C++ object that may be read: itself, or a temporary.
void* lend_to_game(const runtime::World& world, const Conversion& conversion, const void* value,
                   Temporaries& temporaries);

}  // namespace migoi::embed
