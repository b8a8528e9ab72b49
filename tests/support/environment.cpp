#include "support/environment.hpp"

#include <algorithm>
#include <sstream>

namespace migoi::testing {

fs::path tests_folder() { return MIGOI_TESTS_FOLDER; }
fs::path tool_path() { return MIGOI_TOOL; }
fs::path cmake_path() { return MIGOI_CMAKE; }

driver::BuildSettings strict_settings(driver::Config config, Compiler compiler) {
    driver::Arguments flags{"-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"};
    std::istringstream more(compiler == Compiler::own ? MIGOI_SANITIZERS : "-O0");
    for (std::string flag; more >> flag;) flags.push_back(flag);
    return {must(driver::find_toolchain(compiler == Compiler::own ? MIGOI_OWN_CXX : MIGOI_OTHER_CXX)), MIGOI_TEST_CACHE,
            config, flags};
}

std::vector<fs::path> test_files(const fs::path& folder, std::initializer_list<std::string_view> extensions) {
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator at(tests_folder() / folder), end; at != end; ++at) {
        if (at->path().filename() == "lib") at.disable_recursion_pending();
        if (std::ranges::count(extensions, at->path().extension().string()) != 0) files.push_back(at->path());
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace migoi::testing
