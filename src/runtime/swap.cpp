#include "runtime/swap.hpp"

#include <migoi/detail/entities.hpp>

#include "core/archive.hpp"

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
    for (const std::size_t count :
         {description.types.size(), description.routines.size(), description.externs.size()}) {
        for (std::size_t index = 0; index < count; ++index) links.push_back(index);
    }
    return links;
}

bool describe_the_same(const Description& left, const Description& right) {
    const auto text_of = [](const Description& description) {
        core::ArchiveWriter archive;
        archive(description);
        return archive.text();
    };
    return &left == &right || text_of(left) == text_of(right);
}

/// For each of `from`, the index of its namesake in `to` plus `first`, or `none`.
template <class Info>
void add_matches(const std::vector<Info>& from, const std::vector<Info>& to, std::string Info::*name, std::size_t first,
                 std::vector<std::uint32_t>& matches) {
    std::unordered_map<std::string_view, std::uint32_t> places;
    for (const Info& info : to) places.emplace(info.*name, first + static_cast<std::size_t>(&info - to.data()));
    for (const Info& info : from) {
        const auto found = places.find(info.*name);
        matches.push_back(found != places.end() ? found->second : none);
    }
}

LinkMap map_links(const Description& module, const Description& target) {
    LinkMap map;
    add_matches(module.files, target.files, &core::FileInfo::name, 0, map);
    add_matches(module.models, target.models, &core::ModelInfo::name, target.first_model_link(), map);
    add_matches(module.types, target.types, &core::TypeInfo::name, target.first_type_link(), map);
    add_matches(module.routines, target.routines, &core::RoutineInfo::key, target.first_routine_link(), map);
    add_matches(module.externs, target.externs, &core::ExternInfo::signature, target.first_extern_link(), map);
    return map;
}

/// For each of the module's routines, the one of `target` that it can stand for, or `none`. Native code calls its
/// callees directly, so it is stale as soon as one of them is.
std::vector<std::uint32_t> match_routines(const Description& module, const Description& target) {
    std::vector<std::uint32_t> matches;
    add_matches(module.routines, target.routines, &core::RoutineInfo::key, 0, matches);
    std::vector<std::vector<std::uint32_t>> callers(matches.size());
    std::vector<std::uint32_t> stale;
    for (std::uint32_t index = 0; index < matches.size(); ++index) {
        const core::RoutineInfo& routine = module.routines[index];
        for (const std::uint32_t callee : routine.callees) callers[callee].push_back(index);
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

void install_code(World& world) {
    const Backend& backend = world.program->backend();
    if (world.registers == nullptr || backend.bytes_per_level > world.bytes_per_level) {
        world.bytes_per_level = backend.bytes_per_level;
        // One level to spare, because a caller fills its callee's parameters before the depth is checked.
        world.registers.reset(new std::byte[(world.levels.size() + 1) * world.bytes_per_level + UINT16_MAX]);
    }
    // The program's own links come first, then those of each module as that numbers them.
    std::vector<std::uint64_t>& links = world.links = make_links(world);
    std::vector<std::size_t> starts;
    for (const LinkMap& map : backend.link_maps) {
        starts.push_back(links.size());
        for (const std::uint32_t link : map) links.push_back(link != none ? std::uint64_t{links[link]} : 0);
    }
    world.code = backend.code;
    for (std::size_t routine = 0; routine < world.code.size(); ++routine) {
        const std::uint32_t map = backend.origin(routine).link_map;
        if (world.code[routine].data == nullptr)
            world.code[routine].data = links.data() + (map != none ? starts[map] : 0);
    }
}

Result<Done> swap_code(World& world, const std::shared_ptr<const Program>& program) {
    if (!describe_the_same(world.description, program->description()))
        return Error{"the code is from other scripts than the world's; reload instead"};
    world.program = &world.description == &program->description()
                        ? program
                        : std::make_shared<const Program>(world.program->shared_description(), program->backend());
    install_code(world);
    return Done{};
}

std::shared_ptr<const Program> with_native_code(const Program& base, const Program& native) {
    Backend backend = base.backend();
    backend.origins.clear();
    for (std::size_t routine = 0; routine < backend.code.size(); ++routine)
        backend.origins.push_back(base.backend().origin(routine));
    const std::vector<std::uint32_t> matches = match_routines(native.description(), base.description());
    for (std::size_t index = 0; index < matches.size(); ++index) {
        Origin origin = native.backend().origin(index);
        if (matches[index] == none || !origin.is_native || native.backend().code[index].entry == nullptr) continue;
        origin.link_map =
            static_cast<std::uint32_t>(backend.link_maps.size()) + (origin.link_map != none ? origin.link_map + 1 : 0);
        backend.code[matches[index]] = native.backend().code[index];
        backend.origins[matches[index]] = origin;
    }
    // The modules that `native` has taken code from reach `base` by way of its own links.
    const LinkMap own = backend.link_maps.emplace_back(map_links(native.description(), base.description()));
    for (LinkMap map : native.backend().link_maps) {
        for (std::uint32_t& link : map) link = link != none ? own[link] : none;
        backend.link_maps.push_back(std::move(map));
    }
    backend.owner = std::make_shared<std::pair<std::shared_ptr<const void>, std::shared_ptr<const void>>>(
        backend.owner, native.backend().owner);
    return std::make_shared<const Program>(base.shared_description(), std::move(backend));
}

}  // namespace migoi::runtime
