#include "vm/patcher.hpp"

#include "vm/image.hpp"
#include "vm/vm.hpp"

namespace migoi::vm {
namespace {

bool is_in_use(const Image& image, std::span<const runtime::Code> code) {
    for (std::size_t index = 0; index < image.numbers.size(); ++index) {
        if (code[image.numbers[index]].data == &image.routines[index]) return true;
    }
    return false;
}

}  // namespace

Result<std::shared_ptr<const runtime::Program>> Patcher::apply(std::shared_ptr<const core::Description> description,
                                                               core::Patch patch) {
    using Keeps = core::Patch::Keeps;
    runtime::Backend backend{.config = patch.bytecode.config};
    const Result<std::shared_ptr<Image>> loaded = load_image(description, std::move(patch.bytecode), patch.numbers);
    if (!loaded) return loaded.error();
    if (patch.keeps == Keeps::nothing) {
        types_ = std::make_shared<const core::Description>(core::Description{.types = description->types});
        images_.clear();
        backend.code.resize(description->routines.size());
    } else {
        backend.code = patch.keeps == Keeps::numbers ? latest_->backend().code : renumbered_code(*description);
    }
    (*loaded)->description = types_;
    fill_in_entries(**loaded, *description, backend.code);
    images_.push_back(*loaded);
    std::erase_if(images_, [&](const auto& image) { return !is_in_use(*image, backend.code); });
    for (const std::shared_ptr<const Image>& image : images_) {
        backend.interpreted.push_back(image);
        backend.bytes_per_level = std::max(backend.bytes_per_level, image->bytecode.bytes_per_level);
    }
    latest_ =
        patch.keeps == Keeps::numbers
            ? std::make_shared<runtime::Program>(std::move(description), std::move(backend), *latest_, patch.numbers)
            : std::make_shared<runtime::Program>(std::move(description), std::move(backend));
    return latest_;
}

std::vector<runtime::Code> Patcher::renumbered_code(const core::Description& description) {
    core::Renumbering to(latest_->description(), description);
    std::vector<runtime::Code> code(description.routines.size());
    for (std::size_t routine = 0; routine < to.routines.size(); ++routine) {
        if (to.routines[routine] != core::none) code[to.routines[routine]] = latest_->backend().code[routine];
    }
    // Only code that will never run again mentions a routine that is gone, so any number will do for it.
    std::ranges::replace(to.routines, core::none, 0U);
    for (std::shared_ptr<const Image>& image : images_) image = image->renumbered_copy(description, to, code);
    return code;
}

}  // namespace migoi::vm
