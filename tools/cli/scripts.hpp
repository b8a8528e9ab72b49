// What the commands that compile scripts have in common.
#pragma once
#include <unordered_set>

#include "cli/options.hpp"
#include "driver/sources.hpp"

namespace migoi::cli {

namespace fs = std::filesystem;

inline constexpr const char* path_help = "A script, a BulletML file, or a folder of them";

void declare_roots(Options& options, std::vector<fs::path>& roots);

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
    explicit Checker(Console console) : console_(console) {}

    /// Nothing if there are errors.
    std::optional<compiler::Compilation> compile(const fs::path& path, const std::vector<fs::path>& roots);
    std::optional<compiler::Compilation> compile(const ScriptOptions& scripts) {
        return compile(scripts.path, scripts.roots);
    }

private:
    Console console_;
    std::unordered_set<std::string> shown_;
};

/// A slip such as `-o game.migoi` must not cost the user a script.
Result<Done> check_output(const fs::path& output);

}  // namespace migoi::cli
