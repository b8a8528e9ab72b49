#include "embedding/game.hpp"

MIGOI_DECLARE_MODULE(game);

namespace migoi::testing {
namespace {

struct Job {
    int ticket;
    int polls;
};

struct Adder {
    [[nodiscard]] int add(int a, int b) const noexcept { return a + b + bias; }
    int bias;
};
constexpr Adder adder{1000};

void act(Context& cx, std::string_view what) {
    auto& actions = cx.host<Level>().actions;
    if (const auto found = actions.find(what); found != actions.end()) found->second(cx);
}

void bind_tasks(Bindings& game) {
    const auto begin = [](Context& cx, std::string_view goal, int polls) {
        cx.host<Level>().log.push_back("begin " + std::string(goal));
        act(cx, "begin");
        return Job{static_cast<int>(goal.size()), polls};
    };
    const auto poll = [](Context& cx, Job& job) -> std::optional<std::string> {
        act(cx, "poll");
        if (--job.polls > 0) return std::nullopt;
        return "a long and winding path for ticket " + std::to_string(job.ticket);
    };
    const auto cancel = [](Context& cx, const Job& job) {
        cx.host<Level>().log.push_back("cancel " + std::to_string(job.ticket) + " with " + std::to_string(job.polls) +
                                       " to go");
    };
    game.structure<Job>("Job").field("ticket", &Job::ticket).field("polls", &Job::polls);
    game.task("find_path", begin, poll, cancel);
    game.task(
        "play", [](int frames) { return frames; }, [](int& frames) { return frames-- == 0; }, [](int /*frames*/) {});
}

}  // namespace

Bindings game_bindings() {
    Bindings game;
    game.event<Damage>("Damage").field("amount", &Damage::amount).field("cause", &Damage::cause);
    game.component<Health>("Health")
        .field("hp", &Health::hp)
        .field("healer", &Health::healer)
        .field("regeneration", &Health::regeneration);
    game.function("act", act);
    game.function("peek",
                  [](Context& cx, std::string_view what) {
                      act(cx, what);
                      return 1;
                  })
        .pure();
    game.function("mark", [](Context& cx, int line) { cx.host<Level>().log.push_back("mark " + std::to_string(line)); })
        .debug();
    game.function("add", &Adder::add, &adder);
    game.function("level_size", &Level::size);
    bind_tasks(game);
    return game;
}

Program load_game(BackEnd back_end, Config config) {
    return load_on(back_end, "game", migoi_module_game, game_bindings(), config);
}

WorldOptions GameTest::options(Limits limits) {
    return {.host = &level,
            .limits = limits,
            .print = [this](std::string_view line) { level.log.emplace_back(line); },
            .on_fault = [this](const FaultReport& fault) { level.log.push_back("fault: " + fault.message); }};
}

void GameTest::steps(int count) {
    for (int i = 0; i < count; ++i) ASSERT_TRUE(world.step());
}

Status GameTest::do_it(const std::string& what, std::function<void(Context&)> action, Entity me) {
    level.actions[what] = std::move(action);
    const auto script = function<void(std::string_view)>("do_it");
    return me.is_null() ? world.call(script, what) : world.call(me, script, what);
}

}  // namespace migoi::testing
