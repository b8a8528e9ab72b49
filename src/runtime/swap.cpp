#include "runtime/swap.hpp"

#include "core/archive.hpp"
#include "core/out_of_memory.hpp"

namespace migoi::runtime {
namespace {

using core::Description;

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

}  // namespace migoi::runtime
