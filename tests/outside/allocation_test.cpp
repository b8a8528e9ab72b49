// Each allocation of each public call fails in turn.
#include <migoi/modules.hpp>
#include <migoi/replay.hpp>
#include <migoi/tiled.hpp>
#include <migoi/watcher.hpp>

#include "core/out_of_memory.hpp"
#include "driver/backends.hpp"
#include "outside/hive.hpp"
#include "outside/shortage.hpp"
#include "runtime/embed/session.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

constexpr int whole_play = 8;
const std::string long_text = "a text that is too long to lie in place";

/// A component that is not registered.
struct Label {
    std::string text;
};

/// Gives whether the call has worked. If not, it must be for the reason that it was given.
template <class Outcome>
bool worked(const Outcome& outcome) {
    if (!outcome) {
        EXPECT_TRUE(has_run_short()) << outcome.error().message;
        EXPECT_THAT(outcome.error().message, HasSubstr("memory"));
    }
    return static_cast<bool>(outcome);
}

/// What the call gives, at the second try if memory runs out in the first.
template <class Call>
auto in_the_end(Call call) {
    auto first = exposed(call);
    return worked(first) ? std::move(*first) : must(call());
}

/// A world, with the game's side of it.
struct Game {
    explicit Game(const Program& program, Allocator* allocator = nullptr) : world(program, options(allocator)) {}

    WorldOptions options(Allocator* allocator) {
        const auto count = [this](const FaultReport& fault) {
            ++(fault.message.find("memory") != std::string::npos ? shortages : other_faults);
        };
        return {.print = quietly().print, .on_fault = count, .allocator = allocator};
    }

    void play(int frames) {
        if (world.frame() == 0) first = must(world.start_main()).first;
        run_for(world, frames);
    }

    /// The world goes on exactly as a copy does that has only its state, and so none of its tables.
    void expect_soundness() {
        Game copy(world.program());
        must(copy.world.load(must(world.save())));
        for (Game* game : {this, &copy}) run_for(game->world, 4);
        EXPECT_EQ(world.hash(), copy.world.hash());
    }

    int shortages = 0;
    int other_faults = 0;
    World world;
    Entity first;
};

std::uint64_t hash_after(const Program& program, int frames) {
    Game game(program);
    game.play(frames);
    return game.world.hash();
}

/// Takes all the memory that a world has at hand, until the end of its scope.
class Drought {
public:
    explicit Drought(World& world) : arena_(embed::Session::of(world).world->arena) {
        run_without_memory([&] {
            for (std::size_t size = detail::largest_small_size * 64; size >= sizeof(Piece); size -= sizeof(Piece)) {
                while (void* piece = arena_.try_allocate(size)) taken_ = new (piece) Piece{taken_, size};
            }
        });
    }
    Drought(const Drought&) = delete;
    Drought& operator=(const Drought&) = delete;
    ~Drought() {
        while (Piece* piece = taken_) {
            taken_ = piece->next;
            arena_.release(piece, piece->size);
        }
    }

private:
    struct Piece {
        Piece* next;
        std::size_t size;
    };

    runtime::Arena& arena_;
    Piece* taken_ = nullptr;
};

class Shortage : public ::testing::TestWithParam<bool> {
protected:
    const Program program = GetParam() ? native_hive() : interpreted_hive();
    const Program other_back_end = GetParam() ? interpreted_hive() : native_hive();
    const std::uint64_t final_hash = hash_after(program, whole_play);
    Scratch scratch;
};

INSTANTIATE_TEST_SUITE_P(Both, Shortage, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "native" : "interpreter"; });

TEST_P(Shortage, MakingAndEndingAWorld) {
    with_each_allocation_failing([&] {
        int faults = 0;
        const WorldOptions options{.print = quietly().print, .on_fault = [&](const FaultReport&) { ++faults; }};
        std::unique_ptr<World> world = in_the_end([&] { return World::make(program, options); });
        const Connection handler = world->on<Note>([](Entity, const Note&) {});
        must(world->start_main());
        run_for(*world, whole_play);
        EXPECT_TRUE(faults != 0 || world->hash() == final_hash);
        run_without_memory([&] { world.reset(); });
    });
}

TEST_P(Shortage, AStepReportsItOrIsAsEver) {
    with_each_allocation_failing([&] {
        Game game(program);
        const Connection handler = game.world.on<Note>([](Entity, const Note&) {});
        game.play(0);
        while (game.world.frame() < whole_play) worked(exposed([&] { return game.world.step(); }));
        EXPECT_TRUE(game.shortages != 0 || game.world.hash() == final_hash);
        game.expect_soundness();
    });
}

