#include "driver/build_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "core/description.hpp"
#include "core/paths.hpp"
#include "core/roots.hpp"
#include "driver/system.hpp"

namespace migoi::driver {
namespace {

constexpr std::string_view entry_prefix = "module-";
constexpr std::chrono::days kept_unused{30};

std::uint64_t hash(std::string_view text) { return static_cast<std::uint64_t>(core::id_of(text)); }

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

void mark_as_used(const fs::path& entry) {
    std::error_code error;
    fs::last_write_time(entry, fs::file_time_type::clock::now(), error);
    if (!error) return;
    // MinGW cannot set the time of a folder, but any change to its contents does.
    const fs::path passing = temporary_beside(entry / entry_input);
    if (fs::create_directory(passing, error)) fs::remove(passing, error);
}

}  // namespace

void Digest::add(std::string_view text) { parts_ += fmt::format("{:x}:{:x} ", text.size(), hash(text)); }

Result<Done> Digest::add(const Toolchain& toolchain, const Arguments& flags) {
    add(toolchain.version);
    for (const std::string& word : toolchain.command) add(word);
    for (const std::string& word : flags) add(word);
    return add_headers(*this, toolchain.headers / "migoi");
}

Result<fs::path> Digest::entry_in(const fs::path& cache) const {
    fs::path entry = core::whole_path(cache) / fmt::format("{}{:016x}", entry_prefix, hash(parts_));
    for (const fs::path& folder : {entry.parent_path(), entry}) {
        if (const Result<Done> made = make_private_folder(folder); !made)
            return with_cache_advice(file_error("keep native modules in", folder, made.error().message));
    }
    mark_as_used(entry);
    return entry;
}

void drop_unused_entries(const fs::path& cache) {
    const fs::file_time_type oldest = fs::file_time_type::clock::now() - kept_unused;
    std::error_code error;
    for (fs::directory_iterator at(cache, error), end; !error && at != end; at.increment(error)) {
        std::error_code unknown;
        const bool is_ours = text_of(at->path().filename()).starts_with(entry_prefix) &&
                             (fs::exists(at->path() / entry_input, unknown) ||
                              (at->is_directory(unknown) && fs::is_empty(at->path(), unknown)));
        if (is_ours && at->last_write_time(unknown) < oldest && !unknown) fs::remove_all(at->path(), unknown);
    }
}

Error with_cache_advice(const Error& error) {
    return {error.message + "; $MIGOI_CACHE chooses another folder for the cache"};
}

Result<fs::path> default_cache() {
    if (const auto folder = environment_variable("MIGOI_CACHE")) return path_of(*folder);
    if (const auto folder = user_cache_folder()) return *folder / "migoi";
    return Error{"there is no folder to keep native modules in; set $MIGOI_CACHE to one"};
}

}  // namespace migoi::driver
