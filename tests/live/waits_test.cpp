// Where suspended routines go on after an edit.
#include "live/game.hpp"

namespace migoi::testing {
namespace {

/// One instance of a model `M`. Its states first run in frame 0.
std::string with_model(const std::string& members, const std::string& others = "") {
    return others + " model M { " + members + " } M m; void main() { m = spawn M{}; }";
}

TEST(Waits, LinesMayBeInsertedAbove) {
    Game game("task main() { int n = 7; wait 3 frames; print(\"{n}@{frame}\"); }", 1);
    EXPECT_EQ(game.edit({{"int n = 7;", "\n\nprint(\"new\");\nint n = 8;\n"}, {"@", " at "}}), "");
    EXPECT_EQ(game.run(5), "7 at 3 ");
    EXPECT_EQ(game.report().fibers_kept, 1U);
}

TEST(Waits, TheSamePlaceMatchesThoughItsTextHasChanged) {
    Game game("task main() { wait 1 frames; print(1); wait 3 frames; print(frame); wait 1 frames; }", 2);
    EXPECT_EQ(game.edit({{"3 frames", "50 frames"}}), "");
    EXPECT_EQ(game.run(5), "4 ") << "a wait that has begun keeps its deadline";
}

TEST(Waits, TheSameTextMatchesWhenWaitsAreAddedOrRemoved) {
    Game game("task main() { wait 1 frames; print(1); wait 5 frames; print(frame); }", 2);
    EXPECT_EQ(game.edit({{"print(1);", "wait 2 frames; print(1); wait until false;"}}), "");
    EXPECT_EQ(game.edit({{"wait 1 frames;", ""}, {"wait until false;", ""}}), "");
    EXPECT_EQ(game.run(5), "6 ");
}

TEST(Waits, ALabelMatchesBeforeThePlace) {
    Game game("task main() { hunt: wait 3 frames; print(1); wait 3 frames; print(2); }", 1);
    EXPECT_EQ(game.replace("task main() { wait 3 frames; print(1); hunt: wait 1 seconds; print(2); }"), "");
    EXPECT_EQ(game.run(3), "2 ");
}

TEST(Waits, ALabelDoesNotMatchAWaitForSomethingElse) {
    Game game("event E { int n; } task main() { hunt: wait 3 frames; print(1); }", 1);
    EXPECT_THAT(game.edit({{"wait 3 frames", "wait E"}}), HasSubstr("dropped fiber main()"));
    EXPECT_EQ(game.run(5), "");
}

TEST(Waits, AnAmbiguousTextIsNoMatch) {
    Game game("task main() { wait 3 frames; print(1); }", 1);
    EXPECT_EQ(game.edit({{"print(1);", "print(1); wait 3 frames;"}}),
              "dropped fiber main(): in `main()`, the wait at line 1 has no match\n");
    EXPECT_EQ(game.run(9), "");
    EXPECT_EQ(game.report().fibers_kept, 0U);
}

TEST(Waits, AnotherNestingIsAnotherPlace) {
    Game game("task main() { wait 3 frames; print(1); }", 1);
    EXPECT_THAT(game.edit({{"wait 3 frames;", "if (frame > 0) { wait 4 frames; }"}}), HasSubstr("has no match"));
}

TEST(Locals, MayBeAddedBelowRemovedRetypedAndRenamed) {
    Game game("task main() { int a = 1; int b = 2; int c = 3; wait 2 frames; print(a + b + c); }", 1);
    EXPECT_EQ(game.replace(R"(task main() { @was("c") int d = 0; int unused = 0; float a = 0;
                                            wait 2 frames; float e = 0.5; print(a + d + e); })"),
              "dropped the local `b` of main(): nothing needs it any more\n");
    EXPECT_EQ(game.run(2), "4.5 ");
}

TEST(Locals, ANewOneThatIsNeededDropsTheFiber) {
    for (const std::string name : {"fresh", "result", "timer"}) {
        Game game("task main() { wait 2 frames; print(0); }", 1);
        EXPECT_EQ(game.edit({{"wait", "int " + name + " = 5; wait"}, {"print(0)", "print(" + name + ")"}}),
                  "dropped fiber main(): in `main()`, there is no value for `" + name + "`\n");
        EXPECT_EQ(game.run(3), "");
    }
}

TEST(Locals, OneThatDoesNotConvertDropsTheFiber) {
    Game game("task main() { var a = 1; wait 2 frames; print(a); }", 1);
    EXPECT_THAT(game.edit({{"= 1", "= \"one\""}}),
                HasSubstr("no value for `a`: its `int` does not convert to `string`"));
}

TEST(Locals, ALoopGoesOnWithItsList) {
    Game game("task main() { for (var word in [\"a\", \"b\", \"c\"]) { wait; print(word); } }", 2);
    EXPECT_EQ(game.edit({{"\"c\"", "\"x\""}, {"print(word)", "print(word + \"!\")"}}), "");
    EXPECT_EQ(game.run(3), "b! c! ");
}

TEST(Locals, MeAndTimersNeedNoValue) {
    Game game("task main() { wait 2 frames; print(0); }", 1);
    EXPECT_EQ(game.edit({{"print(0);", "every (5 frames) { print(me); }"}}), "");
    EXPECT_EQ(game.run(2), "entity#0 ");
}

TEST(Locals, AResultMayBeAddedWhileItIsStillToCome) {
    const std::string script = R"(event E { int n; } task listen() { wait E; print(0); }
                                  task main() { start listen(); wait 2 frames; wait later(); }
                                  task later() { start detached tell(); } task tell() { send(me, E{n: 6}); })";
    const Edits edits{{"wait E; print(0);", "var e = wait E; print(e.n);"}};
    Game waiting(script, 1);
    EXPECT_EQ(waiting.edit(edits), "");
    EXPECT_EQ(waiting.run(4), "6 ");
    Game woken(script, 3);
    EXPECT_THAT(woken.edit(edits), HasSubstr("the result of its wait was not kept"));
}

