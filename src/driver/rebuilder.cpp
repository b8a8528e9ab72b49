#include "driver/rebuilder.hpp"

#include <system_error>

#include "driver/large_stack.hpp"

namespace migoi::driver {
namespace {

Result<ProgramPointer> build(const compiler::Inputs& inputs, const std::string& name, const BuildSettings& settings) {
    return LargeStack().run([&]() -> Result<ProgramPointer> {
        const compiler::Compilation compilation = compiler::compile(inputs);
        if (!compilation.program) return Error{compiler::errors_as_text(compilation.diagnostics, compilation.sources)};
        return load_native(compilation, name, settings);
    });
}

}  // namespace

void Rebuilder::request(compiler::Inputs inputs) {
    waiting_ = std::move(inputs);
    if (!building_.valid()) start_next();
}

void Rebuilder::start_next() {
    if (!waiting_) return;
    try {
        building_ = std::async(std::launch::async, build, std::move(*waiting_), name_, settings_);
    } catch (const std::system_error& refusal) {
        std::promise<Result<ProgramPointer>> failed;
        failed.set_value(Error{std::string("cannot start a thread to build native code: ") + refusal.what()});
        building_ = failed.get_future();
    }
    waiting_.reset();
}

std::optional<Result<ProgramPointer>> Rebuilder::poll() {
    if (!building_.valid() || building_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return std::nullopt;
    Result<ProgramPointer> built = building_.get();
    start_next();
    return built;
}

}  // namespace migoi::driver
