// `migoi::compile`, the one part of the public API that needs the compiler and the interpreter.
#include "core/hooks.hpp"
#include "core/out_of_memory.hpp"
#include "core/paths.hpp"
#include "driver/backends.hpp"
#include "driver/large_stack.hpp"
#include "driver/sources.hpp"
#include "runtime/embed/linked.hpp"

namespace migoi {
namespace {

namespace fs = std::filesystem;

Result<std::string> read_through_hook(const CompileOptions& options, const fs::path& path, driver::LargeStack& stack) {
    std::optional<std::string> bytes;
    if (!hook_returns([&] { stack.call_back([&] { bytes = options.read(text_of(path)); }); }))
        return driver::file_error("read", path, "the game's hook threw an exception");
    if (!bytes) return driver::file_error("read", path, "the game has no such source");
    return std::move(*bytes);
}

Result<Done> report_warnings(const CompileOptions& options, const compiler::Compilation& compilation,
                             driver::LargeStack& stack) {
    for (const compiler::Diagnostic& diagnostic : compilation.diagnostics.all()) {
        if (diagnostic.is_error || !options.warn) continue;
        const std::string text = compiler::to_text(diagnostic, compilation.sources);
        if (!hook_returns([&] { stack.call_back([&] { options.warn(text); }); }))
            return Error{"the hook for warnings threw an exception"};
    }
    return Done{};
}

Result<compiler::Inputs> inputs_for(const fs::path& path, const CompileOptions& options, driver::LargeStack& stack) {
    std::vector<fs::path> roots = driver::paths_of(options.roots);
    if (!options.read) return driver::find_sources(path, roots);
    roots.insert(roots.begin(), path.parent_path());
    return compiler::Inputs{
        {path}, std::move(roots), [&](const fs::path& file) { return read_through_hook(options, file, stack); }};
}

Result<Program> compile_on(driver::LargeStack& stack, std::string_view path, const Foundation& foundation,
                           const CompileOptions& options) {
    Result<compiler::Inputs> inputs = inputs_for(path_of(path), options, stack);
    if (!inputs) return inputs.error();
    inputs->leaves_out_bases = embed::Loader::base_of(foundation) != nullptr;
    const compiler::Compilation compilation = compiler::compile(*inputs);
    if (const Result<Done> reported = report_warnings(options, compilation, stack); !reported) return reported.error();
    if (!compilation.program) return Error{compiler::errors_as_text(compilation.diagnostics, compilation.sources)};
    return embed::link_program(driver::load_interpreted(compilation, static_cast<detail::Config>(options.config)),
                               foundation);
}

}  // namespace

Result<Program> compile(std::string_view path, const Foundation& foundation, const CompileOptions& options) {
    return or_out_of_memory([&] {
        driver::LargeStack stack;
        return stack.run([&] { return compile_on(stack, path, foundation, options); });
    });
}

}  // namespace migoi
