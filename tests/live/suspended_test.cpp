// A save of format version 1 with something suspended at every kind of wait. A save finds its waits and locals again by
// the compiler's own spellings, which this holds still: see "What version 1 fixes" in docs/architecture.md.
#include <set>

#include <migoi/bindings.hpp>

#include "driver/system.hpp"
#include "live/game.hpp"
#include "runtime/live/state_hash.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

constexpr int frame_of_the_save = 12;
constexpr int frames_after_the_save = 55;
constexpr std::size_t kinds_of_wait = 10;

/// Routines by their keys, and the places among their waits, counted from 1.
using Places = std::set<std::pair<std::string, std::size_t>>;

void add_places(const live::Schema& schema, const live::SavedStrand& strand, Places& places) {
    for (const live::SavedFrame& frame : strand.frames) places.emplace(schema.routines[frame.routine].key, frame.wait);
    for (const live::SavedStrand& branch : strand.branches) add_places(schema, branch, places);
}

/// All that each wait is matched by.
std::vector<std::string> spellings_in(const live::Schema& schema) {
    const auto spelt = [&](const std::vector<live::SavedField>& locals) {
        std::string text;
        for (const live::SavedField& local : locals) text += ", " + schema.types[local.type].name + " " + local.name;
        return text;
    };
    std::vector<std::string> lines;
    for (const live::SavedRoutine& routine : schema.routines) {
        lines.push_back(routine.key + spelt(routine.parameters));
        for (const live::SavedWait& wait : routine.waits) {
            lines.push_back(::testing::PrintToString(std::tuple(routine.key, static_cast<int>(wait.kind), wait.label,
                                                                wait.callee, wait.nesting, wait.text, wait.result)) +
                            spelt(wait.locals));
        }
    }
    return lines;
}

class SuspendedInVersion1 : public ::testing::Test {
protected:
    static fs::path folder() { return tests_folder() / "live/suspended"; }

    static live::Save fixture() { return must(live::decode_save(read(folder() / "version_1.save"))); }

    driver::Host host() {
        auto bindings = std::make_shared<Bindings>();
        bindings->task(
            "travel", [](int frames) { return frames; },
            [](int& left) { return left-- == 0 ? std::optional(99) : std::nullopt; }, [](int /*left*/) {});
        return {.print = [this](std::string_view line) { output_.append(line) += '\n'; },
                .on_fault = [](const FaultReport& fault) { ADD_FAILURE() << to_text(fault); },
                .bindings = std::move(bindings)};
    }

    driver::Run run_up_to_the_save() {
        driver::Run run = must(driver::Run::start(program, {.frames = frame_of_the_save}, host()));
        must(run.finish([] {}));
        return run;
    }

    std::string output_of_the_rest(driver::Run& run) {
        output_.clear();
        for (int frame = 0; frame < frames_after_the_save; ++frame) run.world().step();
        return output_;
    }

    driver::ProgramPointer program =
        must(driver::load_interpreted(compile_file(folder() / "main.migoi"), driver::Config::release));

private:
    std::string output_;
};

/// `MIGOI_WRITE_FIXTURES` makes the save, which is allowed only until version 1 has been released.
TEST_F(SuspendedInVersion1, SomethingStandsAtEveryWait) {
    if (driver::environment_variable("MIGOI_WRITE_FIXTURES")) {
        driver::Run run = run_up_to_the_save();
        write(folder() / "version_1.save", must(run.save()));
        write(folder() / "output.txt", output_of_the_rest(run));
    }
    const live::Image image = fixture().image;
    Places taken;
    for (const live::SavedRoot& root : image.state.roots) add_places(image.schema, root.strand, taken);
    std::set<core::WaitKind> kinds;
    for (const core::RoutineInfo& routine : program->description().routines) {
        for (std::size_t wait = 1; wait <= routine.resume_points.size(); ++wait) {
            kinds.insert(routine.resume_points[wait - 1].kind);
            EXPECT_TRUE(taken.contains({routine.key, wait})) << "nothing is at wait " << wait << " of " << routine.key;
        }
    }
    EXPECT_EQ(kinds.size(), kinds_of_wait);
}

TEST_F(SuspendedInVersion1, EverythingGoesOnFromWhereItWas) {
    const live::Save save = fixture();
    MigrationReport report;
    driver::Run run = must(driver::Run::from_save(save, program, {}, host(), report));
    EXPECT_TRUE(report.notes.empty()) << to_text(report);
    EXPECT_EQ(report.fibers_kept + report.tracks_kept, save.image.state.roots.size());
    EXPECT_EQ(output_of_the_rest(run), read(folder() / "output.txt"));
}

/// A wait whose spelling has changed may still be found by another rule, but not in every routine or after every patch.
TEST_F(SuspendedInVersion1, WaitsAndLocalsAreSpeltAsTheyWere) {
    EXPECT_EQ(spellings_in(must(live::decode_save(must(run_up_to_the_save().save()))).image.schema),
              spellings_in(fixture().image.schema));
}

/// A recording holds such hashes.
TEST_F(SuspendedInVersion1, TheSameRunHasTheSameHash) {
    EXPECT_EQ(runtime::state_hash(run_up_to_the_save().world()), runtime::state_hash(fixture().image));
}

}  // namespace
}  // namespace migoi::testing
