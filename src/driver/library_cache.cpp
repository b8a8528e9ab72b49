#include "driver/library_cache.hpp"

#include <algorithm>
#include <chrono>

#include "driver/system.hpp"

namespace migoi::driver {
namespace {

constexpr std::string_view entry_prefix = "module-";
constexpr std::string_view unity_file = "unity.cpp";
constexpr std::string_view library_file = "library.so";
constexpr std::chrono::days kept_unused{30};

class Digest {
public:
    void add(std::string_view text) { parts_ += fmt::format("{:x}:{:x} ", text.size(), hash(text)); }
    [[nodiscard]] std::string text() const { return fmt::format("{:016x}", hash(parts_)); }

private:
    static std::uint64_t hash(std::string_view text) { return static_cast<std::uint64_t>(core::id_of(text)); }

    std::string parts_;
};

Result<Done> add_headers(Digest& digest, const fs::path& folder) {
    std::vector<fs::path> headers;
    std::error_code error;
    for (fs::recursive_directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        if (at->path().extension() == ".hpp") headers.push_back(at->path());
    }
    if (error) return file_error("read", folder, error.message());
    std::ranges::sort(headers);
    for (const fs::path& header : headers) {
        Result<std::string> text = read_file(header);
        if (!text) return text.error();
        digest.add(*text);
    }
    return Done{};
}

Result<fs::path> entry_for(std::span<const ModuleSource> modules, const BuildSettings& settings) {
    Digest digest;
    digest.add(settings.toolchain.version);
    for (const std::string& word : library_command(settings.toolchain, settings.config, settings.more_flags))
        digest.add(word);
    if (const Result<Done> added = add_headers(digest, settings.toolchain.headers / "migoi"); !added)
        return added.error();
    for (const ModuleSource& module : modules) {
        digest.add(module.name);
        for (const compiler::cpp::GeneratedFile& file : module.files) {
            digest.add(file.path);
            digest.add(file.text);
        }
    }
    std::error_code ignored;
    return fs::absolute(settings.cache, ignored) / (std::string(entry_prefix) + digest.text());
}

/// Rivals write the same bytes, each file in one step, so they need no lock.
Result<Done> write_sources(std::span<const ModuleSource> modules, const fs::path& entry) {
    std::string unity;
    for (const ModuleSource& module : modules) {
        if (Result<Done> written = write_module(module, entry / module.name); !written) return written;
        for (const std::string& path : module.translation_units())
            unity += fmt::format("#include \"{}/{}\"\n", module.name, path);
    }
    return write_if_changed(entry / unity_file, unity);
}

Result<Done> compile_entry(const fs::path& entry, const BuildSettings& settings) {
    const fs::path temporary = temporary_beside(entry / library_file);
    Arguments command = library_command(settings.toolchain, settings.config, settings.more_flags);
    command.insert(command.end(), {(entry / unity_file).string(), "-o", temporary.string()});
    Result<ProcessResult> compiler = run_process(command);
    if (!compiler) return compiler.error();
    if (compiler->status == 0) return move_into_place(temporary, entry / library_file);
    return Error{fmt::format("`{}` ended with status {} on `{}`:\n{}{}", command[0], compiler->status,
                             (entry / unity_file).generic_string(), compiler->output, compiler->errors)};
}

/// Only ever removes what this file made: `$MIGOI_CACHE` may name a folder that holds other things.
void drop_unused_entries(const fs::path& cache) {
    const fs::file_time_type oldest = fs::file_time_type::clock::now() - kept_unused;
    std::error_code error;
    for (fs::directory_iterator at(cache, error), end; !error && at != end; at.increment(error)) {
        std::error_code unknown;
        const bool is_ours =
            at->path().filename().string().starts_with(entry_prefix) && fs::exists(at->path() / unity_file, unknown);
        if (is_ours && at->last_write_time(unknown) < oldest && !unknown) fs::remove_all(at->path(), unknown);
    }
}

Result<Library> open_entry(const fs::path& entry) {
    std::error_code ignored;
    fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
    Result<runtime::SharedLibrary> loaded = runtime::open_library(entry / library_file);
    if (!loaded) return loaded.error();
    return Library{entry / library_file, std::move(*loaded)};
}

Result<fs::path> default_cache() {
    if (const auto folder = environment_variable("MIGOI_CACHE")) return fs::path(*folder);
    if (const auto folder = user_cache_folder()) return *folder / "migoi";
    return Error{"there is no folder to keep native modules in; set $MIGOI_CACHE to one"};
}

}  // namespace

Result<BuildSettings> default_build_settings(Config config) {
    Result<Toolchain> toolchain = find_toolchain();
    if (!toolchain) return toolchain.error();
    Result<fs::path> cache = default_cache();
    if (!cache) return cache.error();
    return BuildSettings{std::move(*toolchain), std::move(*cache), config, {}};
}

Result<Library> cached_library(std::span<const ModuleSource> modules, const BuildSettings& settings) {
    Result<fs::path> entry = entry_for(modules, settings);
    if (!entry) return entry.error();
    if (Result<Library> kept = open_entry(*entry)) return kept;
    drop_unused_entries(settings.cache);
    if (const Result<Done> written = write_sources(modules, *entry); !written)
        return Error{written.error().message + "; $MIGOI_CACHE chooses another folder for the cache"};
    if (const Result<Done> compiled = compile_entry(*entry, settings); !compiled) return compiled.error();
    return open_entry(*entry);
}

}  // namespace migoi::driver
