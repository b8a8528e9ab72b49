#include <cmath>
#include <random>

#include "driver/system.hpp"
#include "live/game.hpp"
#include "runtime/live/save_file.hpp"
#include "runtime/live/schema_builder.hpp"
#include "runtime/live/state_hash.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

std::string busy_script() { return read(tests_folder() / "live/busy_world.migoi"); }

driver::Run ran(const driver::ProgramPointer& program, int frames, driver::Host host = {}) {
    driver::Run run = must(driver::Run::start(program, {.frames = frames}, std::move(host)));
    must(run.finish([] {}));
    return run;
}

/// Why the bytes do not load. The run must then be as it was.
std::string refusal(driver::Run& run, const std::string& bytes) {
    const std::string before = driver::hash_text(run.world());
    Result<live::Save> save = live::decode_save(bytes);
    std::string error = save ? error_of(run.load(*save, run.world().program)) : error_of(save);
    EXPECT_TRUE(error.empty() || driver::hash_text(run.world()) == before);
    return error;
}

TEST(Saves, ALoadedWorldSavesTheSameBytesAndHasTheSameFuture) {
    const auto program = interpreted(busy_script());
    std::string faults;
    driver::Run straight = ran(program, 0, host_for(faults));
    driver::Run loaded = ran(program, 0);
    for (int frame = 0; frame < 100; ++frame) {
        const std::string bytes = must(straight.save());
        ASSERT_EQ(must(loaded.save()), bytes) << "before frame " << frame;
        ASSERT_EQ(refusal(loaded, bytes), "");
        ASSERT_EQ(must(loaded.save()), bytes) << "after loading frame " << frame;
        straight.world().step();
        loaded.world().step();
    }
    EXPECT_EQ(faults, "");
}

TEST(Saves, LoadInEveryConfiguration) {
    const compiler::Compilation compilation = compile_text(busy_script());
    driver::Run run = ran(must(driver::load_interpreted(compilation, driver::Config::debug)), 10);
    for (const auto config : {driver::Config::final, driver::Config::release, driver::Config::debug}) {
        const auto program = must(driver::load_interpreted(compilation, config));
        EXPECT_TRUE(must(run.load(must(live::decode_save(must(run.save()))), program)).notes.empty());
        for (int frame = 0; frame < 10; ++frame) run.world().step();
    }
    EXPECT_EQ(driver::hash_text(run.world()), driver::hash_text(ran(run.world().program, 40).world()));
}

TEST(Saves, CarryTheGamesSections) {
    const driver::Run run = ran(interpreted("void main() {}"), 0);
    const live::Sections sections{{live::game_section, std::string("level\0 3", 8)}, {"thumbnail", ""}};
    EXPECT_EQ(must(live::decode_save(must(live::save_world(run.world(), sections)))).sections, sections);
    EXPECT_THAT(error_of(live::save_world(run.world(), {{"migoi.state", ""}})), HasSubstr("may not begin"));
}

TEST(Saves, MakeNaNCanonical) {
    driver::Run run = ran(interpreted("void main() {}"), 0);
    std::vector<std::string> saves;
    for (const std::uint64_t bits : {0x7ff8000000000000ULL, 0xfff8000000000123ULL}) {
        core::as<double>(run.world().builtin_variable("rank")) = std::bit_cast<double>(bits);
        saves.push_back(must(run.save()));
    }
    EXPECT_EQ(saves[0], saves[1]);
}

TEST(Saves, StoreEqualContentsOnceWhetherOrNotTheyAreShared) {
    const std::string script = R"(int[][] rows; int[] row() { int[] r; r.resize(1000); return r; }
        void main() { var one = row(); for (var i in 0..1000) rows.push(one); })";
    const driver::Run shared = ran(interpreted(script), 1);
    const driver::Run copied = ran(interpreted(edited(script, {{"push(one)", "push(row())"}})), 1);
    EXPECT_EQ(driver::hash_text(shared.world()), driver::hash_text(copied.world()));
    EXPECT_LT(must(copied.save()).size(), 3000U);
}

