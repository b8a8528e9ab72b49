// The C++ compiler that builds native modules, and how it is called.
#pragma once
#include <vector>

#include "driver/config.hpp"
#include "driver/files.hpp"
#include "driver/system.hpp"

namespace migoi::driver {

using Arguments = std::vector<std::string>;

struct Toolchain {
    Arguments command;    ///< Such as `ccache g++`.
    std::string version;  ///< What it prints for `--version`.
    fs::path headers;     ///< The folder that holds `migoi/`.
    Arguments launcher;   ///< From `$CMAKE_CXX_COMPILER_LAUNCHER`. It goes before a command that only compiles.

    [[nodiscard]] bool is_clang() const { return version.find("clang") != std::string::npos; }
};

/// Beside an installed tool, or else in the source tree that it was built from.
Result<fs::path> find_headers();

/// `compiler` is a program, or one with arguments after spaces. By default it is `$CXX`, or else `c++`.
Result<Toolchain> find_toolchain(const std::string& compiler = {});

/// The choices that a configuration has.
struct Tuning {
    bool favours_size = false;  ///< For final.
    bool uses_lto = false;      ///< For final.
    bool has_zones = false;     ///< For release: a profiler sees each call.
};

/// For compiling and for linking a shared module. `cmake/migoi-options.cmake` has the same, as
/// `tests/shipping/flags_test.py` checks.
Arguments module_flags(const Toolchain& toolchain, Config config, Tuning tuning);

/// What linking needs besides.
Arguments link_flags(const Toolchain& toolchain);

/// How a run of the compiler on `subject` has failed, and what it said. Status 0 stands for a bad output.
Error compiler_error(const std::string& program, const ProcessResult& result, std::string_view subject);

}  // namespace migoi::driver
