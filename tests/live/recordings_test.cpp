// Recordings with correct checksums that no game has written.
#include "live/game.hpp"
#include "runtime/live/schema_builder.hpp"
#include "runtime/replay/replayer.hpp"

namespace migoi::testing {
namespace {

using embed::Act;

/// The output of a replay that starts from the script's fourth frame, under these limits.
std::string replay_of(const std::string& script, const std::vector<embed::Entry>& entries, const Limits& limits = {}) {
    const Game game(script, 3);
    const driver::ProgramPointer program = game.reloaded().world().program;
    const embed::Start start{live::edition_of(program->description()), false, limits, {}, must(game.reloaded().save())};
    embed::Chunk acts{embed::Chunk::Kind::acts, ""};
    embed::RecentTexts recent;
    for (const embed::Entry& entry : entries) embed::put_entry(acts.contents, entry.act, entry.operands, recent);
    const std::string recording = embed::recording_header() +
                                  embed::encode_chunk({embed::Chunk::Kind::start, embed::encode_start(start)}) +
                                  embed::encode_chunk(acts);
    std::string output;
    const driver::Host host = host_for(output);
    must(embed::Replayer::open(recording, program, {.print = host.print, .on_fault = host.on_fault}));
    return output;
}

embed::Entry call_of(const std::string& key) {
    return {Act::call, {Value{key}, Value{Entity{}}, Value{std::int64_t{0}}, Value{Value::List{}}}};
}

/// The first that `main` spawns.
constexpr Entity second_entity{2, 1};

TEST(BadRecordings, ATrackAlwaysHasOneChangeOfState) {
    const std::string script = R"(model M { state S { print("in"); wait; stop; } } void main() { spawn M{}; })";
    const embed::Entry go{Act::go, {Value{second_entity}, Value{std::int64_t{0}}, Value{std::string("S")}}};
    const embed::Entry step{Act::step, {Value{0.25}}};
    const embed::Entry resume{Act::resume, {}};
    EXPECT_EQ(replay_of(script, {go, step, resume, resume}, {.state_changes = 0}), "in ");
}

TEST(BadLimits, AStoppedTrackStartsAgainUnderAnyHost) {
    std::string output;
    runtime::Host host{.limits = {.state_changes = 0}};
    host.print = host_for(output).print;
    runtime::World world(interpreted(R"(model M { state S { print("in"); wait; stop; } void again() { goto S; } }
        task main() { var m = spawn M{}; wait 3 frames; m.again(); })"),
                         host);
    world.start_main();
    for (int frame = 0; frame < 6; ++frame) world.step();
    EXPECT_EQ(output, "in in ");
}

TEST(BadRecordings, ANegativeBudgetDoesNotWrapAround) {
    EXPECT_EQ(
        replay_of("void spin() { while (true) {} } void main() {}", {call_of("spin()")}, {.loop_budget = INT64_MIN}),
        "fault(more than 0 loop turns and calls without a wait) ");
}

TEST(BadRecordings, AComponentTakesNoForeignEntities) {
    const std::string script = R"(extern component C { int n; entity[1] others; bool on; } entity e;
        void main() { e = spawn entity{}; attach(e, C{others: [me]}); }
        void show() { var c = e as C; print("{c.n} {c.others[0]} {c.on}"); })";
    const embed::Entry news{
        Act::component,
        {Value{std::string("component C")}, Value{second_entity}, Value{false}, Value{std::string(13, '\x7f')}}};
    EXPECT_EQ(replay_of(script, {call_of("show()"), news}), "2139062143 null true ");
}

}  // namespace
}  // namespace migoi::testing
