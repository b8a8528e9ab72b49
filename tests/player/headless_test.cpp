// The player's externs without a window, and `migoi new`.
#include "cli/tool.hpp"

namespace migoi::testing {
namespace {

class Headless : public Tool {
protected:
    /// `body` runs every frame.
    static void write_game(const std::string& body, const std::string& input) {
        write("game.migoi", "import \"migoi/player\";\nmodel Hero { int n; state Live { " + body +
                                " } }\ntask main() { spawn Hero{}; while (true) wait; }");
        write("keys", input);
    }

    std::string play(int frames, const driver::Arguments& more = {}) const {
        driver::Arguments arguments{"run", "game.migoi", "--input", "keys", "--frames", std::to_string(frames)};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return output(arguments);
    }
};

TEST_F(Headless, HoldsTapsAndReleasesKeys) {
    write_game(R"(print("{int(key_pressed(Keys.z))}{int(key_down(Keys.z))}{int(key_released(Keys.z))}");)",
               "\xef\xbb\xbf// a comment\r\n1 +z\r\n\n3 -z // let go\n5 z\n6 z\n8 +z\n8 -z\n9 +a");
    EXPECT_EQ(play(11), "000\n110\n010\n001\n000\n110\n110\n001\n110\n001\n000\n");
}

TEST_F(Headless, GivesSticksMovementAndAim) {
    write_game(R"(print("{move_input().xy} {right_stick().xy} {aim_point.xy}");)",
               "0 +d +pad_right\n1 +left aim 3,-4.5\n2 -d -pad_right -left left_stick 0,0.5 right_stick 30,40\n3 +s");
    EXPECT_EQ(play(4),
              "(1, 0) (0, 0) (0, 0)\n(0, 0) (0, 0) (3, -4.5)\n(0, 0.5) (0.6, 0.8) (3, -4.5)\n"
              "(0, 1) (0.6, 0.8) (3, -4.5)\n");
}

TEST_F(Headless, NamesTheLineOfBadInput) {
    for (const auto& [input, message] : std::vector<std::pair<std::string, std::string>>{
             {"0 a\nspace", "keys:2: a line begins with the number of a frame, not `space`"},
             {"-1 a", "keys:1: a line begins"},
             {"99999999999 a", "keys:1: a line begins"},
             {"5 a\n\n4 a", "keys:3: frame 4 comes after frame 5"},
             {"5 a\r\r\n4 a\r", "keys:3: frame 4 comes after frame 5"},
             {std::string("\xff\xfe\n\0x\0", 6), "keys:2: a line begins with the number of a frame, not `x`"},
             {"0 +spcae", "keys:1: there is no key `spcae`"},
             {"0 entr\u00e9e", "keys:1: there is no key `entr\u00e9e`"},
             {"0 +", "keys:1: there is no key ``"},
             {"0 aim", "keys:1: `aim` is followed by two numbers"},
             {"0 left_stick nan,1", "keys:1: `left_stick` is followed by two numbers"}}) {
        write_game("", input);
        EXPECT_THAT(errors(1, {"run", "game.migoi", "--input", "keys"}), HasSubstr(message));
    }
    EXPECT_THAT(errors(1, {"run", "game.migoi", "--input", "absent"}), HasSubstr("cannot read `absent`"));
}

constexpr const char* saving_game = R"(
    print("{n++} {has_saved_game()}");
    if (key_pressed(Keys.f5)) save_game();
    if (key_pressed(Keys.f9)) load_game();
    if (key_pressed(Keys.r)) restart_game();
    if (key_pressed(Keys.q)) quit_game();)";

TEST_F(Headless, SavesLoadsRestartsAndQuitsAlikeOnBothBackEnds) {
    write_game(saving_game, "0 f9\n1 f5\n3 f9\n5 r\n7 f9\n8 q");
    EXPECT_EQ(play(100), "0 false\n1 false\n2 true\n3 true\n2 true\n3 true\n0 true\n1 true\n2 true\n");
    EXPECT_EQ(play(100, {"--hash", "--native"}), play(100, {"--hash"}));
    EXPECT_THAT(output({"verify", "game.migoi", "--input", "keys"}), HasSubstr("identical"));
}

TEST_F(Headless, OneInputFileServesBothSidesOfASave) {
    write_game(saving_game, "2 +w\n6 r");
    const std::string whole = play(9, {"--hash"});
    const std::string first_half = play(4, {"--save", "slot"});
    EXPECT_EQ(first_half + play(5, {"--load", "slot", "--hash"}), whole);
}

TEST_F(Headless, DrawingOutsideDrawIsAFault) {
    write_game("draw_circle(me.pos, 3);", "");
    EXPECT_THAT(errors(3, {"run", "game.migoi", "--frames", "1"}),
                AllOf(HasSubstr("game.migoi:2: fault"), HasSubstr("only `on Draw { }`")));
}

TEST_F(Headless, TheExternsAreNoBuiltIns) {
    write("own.migoi",
          "enum Keys { gold }\nstruct Paint { string name; }\nextern void quit_game();\n"
          "void main() { print(Keys.gold); print(Paint{}); quit_game(); }");
    const driver::ProcessResult result = migoi({"run", "own.migoi"});
    EXPECT_EQ(result.output, "gold\nPaint{name: \"\"}\n");
    EXPECT_EQ(result.status, 3) << result.errors;
    write("bare.migoi", "void main() { move_input(); }");
    EXPECT_THAT(errors(1, {"check", "bare.migoi"}), HasSubstr("move_input"));
}

TEST_F(Headless, NewStartsAGameThatCanBeLost) {
    EXPECT_THAT(output({"new", "my game"}), HasSubstr("migoi play \"my game\""));
    EXPECT_EQ(output({"check", "my game"}), "");
    output({"run", "my game", "--frames", "6000", "--save", "slot"});
    EXPECT_THAT(output({"inspect", "slot"}), HasSubstr("Wrecked"));
}

TEST_F(Headless, NewLeavesExistingFilesAlone) {
    write("full/main.migoi", "mine");
    EXPECT_THAT(errors(1, {"new", "full"}), HasSubstr("it is not empty"));
    EXPECT_THAT(errors(1, {"new", "full/main.migoi"}), HasSubstr("it is a file"));
    EXPECT_EQ(read("full/main.migoi"), "mine");
    write("fresh/.git/HEAD", "");
    output({"new", "fresh"});
    EXPECT_TRUE(fs::exists("fresh/main.migoi"));
}

}  // namespace
}  // namespace migoi::testing
