// A game that does all it can to its scripts is recorded, and then replayed without it.
#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <sstream>

#include "embedding/back_ends.hpp"
#include "runtime/replay/recording.hpp"

MIGOI_DECLARE_MODULE(arena);

namespace migoi::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

const std::string replay_folder = MIGOI_EMBEDDING_FOLDER "/replay/";

enum class Mood : std::int32_t { calm, angry };
struct Sighting {
    Entity who;
    Vec3 at;
    Mood mood;
    std::vector<std::string> words;
};
struct Hit {
    int amount;
    std::string cause;
};
struct Shout {
    int volume;
};
struct Thunder {};
struct Transform {
    Vec3 pos;
    float heading;
};
struct Ammo {
    double unseen = 0;
    Entity giver{};
    int rounds = 30;
};

std::string contents_of(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

WorldOptions logging_to(std::string& log) {
    return {.print = [&log](std::string_view line) { log.append(line) += '\n'; },
            .on_fault = [&log](const FaultReport& fault) { log += fault.message + '\n'; }};
}

class Arena {
public:
    explicit Arena(BackEnd back_end = BackEnd::interpreter, Config config = Config::release)
        : program(load_on(back_end, "replay/arena.migoi", migoi_module_arena, bindings, config)) {
        connections_.push_back(world.on<Shout>([this](Entity sender, const Shout& shout) {
            if (shout.volume > 5) world.go(sender, "Alert");
        }));
        connections_.push_back(world.on<Thunder>([this](Entity /*sender*/, const Thunder& /*thunder*/) {
            world.destroy(anyone());
            hire();
        }));
        connections_.push_back(world.system<Ammo>([this](Entity /*entity*/, Ammo& ammo) {
            ammo.unseen += 1;
            if (roll(5) == 0) ammo = {.giver = anyone(), .rounds = 30};
        }));
        connections_.push_back(world.system(Late{this}));
        for (int i = 0; i < 4; ++i) hire();
    }

    void play(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            meddle();
            EXPECT_EQ(message_of(world.step(0.01F * static_cast<float>(roll(3) + 1))), "");
        }
    }

    /// Gives the recording, and leaves only its output in `log`.
    std::string record(
        int frames, std::int32_t frames_per_hash = 1, const std::function<void()>& halfway = [] {}) {
        std::string bytes;
        log.clear();
        EXPECT_EQ(message_of(world.record([&](std::string_view piece) { bytes += piece; }, frames_per_hash)), "");
        play(frames / 2);
        halfway();
        play(frames - frames / 2);
        meddle();
        EXPECT_EQ(message_of(world.stop_recording()), "");
        return bytes;
    }

    [[nodiscard]] Program edited(const std::string& from, const std::string& to) const {
        std::string text = contents_of(replay_folder + "arena.migoi");
        return take(compile_source(text.replace(text.find(from), from.size(), to), bindings));
    }

private:
    struct Late {
        Arena* arena;
        void post_update() const { arena->meddle(); }
    };

    int roll(int sides) { return static_cast<int>(random_() % static_cast<unsigned>(sides)); }
    Entity anyone() { return guards_[guards_.size() - 1 - random_() % std::min<std::size_t>(guards_.size(), 6)]; }

    Entity hire() {
        const Entity guard = take(world.spawn("Guard", {{"hp", 20 + roll(20)}, {"log", "a new recruit to the guard"}}));
        if (roll(3) != 0) transforms_[guard.slot] = {{static_cast<float>(roll(50)), 0, 0}, 0};
        return guards_.emplace_back(guard);
    }

    void meddle() {
        const Entity guard = anyone();
        for (auto& [slot, transform] : transforms_) transform.pos.y += static_cast<float>(roll(2));
        switch (roll(16)) {
            case 0: world.send(guard, Hit{roll(12), "a stone"}, anyone()); break;
            case 1: world.broadcast("Hit"_id, Value{Value::List{{std::int64_t{1}}, {std::string("hail")}}}); break;
            case 2: world.broadcast(Thunder{}); break;
            case 3: world.set("alarm", roll(3)); break;
            case 4: world.set(guard, "pos", Vec3{5, 5, 0}); break;
            case 5: static_cast<void>(world.call(guard, take(program.function<int(int)>("Guard.heal")), 3)); break;
            case 6: world.call(take(program.function<void(int)>("raise")), 1); break;
            case 7:
                taunt_ =
                    world.start(guard, take(program.function<void(std::string)>("Guard.taunt")), "you").value_or({});
                break;
            case 8: world.cancel(taunt_); break;
            case 9: roll(3) == 0 ? world.pause(guard) : world.resume(guard); break;
            case 10: roll(2) == 0 ? world.pause(guard, "Eyes") : world.resume(guard, "Eyes"); break;
            case 11: roll(2) == 0 ? world.add(guard, Ammo{.rounds = 7}) : world.remove<Ammo>(guard); break;
            case 12: static_cast<void>(world.attach(take(world.create()), "Badge", {{"partner", guard}})); break;
            case 13: world.attach_together(std::array{Attachment{guard, "Badge", {{"partner", anyone()}}}}); break;
            case 14: transforms_.erase(guard.slot); break;
            default: world.go(guard, "Alert");
        }
    }

    Bindings bind() {
        Bindings game;
        game.enumeration<Mood>("Mood").member("calm", Mood::calm).member("angry", Mood::angry);
        game.structure<Sighting>("Sighting")
            .field("who", &Sighting::who)
            .field("at", &Sighting::at)
            .field("mood", &Sighting::mood)
            .field("words", &Sighting::words);
        game.event<Hit>("Hit").field("amount", &Hit::amount).field("cause", &Hit::cause);
        game.event<Shout>("Shout").field("volume", &Shout::volume);
        game.component<Ammo>("Ammo")
            .field("unseen", &Ammo::unseen)
            .field("giver", &Ammo::giver)
            .field("rounds", &Ammo::rounds);
        const auto find = [this](Entity entity) {
            return transforms_.contains(entity.slot) ? &transforms_[entity.slot] : nullptr;
        };
        game.component<Transform>("Transform", find)
            .field("pos", &Transform::pos)
            .field("heading", &Transform::heading);
        game.function("roll", &Arena::roll, this);
        game.function("summon", &Arena::hire, this);
        game.function("trip", [](Context& context) { context.fail("tripped"); });
        game.function("is_sane", [](int hp) { return hp < 1000; }).pure();
        game.function("look", [this](Context& context) {
            if (Ammo* ammo = world.find<Ammo>(context.me())) ammo->rounds += roll(2);
            return Sighting{
                anyone(), world.position(anyone()).value_or({}), static_cast<Mood>(roll(2)), {"who", "goes there"}};
        });
        game.function("adjust", [this](std::map<std::string, double>& weights, std::string& text) {
            weights[text.substr(0, 4)] += 0.1 * roll(10);
            text += " and more";
        });
        const auto poll = [this](int& left) { return left-- == 0 ? std::optional(roll(100)) : std::nullopt; };
        game.task(
            "search", [](int effort) { return effort; }, poll, [this](int left) { world.set("alarm", left + 1); });
        return game;
    }

    std::minstd_rand random_{1};
    std::map<std::uint32_t, Transform> transforms_;
    std::vector<Entity> guards_;
    std::vector<Connection> connections_;
    Fiber taunt_{};

public:
    std::string log;
    Bindings bindings = bind();
    Program program;
    World world{program, logging_to(log)};
};

