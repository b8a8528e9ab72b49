// The game behind the scripts in `game/`.
#pragma once
#include <map>

#include "embedding/back_ends.hpp"

namespace migoi::testing {

struct Damage {
    int amount;
    std::string cause;
};

/// It has more than the scripts declare, in another order.
struct Health {
    double regeneration = 0.25;
    int hp = 1;
    Entity healer{};
};

/// Each world's host.
struct Level {
    [[nodiscard]] int size() const { return 64; }

    std::vector<std::string> log;
    /// What `act` and `peek` do, by their argument.
    std::map<std::string, std::function<void(Context&)>, std::less<>> actions;
};

Bindings game_bindings();
Program load_game(BackEnd back_end, Config config = Config::release);

class GameTest : public ::testing::TestWithParam<BackEnd> {
protected:
    /// Prints and faults go to the level's log.
    WorldOptions options(Limits limits = {});
    /// Gives the log and empties it.
    std::vector<std::string> log() { return std::exchange(level.log, {}); }
    void steps(int count);
    Status do_it(const std::string& what, std::function<void(Context&)> action, Entity me = {});

    template <class Signature>
    Function<Signature> function(std::string_view name) {
        return take(program.function<Signature>(name));
    }

    Level level;
    Program program = load_game(GetParam());
    World world{program, options()};
};

}  // namespace migoi::testing
