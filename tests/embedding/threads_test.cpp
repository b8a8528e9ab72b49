// `./dev full` also runs this under ThreadSanitizer.
#include <thread>

#include "embedding/game.hpp"

namespace migoi::testing {
namespace {

class Threads : public ::testing::TestWithParam<BackEnd> {};

std::vector<std::string> play(const Program& program, const Function<void(std::string, int)>& travel) {
    Level level;
    World world(program, {.seed = 1,
                          .host = &level,
                          .print = [&](std::string_view line) { level.log.emplace_back(line); },
                          .on_fault = [&](const FaultReport& fault) { level.log.push_back(to_text(fault)); }});
    const Connection handler =
        world.on<Damage>([&](Entity /*sender*/, const Damage& damage) { level.log.push_back(damage.cause); });
    const Connection system = world.system<Health>([&](Entity entity, Health& health) {
        if (++health.hp > 20) world.destroy(entity);
    });
    for (int frame = 0; frame < 100; ++frame) {
        const Entity guard = take(world.spawn(program.models()[1].name));
        world.add<Health>(guard);
        take(world.start(guard, travel, "the far side of the map", frame % 30));
        world.call(take(program.function<void(Entity, int)>("hurt")), guard, frame);
        level.log.push_back(std::to_string(take(world.get<float>(guard, "luck"))));
        level.log.push_back(message_of(world.call(take(program.function<int(int, int)>("divide")), 1, frame % 10)));
        world.step();
    }
    return level.log;
}

TEST_P(Threads, WorldsShareAProgram) {
    const Program program = load_game(GetParam());
    const auto travel = take(program.function<void(std::string, int)>("travel"));
    std::array<std::vector<std::string>, 4> logs;
    std::vector<std::thread> threads;
    threads.reserve(logs.size());
    for (std::vector<std::string>& log : logs) {
        // The last one also loads while the others run.
        threads.emplace_back([&] { log = play(&log == &logs.back() ? load_game(GetParam()) : program, travel); });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_GT(logs[0].size(), 500U);
    for (const std::vector<std::string>& log : logs) EXPECT_TRUE(log == logs[0]);
}

MIGOI_ON_BOTH_BACK_ENDS(Threads);

}  // namespace
}  // namespace migoi::testing
