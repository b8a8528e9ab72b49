// Several files as one input: the main file, then for each other a line `=== PATH` and its bytes. The paths lead from
// the main file's folder. Nothing of a bundle lies on the disk.
#pragma once
#include <map>

#include "fuzz/target.hpp"

namespace migoi::fuzz {

inline constexpr std::string_view bundle_separator = "\n=== ";

class Bundle {
public:
    Bundle(std::string_view input, std::string_view main_name);

    /// The folder above that of the main file.
    static fs::path root() { return "bundle"; }
    [[nodiscard]] const fs::path& main() const { return main_; }
    [[nodiscard]] const std::map<fs::path, std::string>& files() const { return files_; }
    [[nodiscard]] Result<std::string> read(const fs::path& path) const;

private:
    fs::path main_;
    std::map<fs::path, std::string> files_;
};

/// Makes a bundle of the files that a reader asks for.
class Bundler {
public:
    explicit Bundler(fs::path main) : main_(std::move(main)), text_(contents_of(main_)) {}

    /// Reads from the disk.
    Result<std::string> read(const fs::path& path);
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    fs::path main_;
    std::string text_;
};

}  // namespace migoi::fuzz
