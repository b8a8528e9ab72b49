#include "vm/vm.hpp"

#include "vm/image.hpp"

namespace migoi::vm {
namespace {

const core::Builtin* find_builtin(const std::string& key) {
    const std::size_t name = key.find(' ') + 1;
    for (const core::Builtin* builtin :
         core::builtins_named(std::string_view(key).substr(name, key.find('(') - name))) {
        if (builtin->key() == key) return builtin;
    }
    return nullptr;
}

detail::Entry entry_for(core::RoutineKind kind) {
    if (core::can_wait(kind)) return enter_frame;
    return kind == core::RoutineKind::handler ? enter_handler : enter_function;
}

}  // namespace

Result<std::shared_ptr<const runtime::Program>> load_bytecode(std::shared_ptr<const core::Description> description,
                                                              core::Bytecode bytecode) {
    const auto image = std::make_shared<Image>(Image{description, std::move(bytecode), {}, {}});
    for (const std::string& key : image->bytecode.builtins) {
        image->builtins.push_back(find_builtin(key));
        if (image->builtins.back() == nullptr) return Error{"the bytecode needs the unknown built-in `" + key + "`"};
    }
    for (const core::RoutineCode& routine : image->bytecode.routines)
        image->routines.push_back({image.get(), image->bytecode.code.data(), &routine});

    runtime::Backend backend{
        .config = image->bytecode.config, .bytes_per_level = image->bytecode.bytes_per_level, .owner = image};
    for (std::size_t index = 0; index < image->routines.size(); ++index) {
        const core::RoutineCode& routine = image->bytecode.routines[index];
        const bool is_left_out = routine.start == routine.end;
        backend.code.push_back(
            {is_left_out ? nullptr : entry_for(description->routines[index].kind), &image->routines[index]});
    }
    backend.locate = [&loaded = *image](std::uint64_t site) {
        const std::uint32_t index = loaded.index_of(site);
        const std::uint32_t routine = loaded.routine_at(index);
        for (const core::InlinedCall& call : loaded.bytecode.routines[routine].inlined) {
            if (call.from <= index && index < call.to)
                return runtime::Place{routine, call.line, call.routine, loaded.bytecode.lines[index]};
        }
        return runtime::Place{routine, loaded.bytecode.lines[index]};
    };
    return std::make_shared<const runtime::Program>(std::move(description), std::move(backend));
}

}  // namespace migoi::vm
