#include "runtime/live/rollback.hpp"

#include <set>

#include "live/game.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

/// Its memory grows by large and small pieces in every frame.
constexpr const char* growing = R"(int[][] rows; model M { state S { wait 40 frames; } }
    task main() { while (true) { int[] row; row.resize(random(60000)); rows.push(row); spawn M{}; wait; } })";

TEST(Rollback, SnapshotsRestoreInAnyOrderAndRunOnTheSame) {
    for (const std::string& script : {std::string(growing), read(tests_folder() / "live/busy_world.migoi")}) {
        driver::Run run = must(driver::Run::start(interpreted(script), {}, {}));
        live::Rollback rollback(run.world());
        std::vector<live::Snapshot> snapshots(16);
        std::vector<std::string> hashes;
        for (live::Snapshot& snapshot : snapshots) {
            must(rollback.snapshot(snapshot));
            hashes.push_back(driver::hash_text(run.world()));
            must(run.step());
        }
        for (const std::size_t frame : {3U, 12U, 0U, 9U, 9U, 1U, 12U}) {
            must(rollback.restore(snapshots[frame]));
            for (std::size_t next = frame; next < frame + 3; ++next) {
                ASSERT_EQ(driver::hash_text(run.world()), hashes[next]);
                must(run.step());
            }
        }
    }
}

TEST(Rollback, RunningAgainUsesTheSameMemory) {
    driver::Run run =
        must(driver::Run::start(interpreted("int[] big; task main() { wait; big.resize(1000000); }"), {}, {}));
    live::Rollback rollback(run.world());
    live::Snapshot start;
    must(rollback.snapshot(start));
    const core::FileInfo& file = run.world().description.files.back();
    const auto& big = core::as<detail::RawArray>(run.world().memory.variables + file.variables_offset);
    std::set<const void*> addresses;
    for (int round = 0; round < 5; ++round) {
        must(run.finish([] {}));
        ASSERT_EQ(detail::size_of(big), 1000000U);
        addresses.insert(big.data);
        must(rollback.restore(start));
        EXPECT_LT(run.world().arena.bytes_in_use(), 100000U);
    }
    EXPECT_EQ(addresses.size(), 1U);
}

TEST(Rollback, TellsWhichFramesRunAgain) {
    std::optional<live::Rollback> rollback;
    std::string heard;
    driver::Host host;
    host.print = [&](std::string_view line) { heard += std::string(line) + (rollback->is_rerun() ? "r " : " "); };
    driver::Run run =
        must(driver::Run::start(interpreted("task main() { while (true) { print(frame); wait; } }"), {}, host));
    rollback.emplace(run.world());
    live::Snapshot snapshot;
    must(run.step());
    must(rollback->snapshot(snapshot));
    for (const int steps : {2, 1, 3}) {
        for (int step = 0; step < steps; ++step) must(run.step());
        must(rollback->restore(snapshot));
    }
    EXPECT_EQ(heard, "0 1 2 1r 1r 2r 3 ");
}

TEST(Rollback, RefusesAnotherWorldsSnapshotAndAnEmptyOne) {
    const auto program = interpreted("void main() {}");
    live::Snapshot snapshot;
    std::optional<runtime::World> world(std::in_place, program, runtime::Host{});
    EXPECT_THAT(error_of(live::Rollback(*world).restore(snapshot)), HasSubstr("has not been taken"));
    must(live::Rollback(*world).snapshot(snapshot));
    world.emplace(program, runtime::Host{});
    EXPECT_THAT(error_of(live::Rollback(*world).restore(snapshot)), HasSubstr("another world"))
        << "though it lies at the same address";
}

TEST(Rollback, IsRefusedInsideACallback) {
    std::optional<live::Rollback> rollback;
    live::Snapshot snapshot;
    std::string errors;
    driver::Host host;
    host.print = [&](std::string_view) {
        errors += error_of(rollback->snapshot(snapshot)) + ", " + error_of(rollback->restore(snapshot));
    };
    driver::Run run = must(driver::Run::start(interpreted("void main() { print(1); }"), {}, host));
    must(rollback.emplace(run.world()).snapshot(snapshot));
    must(run.step());
    EXPECT_THAT(errors, AllOf(HasSubstr("cannot be taken from inside"), HasSubstr("cannot be restored from inside")));
}

}  // namespace
}  // namespace migoi::testing
