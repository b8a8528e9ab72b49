#include <gtest/gtest.h>

#include <migoi/fault.hpp>

namespace migoi {
namespace {

const std::string heading = "a.migoi:1: fault in frame 7: oops\n";

/// Its stack has the lines from 1 to `last`.
FaultReport report_up_to(std::uint32_t last) {
    FaultReport report{"oops", 7, {}};
    for (std::uint32_t line = 1; line <= last; ++line) report.stack.push_back({"f", "a.migoi", line});
    return report;
}

std::string lines(int first, int last) {
    std::string text;
    for (int line = first; line <= last; ++line) text += "    in f (a.migoi:" + std::to_string(line) + ")\n";
    return text;
}

TEST(FaultText, NamesNoPlaceWithoutAStack) { EXPECT_EQ(to_text(report_up_to(0)), "fault in frame 7: oops\n"); }

TEST(FaultText, KeepsBothEndsOfAStackThatIsTooLong) {
    EXPECT_EQ(to_text(report_up_to(24)), heading + lines(1, 24));
    EXPECT_EQ(to_text(report_up_to(25)), heading + lines(1, 12) + "    ... 2 more\n" + lines(15, 25));
    EXPECT_EQ(to_text(report_up_to(100)), heading + lines(1, 12) + "    ... 77 more\n" + lines(90, 100));
}

TEST(FaultText, CountsRepeatsAsOneLine) {
    FaultReport report = report_up_to(24);
    report.stack.resize(100, {"f", "a.migoi", 24});
    EXPECT_EQ(to_text(report), heading + lines(1, 23) + "    in f (a.migoi:24), 77 times\n");
}

}  // namespace
}  // namespace migoi