struct Outcome {
    std::string log;
    std::string error;
    std::optional<std::int32_t> diverged_at;
    std::int32_t frame = 0;
    bool is_cut_short = false;
};

Outcome replayed(std::string_view recording, const Program& program) {
    Outcome outcome;
    WorldOptions options = logging_to(outcome.log);
    options.limits.loop_budget = 100'000;
    Result<Replay> replay = Replay::open(recording, program, options);
    if (!replay) return {.error = replay.error().message};
    while (!replay->is_over()) outcome.error += message_of(replay->step());
    return {outcome.log, outcome.error, replay->diverged_at(), replay->world().frame(), replay->is_cut_short()};
}

class Recording : public ::testing::TestWithParam<BackEnd> {};
MIGOI_ON_BOTH_BACK_ENDS(Recording);

TEST_P(Recording, ReplaysOnEitherBackEndWithoutTheGame) {
    Arena arena(GetParam());
    arena.play(20);
    const std::string recording = arena.record(300);
    ASSERT_THAT(arena.log, AllOf(HasSubstr("found"), HasSubstr("enough of you"), HasSubstr("tripped")));
    for (const BackEnd back_end : {BackEnd::interpreter, BackEnd::native}) {
        Arena other(back_end);
        const std::uint64_t untouched = other.world.hash();
        const Outcome outcome = replayed(recording, other.program);
        EXPECT_EQ(outcome.error, "");
        EXPECT_EQ(outcome.log, arena.log);
        EXPECT_EQ(outcome.frame, 320);
        EXPECT_FALSE(outcome.is_cut_short);
        EXPECT_EQ(other.world.hash(), untouched);
    }
}

