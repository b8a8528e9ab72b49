// Where a debugger can stop.
#include <gtest/gtest.h>

#include "compiler/debug_build.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

std::vector<std::uint32_t> lines_with_stops(const std::string& label) {
    const std::string loop = label + ": for (var i in 0..3) {\nif (i == 2)\nbreak " + label + ";\nprint(i);\n}\n";
    const compiler::DebugBuild build(inputs_of("void main() {\n" + loop + "}\n"), detail::Config::debug);
    std::vector<std::uint32_t> lines;
    for (const compiler::Probe& probe : build.info().probes) lines.push_back(probe.line);
    return lines;
}

TEST(Probes, NoLabelPassesForOneOfTheCompilers) {
    const std::vector<std::uint32_t> usual = lines_with_stops("outer");
    EXPECT_EQ(std::ranges::count(usual, 4U), 1);
    for (const char* label : {"sort", "choice", "state", "until", "poll"})
        EXPECT_EQ(lines_with_stops(label), usual) << label;
}

}  // namespace
}  // namespace migoi::testing
