// What a script passes by value is a copy, also to a function of the game's that takes a reference.
#include "embedding/back_ends.hpp"

namespace migoi::testing {
namespace {

TEST(Aliasing, AnArgumentDoesNotFollowTheVariableThatTheGameChanges) {
    Bindings game;
    game.function("add_twice", [](int& total, const int& amount) {
        total += amount;
        total += amount;
    });
    const Program program = take(compile_source(R"(
        extern void add_twice(inout int total, int amount);
        int tripled(int number) {
            int total = number;
            add_twice(total, total);
            return total;
        })",
                                                game));
    World world(program);
    EXPECT_EQ(take(world.call(take(program.function<int(int)>("tripled")), 5)), 15);
}

}  // namespace
}  // namespace migoi::testing
