// What an edit does to variables and their values.
#include "live/game.hpp"

namespace migoi::testing {
namespace {

/// Sets the variables, and then prints them in every frame.
std::string showing(const std::string& declarations, const std::string& changes, const std::string& shown) {
    return declarations + " task main() { " + changes + " while (true) { wait; print(\"" + shown + "\"); } }";
}

TEST(Variables, MatchByNameWhereverTheyStand) {
    Game game(showing("int a; string b;", R"(a = 4; b = "x";)", "{a}{b}"), 1);
    EXPECT_EQ(game.edit({{"int a; string b;", "string b; double added; int a;"}}), "");
    EXPECT_EQ(game.run(1), "4x ");
}

TEST(Variables, NewOnesTakeTheirInitialValues) {
    Game game(showing("int a; model M { int hp; } M m;", "a = 4; m = spawn M{hp: 3};", "{a}"), 1);
    EXPECT_EQ(game.edit({{"int a;", "int a; int late = early + 1; int early = a * 10; int[] list = [1, 2];"},
                         {"int hp;", R"(int hp; string name = "Ann"; int twice = late * 2; static int all = 5;)"},
                         {"{a}", "{early} {late} {list} {m.name} {m.twice} {M.all}"}}),
              "");
    EXPECT_EQ(game.run(1), "40 41 [1, 2] Ann 82 5 ");
}

TEST(Variables, InitialisersOfOldOnesDoNotRunAgain) {
    Game game(showing(R"(int roll() { print("rolled"); return 4; } int a = roll();)", "", "{a}"), 1);
    EXPECT_EQ(game.edit({{"return 4", "return 5"}}), "");
    EXPECT_EQ(game.run(1), "4 ");
}

TEST(Variables, ARemovedOneIsReportedOnceWithItsCount) {
    Game game(showing("model M { int[] gone = [1]; int hp; } M m;", "spawn M{}; m = spawn M{hp: 3};", "{m.hp}"), 1);
    EXPECT_EQ(game.edit({{"int[] gone = [1];", ""}}), "dropped M.gone (2 times): the variable is gone\n");
    EXPECT_EQ(game.run(1), "3 ");
    EXPECT_EQ(game.report().entities_kept, 3U);
}

TEST(Variables, OneThatHoldsItsOldDefaultTakesTheNewOne) {
    Game game(showing("model M { int hp = 100; } M whole, hurt;", "whole = spawn M{}; hurt = spawn M{hp: 30};",
                      "{whole.hp},{hurt.hp}"),
              1);
    EXPECT_EQ(game.edit({{"100", "150"}}), "updated M.hp: it held its old default, so it takes the new one\n");
    EXPECT_EQ(game.run(1), "150,30 ");
}

TEST(Variables, DefaultsOfEveryShapeAreRecognised) {
    const std::string declarations = R"(struct P { float w = 1; } P p; int[] list = [1, 1]; vec3 v = vec3(1, 0, 0);
        string text = "more than fifteen bytes: 1"; int negative = -1; int[2] pair = [1, 1]; int zero;)";
    const std::string shown = "{p.w} {list} {v} {text} {negative} {pair} {zero}";
    const Edits edits{{"= 1", "= 2"}, {"[1", "[2"}, {"(1", "(2"}, {": 1", ": 2"}, {"-1", "-2"}, {"zero;", "zero = 2;"}};
    Game untouched(showing(declarations, "", shown), 1);
    untouched.edit(edits);
    EXPECT_EQ(untouched.run(1), "2 [2, 1] (2, 0, 0) more than fifteen bytes: 2 -2 [2, 1] 2 ");

    Game changed(showing(declarations,
                         R"(p.w = 7; list.push(7); v.z = 7; text += "7"; negative = 7; pair[1] = 7; zero = 7;)", shown),
                 1);
    EXPECT_EQ(changed.edit(edits), "");
    EXPECT_EQ(changed.run(1), "7 [1, 1, 7] (1, 0, 7) more than fifteen bytes: 17 7 [1, 7] 7 ");
}

TEST(Variables, DefaultsWithSmallPartsHandlesAndMapsAreRecognised) {
    const std::string declarations = R"(struct P { int n = 1; entity who; map<int, int> seen; } P p;
        int8 tiny = -1; int16 small = -1; bool[3] lamps = [true, false, true];)";
    const std::string shown = "{p.n} {tiny} {small} {lamps}";
    const Edits edits{{"= 1", "= 2"}, {"-1", "-2"}, {"[true, false,", "[true, true,"}};
    const auto after_edit = [&](const std::string& changes) {
        Game game(showing(declarations, changes, shown), 1);
        game.edit(edits);
        return game.run(1);
    };
    EXPECT_EQ(after_edit(""), "2 -2 -2 [true, true, true] ");
    EXPECT_EQ(after_edit("p.who = me; tiny = 127; small = 255; lamps[2] = false;"), "1 127 255 [true, false, false] ");
    EXPECT_EQ(after_edit("p.seen[0] = 0;"), "1 -2 -2 [true, true, true] ");
}

