// The example game, played without a window.
#include "cli/tool.hpp"

namespace migoi::testing {
namespace {

class Nightjar : public Tool {
protected:
    /// `keys` is the text of an input file. The game must end by itself unless the options give a number of frames.
    std::string play(const std::string& keys, const driver::Arguments& options) {
        const fs::path game = tests_folder().parent_path() / "examples/nightjar/game";
        write("keys", keys);
        // The debug configuration is the quickest to build.
        driver::Arguments arguments{"run",     game.string(), "--map",    (game / "level.tmx").string(),
                                    "--input", "keys",        "--config", "debug"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        return output(arguments);
    }

    const std::string demo = "0 tab\n";
    const std::string boss_wakes = "The Warden wakes\n";
};

TEST_F(Nightjar, TheAutopilotWinsAlikeOnBothBackEndsAndAfterASaveInTheBossFight) {
    const std::string whole = play(demo, {"--frames", "9000", "--hash"});
    ASSERT_THAT(whole, StartsWith(boss_wakes + "Won with "));
    EXPECT_EQ(play(demo, {"--frames", "9000", "--hash", "--native"}), whole);

    ASSERT_EQ(play(demo, {"--frames", "4300", "--save", "boss.save"}), boss_wakes);
    EXPECT_EQ(boss_wakes + play(demo, {"--load", "boss.save", "--frames", "4700", "--hash"}), whole);
    EXPECT_EQ(boss_wakes + play(demo, {"--load", "boss.save", "--frames", "4700", "--hash", "--native"}), whole);
}

TEST_F(Nightjar, AQuickLoadGoesBackToTheQuickSave) {
    const std::string saved = play(demo + "3500 f5\n", {"--frames", "3600", "--hash"});
    EXPECT_THAT(saved, StartsWith(boss_wakes));
    EXPECT_EQ(play(demo + "3500 f5\n3700 f9\n", {"--frames", "3800", "--hash"}), saved);
}

TEST_F(Nightjar, APlayerWhoMakesANoiseAndStandsInTheOpenIsCaught) {
    const std::string walks_in = "0 enter\n5 enter\n10 +d\n90 -d\n";
    EXPECT_EQ(play(walks_in + "100 aim 0,180 +mouse_left\n", {"--frames", "3000"}), "Lost with 0 points\n");
    EXPECT_EQ(play("0 enter\n5 enter\n", {"--frames", "3000"}), "");
}

}  // namespace
}  // namespace migoi::testing
