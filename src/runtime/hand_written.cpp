#include "runtime/hand_written.hpp"

#include <algorithm>
#include <unordered_set>

#include "runtime/mixed_code.hpp"

namespace migoi::runtime {
namespace {

bool is_lacking(const Program& program, const core::RoutineInfo& routine) {
    const auto index = static_cast<std::size_t>(&routine - program.description().routines.data());
    const Backend& backend = program.backend();
    return !routine.cpp_path.empty() && backend.code[index].entry != nullptr && !backend.origin(index).is_native;
}

std::string place_of(const Program& program, const core::RoutineInfo& routine) {
    return "`" + routine.name + "` (" + program.description().files[routine.file].path + ":" +
           std::to_string(routine.line) + ")";
}

}  // namespace

std::uint32_t find_callee(Context& level, std::uint32_t routine, Instance* dispatch_on, bool& takes_me) {
    const World& world = world_of(level);
    const core::RoutineInfo& named = world.description.routines[routine];
    takes_me = named.takes_me;
    if (dispatch_on != nullptr && named.override_slot != core::none)
        routine = world.description.models[dispatch_on->migoi_model].overrides[named.override_slot];
    return world.code[routine].entry != nullptr ? routine : core::none;
}

const core::RoutineInfo* lacks_hand_written(const Program& program) {
    for (const std::uint32_t index : program.directory().hand_written) {
        const core::RoutineInfo& routine = program.description().routines[index];
        if (is_lacking(program, routine)) return &routine;
    }
    return nullptr;
}

Result<std::shared_ptr<const Program>> with_hand_written(const Program& base, const Program& module) {
    Backend backend = module.backend();
    for (std::size_t routine = 0; routine < backend.code.size(); ++routine) {
        if (module.description().routines[routine].cpp_path.empty()) backend.code[routine].entry = nullptr;
    }
    std::shared_ptr<const Program> combined = with_native_code(base, {module.shared_description(), std::move(backend)});
    if (const Result<Done> fresh = require_fresh_module(*combined, module); !fresh) return fresh.error();
    if (const Result<Done> whole = require_hand_written(*combined); !whole) return whole.error();
    return combined;
}

Result<Done> require_hand_written(const Program& program) {
    const core::RoutineInfo* routine = lacks_hand_written(program);
    if (routine == nullptr) return Done{};
    return Error{place_of(program, *routine) +
                 " is written in C++, and needs a module that was built from these scripts"};
}

Result<Done> require_fresh_module(const Program& combined, const Program& module) {
    std::unordered_set<std::string_view> built;
    for (const core::RoutineInfo& routine : module.description().routines) {
        if (!routine.cpp_path.empty() && !is_lacking(module, routine))
            built.insert(module.description().models[routine.model].name);
    }
    for (const core::RoutineInfo& routine : combined.description().routines) {
        if (!is_lacking(combined, routine) || !built.contains(combined.description().models[routine.model].name))
            continue;
        return Error{place_of(combined, routine) +
                     " is written in C++, and declarations that it sees have changed; build its module again"};
    }
    return Done{};
}

}  // namespace migoi::runtime