TEST(Saves, ValuesThatWereSharedChangeApart) {
    Game game("int[] a, b; task main() { a = [1]; b = a; wait; a[0] = 2; print(\"{a}{b}\"); }", 1);
    game.edit({});
    EXPECT_EQ(game.run(1), "[2][1] ");
}

TEST(Saves, HoldValuesOfAnyDepthOrSpelledOutSize) {
    Game game(R"(struct Node { Node[] more; } Node chain, tree;
        task main() {
            for (var i in 0..50000) chain = Node{more: [chain]};
            for (var i in 0..60) tree = Node{more: [tree, tree]};
            wait;
            int depth = 0;
            for (var at = chain; at.more.length > 0; at = at.more[0]) depth += 1;
            print("{depth} {tree.more[1].more.length}");
        })",
              1);
    EXPECT_EQ(game.edit({}), "");
    EXPECT_THAT(error_of(live::save_text(must(live::decode_save(must(game.reloaded().save()))))), HasSubstr("deep"));
    EXPECT_EQ(game.run(1), "50000 2 ");
}

TEST(Saves, KeepHandlesAndTheOrderInWhichSlotsAreUsedAgain) {
    Game game(R"(model M { } M a, b, c;
        task main() { a = spawn M{}; b = spawn M{}; c = spawn M{}; destroy(c); destroy(a); wait; spawn M{}; spawn M{}; })",
              1);
    game.edit({});
    game.run(1);
    EXPECT_EQ(game["entity#2.handle"], "slot 3, generation 1");
    EXPECT_EQ(game["entity#4.handle"], "slot 2, generation 2");
    EXPECT_EQ(game["entity#5.handle"], "slot 4, generation 2");
    EXPECT_EQ(game["a"], "destroyed (slot 2, generation 1)");
}

TEST(Saves, AreRefusedInsideACallback) {
    std::optional<driver::Run> run;
    std::string errors;
    driver::Host host;
    host.print = [&](std::string_view) {
        runtime::World fresh(run->world().program, {});
        errors =
            error_of(run->save()) + error_of(live::reload(run->world(), fresh)) + error_of(run->reload(fresh.program));
    };
    run = must(driver::Run::start(interpreted("void main() { print(1); }"), {}, host));
    must(run->step());
    EXPECT_THAT(errors, AllOf(HasSubstr("cannot be saved from inside"), HasSubstr("cannot be reloaded from inside"),
                              HasSubstr("cannot be done from inside")));
}

TEST(Saves, GoOnlyIntoAWorldThatHasNotRun) {
    driver::Run run = ran(interpreted("void main() {}"), 1);
    EXPECT_THAT(error_of(live::migrate(must(live::decode_save(must(run.save()))).image, run.world())),
                HasSubstr("has not run"));
}

/// Gives so many chunks, and then no more.
struct Rationed : Allocator {
    void* allocate(std::size_t bytes, std::size_t alignment) override {
        return left-- > 0 ? ::operator new (bytes, std::align_val_t{alignment}) : nullptr;
    }
    void release(void* memory, std::size_t /*bytes*/, std::size_t alignment) override {
        ::operator delete (memory, std::align_val_t{alignment});
    }

    int left = 1000;
};

TEST(Saves, ALoadWithoutMemoryForAWaitFails) {
    const auto program = interpreted(R"(event Ping {} task listen() { wait Ping; } task follow(fiber f) { wait f; }
        void main() { for (var i in 0..3000) { var f = start detached listen(); start detached follow(f); } })");
    const driver::Run run = ran(program, 2);
    const live::Save save = must(live::decode_save(must(run.save())));
    for (int chunks = 0;; ++chunks) {
        ASSERT_LT(chunks, 100);
        Rationed allocator;
        runtime::World world(program, {.allocator = &allocator});
        allocator.left = chunks;
        const Result<live::MigrationReport> report = live::migrate(save.image, world);
        if (report) {
            EXPECT_EQ(runtime::state_hash(world), runtime::state_hash(run.world()));
            break;
        }
        ASSERT_THAT(report.error().message, HasSubstr("memory"));
    }
}