TEST_P(Recording, ChangesNothingThatTheGameDoes) {
    Arena recorded(GetParam());
    Arena plain(GetParam());
    ASSERT_EQ(message_of(recorded.world.record([](std::string_view /*piece*/) {})), "");
    recorded.play(100);
    plain.play(100);
    EXPECT_EQ(recorded.world.hash(), plain.world.hash());
}

TEST_P(Recording, FollowsLoadsAndRollbacks) {
    Arena arena(GetParam());
    const std::string save = take(arena.world.save());
    const std::string recording = arena.record(60, 7, [&] {
        take(arena.world.load(save));
        Snapshot snapshot;
        arena.world.snapshot(snapshot);
        arena.play(5);
        arena.world.restore(snapshot);
    });
    const Outcome outcome = replayed(recording, arena.program);
    EXPECT_EQ(outcome.error, "");
    EXPECT_EQ(outcome.log, arena.log);
    EXPECT_EQ(outcome.frame, 30);
}

TEST(Replays, BeginWhereTheScriptsWereThoseAtHand) {
    Arena arena;
    const Program edited = arena.edited("hp += 1;", "hp += 2;");
    const std::string recording = arena.record(40, 1, [&] {
        take(arena.world.reload(edited));
        arena.log.clear();
    });
    EXPECT_EQ(replayed(recording, edited).error, "");
    EXPECT_EQ(replayed(recording, edited).log, arena.log);
    EXPECT_THAT(replayed(recording, arena.program).error, HasSubstr("The scripts are not those that were recorded"));
}

TEST(Replays, NameTheFirstFrameThatDiffers) {
    Arena arena;
    const std::string recording = arena.record(60);
    const auto with = [&](const std::string& bytes, const std::string& statement) {
        return replayed(bytes, arena.edited("hp += 1;", "hp += 1; if (frame >= 21) { " + statement + " }"));
    };
    const Outcome called = with(recording, "trip();");
    ASSERT_TRUE(called.diverged_at);
    EXPECT_THAT(*called.diverged_at, AllOf(::testing::Ge(21), ::testing::Le(23)));
    const std::string frame = "in frame " + std::to_string(*called.diverged_at) + "\n";
    EXPECT_THAT(called.error, AllOf(HasSubstr(frame), HasSubstr("replayed: calls `void trip()`")));
    EXPECT_THAT(with(recording, "log += \"!\";").error, AllOf(HasSubstr(frame), HasSubstr("the state hash is")));
    EXPECT_THAT(with(Arena().record(60, 20), "weights[\"x\"] = 1;").error, HasSubstr("between frames 20 and 39"));
    EXPECT_EQ(with(recording, "print(0);").error, "") << "output is no part of the state";

    for (const auto& [from, to] :
         {std::pair("roll(6)", "roll(7)"), std::pair("friend = ammo.giver;", "friend = ammo.giver; ammo.giver = me;")})
        EXPECT_THAT(replayed(recording, arena.edited(from, to)).error, HasSubstr("what scripts gave the game")) << to;
}

TEST(Replays, NeedTheSameAssertsAsTheRecording) {
    Arena shipped(BackEnd::interpreter, Config::final);
    const std::string recording = shipped.record(10);
    EXPECT_EQ(replayed(recording, shipped.program).error, "");
    EXPECT_THAT(replayed(recording, Arena().program).error, HasSubstr("of the final configuration"));
}

