#include "vm/vm.hpp"

#include <array>
#include <numeric>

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

/// Writes short strings into the instructions, which no package does, since it would fix how a string is stored.
void inline_short_strings(core::Bytecode& bytecode) {
    for (std::size_t at = 0; at + 1 < bytecode.code.size(); ++at) {
        const core::Instruction word = bytecode.code[at];
        if (word.op != core::Op::set_string || bytecode.code[at + 1].op != core::Op::data) continue;
        const std::string& text = bytecode.strings[static_cast<std::size_t>(word.x)];
        const detail::String string = detail::String::of_short(text.data(), text.size());
        std::array<std::int32_t, 4> bits{};
        static_assert(sizeof bits == sizeof string);
        std::memcpy(bits.data(), static_cast<const void*>(&string), sizeof bits);
        const auto second = static_cast<core::Register>(word.a + sizeof(std::uint64_t));
        bytecode.code[at] = {core::Op::set_8, word.a, 0, 0, bits[0], bits[1]};
        bytecode.code[at + 1] = {core::Op::set_8, second, 0, 0, bits[2], bits[3]};
    }
}

}  // namespace

Result<std::shared_ptr<Image>> load_image(std::shared_ptr<const core::Description> description, core::Bytecode bytecode,
                                          std::vector<std::uint32_t> numbers) {
    std::vector<const core::Builtin*> builtins;
    for (const std::string& key : bytecode.builtins) {
        if (builtins.emplace_back(find_builtin(key)) == nullptr)
            return Error{"the package is from a newer Migoi: it needs the built-in `" + key + "`"};
    }
    inline_short_strings(bytecode);
    return std::make_shared<Image>(std::move(description), std::move(bytecode), std::move(builtins),
                                   std::move(numbers));
}

Result<std::shared_ptr<const runtime::Program>> load_bytecode(std::shared_ptr<const core::Description> description,
                                                              core::Bytecode bytecode) {
    std::vector<std::uint32_t> numbers(bytecode.routines.size());
    std::iota(numbers.begin(), numbers.end(), 0U);
    const Result<std::shared_ptr<Image>> loaded = load_image(description, std::move(bytecode), std::move(numbers));
    if (!loaded) return loaded.error();
    const std::shared_ptr<const Image> image = *loaded;

    runtime::Backend backend{
        .config = image->bytecode.config, .bytes_per_level = image->bytecode.bytes_per_level, .interpreted = {image}};
    backend.code.resize(image->routines.size());
    fill_in_entries(*image, *description, backend.code);
    return std::make_shared<const runtime::Program>(std::move(description), std::move(backend));
}

}  // namespace migoi::vm
