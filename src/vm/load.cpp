// `migoi::load_package`, the part of the public API that needs the interpreter but not the compiler.
#include <migoi/modules.hpp>

#include "core/out_of_memory.hpp"
#include "core/paths.hpp"
#include "runtime/embed/linked.hpp"
#include "runtime/live/save_file.hpp"
#include "vm/package.hpp"
#include "vm/vm.hpp"

namespace migoi {
namespace {

Result<std::shared_ptr<const runtime::Program>> program_of(std::string_view bytes) {
    Result<vm::StoredPackage> stored = vm::decode_package(bytes);
    Result<vm::Package> package = stored ? vm::from_stored(std::move(*stored)) : stored.error();
    if (!package) return package.error();
    return vm::load_bytecode(std::make_shared<const core::Description>(std::move(package->description)),
                             std::move(package->bytecode));
}

}  // namespace

Result<Program> load_package_bytes(std::string_view bytes, const Foundation& foundation) {
    return or_out_of_memory([&]() -> Result<Program> { return embed::link_program(program_of(bytes), foundation); });
}

Result<Program> load_package(std::string_view path, const Foundation& foundation) {
    return or_out_of_memory([&]() -> Result<Program> {
        const Result<std::string> bytes = runtime::live::read_save_file(path_of(path));
        const auto program = bytes ? program_of(*bytes) : bytes.error();
        if (!program) return Error{"cannot load " + std::string(path) + ": " + program.error().message};
        return embed::link_program(program, foundation);
    });
}

}  // namespace migoi