TEST(Replays, OfACrashedGameEndWithItsLastWholeFrame) {
    Arena arena;
    const std::string recording = arena.record(6);
    std::int32_t frames = -1;
    for (std::size_t size = 0; size < recording.size(); size += 13) {
        const Outcome outcome = replayed(recording.substr(0, size), arena.program);
        ASSERT_TRUE(outcome.error.empty() ? outcome.is_cut_short && outcome.frame >= frames : frames < 0)
            << outcome.error;
        if (outcome.error.empty()) frames = outcome.frame;
    }
    EXPECT_GE(frames, 5);
}

TEST(Replays, RefuseWhatIsNoRecording) {
    Arena arena;
    const std::string good = arena.record(3);
    const auto with_byte = [&](std::size_t at, char byte) {
        return replayed(std::string(good).replace(at, 1, 1, byte), arena.program).error;
    };
    EXPECT_EQ(replayed("", arena.program).error, "the recording is empty");
    EXPECT_EQ(replayed(take(arena.world.save()), arena.program).error, "this is not a Migoi recording");
    EXPECT_THAT(with_byte(8, 2), HasSubstr("format version 2"));
    EXPECT_THAT(replayed(good + "x", arena.program).error, HasSubstr("something follows its end"));
    for (std::size_t at = 12; at < good.size(); at += at < 20 ? 1 : 17)
        EXPECT_THAT(with_byte(at, static_cast<char>(good[at] ^ 4)), HasSubstr("damaged at byte")) << at;
}

/// `MIGOI_MUTATIONS` asks for a longer run.
TEST(Replays, SurviveAnyEntries) {
    Arena arena;
    const auto chunks = take(embed::decode_recording(arena.record(12)));
    const char* asked = std::getenv("MIGOI_MUTATIONS");  // NOLINT(concurrency-mt-unsafe)
    std::minstd_rand random(1);
    int noticed = 0;
    const int rounds = asked != nullptr ? std::stoi(asked) : 300;
    for (int round = 0; round < rounds; ++round) {
        auto changed = chunks;
        for (auto rest = random() % 3 + 1; rest > 0; --rest) {
            std::string& contents = changed[random() % (changed.size() - 2)].contents;
            char& byte = contents[random() % contents.size()];
            byte = static_cast<char>(random() % 2 == 0 ? random() : static_cast<unsigned>(byte) + random() % 5 - 2);
        }
        std::string bytes = embed::recording_header();
        for (const embed::Chunk& chunk : changed) bytes += embed::encode_chunk(chunk);
        noticed += replayed(bytes, arena.program).error.empty() ? 0 : 1;
    }
    EXPECT_GT(noticed, rounds / 2);
}

TEST(Recordings, SayWhyTheyCannotBeMade) {
    Arena arena;
    World& world = arena.world;
    EXPECT_THAT(message_of(world.stop_recording()), HasSubstr("not being recorded"));
    EXPECT_THAT(message_of(world.record_to(replay_folder + "no/such/folder")), HasSubstr("cannot write"));
    EXPECT_THAT(message_of(world.record([](std::string_view /*piece*/) {}, 0)), HasSubstr("at least 1"));
    int pieces = 0;
    const auto write = [&](std::string_view /*piece*/) {
        if (++pieces == 3) throw std::runtime_error("the disk is full");
    };
    ASSERT_EQ(message_of(world.record(write)), "");
    EXPECT_THAT(message_of(world.record(write)), HasSubstr("already"));
    arena.play(5);
    EXPECT_EQ(message_of(world.stop_recording()), "the disk is full");
    EXPECT_EQ(pieces, 3);
}

/// `MIGOI_WRITE_FIXTURES` makes it, which is allowed only until version 1 has been released.
TEST(Recordings, OneOfFormatVersion1StillReplays) {
    Arena arena;
    const std::string path = replay_folder + "version_1.recording";
    if (std::getenv("MIGOI_WRITE_FIXTURES") != nullptr)  // NOLINT(concurrency-mt-unsafe)
        std::ofstream(path, std::ios::binary) << arena.record(60);
    const Outcome outcome = replayed(contents_of(path), arena.program);
    EXPECT_EQ(outcome.error, "");
    EXPECT_EQ(outcome.frame, 60);
    EXPECT_THAT(outcome.log, HasSubstr("found"));
}

}  // namespace
}  // namespace migoi::testing