TEST(Defers, ThoseOfTheNewCodeRun) {
    Game game("task main() { defer { print(1); } wait 2 frames; }", 1);
    EXPECT_EQ(game.edit({{"defer { print(1); }", "defer { print(2); } defer { print(3); }"}}), "");
    EXPECT_EQ(game.run(2), "3 2 ");
}

const std::string deep_calls = with_model(R"(
    state S { enter { print("enter"); } print("body"); var n = wait first(1); print(n); wait 100 frames; }
    task int first(int a) { defer { print("undo"); } var b = wait second(a + 1); return a + b; }
    task int second(int a) { var b = wait third(a + 1); return a + b; }
    task int third(int a) { wait 3 frames; return a; })");

TEST(Tasks, OneThreeCallsDeepTakesAnEdit) {
    Game game(deep_calls, 1);
    EXPECT_EQ(game.edit({{"wait 3 frames; return a;", "wait; wait 3 frames; return a * 100;"}}), "");
    EXPECT_EQ(game.run(3), "undo 303 ");
}

TEST(Tasks, OneThreeCallsDeepWithoutAMatchRestartsTheBody) {
    Game game(deep_calls, 1);
    EXPECT_EQ(game.edit({{"wait 3 frames;", "wait until frame > 1;"}}),
              "restarted state M.S: in `M.third(int)`, the wait at line 5 has no match\n");
    EXPECT_EQ(game.run(0), "undo ");
    EXPECT_EQ(game.run(2), "body undo 6 ");
}

TEST(Tasks, WasRenamesThemAndTheirModel) {
    Game game(deep_calls, 1);
    EXPECT_EQ(game.edit({{"third", "last"},
                         {"task int last(int a)", R"(@was("third") task int last(@was("a") int z))"},
                         {"return a; }", "return z; }"},
                         {"model M", R"(@was("M") model N)"},
                         {"M m;", "N m;"},
                         {"M{}", "N{}"}}),
              "");
    EXPECT_EQ(game.run(3), "undo 6 ");
}

TEST(Tasks, ADroppedFiberTakesItsOwnAlongAndWakesThoseWhoWait) {
    Game game(R"(task child() { defer { print("child"); } wait 50 frames; }
                 task free() { wait 2 frames; print("free"); }
                 task parent() { start child(); start detached free(); wait 9 frames; }
                 task main() { var f = start parent(); wait f; print("joined"); })",
              1);
    EXPECT_EQ(game.edit({{"wait 9 frames;", ""}}),
              "dropped fiber parent(): in `parent()`, the wait at line 3 has no match\n"
              "dropped fiber child(): it ends with what started it\n");
    EXPECT_EQ(game.run(2), "child joined free ");
}

TEST(Tasks, OneThatIsGoneIsDropped) {
    Game game("task old() { wait 2 frames; print(1); } task main() { start old(); wait 9 frames; }", 1);
    EXPECT_EQ(game.edit({{"old", "fresh"}}), "dropped fiber old(): the task `old()` is gone\n");
    EXPECT_EQ(game.run(3), "");
}

const std::string racing = with_model(R"(
    state S {
        int shots = 0;
        race { while (true) { wait shoot(); shots += 1; } wait 5 frames; }
        print("{shots}@{frame}"); wait 100 frames;
    }
    task shoot() { wait 2 frames; print("bang"); })");

TEST(Races, ATaskInsideOneTakesAnEdit) {
    Game game(racing, 3);
    EXPECT_EQ(game.edit({{"bang", "pew"}, {"shots += 1", "shots += 10"}, {"int shots", "defer { } int shots"}}), "");
    EXPECT_EQ(game.run(3), "pew 11@5 ");
}

TEST(Races, ABranchWithoutAMatchRestartsTheBody) {
    Game game(racing, 3);
    EXPECT_THAT(game.edit({{"wait 2 frames;", "wait until frame % 2 == 0; wait;"}}), HasSubstr("restarted state M.S"));
    EXPECT_EQ(game.run(6), "bang bang 2@8 ");
}