TEST_P(Shortage, ATableThatCannotGrowIsAFault) {
    with_each_allocation_failing(
        [&] {
            Game game(program);
            game.play(0);
            while (game.world.frame() < whole_play && !has_run_short()) {
                const Drought drought(game.world);
                worked(exposed([&] { return game.world.step(); }));
            }
            run_for(game.world, whole_play - game.world.frame());
            EXPECT_TRUE(game.shortages != 0 || game.world.hash() == final_hash);
            game.expect_soundness();
        },
        2);
}

TEST_P(Shortage, SleepersWakeOnTimeWithNoMemoryAtAll) {
    const auto lull = must(program.function<void()>("lull"));
    Game usual(program);
    Game starved(program);
    for (Game* game : {&usual, &starved}) ASSERT_TRUE(game->world.call(must(game->world.create()), lull));
    const Drought drought(starved.world);
    for (int frame = 0; frame < 400; ++frame) {
        run_for(usual.world, 1);
        run_without_memory([&] { run_for(starved.world, 1); });
        ASSERT_EQ(must(starved.world.get<int>("woken")), must(usual.world.get<int>("woken"))) << frame;
    }
    EXPECT_EQ(starved.world.hash(), usual.world.hash());
    EXPECT_EQ(starved.shortages, 0);
}

TEST_P(Shortage, CallsInAndOut) {
    using Count = std::vector<std::string>(std::string, std::vector<int>);
    const std::vector<Field> fields{{"name", long_text}};
    const Note note{long_text};
    with_each_allocation_failing([&] {
        Game game(program);
        World& world = game.world;
        const auto count = in_the_end([&] { return program.function<Count>("count"); });
        const auto lullaby = must(other_back_end.function<void()>("lullaby"));
        game.first = in_the_end([&] { return world.start_main(); }).first;
        const Entity bee = in_the_end([&] { return world.spawn("Bee", fields); });
        in_the_end([&] { return world.start(bee, lullaby); });
        std::pair arguments(long_text, std::vector{1, 2});
        const auto counted =
            exposed([&] { return world.call(count, std::move(arguments.first), std::move(arguments.second)); });
        EXPECT_TRUE(!worked(counted) || counted->back() == long_text);
        worked(exposed([&] { return world.send(bee, note); }));
        worked(exposed([&] { return world.broadcast(note); }));
        worked(exposed([&] { return world.set(bee, "name", long_text); }));
        EXPECT_EQ(in_the_end([&] { return world.get<std::string>(bee, "name"); }), long_text);
        EXPECT_EQ(in_the_end([&] { return world.get<std::vector<std::string>>("log"); }).size(), 1U);
        Label label{long_text};
        const bool is_added = worked(exposed([&] { return world.add(bee, std::move(label)); }));
        EXPECT_EQ(world.find<Label>(bee) != nullptr, is_added);
        EXPECT_NE(exposed([&] { return world.find<Pollen>(bee); }), nullptr);
        EXPECT_TRUE(worked(exposed([&] { return world.destroy(bee); })));
        EXPECT_EQ(game.other_faults, 0);
        game.expect_soundness();
    });
}

TEST_P(Shortage, ErrorsAndFaultsNeedNoMemory) {
    const auto stumble = must(program.function<int(int)>("stumble"));
    with_each_allocation_failing([&] {
        Game game(program);
        World& world = game.world;
        EXPECT_FALSE(exposed([&] { return world.call(stumble, 7); }));
        EXPECT_EQ(game.shortages + game.other_faults, 1);
        EXPECT_FALSE(exposed([&] { return world.get<int>("no such variable"); }));
        EXPECT_FALSE(exposed([&] { return world.spawn("NoSuchModel"); }));
        EXPECT_FALSE(exposed([&] { return world.step(-1); }));
        EXPECT_FALSE(exposed([&] { return world.restore(Snapshot()); }));
        EXPECT_FALSE(exposed([&] { return world.load_from("no such file"); }));
        EXPECT_FALSE(exposed([&] { return world.stop_recording(); }));
        EXPECT_FALSE(exposed([&] { return world.record_to("file", 0); }));
        EXPECT_FALSE(exposed([&] { return program.function<void()>("no_such_function"); }));
    });
}

