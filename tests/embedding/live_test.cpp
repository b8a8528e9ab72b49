// Swaps, reloads, saves and snapshots, as a game does them.
#include <dlfcn.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "embedding/back_ends.hpp"

namespace migoi::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string walker_path = MIGOI_EMBEDDING_FOLDER "/live/walker.migoi";

struct Armour {
    int plates = 0;
};

std::string walker_with(const std::string& from, const std::string& to) {
    std::ostringstream text;
    text << std::ifstream(walker_path).rdbuf();
    return text.str().replace(text.str().find(from), from.size(), to);
}

std::vector<std::string> interpreted_in(const Program& program) {
    std::vector<std::string> names;
    for (const RoutineStatus& routine : program.routines()) {
        if (!routine.is_native) names.emplace_back(routine.name);
    }
    return names;
}

bool is_module_loaded() {
    void* handle = dlopen(MIGOI_LIVE_MODULE, RTLD_NOW | RTLD_NOLOAD);
    return handle != nullptr && dlclose(handle) == 0;
}

class Live : public ::testing::Test {
protected:
    Live() { std::filesystem::create_directories(folder); }
    ~Live() override { std::filesystem::remove_all(folder); }

    Bindings bind() {
        Bindings bound;
        bound.function("note", [this](int steps) {
            notes.push_back(steps);
            if (in_callback) in_callback();
        });
        bound.component<Armour>("Armour").field("plates", &Armour::plates);
        return bound;
    }
    void steps(int count) {
        for (int i = 0; i < count; ++i) ASSERT_EQ(message_of(world.step()), "");
    }

    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("migoi-live-" + std::to_string(getpid()));
    std::vector<int> notes;
    std::function<void()> in_callback;
    Bindings game = bind();
    Program interpreted = take(compile(walker_path, game));
    World world{interpreted};
    Entity walker = take(world.spawn("Walker"));
};

TEST_F(Live, AThousandSwapsKeepTheStateAndUnloadTheLibrary) {
    World straight(interpreted);
    take(straight.spawn("Walker"));
    for (int cycle = 0; cycle < 1000; ++cycle) {
        ASSERT_EQ(message_of(world.swap(take(load(MIGOI_LIVE_MODULE, game)))), "");
        ASSERT_TRUE(is_module_loaded());
        ASSERT_THAT(interpreted_in(world.program()), IsEmpty());
        steps(1);
        ASSERT_EQ(message_of(world.swap(interpreted)), "");
        ASSERT_FALSE(is_module_loaded());
        steps(1);
        straight.step();
        straight.step();
    }
    EXPECT_EQ(world.hash(), straight.hash());
    EXPECT_EQ(take(world.get<int>(walker, "steps")), 666);
}

TEST(LiveTasks, AnExternTaskGoesOnFromItsSavedProgress) {
    std::string calls;
    Bindings game;
    const auto begin = [&](int frames) { return calls += "begin ", frames; };
    const auto poll = [&](int& left) {
        return calls += std::to_string(left) + " ", left-- == 0 ? std::optional(7) : std::nullopt;
    };
    game.task("work", begin, poll, [&](int /*left*/) { calls += "cancel "; });
    const Program program = take(compile_source(
        "extern task int work(int frames) with int; int got; task main() { got = wait work(3); }", game));
    World first(program);
    take(first.start_main());
    first.step();
    first.step();
    World second(program);
    take(second.load(take(first.save())));
    second.step();
    second.step();
    EXPECT_EQ(calls, "begin 3 2 1 0 ");
    EXPECT_EQ(take(second.get<int>("got")), 7);
}

TEST_F(Live, AReloadKeepsTheWaitAndWhatItCanOfTheNativeCode) {
    const Program edited = take(compile_source(walker_with("return 1;", "return 10;"), game));
    EXPECT_THAT(message_of(world.swap(edited)), HasSubstr("reload"));
    world.add<std::string>(walker, "stays");
    steps(4);
    const MigrationReport report = take(world.reload(take(edited.with_native(take(load(MIGOI_LIVE_MODULE, game))))));
    EXPECT_EQ(to_text(report), "kept 1 entity, 1 track and 0 fibers\n");
    EXPECT_THAT(interpreted_in(world.program()), ElementsAre("stride()", "Walker.Walk"));
    steps(2);
    EXPECT_THAT(notes, ElementsAre(1, 11));
    EXPECT_EQ(*world.find<std::string>(walker), "stays");
}

TEST_F(Live, AReloadThatNeedsAnotherBindingChangesNothing) {
    Bindings more = bind();
    more.function("other", [] {});
    const std::uint64_t before = world.hash();
    EXPECT_THAT(message_of(world.reload(take(compile_source("extern void other();", more)))), HasSubstr("other"));
    EXPECT_EQ(world.hash(), before);
}