TEST(Saves, OneOfFormatVersion1StillLoads) {
    const std::string bytes = read(tests_folder() / "live/version_1.save");
    live::Save save = must(live::decode_save(bytes));
    EXPECT_THAT(must(live::save_text(save)), AllOf(HasSubstr("\nworld.frame = 10\n"), HasSubstr("\nkind = Boss\n"),
                                                   HasSubstr("\ntree.more[1].more[0].n = 4\n")));
    if (live::save_format_version == 1) {
        EXPECT_TRUE(live::encode_save(save) == bytes) << "the format needs a new version";
    }

    const auto program = interpreted(busy_script());
    driver::Run loaded = ran(program, 0);
    const live::MigrationReport report = must(loaded.load(save, program));
    EXPECT_TRUE(report.notes.empty()) << to_text(report);
    for (int frame = 10; frame < 60; ++frame) must(loaded.step());
    const auto difference = runtime::first_difference(loaded.world(), ran(program, 60).world());
    EXPECT_FALSE(difference) << difference.value_or(live::Difference{}).path;
}

/// Saves and recordings hold it, so a change to the compiler or to its libraries must not change it.
TEST(Saves, KnowTheirScriptsByTheirTextAlone) {
    const auto edition = [](const std::string& text) { return live::edition_of(*compile_text(text).description); };
    const std::string script = R"(import "migoi/player"; void main() { print("a {1 + 2} b"); })";
    EXPECT_EQ(edition(script), 0x51f849969fbaca9eU);
    EXPECT_EQ(edition(edited(script, {{"void", "\n// Adds.\nvoid"}, {" + ", "+"}})), edition(script));
    EXPECT_NE(edition(edited(script, {{"a {", "a{"}})), edition(script));
}

TEST(BadSaves, EachKindHasItsMessage) {
    driver::Run run = ran(interpreted(busy_script()), 10);
    const std::string good = must(run.save());
    EXPECT_EQ(refusal(run, ""), "the save is empty");
    EXPECT_EQ(refusal(run, "task main() {}"), "this is not a Migoi save");
    EXPECT_EQ(refusal(run, good + "x"), "the save is damaged: something follows its end");
    EXPECT_THAT(refusal(run, std::string(good).replace(8, 1, "\x02")),
                HasSubstr("newer Migoi: it has format version 2, and this one reads up to 1"));
    for (std::size_t size = 1; size < good.size(); ++size)
        ASSERT_THAT(error_of(live::decode_save(good.substr(0, size))), HasSubstr("cut short"));
    for (std::size_t at = 0; at < good.size(); ++at) {
        std::string bytes = good;
        bytes[at] ^= 4;
        ASSERT_FALSE(live::decode_save(bytes)) << "a change at byte " << at;
    }
}

TEST(BadSaves, OneThatPassesTheWorldsLimitsIsRefusedWithoutAFault) {
    const auto program = interpreted(R"(model M { int[] data; state S { } }
        void main() { for (var i in 0..20) { var m = spawn M{}; m.data.resize(100000); m.data[0] = i; } })");
    const std::string bytes = must(ran(program, 1).save());
    const std::vector<std::pair<runtime::Limits, std::string>> cases{{{.entities = 5}, "more than 5 entities"},
                                                                     {{.fibers = 5}, "more than 5 fibers"},
                                                                     {{.memory = 1 << 20}, "1 MiB"}};
    for (const auto& [limits, message] : cases) {
        std::string output;
        driver::Host host = host_for(output);
        host.limits = limits;
        driver::Run small = ran(program, 0, host);
        EXPECT_THAT(refusal(small, bytes), AllOf(HasSubstr("passes this world's limits"), HasSubstr(message)));
        EXPECT_EQ(output, "");
    }
}

TEST(BadSaves, TasksMayNestOnlyAsDeeplyAsTheWorldAllows) {
    const auto program = interpreted(R"(task dive(int n) { if (n > 0) wait dive(n - 1); wait 9 frames; }
        task main() { wait dive(30); })");
    const std::string bytes = must(ran(program, 1).save());
    driver::Run deep = ran(program, 0, {.limits = {.call_depth = 40}});
    driver::Run shallow = ran(program, 0, {.limits = {.call_depth = 20}});
    EXPECT_EQ(refusal(deep, bytes), "");
    EXPECT_THAT(refusal(shallow, bytes), HasSubstr("nested deeper than this world allows"));
}

