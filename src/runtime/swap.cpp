#include "runtime/swap.hpp"

#include <array>

#include <migoi/detail/entities.hpp>

#include "core/archive.hpp"
#include "core/out_of_memory.hpp"
#include "runtime/interpreted.hpp"
#include "runtime/probe.hpp"

namespace migoi::runtime {
namespace {

using core::Description;
using core::none;

std::vector<std::uint64_t> make_links(const World& world) {
    const Description& description = world.description;
    std::vector<std::uint64_t> links;
    for (const core::FileInfo& file : description.files)
        links.push_back(std::bit_cast<std::uint64_t>(world.memory.variables + file.variables_offset));
    for (std::uint32_t model = 0; model < description.models.size(); ++model) {
        links.push_back(std::bit_cast<std::uint64_t>(detail::ModelRange{model, description.models[model].family_size}));
    }
    for (std::size_t type = 0; type < description.types.size(); ++type) links.push_back(type);
    for (std::size_t routine = 0; routine < description.routines.size(); ++routine)
        links.push_back(routine | std::uint64_t{description.routines[routine].override_slot} << 32);
    for (std::size_t index = 0; index < description.externs.size(); ++index) links.push_back(index);
    return links;
}

/// Adds a module's `detail::Links` to `out`. `values` has what each of the program's links stands for.
void add_module_links(const core::LinkMap& map, const std::vector<std::uint64_t>& values,
                      std::vector<std::uint64_t>& out) {
    const auto value_of = [&](std::uint32_t link) { return link != none ? values[link] : 0; };
    for (const std::uint32_t start : map.file_starts)
        out.insert(out.end(), {value_of(map.targets[start]), map.file_starts.size() * 2 + start});
    for (const std::uint32_t link : map.targets) out.push_back(value_of(link));
}

/// Fills `detail::Api::versions`.
void list_versions(World& world) {
    world.versions.clear();
    for (const core::ModelInfo& model : world.description.models) {
        for (const std::uint32_t routine : model.overrides) {
            const Code code = routine != none ? world.code[routine] : Code{};
            world.versions.push_back({code.entry, code.data});
        }
    }
    world.versions_by_model.clear();
    const detail::Version* first = world.versions.data();
    for (const core::ModelInfo& model : world.description.models) {
        world.versions_by_model.push_back(first);
        first += model.overrides.size();
    }
    world.api.versions = world.versions_by_model.data();
}

/// Without what a module lists in an order of its own, and code never numbers: assets and composed types. And
/// without the paths, which depend on where the scripts were built, and their text, which the fingerprints stand for.
std::string essence_of(Description description) {
    const std::uint32_t first_composed = core::first_composed_type(description);
    core::for_each_reference(description, [&](core::Reference kind, std::uint32_t& index) {
        if (kind == core::Reference::type && index >= first_composed)
            index = static_cast<std::uint32_t>(core::id_of(description.types[index].name));
    });
    description.types.resize(first_composed);
    description.assets.clear();
    for (core::FileInfo& file : description.files) {
        file.path.clear();
        file.text_hash = 0;
    }
    for (core::RoutineInfo& routine : description.routines) routine.cpp_path.clear();
    core::ArchiveWriter archive;
    archive(description);
    return archive.text();
}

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

/// A world's program, and all that `install_code` derives from it.
struct CodeTables {
    void exchange_with(World& world) {
        std::swap(program, world.program);
        std::swap(links, world.links);
        std::swap(code, world.code);
        std::swap(private_code, world.private_code);
        std::swap(versions, world.versions);
        std::swap(versions_by_model, world.versions_by_model);
        std::swap(events, world.events);
        world.api.versions = world.versions_by_model.data();
    }

    std::shared_ptr<const Program> program;
    decltype(World::links) links{};
    decltype(World::code) code{};
    decltype(World::private_code) private_code{};
    decltype(World::versions) versions{};
    decltype(World::versions_by_model) versions_by_model{};
    EventTable events{};
};

}  // namespace

bool are_same_scripts(const Description& first, const Description& second) {
    return essence_of(first) == essence_of(second);
}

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

void reserve_registers(World& world, std::size_t bytes_per_level) {
    if (world.registers != nullptr && bytes_per_level <= world.bytes_per_level) return;

    // One level to spare, because a caller fills its callee's parameters before the depth is checked.
    world.registers.reset(new std::byte[(world.levels.size() + 1) * bytes_per_level + UINT16_MAX]);
    world.bytes_per_level = bytes_per_level;
    // Each level has its own stretch, which the routines on the levels below never reach.
    for (std::size_t level = 0; level < world.levels.size(); ++level)
        world.levels[level].registers = &world.registers[level * bytes_per_level];
}

void install_code(World& world) {
    const Backend& backend = world.program->backend();
    reserve_registers(world, backend.bytes_per_level);
    const auto values = backend.link_maps.empty() ? std::vector<std::uint64_t>() : make_links(world);
    std::vector<std::size_t> starts;
    world.links.clear();
    for (const core::LinkMap& map : backend.link_maps) {
        starts.push_back(world.links.size());
        add_module_links(map, values, world.links);
    }
    world.code = backend.code;
    world.private_code.clear();
    for (std::size_t routine = 0; routine < world.code.size(); ++routine) {
        Code& code = world.code[routine];
        if (code.entry != nullptr && code.data == nullptr)
            code.data = world.links.data() + starts[backend.origin(routine).link_map];
    }
    if (world.probe != nullptr) world.probe->instrument(world);
    index_code(world);
}

void index_code(World& world) {
    list_versions(world);
    world.events = EventTable(world.program->directory().events, world.code);
}

Result<std::shared_ptr<const Program>> fit_code(const World& world, const std::shared_ptr<const Program>& program) {
    if (&world.description == &program->description()) return program;
    if (!are_same_scripts(world.description, program->description()))
        return Error{"the code is from other scripts than the world's; reload instead"};
    Backend backend = program->backend();
    if (!backend.link_maps.empty())
        backend.link_maps =
            map_links(std::move(backend.link_maps), {program->description(), world.description}, world.description);
    return std::make_shared<const Program>(world.program->shared_description(), std::move(backend));
}

Result<Done> swap_code(World& world, const std::shared_ptr<const Program>& program) {
    Result<std::shared_ptr<const Program>> fitted = fit_code(world, program);
    if (!fitted) return fitted.error();
    CodeTables other{std::move(*fitted)};
    other.exchange_with(world);
    if (has_memory_for([&] { install_code(world); })) return Done{};
    other.exchange_with(world);
    return Error{out_of_memory};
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
