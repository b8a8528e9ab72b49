#include "driver/library_cache.hpp"

#include <mutex>

#include "core/paths.hpp"
#include "driver/build_cache.hpp"
#include "driver/jobs.hpp"
#include "driver/system.hpp"
#include "runtime/binary_file.hpp"

namespace migoi::driver {
namespace {

using compiler::cpp::GeneratedFile;

constexpr const char* object_file = "object.o";

/// Up to this much C++, one run of the compiler is about as quick as building one file again and linking.
constexpr std::size_t small_module_bytes = std::size_t{64} << 10;

/// From this much on, a build takes ten seconds or more.
constexpr std::size_t long_build_bytes = std::size_t{512} << 10;

std::size_t bytes_in(const ModuleSource& module) {
    std::size_t bytes = 0;
    for (const GeneratedFile& file : module.files) bytes += file.text.size();
    return bytes;
}

fs::path library_in(const fs::path& entry) { return entry / ("library" + std::string(runtime::library_extension)); }

Arguments flags_of(const BuildSettings& settings) {
    Arguments flags = module_flags(settings.toolchain, settings.config, settings.tuning);
    flags.insert(flags.end(), settings.more_flags.begin(), settings.more_flags.end());
    return flags;
}

/// Debug information finds the scripts from the working folder of its compilation, so each folder has its own.
Result<Done> add_settings(Digest& digest, const BuildSettings& settings) {
    if (std::error_code ignored; settings.config == Config::debug) digest.add(text_of(fs::current_path(ignored)));
    return digest.add(settings.toolchain, flags_of(settings));
}

bool is_usable(const fs::path& binary) {
    std::error_code ignored;
    return fs::is_regular_file(binary, ignored) && runtime::wholeness_of(binary) != runtime::Wholeness::cut_short;
}

/// `output` appears in one step. `subject` names the input in an error.
Result<Done> run_compiler(std::initializer_list<Arguments> words, const fs::path& output, const std::string& subject) {
    const fs::path temporary = temporary_beside(output);
    Arguments command;
    for (const Arguments& some : words) command.insert(command.end(), some.begin(), some.end());
    command.insert(command.end(), {"-o", text_of(temporary)});
    const Result<ProcessResult> compiler = run_process(command);
    if (!compiler) return compiler.error();
    if (compiler->status == 0 && is_usable(temporary)) return move_into_place(temporary, output);
    std::error_code ignored;
    fs::remove(temporary, ignored);
    return compiler_error(command[0], *compiler, subject);
}

/// Writes the files below the entry, and adds their sources to `input`. Rivals write the same bytes, each file in one
/// step, so they need no lock.
Result<Done> write_sources(const fs::path& entry, const std::string& module,
                           std::span<const GeneratedFile* const> files, std::string& input) {
    for (const GeneratedFile* file : files) {
        const std::string path = module + "/" + file->path;
        if (const Result<Done> written = write_if_changed(entry / path_of(path), file->text); !written)
            return with_cache_advice(written.error());
        if (is_source(*file)) input += fmt::format("#include \"{}\"\n", path);
    }
    return Done{};
}

Result<Done> build_at_once(std::span<const ModuleSource> modules, const BuildSettings& settings,
                           const fs::path& entry) {
    std::string input;
    for (const ModuleSource& module : modules) {
        std::vector<const GeneratedFile*> files;
        for (const GeneratedFile& file : module.files) files.push_back(&file);
        if (Result<Done> written = write_sources(entry, module.name, files, input); !written) return written;
    }
    if (Result<Done> written = write_if_changed(entry / entry_input, input); !written) return written;
    const std::string path = text_of(entry / entry_input);
    return run_compiler({settings.toolchain.command, flags_of(settings), link_flags(settings.toolchain), {path}},
                        library_in(entry), path);
}

/// Compiles each source on its own and keeps its object, so that the next build compiles only what has changed.
class PiecewiseBuild {
public:
    PiecewiseBuild(const ModuleSource& module, const BuildSettings& settings)
        : module_(module), settings_(settings), flags_(flags_of(settings)), units_(translation_units_of(module)) {}

    Result<Done> run(const fs::path& output) {
        if (Result<Done> planned = plan(); !planned) return planned;
        Result<Done> compiled =
            run_jobs(missing_.size(), settings_.jobs, [&](std::size_t job) { return compile(missing_[job]); });
        return compiled ? link(output) : compiled;
    }

private:
    Result<Done> plan() {
        Digest common;
        if (Result<Done> added = add_settings(common, settings_); !added) return added;
        for (const TranslationUnit& unit : units_) {
            Digest digest = common;
            digest.add(fmt::format("object {:x}", unit.digest));
            const Result<fs::path> entry = digest.entry_in(settings_.cache);
            if (!entry) return entry.error();
            if (!is_usable(entries_.emplace_back(*entry) / object_file)) missing_.push_back(entries_.size() - 1);
        }
        return Done{};
    }

