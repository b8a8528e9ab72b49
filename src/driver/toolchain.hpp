// The C++ compiler that builds native modules, and how it is called.
#pragma once
#include <vector>

#include "driver/config.hpp"
#include "driver/files.hpp"

namespace migoi::driver {

using Arguments = std::vector<std::string>;

struct Toolchain {
    Arguments command;    ///< Such as `ccache g++`.
    std::string version;  ///< What it prints for `--version`.
    fs::path headers;     ///< The folder that holds `migoi/`.

    [[nodiscard]] bool is_clang() const { return version.find("clang") != std::string::npos; }
};

/// Beside an installed tool, or else in the source tree that it was built from.
Result<fs::path> find_headers();

/// `compiler` is a program, or one with arguments after spaces. By default it is `$CXX`, or else `c++`.
Result<Toolchain> find_toolchain(const std::string& compiler = {});

/// What every module needs to compute the same bits as the interpreter.
Arguments semantic_flags();

/// Given FMA instructions, the vectoriser of g++ 12 uses them even with contraction off.
inline constexpr std::string_view x86_flag = "-mno-fma";

/// A library with a GNU-unique symbol can never be unloaded.
inline constexpr std::string_view gcc_flag = "-fno-gnu-unique";

Arguments optimisation_flags(Config config);

/// The macro that tells generated code its configuration. Empty for release.
std::string_view config_macro(Config config);

/// The command that builds a shared library, without its input and output.
Arguments library_command(const Toolchain& toolchain, Config config, const Arguments& more_flags);

}  // namespace migoi::driver