TEST(BadSaves, ContradictionsAreNamed) {
    driver::Run run = ran(interpreted(busy_script()), 10);
    const live::Save good = must(live::decode_save(must(run.save())));
    const auto with = [&](auto change) {
        live::Save save = good;
        change(save.image.state);
        return refusal(run, live::encode_save(save));
    };
    using State = live::SavedState;
    EXPECT_THAT(with([](State& state) { state.free_slots.push_back(1); }), HasSubstr("neither used nor free"));
    EXPECT_THAT(with([](State& state) { state.roots[0].owner = state.roots[0].strand.serial; }),
                HasSubstr("its owner"));
    EXPECT_THAT(with([](State& state) { state.roots[0].strand.frames[0].wait = 9; }), HasSubstr("wait is missing"));
    EXPECT_THAT(with([](State& state) { state.roots[0].strand.awaits = live::Awaits::branches; }),
                HasSubstr("something other than its wait"));
    EXPECT_THAT(with([](State& state) { std::swap(state.roots[0], state.roots[1]); }), HasSubstr("out of order"));
    EXPECT_THAT(with([](State& state) { state.blocks.pop_back(); }), HasSubstr("no earlier block"));
    EXPECT_THAT(with([](State& state) { state.entities[1].generation = 1; }), HasSubstr("yet to be made"));
    EXPECT_THAT(with([](State& state) { state.time = std::nan(""); }), HasSubstr("no finite number"));
    EXPECT_THAT(with([](State& state) { state.strands_made = UINT64_MAX; }), HasSubstr("older than a world"));
    EXPECT_THAT(with([](State& state) { state.roots[0].strand.wake_frame = -1; }), HasSubstr("no time that it could"));
}

/// Why the script's save of that frame does not load after the change.
std::string refusal_of(const std::string& script, int frames, void (*change)(live::Image&)) {
    driver::Run run = ran(interpreted(script), frames);
    live::Save save = must(live::decode_save(must(run.save())));
    change(save.image);
    return refusal(run, live::encode_save(save));
}

TEST(BadSaves, WhatTheSchedulerTakesOnTrustIsChecked) {
    const auto put_in_lost_state = [](live::Image& image) {
        image.state.roots[0].track.current = 1;
        image.schema.models[0].states[0] = "Lost";
    };
    EXPECT_THAT(refusal_of("model M { state S { stop; } } void main() { spawn M{}; }", 2, put_in_lost_state),
                HasSubstr("bound for no state"));

    const auto run_for_nobody = [](live::Image& image) { image.state.roots[0].strand.frames[0].locals = {'\0'}; };
    EXPECT_THAT(refusal_of("task main() { wait 9 frames; me.radius = 1; }", 1, run_for_nobody),
                HasSubstr("another entity than its fiber"));

    const auto swap_ages = [](live::Image& image) {
        live::SavedStrand& branch = image.state.roots[0].strand.branches[0];
        std::swap(branch.serial, branch.branches[0].serial);
    };
    EXPECT_THAT(refusal_of("task main() { sync { sync { wait 9 frames; } } }", 1, swap_ages),
                HasSubstr("a branch is older"));

    const auto wait_for_no_time = [](live::Image& image) { image.state.roots[0].strand.deadline = std::nan(""); };
    EXPECT_THAT(refusal_of("task main() { wait 9 seconds; }", 1, wait_for_no_time), HasSubstr("no time that it could"));
}