    Result<Done> compile(std::size_t number) {
        const GeneratedFile& source = units_[number].source();
        const fs::path& entry = entries_[number];
        announce("compiling " + source.path);
        std::string input;
        if (Result<Done> written = write_sources(entry, module_.name, units_[number].files, input); !written)
            return written;
        if (Result<Done> written = write_if_changed(entry / entry_input, input); !written) return written;
        return run_compiler(
            {settings_.toolchain.launcher, settings_.toolchain.command, flags_, {"-c", text_of(entry / entry_input)}},
            entry / object_file, source.path);
    }

    /// The objects are listed in a file, since there may be too many for a command line.
    Result<Done> link(const fs::path& output) {
        announce("linking " + module_.name);
        std::string objects;
        for (const fs::path& entry : entries_) {
            for (const char c : text_of(entry / object_file)) {
                if (std::string_view(" \t\n\"'\\").find(c) != std::string_view::npos) objects += '\\';
                objects += c;
            }
            objects += '\n';
        }
        const fs::path list = temporary_beside(output) += ".objects";
        if (Result<Done> written = write_if_changed(list, objects); !written) return written;
        Result<Done> linked =
            run_compiler({settings_.toolchain.command, flags_, link_flags(settings_.toolchain), {"@" + text_of(list)}},
                         output, module_.name);
        std::error_code ignored;
        fs::remove(list, ignored);
        if (!linked) drop_doubtful_objects();
        return linked;
    }

    /// One whose format does not show whether it is whole might otherwise fail every later build.
    void drop_doubtful_objects() const {
        for (const fs::path& entry : entries_) {
            std::error_code ignored;
            if (runtime::wholeness_of(entry / object_file) != runtime::Wholeness::whole)
                fs::remove(entry / object_file, ignored);
        }
    }

    void announce(const std::string& step) {
        if (!settings_.on_progress || !is_long_) return;
        const std::scoped_lock lock(progress_);
        settings_.on_progress(fmt::format("[{}/{}] {}", ++begun_, missing_.size() + 1, step));
    }

    const ModuleSource& module_;
    const BuildSettings& settings_;
    const Arguments flags_;
    const std::vector<TranslationUnit> units_;
    std::vector<fs::path> entries_;     ///< Of each unit.
    std::vector<std::size_t> missing_;  ///< The units that have no object yet.
    const bool is_long_ = bytes_in(module_) > long_build_bytes;
    std::mutex progress_;
    std::size_t begun_ = 0;
};

/// A launcher such as ccache or distcc only helps where compiling and linking are apart.
bool is_built_piecewise(const ModuleSource& module, const BuildSettings& settings) {
    return bytes_in(module) > small_module_bytes || !settings.toolchain.launcher.empty();
}

Result<fs::path> entry_for(std::span<const ModuleSource> modules, const BuildSettings& settings) {
    Digest digest;
    if (const Result<Done> added = add_settings(digest, settings); !added) return added.error();
    for (const ModuleSource& module : modules) {
        digest.add(module.name);
        for (const GeneratedFile& file : module.files) {
            digest.add(file.path);
            digest.add(file.text);
        }
    }
    return digest.entry_in(settings.cache);
}

/// `library` lies in an entry, which this marks as the cache's own.
Result<Done> build_piecewise(const ModuleSource& module, const BuildSettings& settings, const fs::path& library) {
    if (const Result<Done> marked = write_if_changed(library.parent_path() / entry_input, ""); !marked)
        return with_cache_advice(marked.error());
    return PiecewiseBuild(module, settings).run(library);
}

Result<Done> build_entry(std::span<const ModuleSource> modules, const BuildSettings& settings, const fs::path& entry) {
    if (modules.size() == 1 && is_built_piecewise(modules[0], settings))
        return build_piecewise(modules[0], settings, library_in(entry));
    return build_at_once(modules, settings, entry);
}

/// It is linked in the cache, which in time drops whatever a kill leaves there.
Result<Done> build_unkept_library(const ModuleSource& module, const BuildSettings& settings, const fs::path& output) {
    const Result<fs::path> entry = entry_for({&module, 1}, settings);
    if (!entry) return entry.error();
    drop_unused_entries(settings.cache);
    const fs::path library = temporary_beside(library_in(*entry));
    if (Result<Done> built = build_piecewise(module, settings, library); !built) return built;
    Result<Done> copied = copy_to_users_file(library, output);
    std::error_code ignored;
    fs::remove(library, ignored);
    return copied;
}

Result<Library> open_entry(const fs::path& entry) {
    Result<runtime::SharedLibrary> loaded = runtime::open_library(library_in(entry));
    if (!loaded) return loaded.error();
    return Library{library_in(entry), std::move(*loaded)};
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
    if (const Result<Done> built = build_entry(modules, settings, *entry); !built) return built.error();
    return open_entry(*entry);
}

Result<Done> build_library(const ModuleSource& module, const BuildSettings& settings, const fs::path& output) {
    if (Result<Done> writable = check_writable(output); !writable) return writable;
    if (is_built_piecewise(module, settings)) return build_unkept_library(module, settings, output);
    const Result<Library> library = cached_library({&module, 1}, settings);
    return library ? copy_to_users_file(library->path, output) : library.error();
}

}  // namespace migoi::driver
