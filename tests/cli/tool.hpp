// Runs the `migoi` command as a user would.
#pragma once
#include <gmock/gmock.h>

#include "driver/system.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// Each test works in a folder of its own, which also holds the cache.
class Tool : public ::testing::Test {
protected:
    driver::ProcessResult migoi(const driver::Arguments& arguments) const;

    /// What a command prints, which must succeed and report nothing.
    std::string output(const driver::Arguments& arguments) const;

    /// What a command reports, which must end with `status` and print nothing.
    std::string errors(int status, const driver::Arguments& arguments) const;

    /// Makes `$CXX` a compiler that first runs shell commands.
    void wrap_compiler(const std::string& commands);

    Scratch scratch;
    fs::path tool = tool_path();
    driver::Arguments environment{"MIGOI_CACHE=cache", "CXX="};
};

inline constexpr std::string_view one_shot = R"(<bulletml><action label="top">
    <fire><direction type="aim">0</direction><speed>1 + $rank + $rand</speed><bullet/></fire>
</action></bulletml>)";

}  // namespace migoi::testing
