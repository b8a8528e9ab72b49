// A world on a job's small stack. `./dev platforms` tries more ways to recurse, on fibers too.
#include "embedding/game.hpp"
#include "platforms/game/stacks.hpp"
#include "runtime/replay/recording.hpp"

namespace migoi::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::size_t small_stack = 192 * 1024;
#ifdef __SANITIZE_THREAD__
/// ThreadSanitizer keeps its own data on a thread's stack, which takes most of this.
constexpr std::size_t small_thread = std::size_t{1280} * 1024;
#else
constexpr std::size_t small_thread = small_stack;
#endif
constexpr const char* out_of_stack = "nested too deeply for the C++ stack";

class Stack : public GameTest {
protected:
    /// Goes from the scripts to the game and back, until `turns` reaches `most`.
    void echo(World& in, int most) {
        turns = 0;
        level.actions["noise"] = [this, most](Context& cx) {
            if (++turns < most) cx.world().call(function<void()>("shout"));
        };
        in.call(function<void()>("shout"));
    }

    int turns = 0;
};

TEST_P(Stack, ASmallThreadFaultsAndALargeOneStillReachesTheLimit) {
    take(world.spawn("Echo"));
    on_thread(small_thread, [&] { echo(world, 5); });
    EXPECT_EQ(turns, 5);
    EXPECT_THAT(log(), ElementsAre());

    on_thread(small_thread, [&] { echo(world, INT32_MAX); });
    EXPECT_THAT(log(), ElementsAre(HasSubstr(out_of_stack)));
    echo(world, INT32_MAX);
    EXPECT_THAT(log(), ElementsAre(HasSubstr("nested more than 1000 deep")));
}

TEST_P(Stack, TheGameMaySayHowMuchIsFree) {
    World modest(program, options({.stack = small_stack}));
    take(modest.spawn("Echo"));
    echo(modest, INT32_MAX);
    EXPECT_GT(turns, 5);
    EXPECT_THAT(log(), ElementsAre(HasSubstr(out_of_stack)));
}

TEST_P(Stack, ABoundFunctionMayCallBackFromAnotherThread) {
    take(world.spawn("Echo"));
    EXPECT_TRUE(do_it("it", [&](Context& cx) {
        on_thread(small_thread, [&] { echo(world, INT32_MAX); });
        EXPECT_EQ(take(cx.world().call(function<int(int)>("twice"), 1)), 1002);
    }));
    EXPECT_THAT(log(), ElementsAre(HasSubstr(out_of_stack), "did it", "after it"));
}

TEST_P(Stack, HandlersOfTheGameThatSendWithoutEndFault) {
    const Connection again =
        world.on<Damage>([&](Entity /*sender*/, const Damage& damage) { world.broadcast(damage); });
    on_thread(small_stack, [&] { world.broadcast(Damage{}); });
    EXPECT_THAT(log(), ElementsAre(HasSubstr("calls are nested")));
}

TEST_P(Stack, ADeepValueInARecordingIsRefusedOnASmallThread) {
    std::string written;
    ASSERT_TRUE(world.record([&](std::string_view piece) { written += piece; }));
    const std::string beginning = written;
    ASSERT_TRUE(world.stop_recording());
    std::string entry{static_cast<char>(embed::Act::create)};
    for (int depth = 0; depth < 3000; ++depth) entry += "\x01\x0d";  // One item, which is a list.
    Replay replay = take(Replay::open(beginning + embed::encode_chunk({embed::Chunk::Kind::frame, entry}), program));
    on_thread(small_thread, [&] { EXPECT_THAT(message_of(replay.step()), HasSubstr("nested too deeply")); });
}

MIGOI_ON_BOTH_BACK_ENDS(Stack);

}  // namespace
}  // namespace migoi::testing
