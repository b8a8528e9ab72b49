// A launch between two steps holds its entity for the second, whatever becomes of the wheel meanwhile.
#include <gmock/gmock.h>

#include "runtime/bodies.hpp"
#include "runtime/live/migrate.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

using ::testing::ElementsAre;

class LaunchBetweenSteps : public ::testing::Test {
protected:
    std::unique_ptr<runtime::World> make_world(const driver::ProgramPointer& program) {
        const auto print = [this](std::string_view line) { printed_.emplace_back(line); };
        return std::make_unique<runtime::World>(program, runtime::Host{.print = print});
    }

    /// Runs frame 0, and then launches the entity of `main`.
    void begin(const std::string& script) {
        world = make_world(interpreted(script));
        world->initialise();
        const Entity entity = world->start_main().first;
        world->step();
        EXPECT_TRUE(runtime::launch(world->ground(), entity));
    }

    std::vector<std::string> printed_until_frame_3() {
        while (world->memory.frame < 3) world->step();
        return printed_;
    }

    std::unique_ptr<runtime::World> world;

private:
    std::vector<std::string> printed_;
};

TEST_F(LaunchBetweenSteps, OutlastsAReload) {
    begin("task main() { wait; print(frame); }");
    std::unique_ptr<runtime::World> fresh = make_world(world->program);
    must(runtime::live::reload(*world, *fresh));
    world = std::move(fresh);
    EXPECT_THAT(printed_until_frame_3(), ElementsAre("2"));
}

TEST_F(LaunchBetweenSteps, OutlastsTheTidyingOfEndedFibers) {
    begin(R"(
        task idle() { wait 100 frames; }
        task main() {
            for (var i in 0..300) { fiber brief = start idle(); cancel(brief); }
            wait;
            print(frame);
        })");
    EXPECT_THAT(printed_until_frame_3(), ElementsAre("2"));
}

TEST_F(LaunchBetweenSteps, HoldsAWaitForSeconds) {
    begin("task main() { wait 0.01 seconds; print(frame); }");
    EXPECT_THAT(printed_until_frame_3(), ElementsAre("2"));
}

}  // namespace
}  // namespace migoi::testing