TEST_P(Shortage, WhatGivesNoErrorReportsAFault) {
    with_each_allocation_failing([&] {
        Game game(program);
        World& world = game.world;
        game.play(1);
        const auto expect_all_or_fault = [&](auto look) {
            const int shortages = game.shortages;
            const auto seen = exposed(look);
            EXPECT_TRUE(game.shortages > shortages || seen == look());
        };
        const Entity bee = world.entities().at(1);
        expect_all_or_fault([&] { return world.entities().size(); });
        expect_all_or_fault([&] { return world.bodies().size(); });
        expect_all_or_fault([&] { return world.instances(bee).size(); });
        expect_all_or_fault([&] { return world.fibers(bee).size(); });
        expect_all_or_fault([&] {
            int visits = 0;
            for (int query = 0; query < 4; ++query)
                world.each_near<Pollen>({bee, 4}, [&](Entity /*entity*/, Pollen& /*pollen*/) { ++visits; });
            return visits;
        });
    });
    with_each_allocation_failing(
        [&] {
            Game game(program);
            const std::uint64_t hash = exposed([&] { return game.world.hash(); });
            EXPECT_TRUE(game.shortages != 0 || hash == game.world.hash());
        },
        5);
}

TEST_P(Shortage, ASwapOrARestoreIsWholeOrChangesNothing) {
    with_each_allocation_failing([&] {
        Game game(program);
        World& world = game.world;
        game.play(2);
        ASSERT_TRUE(world.add(game.first, Label{long_text}));
        Snapshot snapshot;
        if (!worked(exposed([&] { return world.snapshot(snapshot); }))) {
            ASSERT_TRUE(world.snapshot(snapshot));
        }
        game.play(2);
        world.find<Label>(game.first)->text = "changed";
        const bool is_restored = worked(exposed([&] { return world.restore(snapshot); }));
        EXPECT_EQ(world.frame(), is_restored ? 2 : 4);
        ASSERT_NE(world.find<Label>(game.first), nullptr);
        EXPECT_EQ(world.find<Label>(game.first)->text, is_restored ? long_text : "changed");
        run_for(world, whole_play - world.frame());
        EXPECT_EQ(world.hash(), final_hash);
    });
    with_each_allocation_failing(
        [&] {
            Game game(program);
            game.play(2);
            const bool is_swapped = worked(exposed([&] { return game.world.swap(other_back_end); }));
            EXPECT_EQ(game.world.program().routines().back().is_native, GetParam() != is_swapped);
            game.play(whole_play - 2);
            EXPECT_EQ(game.world.hash(), final_hash);
        },
        3);
}

/// What does not depend on the back end.
class GeneralShortage : public ::testing::Test {
protected:
    /// A world with one bee, which has as much to save as a swarm but far fewer allocations.
    static Entity populate(World& world) {
        const Entity bee = must(world.spawn("Bee"));
        run_for(world, 1);
        EXPECT_TRUE(world.add(bee, Label{long_text}));
        return bee;
    }

    const Bindings bindings = hive_bindings();
    const Program program = native_hive();
    const std::uint64_t final_hash = hash_after(program, whole_play);
    Scratch scratch;
};

TEST_F(GeneralShortage, CopyingAValueThrowsAsAContainerDoes) {
    const Value original{Value::List{{long_text}, {Value::List{{long_text}}}}};
    with_each_allocation_failing([&] {
        std::optional<Value> copy;
        const bool is_copied = exposed([&] { return has_memory_for([&] { copy.emplace(original); }); });
        EXPECT_EQ(copy == original, is_copied);
    });
}

TEST_F(GeneralShortage, Compiling) {
    const std::string path = hive_file("hive.migoi");
    with_each_allocation_failing(
        [&] {
            const Result<Program> compiled = exposed([&] { return compile(path, bindings); });
            EXPECT_TRUE(!worked(compiled) || hash_after(*compiled, whole_play) == final_hash);
        },
        499);
}

TEST_F(GeneralShortage, WritingTheReleasesThatEndAScope) {
    write("game.migoi",
          R"(void main() { var names = ["a", "b {frame}"]; for (var name in names) print(name + "!"); })");
    const compiler::Compilation compilation = compile_file("game.migoi");
    const auto code = [&] { compiler::generate_bytecode(*compilation.program, driver::Config::release); };
    with_each_allocation_failing(
        [&] { EXPECT_TRUE(exposed([&] { return has_memory_for(code); }) || has_run_short()); });
}

