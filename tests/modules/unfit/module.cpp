// The head of a module, which is all that the runtime may read of one that does not fit.
#include <migoi/detail/module.hpp>

namespace {
constexpr migoi::detail::Module head{migoi::detail::module_interface_version + MIGOI_VERSIONS_AHEAD,
                                     migoi::detail::module_layout};
}

MIGOI_EXPORT const migoi::detail::Module* migoi_module_arena() { return &head; }
