// Where long stretches of code pay out of the loop budget. Payments that bound nothing only clutter generated C++.
#include <gtest/gtest.h>

#include "driver/module_source.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

/// Of a loop in which `rest` follows a statement that costs a few turns.
bool loop_pays(const std::string& head, const std::string& rest) {
    const std::string text = "model M { float x; " + head + " { while (x < 9) { print(x); " + rest + " } } }";
    return std::ranges::any_of(driver::generate_module(compile_text(text), "m").files,
                               [](const auto& file) { return file.text.find("MIGOI_TICKS") != std::string::npos; });
}

TEST(Prices, AStatesLoopThatWaitsInEveryTurnRunsOnCredit) {
    for (const char* rest : {"wait;", "wait 20 frames;", "wait x seconds;", "wait; if (x > 1) continue;",
                             "if (x > 1) break; wait;", "for (var i in 0..2) { if (x > i) continue; } wait;"})
        EXPECT_FALSE(loop_pays("state S", rest)) << rest;
}

TEST(Prices, ALoopThatMaySpinPays) {
    for (const char* rest : {"", "wait 0 frames;", "wait int(x) frames;", "if (x > 1) wait;", "wait until x > 1;",
                             "if (x > 1) continue; wait;", "race { wait; x += 1; }"})
        EXPECT_TRUE(loop_pays("state S", rest)) << rest;
    EXPECT_TRUE(loop_pays("task t()", "wait;"));
}

}  // namespace
}  // namespace migoi::testing