TEST(Variables, ARemovedOneOfAnyShapeLeavesTheNextIntact) {
    Game game(showing("bool[11] lamps; string[2] names; int last;", R"(lamps[9] = true; names[1] = "x"; last = 7;)",
                      "{last}"),
              1);
    EXPECT_EQ(game.replace(showing("int last;", "", "{last}")),
              "dropped lamps: the variable is gone\n"
              "dropped names: the variable is gone\n");
    EXPECT_EQ(game.run(1), "7 ");
}

TEST(Variables, ElementsThatAreNewOrDoNotConvertTakeTheirDefaults) {
    const std::string point = "struct P { int n = 5; } ";
    Game game(showing(point + "P[1] row; P[1][1] table; int[] counts;",
                      "row[0].n = 1; table[0][0].n = 2; counts = [3, 300];", "{row} {table} {counts}"),
              1);
    EXPECT_EQ(game.edit({{"P[1] row; P[1][1] table; int[]", "P[2] row; P[2][2] table; uint8[]"}, {"300", "30"}}),
              "dropped an element in counts: its `int` does not convert to `uint8`\n");
    EXPECT_EQ(game.run(1), "[P{n: 1}, P{n: 5}] [[P{n: 2}, P{n: 5}], [P{n: 5}, P{n: 5}]] [3, 0] ");
}

TEST(Variables, InspectingShowsTextAndEscapesWhatIsNone) {
    const Game game(showing("string whole, cut;", R"(whole = "é→😀"; cut = whole.slice(0, 4);)", ""), 1);
    EXPECT_EQ(game["whole"], "\"é→😀\"");
    EXPECT_EQ(game["cut"], "\"é\\u00e2\\u0086\"");
}

TEST(Tasks, OneThatIsNoLongerOfTheModelThatRunsItIsDropped) {
    Game game(R"(model Base { task idle() { while (true) { wait; print("idle"); } } } model M : Base {}
        task main() { var m = spawn M{}; start m.idle(); while (true) wait; })",
              1);
    EXPECT_THAT(game.edit({{"M : Base", "M"}, {"start m.idle();", ""}}),
                HasSubstr("`Base.idle()` is no longer a task of the model that runs it"));
    EXPECT_EQ(game.run(2), "");
}

TEST(Tasks, AnEditThatMovesATimerOutOfAWaitKeepsTheOtherLocals) {
    Game game("task main() { int n = 4; while (true) { every (2 frames) n++; wait; print(n); } }", 1);
    EXPECT_EQ(game.edit({{"every (2 frames) n++;", ""}}),
              "dropped the local `timer` of main(): nothing needs it any more\n");
    EXPECT_EQ(game.run(2), "5 5 ");
}

TEST(Variables, ConstantsTakeTheirNewValues) {
    Game game(showing("const int[] table = [1, 2]; const vec3 up = normalize(vec3(0, 2, 0));", "", "{table} {up}"), 1);
    EXPECT_EQ(game.edit({{"[1, 2]", "[3]"}, {"0, 2, 0", "0, 0, 2"}}), "");
    EXPECT_EQ(game.run(1), "[3] (0, 0, 1) ");
}

TEST(Variables, WasRenames) {
    Game game(showing("int a; model M { int hp; static int all; } M m;", "a = 1; m = spawn M{hp: 2}; M.all = 3;",
                      "{a}{m.hp}{M.all}"),
              1);
    const std::string renamed = R"(@was("a") int b; int a = 9;
        @was("M") model N { @was("hp") int life; @was("all") static int total; } N m;)";
    EXPECT_EQ(game.replace(showing(renamed, "", "{b}{m.life}{N.total}{a}")), "");
    EXPECT_EQ(game.run(1), "1239 ");
    EXPECT_EQ(game.edit({{"{b}", "again {b}"}}), "") << "an attribute that stays is harmless";
    EXPECT_EQ(game.run(1), "again 1239 ");
}

TEST(Variables, RetypedNumbersKeepAValueThatFits) {
    Game game(showing("int a; float b; int c; int d; float e; int64 f;",
                      "a = 3; b = 4; c = 300; d = -1; e = 0.5; f = -128;", "{a} {b} {c} {d} {e} {f}"),
              1);
    EXPECT_EQ(
        game.replace(showing("double a; int b; uint8 c = 9; uint d; int e; int8 f;", "", "{a} {b} {c} {d} {e} {f}")),
        "dropped c: its `int` does not convert to `uint8`\n"
        "dropped d: its `int` does not convert to `uint`\n"
        "dropped e: its `float` does not convert to `int`\n");
    EXPECT_EQ(game.run(1), "3 4 9 0 0 -128 ");
}

TEST(Variables, AValueOfAnotherKindIsDropped) {
    Game game(showing("int a; int[] b;", "a = 3; b = [1];", "{a} {b}"), 1);
    EXPECT_EQ(game.replace(showing(R"(string a = "new"; string[] b;)", "", "{a} {b}")),
              "dropped a: its `int` does not convert to `string`\n"
              "dropped b: its `int[]` does not convert to `string[]`\n");
    EXPECT_EQ(game.run(1), "new [] ");
}

