// Saves on a disk that fills up, compilers that fail, and modules that are half written.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <thread>

#include <migoi/modules.hpp>
#include <migoi/watcher.hpp>

#include "outside/hive.hpp"
#include "player/headless/externs.hpp"
#include "runtime/binary_file.hpp"
#include "runtime/whole_file.hpp"

namespace migoi::testing {
namespace {

std::ptrdiff_t files_here() { return std::distance(fs::directory_iterator("."), {}); }

/// Runs `work` in a child whose files cannot grow beyond `size`. A write past that fails, or kills the child.
template <class Work>
int status_with_room_for(std::size_t size, bool is_fatal, Work work) {
    const pid_t child = fork();
    if (child == 0) {
        const rlimit limit{size, size};
        setrlimit(RLIMIT_FSIZE, &limit);
        std::signal(SIGXFSZ, is_fatal ? +[](int /*signal*/) { std::raise(SIGKILL); } : SIG_IGN);
        _exit(work() ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

TEST(Saving, ThePlayerKeepsThePreviousSaveWhenTheDiskIsFullOrItIsKilled) {
    const Scratch scratch;
    write("game.migoi", "import \"migoi/player\";\ntask main() { while (true) { save_game(); wait; } }\n");
    player::Externs externs;
    Bindings bindings;
    externs.bind(bindings);
    World world(must(compile("game.migoi", bindings)));
    must(world.start_main());
    externs.keep_saves_in("slot");
    const auto play = [&] {
        run_for(world, 1);
        return error_of(externs.finish_step(world));
    };
    ASSERT_EQ(play(), "");
    const std::string previous = read("slot");
    for (const std::size_t room : {std::size_t{0}, std::size_t{1}, previous.size() / 2, previous.size() - 1}) {
        EXPECT_TRUE(WIFSIGNALED(status_with_room_for(room, true, [&] { return play().empty(); })));
        EXPECT_EQ(read("slot"), previous);
        EXPECT_EQ(status_with_room_for(room, false, [&] { return play() == "cannot write `slot`: File too large"; }),
                  0);
        EXPECT_EQ(read("slot"), previous);
        EXPECT_EQ(files_here(), 2) << "a temporary file is left";
    }
    ASSERT_EQ(play(), "");
    EXPECT_NE(read("slot"), previous);
}

TEST(Saving, RivalsInOneFolderLeaveEachOthersDraftsAlone) {
    const Scratch scratch;
    runtime::Draft slow = must(runtime::Draft::of("slow", runtime::FileKind::precious));
    must(slow.append("begun first"));
    const auto keep_writing = [](char letter) {
        for (int i = 0; i < 200; ++i) {
            must(runtime::write_whole_file("shared", std::string(100, letter), runtime::FileKind::derived));
            const std::string found = read("shared");
            EXPECT_EQ(found, std::string(100, found[0]));
        }
    };
    auto rival = std::async(std::launch::async, keep_writing, 'a');
    keep_writing('b');
    rival.get();
    must(slow.commit());
    EXPECT_EQ(read("slow"), "begun first");
    EXPECT_EQ(files_here(), 2);
}

TEST(HalfWrittenModule, IsRefusedWhereverItEndsAndTheWorldGoesOnWithTheEarlierOne) {
    const Scratch scratch;
    const std::string whole = read(MIGOI_HIVE_MODULE);
    const Bindings bindings = hive_bindings();
    World world(native_hive(), quietly());
    must(world.start_main());
    run_for(world, 2);

    write("final/hive.so", whole);
    constexpr std::size_t headers = 1024;
    for (std::size_t size = whole.size(); size > 0;) {
        size -= size < 2 * headers || size > whole.size() - headers ? 1 : headers - 3;
        fs::resize_file("final/hive.so", size);
        ASSERT_THAT(error_of(load("final/hive.so", bindings)), HasSubstr("the file is incomplete")) << size;
    }
    // A linker or a copier may set the length first.
    for (const std::size_t size : {std::size_t{0}, headers, whole.size() / 2}) {
        write("final/hive.so", whole.substr(0, size) + std::string(whole.size() - size, '\0'));
        ASSERT_THAT(error_of(load("final/hive.so", bindings)), HasSubstr("the file is incomplete")) << size;
    }
    run_for(world, 2);

    write("release/hive.so", whole);
    const ChosenBuild chosen = must(load_folder(".", "hive", bindings));
    EXPECT_THAT(to_text(chosen), ::testing::ContainsRegex("took ./release/hive.so\n.*final/hive.so: the file is inc"));
    EXPECT_TRUE(world.swap(chosen.program));
    run_for(world, 2);
    EXPECT_EQ(must(world.get<std::vector<std::string>>("log")).size(), 2U);
}

/// The compiler does as the file `mood` says, if there is one: with `$out` as its output, and in place of `"$@"`.
class FailingCompiler : public ::testing::TestWithParam<bool> {
protected:
    FailingCompiler() {
        write_program("moody", "for out; do :; done\n[ \"$2\" != --version ] && [ -e mood ] && . ./mood\nexec \"$@\"");
        write("include/migoi/empty.hpp", "");
        settings.toolchain.command.insert(settings.toolchain.command.begin(), "./moody");
        settings.toolchain.headers = "include";
        settings.cache = "cache";
        if (GetParam()) settings.toolchain.launcher = {"env"};
    }

    [[nodiscard]] Result<Done> build(int number) const {
        const std::string text =
            fmt::format("extern \"C\" [[gnu::visibility(\"default\")]] int f{}() {{ return 0; }}", number);
        return driver::build_library({"f", {{"f.cpp", text}}}, settings, "f.so");
    }

    Scratch scratch;
    driver::BuildSettings settings = strict_settings(driver::Config::debug);
};

const std::string half_of_output = R"("$@"; truncate -s $(($(wc -c <"$out") / 2)) "$out")";

TEST_P(FailingCompiler, GivesAnErrorKeepsTheOldModuleAndPoisonsNoCache) {
    const std::string incomplete = "reported success, but its output is missing or incomplete";
    std::vector<std::pair<std::string, std::string>> moods{
        {"echo no licence >&2; exit 3", "ended with status 3 on .*:\nno licence"},
        {half_of_output + "; kill -9 $$", "was ended by signal 9"},
        {"exit 0", incomplete},
        {": >\"$out\"; exit 0", incomplete},
        {half_of_output + "; exit 0", incomplete},
        {"echo 'in no known format' >\"$out\"; exit 0", "cannot load the module|ended with status"},
    };
    if (GetParam()) moods.back().first = "case \"$*\" in *-shared*) ;; *) " + moods.back().first + "; esac";
    int number = 0;
    must(build(number));
    for (const auto& [mood, message] : moods) {
        SCOPED_TRACE(mood);
        const std::string before = read("f.so");
        write("mood", mood);
        EXPECT_THAT(error_of(build(++number)), ::testing::ContainsRegex(message));
        EXPECT_EQ(read("f.so"), before);
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator("."))
            EXPECT_THAT(entry.path().string(), ::testing::Not(HasSubstr(".tmp")));
        fs::remove("mood");
        must(build(number));
        EXPECT_NE(runtime::find_symbol(must(runtime::open_library("f.so")), fmt::format("f{}", number)), nullptr);
    }
}

TEST_P(FailingCompiler, WhatHasBeenCutShortInTheCacheIsBuiltAgain) {
    must(build(0));
    int cut = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator("cache")) {
        if (runtime::wholeness_of(entry) != runtime::Wholeness::whole) continue;
        fs::resize_file(entry, entry.file_size() / 3);
        ++cut;
    }
    EXPECT_EQ(cut, 1);
    must(build(0));
    EXPECT_NE(runtime::find_symbol(must(runtime::open_library("f.so")), "f0"), nullptr);
}

TEST_P(FailingCompiler, ALibraryMayBeLargerThanAnyFileThatIsRead) {
    constexpr std::uintmax_t size = std::uintmax_t{1025} << 20;
    write("mood", fmt::format(R"(case "$*" in *-shared*) "$@"; truncate -s {} "$out"; exit; esac)", size));
    must(build(0));
    EXPECT_EQ(fs::file_size("f.so"), size);
    EXPECT_THAT(error_of(driver::read_file("f.so")), HasSubstr("it is larger than"));
    EXPECT_NE(runtime::find_symbol(must(runtime::open_library("f.so")), "f0"), nullptr);
}

INSTANTIATE_TEST_SUITE_P(AtOnceAndPiecewise, FailingCompiler, ::testing::Bool());

/// Updates until there is news.
WatchResult next_news(Watcher& watcher, World& world) {
    while (true) {
        WatchResult news = watcher.update(world);
        if (news.reloaded || news.swapped_to_native || news.error) return news;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

bool is_native(const World& world, std::string_view routine) {
    const std::vector<RoutineStatus> all = world.program().routines();
    return std::ranges::any_of(all, [&](const RoutineStatus& one) { return one.name == routine && one.is_native; });
}

TEST(Watching, EditsArriveAndTheEarlierModuleGoesOnWhenTheCompilerIsMissingOrWritesHalfALibrary) {
    const Scratch scratch;
    fs::copy(hive_file(""), "hive");
    write("half.so", read(MIGOI_HIVE_MODULE).substr(0, fs::file_size(MIGOI_HIVE_MODULE) / 4));
    write_program("halving", "for out; do :; done\n[ \"$1\" = --version ] || cp half.so \"$out\"");
    setenv("MIGOI_CACHE", "cache", 1);  // NOLINT(concurrency-mt-unsafe)
    for (const std::string compiler : {"./missing", "./halving"}) {
        setenv("CXX", compiler.c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
        World world(native_hive(), quietly());
        must(world.start_main());
        Watcher watcher("hive/hive.migoi", {.builds_native = true});
        const auto next_error = [&] { return next_news(watcher, world).error.value_or(Error{}).message; };
        if (compiler == "./missing") {
            EXPECT_THAT(next_error(), HasSubstr("cannot run `./missing`"));
        }
        write("hive/hive.migoi", read(hive_file("hive.migoi")) + "string added() { return \"" + compiler + "!\"; }\n");
        EXPECT_TRUE(next_news(watcher, world).reloaded);
        if (compiler == "./halving") {
            EXPECT_THAT(next_error(), HasSubstr("its output is missing or incomplete"));
        }
        run_for(world, 6);
        EXPECT_EQ(must(world.call(must(world.program().function<std::string()>("added")))), compiler + "!");
        EXPECT_TRUE(is_native(world, "stumble(int)"));
    }
    for (const char* name : {"CXX", "MIGOI_CACHE"}) unsetenv(name);  // NOLINT(concurrency-mt-unsafe)
}

}  // namespace
}  // namespace migoi::testing