TEST(Races, AnotherNumberOfBranchesIsNoMatch) {
    Game game(racing, 3);
    EXPECT_THAT(game.edit({{"race {", "race { wait 1 frames;"}}), HasSubstr("restarted state M.S"));
    EXPECT_EQ(game.run(2), "0@4 ");
}

TEST(Races, ABranchOfASyncThatHasEndedStaysEnded) {
    Game game("task main() { sync { { wait; print(1); } { wait 4 frames; print(2); } } print(3); }", 2);
    EXPECT_EQ(game.edit({{"print(2)", "print(22)"}}), "");
    EXPECT_EQ(game.run(3), "22 3 ");
}

const std::string entering = with_model(R"(
    task hum() { defer { print("silent"); } wait 99 frames; }
    state S { enter { print("enter"); start hum(); wait 2 frames; } print("body"); wait 9 frames; exit { print("exit"); } })");

TEST(States, AFinishedEnterDoesNotRunAgain) {
    Game game(entering, 3);
    EXPECT_THAT(game.edit({{"wait 9 frames", "wait until false"}}), HasSubstr("restarted state M.S"));
    EXPECT_EQ(game.run(2), "body ");
}

TEST(States, AnUnfinishedEnterStartsOverWithoutItsFibers) {
    Game game(entering, 1);
    EXPECT_THAT(game.edit({{"wait 2 frames", "wait until true"}}),
                AllOf(HasSubstr("restarted state M.S"), HasSubstr("dropped fiber M.hum()")));
    EXPECT_EQ(game.run(1), "silent enter body ");
}

const std::string two_states = with_model(R"(
    state later;
    state A { enter { print("A"); } if (frame == 0) { later = B; goto B; } }
    state B { enter { print("B"); } wait 2 frames; print("{current_state} {later} {previous_state}"); })");

TEST(States, MayBeReorderedAndRenamed) {
    Game game(two_states, 1);
    EXPECT_EQ(game.edit({{"state A", "state Z { } state A"}, {"B", "C"}, {"state C", R"(@was("B") state C)"}}), "");
    EXPECT_EQ(game.run(2), "C C A ");
}

TEST(States, ARemovedOneSendsItsTrackToTheInitialState) {
    Game game(two_states, 1);
    EXPECT_EQ(game.edit({{"B", "C"}}), "restarted track M.main: the state `M.B` is gone\n");
    EXPECT_EQ(game.run(2), "A ");
}

TEST(States, ARecordedChangeToARemovedOneGoesToTheInitialState) {
    Game game(
        R"(event E {} model M { state A { enter { print("A"); } exit { print("out"); } } state B { } on E(e) { goto B; } }
                 task tell(M m) { send(m, E{}); } void main() { start detached tell(spawn M{}); })",
        1);
    EXPECT_THAT(game.edit({{"B", "C"}}), HasSubstr("the state `M.B` is gone"));
    EXPECT_EQ(game.run(2), "out A ");
}

TEST(States, TracksComeAndGo) {
    Game game(with_model("track Old { state A { print(1); } }"), 1);
    EXPECT_EQ(game.edit({{"track Old { state A { print(1); } }",
                          "state B { print(2); } track New { state C { print(3); } }"}}),
              "dropped track M.Old: the track is gone\n");
    EXPECT_EQ(game.run(1), "2 3 ");
    EXPECT_EQ(game.edit({{"track New", R"(@was("New") track Newer)"}}), "");
    EXPECT_EQ(game.report().tracks_kept, 2U);
}

TEST(States, AFaultedTrackTriesAgainWhenTheCodeChanges) {
    Game game(with_model("int zero; state S { enter { print(\"enter\"); } print(6 / zero); }"), 2);
    EXPECT_EQ(game.edit({{"model", "// A comment.\nmodel"}}), "");
    EXPECT_EQ(game.run(2), "");
    EXPECT_EQ(game.edit({{"/ zero", "+ zero"}}), "restarted state M.S: it had faulted\n");
    EXPECT_EQ(game.run(2), "6 6 ");
}

TEST(States, APausedTrackRestartsOnlyWhenItIsResumed) {
    Game game(R"(model M { state S { print("body"); wait 9 frames; } }
                 task main() { var m = spawn M{}; wait; pause(m); wait 4 frames; print("go"); resume(m); })",
              2);
    EXPECT_THAT(game.edit({{"wait 9 frames", "wait until false"}}), HasSubstr("restarted"));
    EXPECT_EQ(game.run(5), "go body ");
}

TEST(States, ADeferMayDestroyTheEntityThatRestarts) {
    Game game(
        with_model(
            "state S { defer { destroy(me); } wait nap(); exit { print(\"exit\"); } } task nap() { wait 9 frames; }"),
        1);
    EXPECT_THAT(game.edit({{"wait 9 frames", "wait until false"}}), HasSubstr("restarted"));
    EXPECT_EQ(game.run(2), "exit ");
    EXPECT_THAT(game["m"], HasSubstr("destroyed"));
}

}  // namespace
}  // namespace migoi::testing