TEST(Variables, ArraysChangeLengthKindAndElement) {
    const std::string shown = "{a} {b} {c} {d} {bits} {v}";
    Game game(showing("int[2] a; int[3] b; int[] c; int[2] d; bool[9] bits; vec2 v;",
                      "a = [1, 2]; b = [1, 2, 3]; c = [4]; d = [5, 6]; bits[1] = true; bits[3] = true; v = vec2(1, 2);",
                      shown),
              1);
    EXPECT_EQ(game.replace(showing("int[3] a; int[2] b; float[2] c; double[] d; bool[2] bits; vec3 v;", "", shown)),
              "dropped the last elements in b: the array is shorter\n"
              "dropped the last elements in bits: the array is shorter\n");
    EXPECT_EQ(game.run(1), "[1, 2, 0] [1, 2] [4, 0] [5, 6] [false, true] (1, 2, 0) ");
}

TEST(Variables, AReorderedEnumKeepsItsMembers) {
    Game game(showing("enum Mood { calm, angry, sad } Mood a, b; Mood[] all; map<Mood, int> counts;",
                      "a = Mood.sad; all = [Mood.angry, Mood.calm]; counts[Mood.angry] = 7;",
                      "{a} {b} {all} {counts[Mood.angry]}"),
              1);
    EXPECT_EQ(game.edit({{"calm, angry, sad", R"(angry, added, @was("sad") blue, calm)"}, {"Mood.sad", "Mood.blue"}}),
              "");
    EXPECT_EQ(game.run(1), "blue calm [angry, calm] 7 ");
}

TEST(Variables, ARemovedMemberIsDropped) {
    Game game(showing("enum E { a, b, c } E e; map<E, int> m;", "e = E.b; m[E.b] = 1; m[E.c] = 2;", "{e} {m}"), 1);
    EXPECT_EQ(game.replace(showing("enum E { a, c } E e; map<E, int> m;", "", "{e} {m}")),
              "dropped e: `E` no longer has its value\ndropped an entry in m: `E` no longer has its value\n");
    EXPECT_EQ(game.run(1), "a {c: 2} ");
}

TEST(Variables, AStructChangesInsideAnArrayAndAMap) {
    Game game(showing("struct P { int x; string gone; int old; } P[] route; map<string, P[]> routes;",
                      R"(route = [P{x: 1, old: 2}, P{x: 3, old: 4}]; routes["a"] = route;)", "{route} {routes}"),
              1);
    const std::string changed = R"(@was("P") struct Q { @was("old") int y; float pause = 0.5; double x; })";
    EXPECT_EQ(
        game.replace(showing(changed + "Q[] route; map<string, Q[]> routes;", "", "{route[1]} {routes[\"a\"][0]}")),
        "dropped P.gone in route (2 times): the field is gone\n");
    EXPECT_EQ(game.run(1), "Q{y: 4, pause: 0.5, x: 3} Q{y: 2, pause: 0.5, x: 1} ");
}

TEST(Models, ARemovedOneLeavesItsEntityOrTakesItAlong) {
    Game game(
        showing("model Gone { state S { wait 9 frames; } } model Kept { int hp; } entity alone, shared; Kept kept;",
                "alone = spawn Gone{}; shared = spawn Gone{}; kept = attach(shared, Kept{hp: 5});", ""),
        1);
    EXPECT_EQ(game.replace(showing("model Kept { int hp; } entity alone, shared; Kept kept;", "",
                                   "{alone == null} {shared == null} {kept.hp}")),
              "dropped an instance of Gone (2 times): the model is gone\ndropped an entity: all its models are gone\n");
    EXPECT_EQ(game.run(1), "true false 5 ");
}

TEST(Models, ABaseMayChange) {
    const std::string bases =
        "model A { int shared; int a; } model B { int b = 8; int shared; on Ping(p) { print(b); } }";
    Game game(showing("event Ping {} " + bases + "model M : A { int own; } M m; A as_a;",
                      "m = spawn M{shared: 1, a: 2, own: 3}; as_a = m;", ""),
              1);
    EXPECT_EQ(game.replace("event Ping {} " + bases + R"(model M : B { int own; } M m; A as_a; task main() {
                  while (true) { wait; send(m, Ping{}); print("{m.shared} {m.own} {as_a} {all(A).length} {all(B).length}"); } })"),
              "dropped as_a: `A` no longer has its value\ndropped M.a: the variable is gone\n");
    EXPECT_EQ(game.run(1), "8 1 3 null 0 1 ");
}

TEST(Models, AnEntityBecomesAHandleIfItHasTheModel) {
    Game game(showing("model M { int hp; } entity a, b;", "a = spawn M{hp: 2}; b = me;", ""), 1);
    EXPECT_EQ(game.replace(showing("model M { int hp; } M a, b;", "", "{a.hp} {b}")),
              "dropped b: its `entity` does not convert to `M`\n");
    EXPECT_EQ(game.run(1), "2 null ");
}

}  // namespace
}  // namespace migoi::testing
