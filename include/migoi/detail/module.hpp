// What a native module hands to the runtime.
#pragma once
#include <migoi/detail/context.hpp>

namespace migoi::detail {

/// Changes with anything under `detail/` that a built module depends on.
inline constexpr std::uint32_t module_interface_version = 1;

enum class Config : std::uint8_t { debug, release, final };

struct NativeRoutine {
    const char* key;  ///< As in the description. Null ends a list.
    Entry entry;
};

/// One script file's share of a module.
struct ModuleFile {
    const char* const* description;  ///< Its types, models and routines, in pieces. Null ends it.
    const NativeRoutine* routines;
};

/// How these headers and the compiler's flags lay out what a module shares with the runtime.
inline constexpr std::uint32_t module_layout = [] {
    const std::size_t sizes[] = {sizeof(void*),      sizeof(Api),         sizeof(Context),    alignof(Context),
                                 sizeof(WorldState), alignof(WorldState), sizeof(Heap),       sizeof(EntityRecord),
                                 sizeof(Instance),   sizeof(Frame),       sizeof(ModelFrame), sizeof(Block),
                                 sizeof(Entity),     sizeof(Vec3),        sizeof(Mat4)};
    std::uint32_t hash = 0;
    for (const std::size_t size : sizes) hash = hash * 16777619 + static_cast<std::uint32_t>(size);
    return hash;
}();

struct Module {
    std::uint32_t interface_version;  ///< Stays first in every version.
    std::uint32_t layout;             ///< Comes next, where every way of packing finds it.
    Config config;
    /// `a * b + c` as this module's compiler flags compute it. A module that fuses the two is refused.
    float (*multiply_add)(float a, float b, float c);
    const char* const* description;  ///< What belongs to no one file, in pieces. Null ends it.
    const ModuleFile* const* files;  ///< Null ends it.
};

/// A module exports one of these, named `migoi_module_` and its own name.
using ModuleFunction = const Module* (*)();

inline constexpr char module_function_prefix[] = "migoi_module_";

}  // namespace migoi::detail
