#include "cli/cpp_models.hpp"

#include <ostream>

#include "compiler/cpp/skeleton.hpp"
#include "core/paths.hpp"
#include "driver/files.hpp"
#include "runtime/hand_written.hpp"
#include "runtime/native.hpp"
#include "runtime/swap.hpp"

namespace migoi::cli {
namespace {

/// Why a file that the compiler did not get is there all the same. Nothing if it is not.
std::optional<Error> why_unreadable(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::exists(std::filesystem::symlink_status(path, ignored)))
        return std::nullopt;
    const Result<std::string> bytes = driver::read_file(path);
    return bytes ? driver::file_error("read", path, "it has appeared meanwhile; try again") : bytes.error();
}

Result<Done> require_cpp_files(const compiler::Compilation& compilation) {
    const std::vector<compiler::MissingCpp> all = compiler::missing_cpp(*compilation.program);
    if (all.empty()) return Done{};
    return why_unreadable(path_of(all[0].path))
        .value_or(Error{fmt::format("`{}` is written in C++, but there is no {}; `migoi generate` writes a skeleton",
                                    all[0].model, all[0].path)});
}

}  // namespace

Result<bool> write_skeletons(const compiler::Compilation& compilation, Console console) {
    const std::vector<compiler::MissingCpp> all = compiler::missing_cpp(*compilation.program);
    for (const compiler::MissingCpp& missing : all) {
        const std::filesystem::path path = path_of(missing.path);
        if (const std::optional<Error> error = why_unreadable(path)) return *error;
        if (const Result<Done> written = driver::write_users_file(path, missing.skeleton); !written)
            return written.error();
        console.errors << fmt::format("migoi: wrote {}, a skeleton for the behaviour of `{}`\n", missing.path,
                                      missing.model);
    }
    return !all.empty();
}

Result<driver::BuildSettings> settings_to_build(const compiler::Compilation& compilation, driver::Config config,
                                                driver::Tuning tuning, std::ostream* progress) {
    if (const Result<Done> written = require_cpp_files(compilation); !written) return written.error();
    Result<driver::BuildSettings> settings = driver::default_build_settings(config);
    if (!settings) return settings;
    settings->tuning = tuning;
    if (progress != nullptr)
        settings->on_progress = [progress](std::string_view line) { *progress << line << '\n' << std::flush; };
    return settings;
}

Result<driver::ProgramPointer> with_module(const runtime::Program& interpreted, const std::filesystem::path& file,
                                           bool takes_all) {
    const Result<runtime::SharedLibrary> library = runtime::open_library(file);
    if (!library) return library.error();
    const Result<driver::ProgramPointer> module = runtime::load_module(*library, driver::module_name_for(file));
    Result<driver::ProgramPointer> combined = module ? runtime::with_hand_written(interpreted, **module) : module;
    if (!combined) return driver::file_error("use", file, combined.error().message);
    return takes_all ? runtime::with_native_code(interpreted, **module) : combined;
}

}  // namespace migoi::cli
