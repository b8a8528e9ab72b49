#include "runtime/code_tables.hpp"

#include <bit>

#include <migoi/detail/entities.hpp>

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

}  // namespace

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

}  // namespace migoi::runtime
