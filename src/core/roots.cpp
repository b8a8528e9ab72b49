#include "core/roots.hpp"

#include <algorithm>

#include "core/system.hpp"

namespace migoi::core {
namespace {

namespace fs = std::filesystem;

bool lies_in_any(const fs::path& path, const std::vector<fs::path>& folders) {
    return std::ranges::any_of(folders, [&](const fs::path& folder) {
        return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
    });
}

}  // namespace

fs::path whole_path(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::absolute(path.empty() ? "." : path, error);
    return (error ? "/" / path : whole).lexically_normal();
}

bool is_absolute_anywhere(std::string_view path) { return path.starts_with('/') || path.find(':') == 1; }

Roots::Roots(const std::vector<fs::path>& folders, bool follows_links) : follows_links_(follows_links) {
    for (const fs::path& folder : folders) {
        const fs::path whole = whole_path(folder);
        const fs::path& spelt = spelt_.emplace_back(whole.has_filename() ? whole : whole.parent_path());
        if (follows_links) real_.push_back(real_path(spelt).value_or(spelt));
    }
}

bool Roots::hold(const fs::path& path) const {
    const fs::path whole = whole_path(path);
    return hold_spelling(whole) && (!follows_links_ || hold_target(whole, real_path(whole)));
}

bool Roots::hold_spelling(const fs::path& whole) const {
    return lies_in_any(whole, spelt_) || lies_in_any(whole, real_);
}

bool Roots::hold_target(const fs::path& whole, const std::optional<fs::path>& real) const {
    std::error_code ignored;
    return real ? lies_in_any(*real, real_) : !fs::exists(whole, ignored);
}

}  // namespace migoi::core
