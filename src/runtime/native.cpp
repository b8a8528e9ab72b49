#include "runtime/native.hpp"

#include "core/archive.hpp"

namespace migoi::runtime {
namespace {

bool fuses_arithmetic(const detail::Module& module) {
    // 4097 squared is 16785409, which rounds to 16785408 as a float. Only a fused operation keeps the 1.
    return module.multiply_add(4097, 4097, -16785408) != 0;
}

std::vector<Code> match_code(const detail::Module& module, const core::Description& description) {
    std::unordered_map<std::string_view, detail::Entry> entries;
    for (const detail::NativeRoutine* const* list = module.routines; *list != nullptr; ++list) {
        for (const detail::NativeRoutine* routine = *list; routine->key != nullptr; ++routine)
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
    if (fuses_arithmetic(module)) {
        return Error{
            "the module fuses multiplications with additions, which changes results; build it with -ffp-contract=off"};
    }
    std::string text;
    for (const char* const* piece = module.description; *piece != nullptr; ++piece) text += *piece;
    auto description = std::make_shared<core::Description>();
    core::ArchiveReader reader(text);
    reader(*description);
    if (reader.failed()) return Error{"the module's description is damaged"};

    Backend backend{.config = module.config, .code = match_code(module, *description), .owner = std::move(owner)};
    return std::make_shared<const Program>(std::move(description), std::move(backend));
}

Result<std::shared_ptr<const Program>> load_module(const SharedLibrary& library, const std::string& name) {
    const std::string symbol = detail::module_function_prefix + name;
    void* function = find_symbol(library, symbol);
    if (function == nullptr) return Error{"the library exports no `" + symbol + "`; a module is named after its file"};
    return load_module(*reinterpret_cast<detail::ModuleFunction>(function)(), library);
}

}  // namespace migoi::runtime
