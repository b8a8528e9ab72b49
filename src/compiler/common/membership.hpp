#pragma once
#include <cstdint>
#include <string>

namespace migoi::compiler {

/// Which module a file is built with. Scripts without a `migoi.module` are one closed module without a name.
struct Membership {
    std::uint32_t module = 0;  ///< A base comes before its add-ons.
    std::string module_name;
    bool is_module_open = false;
    bool is_shared = false;    ///< An add-on imports it from outside its folder, as another may.
    bool is_imported = false;  ///< Its code is left out, since its module is loaded first.

    /// Whether code that is built later may call and override its routines.
    [[nodiscard]] bool is_open() const { return is_module_open || is_shared; }
    [[nodiscard]] bool is_add_ons_own() const { return module != 0 && !is_shared; }
};

}  // namespace migoi::compiler
