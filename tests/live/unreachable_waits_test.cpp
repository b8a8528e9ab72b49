// An edit may leave a routine at a wait that its code no longer reaches. It goes on from there, to a proper end.
#include "live/game.hpp"

namespace migoi::testing {
namespace {

TEST(UnreachableWaits, ATaskGoesOnToItsEnd) {
    for (const char* barrier : {"return;", "while (true) {}", "fault(\"no\");", "if (true) return; else return;"}) {
        Game game("task t() { /**/ wait 3 frames; print(1); } task main() { wait t(); print(2); }", 1);
        EXPECT_EQ(game.edit({{"/**/", barrier}}), "");
        EXPECT_EQ(game.run(5), "1 2 ") << barrier;
    }
}

TEST(UnreachableWaits, ABranchGoesOnToItsEnd) {
    Game game("task main() { sync { { /**/ wait 2 frames; print(1); } wait 3 frames; } print(2); }", 1);
    EXPECT_EQ(game.edit({{"/**/", "return;"}}), "");
    EXPECT_EQ(game.run(5), "1 2 ");
}

TEST(UnreachableWaits, ATaskWithNothingToReturnFaults) {
    Game game("task int t() { wait 3 frames; return 1; } task main() { var n = wait t(); print(n); }", 1);
    EXPECT_EQ(game.edit({{"wait 3 frames; return 1;", "return 1; wait 3 frames;"}}), "");
    EXPECT_THAT(game.run(5), HasSubstr("no `return` follows the wait"));
}

}  // namespace
}  // namespace migoi::testing
