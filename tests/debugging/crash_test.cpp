// Crashes crashing_game.cpp in a child process.
#include <gmock/gmock.h>

#include <csignal>
#include <regex>

#include "driver/system.hpp"
#include "support/environment.hpp"

namespace migoi::testing {
namespace {

constexpr int handled_status = 42;
constexpr int killed_by(int signal) { return 128 + signal; }

/// The paths lose their folders, which differ between the builds.
driver::ProcessResult crash(const std::string& code, const std::string& plan, const std::string& mode = "default") {
    driver::ProcessResult result =
        must(driver::run_process({MIGOI_CRASHING_GAME, code == "interpreted" ? MIGOI_YARD_PACKAGE : code, plan, mode}));
    result.errors = std::regex_replace(result.errors, std::regex(R"(\([^()\n]*yard/)"), "(");
    return result;
}

std::string heading(const std::string& place) { return "migoi: crash in frame 2, " + place + "\n"; }

constexpr const char* guard = R"(  entity: #0 (slot 1, generation 1)
  model: Guard
  state: Chase
  state of Gun: Loaded
)";

constexpr const char* turret = R"(  entity: #1 (slot 2, generation 1)
  model: Turret
  state: Armed
)";

std::string strike_at(int line) {
    return "    in Guard.strike (yard.migoi:" + std::to_string(line) +
           ")\n    in Guard.hunt (yard.migoi:32)\n    in Guard.Chase (yard.migoi:27)\n";
}

std::string in_bound(const std::string& function, const std::string& rest) {
    return heading("in the bound function `" + function + "`") + rest;
}

/// An earlier, deeper call has left its sites on the levels above.
std::string plain_report() { return in_bound("crash", guard + strike_at(45)); }

class Crash : public ::testing::TestWithParam<std::string> {
protected:
    static void expect(const std::string& plan, int status, const std::string& report,
                       const std::string& mode = "default") {
        const driver::ProcessResult result = crash(GetParam(), plan, mode);
        EXPECT_EQ(result.errors, report) << plan << ", " << mode;
        EXPECT_EQ(result.status, status) << plan << ", " << mode;
    }
};

TEST_P(Crash, IsReportedAndThenKillsByItsOwnSignal) {
    for (const auto& [plan, signal] :
         {std::pair{"segv", SIGSEGV}, {"bus", SIGBUS}, {"fpe", SIGFPE}, {"ill", SIGILL}, {"abort", SIGABRT}})
        expect(plan, killed_by(signal), plain_report());
    expect("segv", killed_by(SIGSEGV), plain_report(), "recording");
}

TEST_P(Crash, OverflowOfTheStackIsReportedOnEachThreadThatAsked) {
    expect("overflow", killed_by(SIGSEGV), plain_report());
    expect("overflow", killed_by(SIGSEGV), plain_report(), "thread");
}

TEST_P(Crash, GoesOnToTheEarlierHandler) {
    expect("segv", handled_status, plain_report() + "earlier, at 16\n", "earlier");
    expect("abort", handled_status, plain_report() + "earlier\n", "earlier");
    const driver::ProcessResult as_it_was = crash(GetParam(), "segv", "");
    EXPECT_THAT(as_it_was.errors, ::testing::StartsWith(plain_report()));
    EXPECT_NE(as_it_was.status, 0);
}

TEST_P(Crash, AGamesOwnHandlerGetsTheWholeLinesThatFit) {
    expect("segv", handled_status,
           in_bound("crash", "  entity: #0 (slot 1, generation 1)\n  model: Guard\n  state: Chase\n"), "own");
}

TEST_P(Crash, NamesFunctionsThatAreInlinedOrCalledDirectly) {
    expect("inlined", killed_by(SIGSEGV), in_bound("peek", guard + strike_at(37)));
    expect("direct", killed_by(SIGSEGV), in_bound("peek_directly", guard + strike_at(38)));
}

TEST_P(Crash, FollowsEventsAndCallsBackIntoScripts) {
    const int aborted = killed_by(SIGABRT);
    expect("event", aborted, heading("in the game's handler of an event") + strike_at(39));
    expect("handler", aborted, in_bound("crash", guard + ("    in Guard.on Poke (yard.migoi:24)\n" + strike_at(40))));
    expect("deep", aborted,
           in_bound("crash", guard + ("    in recurse (yard.migoi:18)\n    in recurse (yard.migoi:17), 50 times\n" +
                                      strike_at(41))));
    expect("call_back", aborted, in_bound("crash", "    in report (yard.migoi:56)\n" + strike_at(45)));
}

TEST_P(Crash, NamesOnlyTheWorldThatItsThreadIsIn) {
    expect("other_world", killed_by(SIGSEGV), plain_report());
    expect("other_thread", killed_by(SIGSEGV), "");
    expect("outside", killed_by(SIGSEGV), "");
}

INSTANTIATE_TEST_SUITE_P(, Crash, ::testing::Values("interpreted", "debug", "final"));

class CrashByHand : public Crash {};

TEST_P(CrashByHand, NamesTheMemberAndNothingThatHasReturned) {
    expect("by_hand", killed_by(SIGSEGV),
           heading("in the hand-written `Turret.aim`") + turret + "    in Turret.aim (Turret.model.cpp)\n" +
               strike_at(42));
    expect("after_by_hand", killed_by(SIGABRT), heading("inside a world, but in no bound function or C++ model"));
    expect("through_by_hand", killed_by(SIGABRT),
           in_bound("crash", turret + ("    in Turret.relay (Turret.model.cpp:13)\n" + strike_at(44))));
}

TEST_P(CrashByHand, SurvivesDamagedFrames) {
    const driver::ProcessResult result = crash(GetParam(), "smash", "earlier");
    EXPECT_THAT(result.errors, ::testing::HasSubstr("`Turret.smash`\n" + std::string(turret) +
                                                    "    in Turret.smash (Turret.model.cpp)\n"
                                                    "    ... the rest of the stack is damaged\nearlier, at 16\n"));
}

INSTANTIATE_TEST_SUITE_P(, CrashByHand, ::testing::Values("debug", "final"));

}  // namespace
}  // namespace migoi::testing
