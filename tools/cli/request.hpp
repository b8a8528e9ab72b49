// What the user asks of the tool, and how it answers.
#pragma once
#include <filesystem>
#include <iosfwd>

#include "driver/config.hpp"
#include "driver/run.hpp"

namespace migoi::cli {

enum class Command : std::uint8_t { check, run, verify, generate, build, disassemble };

struct Request {
    Command command = Command::check;
    std::vector<std::filesystem::path> paths;  ///< Only `check` has more than one.
    std::vector<std::filesystem::path> roots;
    std::filesystem::path output;
    driver::Config config = driver::Config::release;
    driver::RunOptions run;
    bool native = false;
    bool hash = false;
    std::optional<std::filesystem::path> trace;  ///< `-` is standard output.
    bool emitter = false;
};

enum class ExitStatus : std::uint8_t { done, bad_input, bad_usage, faulted, differ };

struct Console {
    std::ostream& out;
    std::ostream& errors;
};

}  // namespace migoi::cli
