#include "runtime/mixed_code.hpp"

#include <array>

#include "runtime/interpreted.hpp"

namespace migoi::runtime {
namespace {

using core::Description;
using core::none;

/// For each of the module's routines, the one of `target` that it can stand for, or `none`. Native code calls its
/// callees directly, so it is stale as soon as one of them is.
std::vector<std::uint32_t> match_routines(const Description& module, const Description& target,
                                          std::vector<std::uint32_t> matches) {
    std::vector<std::vector<std::uint32_t>> callers = callers_in(module);
    std::vector<std::uint32_t> stale;
    for (std::uint32_t index = 0; index < matches.size(); ++index) {
        const core::RoutineInfo& routine = module.routines[index];
        if (matches[index] == none || target.routines[matches[index]].fingerprint != routine.fingerprint)
            stale.push_back(index);
    }
    while (!stale.empty()) {
        const std::uint32_t index = stale.back();
        stale.pop_back();
        matches[index] = none;
        stale.insert(stale.end(), callers[index].begin(), callers[index].end());
        callers[index].clear();
    }
    return matches;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> callers_in(const Description& description) {
    std::vector<std::vector<std::uint32_t>> callers(description.routines.size());
    for (std::uint32_t index = 0; index < callers.size(); ++index) {
        for (const std::uint32_t callee : description.routines[index].callees) callers[callee].push_back(index);
    }
    return callers;
}

std::vector<core::LinkMap> map_links(std::vector<core::LinkMap> maps, const core::Renumbering& to,
                                     const Description& target) {
    std::vector<std::uint32_t> map;
    const auto add = [&](const std::vector<std::uint32_t>& places, std::size_t first) {
        for (const std::uint32_t place : places)
            map.push_back(place != none ? static_cast<std::uint32_t>(first) + place : none);
    };
    add(to.files, 0);
    add(to.models, target.first_model_link());
    add(to.types, target.first_type_link());
    add(to.routines, target.first_routine_link());
    add(to.externs, target.first_extern_link());
    for (core::LinkMap& links : maps) {
        for (std::uint32_t& link : links.targets) link = link != none ? map[link] : none;
    }
    return maps;
}

std::shared_ptr<const void> both_owners(const Backend& first, const Backend& second) {
    return std::make_shared<std::array<std::shared_ptr<const void>, 2>>(std::array{first.owner, second.owner});
}

std::shared_ptr<const Program> with_native_code(const Program& base, const Program& native) {
    Backend backend = base.backend();
    backend.origins.clear();
    for (std::size_t routine = 0; routine < backend.code.size(); ++routine)
        backend.origins.push_back(base.backend().origin(routine));
    const core::Renumbering to(native.description(), base.description());
    const std::vector<std::uint32_t> matches = match_routines(native.description(), base.description(), to.routines);
    for (std::size_t index = 0; index < matches.size(); ++index) {
        Origin origin = native.backend().origin(index);
        if (matches[index] == none || !origin.is_native || native.backend().code[index].entry == nullptr) continue;
        origin.link_map += static_cast<std::uint32_t>(backend.link_maps.size());
        backend.code[matches[index]] = native.backend().code[index];
        backend.origins[matches[index]] = origin;
    }
    for (core::LinkMap& map : map_links(native.backend().link_maps, to, base.description()))
        backend.link_maps.push_back(std::move(map));
    for (InterpretedCode::Pointer& code : backend.interpreted) {
        if (InterpretedCode::Pointer calling = code->calling_native(backend.code)) code = std::move(calling);
    }
    backend.owner = both_owners(backend, native.backend());
    return std::make_shared<const Program>(base.shared_description(), std::move(backend));
}

}  // namespace migoi::runtime
