// The example game is played again and again in one world, which is edited, swapped, saved and rolled back meanwhile.
#include <unistd.h>

#include <fstream>

#include <migoi/tiled.hpp>
#include <migoi/watcher.hpp>

#include "driver/system.hpp"
#include "heap_meter.hpp"
#include "outside/hive.hpp"
#include "player/headless/externs.hpp"
#include "runtime/embed/session.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

/// In bytes.
struct Usage {
    std::uint64_t arena = 0;
    std::uint64_t heap = 0;
    std::uint64_t process = 0;
};

std::uint64_t resident_bytes() {
    std::uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

bool is_mapped(const std::string& library) {
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        if (line.ends_with(library)) return true;
    }
    return false;
}

class Soak : public ::testing::Test {
protected:
    Soak() {
        externs_.bind(bindings_);
        tiled::bind(bindings_, &map_);
        must(driver::build_library(driver::generate_module(compile_file("game"), "nightjar"),
                                   strict_settings(driver::Config::debug), library_));
        interpreted_ = must(compile("game", bindings_, {.config = Config::debug}));
        const auto print = [this](std::string_view line) { has_won_ = has_won_ || line.starts_with("Won"); };
        const auto fail = [](const FaultReport& fault) { ADD_FAILURE() << to_text(fault); };
        world_.emplace(interpreted_, WorldOptions{.print = print, .on_fault = fail});
        must(tiled::spawn(*world_, map_));
        must(world_->start_main());
        beginning_ = must(world_->save());
    }

    /// The autopilot plays from the title until it has won.
    void play() {
        restart();
        step("tab");
        while (!has_won_) {
            ASSERT_LT(world_->frame(), 20'000) << "the autopilot has lost";
            if (world_->frame() % 1000 == 500) edit();
            if (world_->frame() % 1000 == 800) save_and_load();
            disturb_and_step();
        }
    }

    /// The hero stands at the gate while the guards patrol. Without loads and reloads, the world keeps one arena.
    void start_lingering() {
        restart();
        for (const char* key : {"enter", "", "", "", "", "enter"}) step(key);
    }
    void linger(int count) {
        for (int frame = 0; frame < count; ++frame) disturb_and_step();
    }

    /// On the interpreter, so that all samples are alike.
    Usage measure() {
        if (is_native_) swap();
        return {embed::Session::of(*world_).world->arena.bytes_in_use(), bench::bytes_held(), resident_bytes()};
    }

    std::int64_t frames = 0;
    int edits = 0;
    int swaps = 0;

private:
    static fs::path copy_of_game() {
        fs::copy(tests_folder().parent_path() / "examples/nightjar/game", "game", fs::copy_options::recursive);
        return "game";
    }

    void restart() {
        must(world_->load(beginning_));
        has_won_ = false;
    }

    void step(std::string_view key = "") {
        player::Input input;
        if (!key.empty()) input.down = input.pressed.set(player::key_named(key));
        externs_.feed(*world_, input);
        run_for(*world_, 1);
        must(externs_.finish_step(*world_));
        ++frames;
    }

    void disturb_and_step() {
        if (world_->frame() % 350 == 0) swap();
        if (world_->frame() % 100 == 50) roll_back();
        if (world_->frame() % 60 == 0) must(externs_.draw(*world_));
        step();
    }

    void swap() {
        is_native_ = !is_native_;
        ASSERT_TRUE(
            world_->swap(is_native_ ? must(interpreted_.with_native(must(load(library_, bindings_)))) : interpreted_));
        ASSERT_EQ(is_mapped(library_), is_native_);
        ++swaps;
    }

    void roll_back() {
        ASSERT_TRUE(world_->snapshot(snapshot_));
        for (int frame = 0; frame < 4; ++frame) step();
        ASSERT_TRUE(world_->restore(snapshot_));
    }

    void save_and_load() {
        ASSERT_TRUE(world_->save_to("slot"));
        must(world_->load_from("slot"));
    }

    /// No two edits are alike. Most change a body, and some a declaration or nothing but mistakes.
    void edit() {
        if (is_native_) swap();
        ++edits;
        const auto with = [&](const std::string& statement) {
            const std::string place = "hud.is_playing = is_playing;";
            return std::string(director_).insert(director_.find(place), statement) +
                   fmt::format("int added_{:06};\n", edits / 4);
        };
        if (edits % 3 == 0) {
            ASSERT_TRUE(write_and_update(with(fmt::format("mistake_{:06}(); ", edits))).error);
        }
        const WatchResult news = write_and_update(with(fmt::format(
            "var id_{0:06} = #\"name {0:06}\"; if (frame < 0) print(\"edit {0:06}: {{id_{0:06}}}\"); ", edits)));
        ASSERT_TRUE(news.reloaded) << news.error.value_or(Error{}).message;
        interpreted_ = world_->program();
    }

    WatchResult write_and_update(const std::string& text) {
        write("game/director.migoi", text);
        backdate("game/director.migoi", ++writes_);
        watcher_.update(*world_);
        return watcher_.update(*world_);
    }

    Scratch scratch_;
    const std::string director_ = read(copy_of_game() / "director.migoi");
    const tiled::Map map_ = must(tiled::read_map("game/level.tmx"));
    const std::string library_ = "nightjar.so";
    player::Externs externs_;
    Bindings bindings_;
    Watcher watcher_{"game", {.config = Config::debug}};
    Program interpreted_;
    std::optional<World> world_;
    std::string beginning_;
    Snapshot snapshot_;
    int writes_ = 0;
    bool is_native_ = false;
    bool has_won_ = false;
};

/// The most of the later half of the samples, beside the most of the earlier.
void expect_flat(const char* what, const std::vector<Usage>& samples) {
    const auto middle = samples.begin() + std::ssize(samples) / 2;
    const auto check = [&](const char* name, std::uint64_t Usage::*part, std::uint64_t slack) {
        const std::uint64_t early = (*std::ranges::max_element(samples.begin(), middle, {}, part)).*part;
        const std::uint64_t late = (*std::ranges::max_element(middle, samples.end(), {}, part)).*part;
        fmt::print("{}, {}: {} bytes, then {}\n", what, name, early, late);
        EXPECT_LE(late, early + slack) << what << ", " << name;
    };
    check("arena", &Usage::arena, 1 << 10);
    check("heap", &Usage::heap, 1 << 10);
    if (bench::has_own_malloc()) check("process", &Usage::process, 1 << 20);
}

TEST_F(Soak, MemoryStaysFlat) {
    const std::int64_t wanted = std::stoll(driver::environment_variable("MIGOI_SOAK_FRAMES").value_or("36000"));
    std::vector<Usage> samples;
    samples.reserve(static_cast<std::size_t>(wanted) / 1000 + 10);
    while (frames < wanted * 3 / 4 && !HasFailure()) {
        play();
        samples.push_back(measure());
    }
    ASSERT_GE(samples.size(), 4U);
    expect_flat("After a play", samples);
    const std::size_t plays = std::exchange(samples, {}).size();

    samples.reserve(static_cast<std::size_t>(wanted) / 1000 + 10);
    start_lingering();
    while ((frames < wanted || samples.size() < 8) && !HasFailure()) {
        linger(1000);
        samples.push_back(measure());
    }
    expect_flat("In one long life", samples);
    fmt::print("{} frames, {} plays, {} edits, {} swaps\n", frames, plays, edits, swaps);
}

}  // namespace
}  // namespace migoi::testing
