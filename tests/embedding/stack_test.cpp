// A world on a job's small stack. `./dev platforms` tries more ways to recurse, on fibers too.
#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

#include <migoi/watcher.hpp>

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

/// Its `deep` gives `490 * term`, and is close to the limits on both nesting and operations.
std::string deep_script(int term) {
    std::string sum = "n";
    for (int count = 1; count < 490; ++count) sum += " + n";
    return "int deep() { int n = " + std::to_string(term) + " + frame * 0;" + std::string(95, '{') + "return " + sum +
           ";" + std::string(95, '}') + "}";
}

int result_of_deep(World& world) { return take(world.call(take(world.program().function<int()>("deep")))); }

TEST(CompilersStack, IsItsOwnOnASmallOneWhileTheHooksStayWithTheCaller) {
    for (const auto on_small_stack : {on_thread, on_fiber}) {
        Result<Program> compiled = Error{};
        on_small_stack(small_thread, [&] {
            const std::thread::id caller = std::this_thread::get_id();
            std::vector<std::thread::id> hooks;
            const auto read = [&](const std::string& path) {
                hooks.push_back(std::this_thread::get_id());
                return path == "main.migoi" ? "import \"idle.shot\";" + deep_script(1) : "wait 0.5";
            };
            const auto warn = [&](std::string_view /*text*/) { hooks.push_back(std::this_thread::get_id()); };
            compiled = compile("main.migoi", {}, {.read = read, .warn = warn});
            EXPECT_THAT(hooks, ElementsAre(caller, caller, caller));
        });
        World world(take(std::move(compiled)));
        EXPECT_EQ(result_of_deep(world), 490);
    }
}

TEST(CompilersStack, PassesOnWhatAHookThrows) {
    on_thread(small_thread, [] {
        const auto refuse = [](const std::string& /*path*/) -> std::string { throw std::runtime_error("no"); };
        EXPECT_THAT(message_of(compile("main.migoi", {}, {.read = refuse})), HasSubstr("hook threw an exception"));
        const auto starve = [](const std::string& /*path*/) -> std::string { throw std::bad_alloc(); };
        EXPECT_EQ(message_of(compile("main.migoi", {}, {.read = starve})), "out of memory");
    });
}

TEST(CompilersStack, ServesAWatcherToo) {
    const std::string path = ::testing::TempDir() + "deep" + std::to_string(std::random_device()()) + ".migoi";
    std::ofstream(path) << deep_script(1);
    World world(take(compile(path)));
    on_thread(small_thread, [&] {
        Watcher watcher(path);
        std::ofstream(path) << deep_script(10);
        static_cast<void>(watcher.update(world));
        EXPECT_TRUE(watcher.update(world).reloaded);
    });
    std::filesystem::remove(path);
    EXPECT_EQ(result_of_deep(world), 4900);
}

}  // namespace
}  // namespace migoi::testing