TEST_F(GeneralShortage, CompilingAFolderWithMistakes) {
    write("game/a.migoi", "task main() { int count = cuont; wait 1 frame }\n");
    write("game/a name that does not lie in place.migoi", "import \"below/c.shot\" as c;\n");
    write("game/below/b.shot", "loop\n  fire bullet, a, 2\n  wait 10\nend\n");
    with_each_allocation_failing([&] { EXPECT_FALSE(exposed([&] { return compile("game"); })); }, 7);
}

TEST_F(GeneralShortage, Loading) {
    write("hive.mgpack", must(driver::make_package(compile_file(hive_file("hive.migoi")), driver::Config::release)));
    write("release/hive.so", read(MIGOI_HIVE_MODULE));
    const Program interpreted = interpreted_hive();
    const std::function<Result<Program>()> ways[] = {
        [&] { return load(MIGOI_HIVE_MODULE, bindings); }, [&] { return load_package("hive.mgpack", bindings); },
        [&] { return interpreted.with_native(program); },
        [&] {
            Result<ChosenBuild> chosen = load_folder(".", "hive", bindings);
            return chosen ? Result<Program>(chosen->program) : std::move(chosen).error();
        }};
    for (const auto& way : ways) {
        with_each_allocation_failing(
            [&] {
                const Result<Program> loaded = exposed(way);
                EXPECT_TRUE(!worked(loaded) || hash_after(*loaded, whole_play) == final_hash);
            },
            23);
    }
    with_each_allocation_failing([&] { worked(exposed([&] { return bindings.declarations(); })); });
}

TEST_F(GeneralShortage, AProgramsListsAreWholeAtTheSecondTry) {
    with_each_allocation_failing(
        [&] {
            const Program fresh = native_hive();
            static_cast<void>(exposed([&] { return has_memory_for([&] { static_cast<void>(fresh.models()); }); }));
            EXPECT_EQ(fresh.models().size(), program.models().size());
            EXPECT_EQ(fresh.variables().size(), program.variables().size());
        },
        7);
}

TEST_F(GeneralShortage, AFailedSaveKeepsTheOldOne) {
    Game game(program);
    populate(game.world);
    const std::string saved = must(game.world.save("the game's own data"));
    write("slot", "old");
    with_each_allocation_failing(
        [&] {
            const bool is_saved = worked(exposed([&] { return game.world.save_to("slot", "the game's own data"); }));
            EXPECT_EQ(read("slot"), is_saved ? saved : "old");
            EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 1);
            write("slot", "old");
        },
        3);
}

TEST_F(GeneralShortage, AFailedLoadOrReloadChangesNothing) {
    fs::copy(hive_file(""), "hive");
    write("hive/hive.migoi", read("hive/hive.migoi") + "string[] added = [\"a new variable with a long text\"];\n");
    const Program edited = must(compile("hive/hive.migoi", bindings));
    Game earlier(program);
    must(earlier.world.spawn("Bee", {{"name", "the saved one"}}));
    run_for(earlier.world, 2);
    ASSERT_TRUE(earlier.world.save_to("slot", long_text));
    const std::uint64_t saved_hash = earlier.world.hash();
    for (const bool loads : {true, false}) {
        with_each_allocation_failing(
            [&] {
                Game game(program);
                World& world = game.world;
                const Entity bee = populate(world);
                const std::uint64_t before = world.hash();
                const bool has_changed = loads ? worked(exposed([&] { return world.load_from("slot"); }))
                                               : worked(exposed([&] { return world.reload(edited); }));
                EXPECT_EQ(world.hash() == before, !has_changed);
                EXPECT_TRUE(!loads || !has_changed || world.hash() == saved_hash);
                EXPECT_EQ(world.find<Label>(bee) == nullptr, loads && has_changed);
                EXPECT_NE(world.find<Pollen>(bee), nullptr);
                game.expect_soundness();
            },
            7);
    }
}

TEST_F(GeneralShortage, AWatcherTakesTheEditUpLater) {
    with_each_allocation_failing(
        [&] {
            write("game.migoi", "int answer() { return 1; }\n");
            World world(must(compile("game.migoi")));
            Watcher watcher("game.migoi");
            write("game.migoi", "int answer() { return \"forty-two\".length + 33; }\n");
            for (int look = 0; look < 2; ++look) {
                const WatchResult news = exposed([&] { return watcher.update(world); });
                EXPECT_THAT(news.error.value_or(Error{"memory"}).message, HasSubstr("memory"));
            }
            for (int look = 0; look < 3; ++look) EXPECT_FALSE(watcher.update(world).error);
            EXPECT_EQ(must(world.call(must(world.program().function<int()>("answer")))), 42);
        },
        11);
}