TEST(BadSaves, AnOldDefaultIsComparedWithEachBlockOnce) {
    // Each block names the one before it twice, so the value has 2^60 parts. So has the literal.
    const auto double_again_and_again = [](live::Image& image) {
        const auto list = static_cast<std::uint32_t>(image.schema.types.size());
        image.schema.types.push_back({"list", core::TypeKind::array, list + 1});
        image.schema.types.push_back({"pair", core::TypeKind::fixed_array, list, 0, 2});
        live::SavedVariable& variable = image.schema.variables.back();
        variable.type = list;
        for (char earlier = 0; earlier < 60; ++earlier) {
            image.state.blocks.push_back({list, 1, {earlier, earlier}});
            variable.initial = {.parts = {{.parts = {variable.initial}}}};
        }
        image.state.variables.back() = 60;
    };
    EXPECT_EQ(refusal_of("int n; void main() {}", 1, double_again_and_again), "");
}

TEST(BadSaves, ASharedBlockCannotBeMadeToCostForEachInstance) {
    const std::string script = R"(struct S { int n; bool[400000] gone; } model M { S[] list; }
        void main() { var one = [S{}]; for (var i in 0..6000) spawn M{list: one}; })";
    const std::string bytes = must(ran(interpreted(script), 1).save());
    driver::Run run = ran(interpreted("struct S { int n; } model M { S[1] list; } void main() {}"), 0);
    EXPECT_THAT(refusal(run, bytes), HasSubstr("share too much"));
}

TEST(BadSaves, ALongNameCannotBeMadeToCostForEachInstance) {
    driver::Run run = ran(interpreted("model M { int n; } void main() { for (var i in 0..2000) spawn M{}; }"), 1);
    live::Save save = must(live::decode_save(must(run.save())));
    save.image.schema.models[0].variables[0].name.assign(1 << 20, 'n');
    EXPECT_THAT(refusal(run, live::encode_save(save)), HasSubstr("its names are too long"));

    live::SavedModel& model = save.image.schema.models[0];
    std::swap(model.name, model.variables[0].name);
    model.variables.resize(100);
    EXPECT_THAT(error_of(live::decode_save(live::encode_save(save))), HasSubstr("its names are too long"));
}

/// `MIGOI_MUTATIONS` asks for a longer run.
TEST(BadSaves, WhateverLoadsStepsAndSavesAgain) {
    const auto program = interpreted(busy_script());
    const std::string good = must(ran(program, 10).save());
    const int mutations = std::stoi(driver::environment_variable("MIGOI_MUTATIONS").value_or("4000"));
    runtime::Host host;
    host.limits = {.loop_budget = 10'000, .memory = 1 << 24};
    std::mt19937 random(1);
    int loaded = 0;
    for (int round = 0; round < mutations; ++round) {
        SCOPED_TRACE(round);
        std::string bytes = good;
        for (auto rest = random() % 3 + 1; rest > 0; --rest) {
            char& byte = bytes[random() % bytes.size()];
            byte = static_cast<char>(random() % 2 == 0 ? random() : static_cast<unsigned>(byte) + random() % 5 - 2);
        }
        live::seal_save(bytes);
        Result<live::Save> save = live::decode_save(bytes);
        if (!save) continue;
        static_cast<void>(live::save_json(*save));
        runtime::World world(program, host);
        if (!live::migrate(save->image, world)) continue;
        ++loaded;
        for (int frame = 0; frame < 8; ++frame) world.step();
        runtime::World again(program, host);
        must(live::migrate(must(live::decode_save(must(live::save_world(world)))).image, again));
    }
    EXPECT_GT(loaded, mutations / 10) << "too few get past the checks to test the rest";
}

TEST(SaveFiles, ReplaceTheOldOneWholeAndLeaveNothingElse) {
    const Scratch scratch;
    must(live::write_save_file("slot", "first"));
    fs::create_hard_link("slot", "before");
    fs::create_symlink("slot", "link");
    must(live::write_save_file("link", "second"));
    EXPECT_EQ(read("slot"), "second");
    EXPECT_EQ(read("before"), "first");
    EXPECT_TRUE(fs::is_symlink("link"));
    EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 3);
    EXPECT_THAT(error_of(live::write_save_file(".", "")), HasSubstr("it is a folder"));
    EXPECT_THAT(error_of(live::write_save_file("missing/slot", "")), HasSubstr("cannot write `missing/slot`"));
}

}  // namespace
}  // namespace migoi::testing
