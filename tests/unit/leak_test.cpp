// Runs the `main` of each script in `tests/leaks` again and again in one world, whose memory must not grow.
#include <gtest/gtest.h>

#include "runtime/entities.hpp"
#include "runtime/strands.hpp"
#include "support/file_tests.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

/// Enough for the runtime's own tables to reach their size.
constexpr int rounds = 200;

std::uint64_t bytes_after_more_rounds(runtime::World& world) {
    for (int round = 0; round < rounds; ++round) {
        const auto [entity, main] = world.start_main();
        while (runtime::find_fiber(world.memory, main) != 0) world.step();
        runtime::destroy_entity(world.ground(), entity);
        runtime::free_dead_entities(world);
        world.step();
    }
    // A wait that was cancelled keeps its place in the wheel until its frame comes.
    for (std::uint32_t frame = 0; frame < runtime::wheel_size; ++frame) world.step();
    return world.arena.bytes_in_use();
}

std::uint64_t bytes_leaked(const driver::ProgramPointer& program) {
    int finished = 0;
    runtime::World world(program, {.print = [&](std::string_view line) { finished += line == "done" ? 1 : 0; }});
    world.initialise();
    const std::uint64_t warm = bytes_after_more_rounds(world);
    const std::uint64_t later = bytes_after_more_rounds(world);
    EXPECT_EQ(finished, 2 * rounds) << "`main` must end by printing `done`";
    return later - warm;
}

void check_file(const fs::path& file) {
    const compiler::Compilation script = compile_file(file);
    ASSERT_TRUE(script.program) << diagnostics_text(script.diagnostics, script.sources);
    EXPECT_EQ(bytes_leaked(must(driver::load_interpreted(script, driver::Config::release))), 0U);
    EXPECT_EQ(bytes_leaked(must(driver::load_native(script, "leaks", strict_settings(driver::Config::release)))), 0U);
}

bool add_file_tests() {
    for (const fs::path& file : test_files("leaks", {".migoi"})) add_file_test(file, [file] { check_file(file); });
    return true;
}

[[maybe_unused]] const bool are_added = add_file_tests();

TEST(Leaks, WaitsThatAreCancelledInOneTurnDoNotPileUp) {
    const driver::ProgramPointer program = interpreted(R"(
        model Sleeper { state Asleep { sync { wait 100 frames; wait 1000 frames; wait 1 seconds; } } }
        task main() {
            entity[] sleepers;
            for (var i in 0..65) sleepers.push(spawn Sleeper{});
            wait;
            for (var i in 0..20000) {
                pause(sleepers[i % 2 * 64]);
                resume(sleepers[i % 2 * 64]);
                race { wait 5 seconds; {} }
            }
        })");
    runtime::World world(program, {});
    world.initialise();
    const detail::Fiber main = world.start_main().second;
    world.step();
    const std::uint64_t before = world.arena.bytes_in_use();
    world.step();
    EXPECT_EQ(runtime::find_fiber(world.memory, main), 0U);
    EXPECT_LT(world.arena.bytes_in_use(), before + 30'000);
}

TEST(Leaks, MemoryThatIsKeptIsNoticed) {
    EXPECT_GT(bytes_leaked(interpreted("model Kept {} void main() { spawn Kept{}; print(\"done\"); }")), 0U);
}

}  // namespace
}  // namespace migoi::testing