TEST_F(Live, ASaveHoldsRegisteredComponentsAndTheGamesData) {
    const std::string path = (folder / "slot").string();
    world.add(walker, Armour{3});
    steps(4);
    ASSERT_EQ(message_of(world.save_to(path, "level 2")), "");
    const std::uint64_t saved = world.hash();

    World other(take(load(MIGOI_LIVE_MODULE, game)));
    other.add<std::string>(take(other.create()), "goes");
    EXPECT_EQ(take(other.load_from(path)).game_data, "level 2");
    EXPECT_EQ(other.hash(), saved);
    EXPECT_EQ(other.find<Armour>(walker)->plates, 3);
    EXPECT_EQ(other.find<std::string>(walker), nullptr);
    other.step();
    other.step();
    EXPECT_THAT(notes, ElementsAre(1, 2));
}

TEST_F(Live, ALoadThatFailsLeavesTheWorldWhole) {
    const std::string bytes = take(world.save());
    world.add<std::string>(walker, "stays");
    steps(3);
    const std::uint64_t before = world.hash();
    EXPECT_NE(message_of(world.load(bytes.substr(0, bytes.size() - 1))), "");
    EXPECT_THAT(message_of(world.load_from((folder / "none").string())), HasSubstr("none"));

    World crowd(interpreted);
    for (int i = 0; i < 20; ++i) take(crowd.spawn("Walker"));
    World small(interpreted, {.limits = {.entities = 5}});
    const Entity only = take(small.create());
    small.add<std::string>(only, "stays");
    EXPECT_NE(message_of(small.load(take(crowd.save()))), "");
    EXPECT_EQ(*small.find<std::string>(only), "stays");
    EXPECT_EQ(world.hash(), before);
}

TEST_F(Live, ARestoreGoesBackAndKnowsWhatRunsAgain) {
    Snapshot snapshot;
    EXPECT_EQ(message_of(world.restore(snapshot)), "the snapshot has not been taken");
    world.add<std::string>(walker, "before");
    ASSERT_EQ(message_of(world.snapshot(snapshot)), "");
    *world.find<std::string>(walker) = "after";
    std::vector<bool> reruns;
    in_callback = [&] { reruns.push_back(world.is_rerun()); };
    steps(3);
    ASSERT_EQ(message_of(world.restore(snapshot)), "");
    EXPECT_EQ(*world.find<std::string>(walker), "before");
    steps(6);
    EXPECT_THAT(notes, ElementsAre(1, 1, 2));
    EXPECT_THAT(reruns, ElementsAre(false, true, false));
    take(world.reload(interpreted));
    EXPECT_THAT(message_of(world.restore(snapshot)), HasSubstr("reload"));
}

TEST_F(Live, AllAreRefusedFromInsideACallback) {
    Snapshot snapshot;
    world.snapshot(snapshot);
    const std::string bytes = take(world.save());
    std::vector<std::string> messages;
    in_callback = [&] {
        messages = {message_of(world.swap(interpreted)),
                    message_of(world.reload(interpreted)),
                    message_of(world.save()),
                    message_of(world.load(bytes)),
                    message_of(world.snapshot(snapshot)),
                    message_of(world.restore(snapshot))};
    };
    steps(3);
    EXPECT_THAT(messages, ::testing::AllOf(::testing::SizeIs(6), ::testing::Each(HasSubstr("inside a callback"))));
}

TEST_F(Live, AWatcherReloadsAtOnceAndSwapsToNativeLater) {
    const std::string path = (folder / "walker.migoi").string();
    std::ofstream(path) << walker_with("", "");
    Watcher watcher(path, {.config = Config::debug, .builds_native = true});
    take(world.reload(take(compile(path, game))));
    const auto next_news = [&] {
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
            if (WatchResult news = watcher.update(world); news.reloaded || news.swapped_to_native || news.error)
                return news;
        }
    };
    ASSERT_TRUE(next_news().swapped_to_native);
    steps(4);

    std::ofstream(path) << walker_with("return 1;", "return one;");
    EXPECT_THAT(next_news().error.value_or(Error{}).message, HasSubstr("walker.migoi:3:23: error"));
    std::ofstream(path) << walker_with("return 1;", "return 100;");
    ASSERT_TRUE(next_news().reloaded);
    EXPECT_THAT(interpreted_in(world.program()), ElementsAre("stride()", "Walker.Walk"));
    ASSERT_TRUE(next_news().swapped_to_native);
    EXPECT_THAT(interpreted_in(world.program()), IsEmpty());
    steps(2);
    EXPECT_THAT(notes, ElementsAre(1, 101));
}

}  // namespace
}  // namespace migoi::testing
