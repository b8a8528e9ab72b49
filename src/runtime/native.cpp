#include "runtime/native.hpp"

#include <unordered_map>

#include "core/archive.hpp"

namespace migoi::runtime {
namespace {

bool fuses_arithmetic(const detail::Module& module) {
    // 4097 squared is 16785409, which rounds to 16785408 as a float. Only a fused operation keeps the 1.
    return module.multiply_add(4097, 4097, -16785408) != 0;
}

bool read_part(const char* const* pieces, core::Part& part) {
    std::string text;
    for (; *pieces != nullptr; ++pieces) text += *pieces;
    core::ArchiveReader reader(text);
    reader(part.own, part.composed, part.imports);
    return !reader.failed();
}

Result<core::Joined> read_description(const detail::Module& module) {
    core::Part whole;
    std::vector<core::Part> parts;
    bool is_sound = read_part(module.description, whole);
    for (const detail::ModuleFile* const* file = module.files; *file != nullptr; ++file)
        is_sound = is_sound && read_part((*file)->description, parts.emplace_back());
    if (!is_sound) return Error{"the module's description is damaged"};
    return core::join(std::move(whole), std::move(parts));
}

std::vector<Code> match_code(const detail::Module& module, const core::Description& description) {
    std::unordered_map<std::string_view, detail::Entry> entries;
    for (const detail::ModuleFile* const* file = module.files; *file != nullptr; ++file) {
        for (const detail::NativeRoutine* routine = (*file)->routines; routine->key != nullptr; ++routine)
            entries[routine->key] = routine->entry;
    }
    std::vector<Code> code;
    code.reserve(description.routines.size());
    for (const core::RoutineInfo& routine : description.routines) code.push_back({entries[routine.key], nullptr});
    return code;
}

}  // namespace

Result<std::shared_ptr<const Program>> load_module(const detail::Module& module, std::shared_ptr<const void> owner) {
    if (module.interface_version != detail::module_interface_version) {
        return Error{"the module was built for interface version " + std::to_string(module.interface_version) +
                     ", not " + std::to_string(detail::module_interface_version) + "; generate and build it again"};
    }
    if (module.layout != detail::module_layout) {
        return Error{
            "the module lays out the runtime's types otherwise than the game; build it with the game's Migoi headers, "
            "and without options that pack structs"};
    }
    if (fuses_arithmetic(module)) {
        return Error{
            "the module fuses multiplications with additions, which changes results; build it with -ffp-contract=off"};
    }
    Result<core::Joined> joined = read_description(module);
    if (!joined) return joined.error();
    auto description = std::make_shared<const core::Description>(std::move(joined->description));
    Backend backend{.config = module.config, .code = match_code(module, *description), .owner = std::move(owner)};
    backend.link_maps.push_back(std::move(joined->links));
    return std::make_shared<const Program>(std::move(description), std::move(backend));
}

Result<std::shared_ptr<const Program>> load_module(const SharedLibrary& library, const std::string& name) {
    const std::string symbol = detail::module_function_prefix + name;
    void* function = find_symbol(library, symbol);
    if (function == nullptr) return Error{"the library exports no `" + symbol + "`; a module is named after its file"};
    return load_module(*reinterpret_cast<detail::ModuleFunction>(function)(), library);
}

}  // namespace migoi::runtime
