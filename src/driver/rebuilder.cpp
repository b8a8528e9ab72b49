#include "driver/rebuilder.hpp"

#include "runtime/swap.hpp"

namespace migoi::driver {

ProgramPointer Rebuilder::combined(const ProgramPointer& interpreted) const {
    return module_ != nullptr ? runtime::with_native_code(*interpreted, *module_) : interpreted;
}

void Rebuilder::request(const compiler::Compilation& compilation) {
    waiting_ = {.program = compilation.program, .description = compilation.description};
    if (!building_.valid()) start_next();
}

void Rebuilder::start_next() {
    if (!waiting_) return;
    building_ = std::async(std::launch::async, load_native, std::move(*waiting_), name_, settings_);
    waiting_.reset();
}

std::optional<Result<Done>> Rebuilder::poll() {
    if (!building_.valid() || building_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return std::nullopt;
    Result<ProgramPointer> built = building_.get();
    start_next();
    if (!built) return Result<Done>(built.error());
    module_ = *built;
    return Result<Done>(Done{});
}

}  // namespace migoi::driver
