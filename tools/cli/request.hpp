// What the user asks of the tool, and how it answers.
#pragma once
#include <filesystem>
#include <iosfwd>

#include "driver/config.hpp"
#include "driver/run.hpp"

namespace migoi::cli {

enum class Command : std::uint8_t { check, run, verify, generate, build, disassemble, inspect };

struct Request {
    Command command = Command::check;
    std::vector<std::filesystem::path> paths;  ///< Only `check` and `inspect` have more than one.
    std::vector<std::filesystem::path> roots;
    std::filesystem::path output;
    driver::Config config = driver::Config::release;
    driver::RunOptions run;
    bool native = false;
    std::optional<std::int32_t> swap_every;
    bool hash = false;
    std::optional<std::filesystem::path> trace;  ///< `-` is standard output.
    bool emitter = false;
    std::optional<std::filesystem::path> save;
    std::optional<std::filesystem::path> load;
    bool json = false;
};

enum class ExitStatus : std::uint8_t { done, bad_input, bad_usage, faulted, differ };

struct Console {
    std::ostream& out;
    std::ostream& errors;
};

}  // namespace migoi::cli
