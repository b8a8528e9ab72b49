// What the commands that compile scripts have in common.
#pragma once
#include <unordered_set>

#include "cli/json_report.hpp"
#include "cli/options.hpp"
#include "driver/sources.hpp"

namespace migoi::cli {

namespace fs = std::filesystem;

inline constexpr const char* path_help = "A script, a .shot or BulletML pattern, or a folder of them";

void declare_roots(Options& options, std::vector<fs::path>& roots);
void declare_config(Options& options, driver::Config& config);

/// Whether `text` is the second of two words. Nothing if it is neither.
inline std::optional<bool> second_of(std::string_view text, std::string_view first, std::string_view second) {
    return text == first || text == second ? std::optional(text == second) : std::nullopt;
}

/// `--format text|json`.
void declare_format(Options& options, bool& is_json);

/// PATH, `--root` and `--config`.
struct ScriptOptions {
    fs::path path;
    std::vector<fs::path> roots;
    driver::Config config = driver::Config::release;

    void declare(Options& options);
};

/// Shows each diagnostic once, also if several programs import its file.
class Checker {
public:
    /// What it has to show goes to `json` instead, if there is one.
    explicit Checker(Console console, JsonReport* json = nullptr) : console_(console), json_(json) {}

    /// Nothing if there are errors.
    std::optional<compiler::Compilation> compile(const fs::path& path, const std::vector<fs::path>& roots);
    std::optional<compiler::Compilation> compile(const Result<compiler::Inputs>& inputs);
    std::optional<compiler::Compilation> compile(const ScriptOptions& scripts) {
        return compile(scripts.path, scripts.roots);
    }

private:
    Console console_;
    JsonReport* json_;
    std::unordered_set<std::string> shown_;
};

/// With its dot, in lower case.
std::string extension_of(const fs::path& path);

/// A slip such as `-o game.migoi` must not cost the user a script.
Result<Done> check_output(const fs::path& output);

/// Keeps the file's encoding and line ends.
Result<Done> rewrite_script(const fs::path& file, std::string_view old_bytes, std::string_view text);

}  // namespace migoi::cli
