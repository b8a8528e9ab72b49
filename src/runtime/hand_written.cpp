#include "runtime/hand_written.hpp"

#include <unordered_set>

#include "runtime/mixed_code.hpp"

namespace migoi::runtime {
namespace {

/// For a routine that is written by hand.
bool is_lacking(const Program& program, std::uint32_t routine) {
    const Backend& backend = program.backend();
    return backend.code[routine].entry != nullptr && !backend.origin(routine).is_native;
}

const std::string& model_name_of(const Program& program, std::uint32_t routine) {
    const core::Description& description = program.description();
    return description.models[description.routines[routine].model].name;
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
    for (const std::uint32_t routine : program.directory().hand_written) {
        if (is_lacking(program, routine)) return &program.description().routines[routine];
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
    for (const std::uint32_t routine : module.directory().hand_written) {
        if (!is_lacking(module, routine)) built.insert(model_name_of(module, routine));
    }
    for (const std::uint32_t routine : combined.directory().hand_written) {
        if (!is_lacking(combined, routine) || !built.contains(model_name_of(combined, routine))) continue;
        return Error{place_of(combined, combined.description().routines[routine]) +
                     " is written in C++, and declarations that it sees have changed; build its module again"};
    }
    return Done{};
}

}  // namespace migoi::runtime
