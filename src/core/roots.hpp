// The folders that the references in a script or a map may lead to.
#pragma once
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace migoi::core {

/// Absolute and without `.` or `..`. It follows no link.
std::filesystem::path whole_path(const std::filesystem::path& path);

/// Whether some system would not take it as relative. `path` has forward slashes.
bool is_absolute_anywhere(std::string_view path);

class Roots {
public:
    /// Without `follows_links` the file system is never asked.
    explicit Roots(const std::vector<std::filesystem::path>& folders = {}, bool follows_links = true);

    /// Whether the path lies in a root, both as it is spelt and after following links.
    [[nodiscard]] bool hold(const std::filesystem::path& path) const;

    /// Ask this before the file system, since even looking at a path may reach another machine.
    [[nodiscard]] bool hold_spelling(const std::filesystem::path& whole) const;

    /// `real` is what `real_path` gives for `whole`.
    [[nodiscard]] bool hold_target(const std::filesystem::path& whole,
                                   const std::optional<std::filesystem::path>& real) const;

private:
    std::vector<std::filesystem::path> spelt_;
    std::vector<std::filesystem::path> real_;
    bool follows_links_;
};

}  // namespace migoi::core
