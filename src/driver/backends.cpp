#include "driver/backends.hpp"

#include "runtime/native.hpp"
#include "vm/package.hpp"
#include "vm/vm.hpp"

namespace migoi::driver {

Result<ProgramPointer> load_interpreted(const compiler::Compilation& compilation, Config config) {
    return vm::load_bytecode(compilation.description, compiler::generate_bytecode(*compilation.program, config));
}

Result<std::string> make_package(const compiler::Compilation& compilation, Config config) {
    return vm::encode_package(
        vm::to_stored({*compilation.description, compiler::generate_bytecode(*compilation.program, config)}));
}

Result<ProgramPointer> load_native(const compiler::Compilation& compilation, const std::string& name,
                                   const BuildSettings& settings) {
    const ModuleSource module = generate_module(compilation, name);
    Result<Library> library = cached_library({&module, 1}, settings);
    if (!library) return library.error();
    return runtime::load_module(library->loaded, name);
}

}  // namespace migoi::driver