TEST_F(GeneralShortage, ARecordingEndsWithAnErrorAndTheGameGoesOn) {
    const auto count =
        must(program.function<std::vector<std::string>(std::string_view, std::span<const int>)>("count"));
    std::string recording;
    recording.reserve(1 << 20);
    with_each_allocation_failing(
        [&] {
            Game game(program);
            World& world = game.world;
            recording.clear();
            const auto keep = [&](std::string_view bytes) { recording += bytes; };
            if (!worked(exposed([&] { return world.record(keep); }))) return game.expect_soundness();
            worked(exposed([&] { return world.spawn("Bee"); }));
            worked(exposed([&] { return world.call(count, long_text, {}); }));
            worked(exposed([&] { return world.step(); }));
            const bool is_whole = worked(exposed([&] { return world.stop_recording(); }));
            Result<Replay> replay = Replay::open(recording, program, {.on_fault = [](const FaultReport&) {}});
            while (is_whole && game.shortages == 0 && !replay->is_over()) ASSERT_TRUE(replay->step());
            game.expect_soundness();
        },
        5);
    with_each_allocation_failing(
        [&] {
            const WorldOptions options{.on_fault = [](const FaultReport&) {}};
            Result<Replay> replay = exposed([&] { return Replay::open(recording, program, options); });
            while (replay && !replay->is_over())
                EXPECT_TRUE(exposed([&] { return replay->step(); }) || has_run_short());
        },
        7);
}

TEST_F(GeneralShortage, AMapIsSpawnedWhollyOrNotAtAll) {
    for (const std::string& path : {hive_file("level.tmx"), hive_file("level.tmj")}) {
        with_each_allocation_failing(
            [&] {
                Game game(program);
                const tiled::Map map = in_the_end([&] { return tiled::read_map(path); });
                const Result<tiled::Spawned> spawned = exposed([&] { return tiled::spawn(game.world, map); });
                EXPECT_EQ(game.world.entities().size(), worked(spawned) ? spawned->entities.size() : 0);
                game.expect_soundness();
            },
            3);
    }
}

/// Refuses one allocation, or all from that on.
struct Refuser : Allocator {
    Refuser(int number, bool goes_on) : refused(number), keeps_refusing(goes_on) {}

    void* allocate(std::size_t bytes, std::size_t alignment) override {
        const int number = asked++;
        if (number == refused || (keeps_refusing && number > refused)) return nullptr;
        void* memory = ::operator new (bytes, std::align_val_t{alignment}, std::nothrow);
        held += memory != nullptr ? bytes : 0;
        return memory;
    }
    void release(void* memory, std::size_t bytes, std::size_t alignment) override {
        held -= bytes;
        ::operator delete (memory, std::align_val_t{alignment});
    }

    int refused;
    bool keeps_refusing;
    int asked = 0;
    std::size_t held = 0;
};

TEST_P(Shortage, WhatTheGamesAllocatorRefusesChangesNoResult) {
    const auto play_with = [&](Allocator& allocator) {
        Game game(program, &allocator);
        World& world = game.world;
        game.play(2);
        must(world.load(must(world.save())));
        must(world.reload(other_back_end));
        // Unregistered components, and their copies in a snapshot, do not fall back on the system.
        const bool is_added = static_cast<bool>(world.add(game.first, Label{long_text}));
        Snapshot snapshot;
        const bool is_taken = static_cast<bool>(world.snapshot(snapshot));
        game.play(2);
        const bool is_restored = is_taken && world.restore(snapshot);
        EXPECT_EQ(world.frame(), is_restored ? 2 : 4);
        EXPECT_EQ(world.find<Label>(game.first) != nullptr, is_added);
        run_for(world, whole_play - world.frame());
        EXPECT_EQ(world.hash(), final_hash);
    };
    for (int number = 0, asked = 1; number < asked; ++number) {
        for (const bool keeps_refusing : {true, false}) {
            Refuser allocator(number, keeps_refusing);
            play_with(allocator);
            EXPECT_EQ(allocator.held, 0U);
            asked = allocator.asked;
        }
        ASSERT_GT(asked, 3) << "the world has had three arenas, and has a store of objects";
    }
    with_each_allocation_failing([&] {
        Refuser allocator(0, true);
        const WorldOptions options{.on_fault = [](const FaultReport&) {}, .allocator = &allocator};
        worked(exposed([&] { return World::make(program, options); }));
    });
}

}  // namespace
}  // namespace migoi::testing
