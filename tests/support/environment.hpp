// Where the tests find their files and tools.
#pragma once
#include "driver/library_cache.hpp"

namespace migoi::testing {

namespace fs = std::filesystem;

fs::path tests_folder();
fs::path tool_path();
fs::path cmake_path();

enum class Compiler : std::uint8_t {
    own,    ///< The one that built the tests, with their sanitizers.
    other,  ///< The other of g++ and clang++. To save time it does not optimise.
};

/// Strict warnings as errors, and a cache in the build folder.
driver::BuildSettings strict_settings(driver::Config config, Compiler compiler = Compiler::own);

/// The files with one of these extensions below `tests/<folder>`, in order. Those in a folder `lib` are only there to
/// be imported, and are left out.
std::vector<fs::path> test_files(const fs::path& folder, std::initializer_list<std::string_view> extensions);

/// Throws the error, which fails the test.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

/// Empty if there is none.
template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "" : result.error().message;
}

}  // namespace migoi::testing
