#include <migoi/allocator.hpp>
#include <migoi/fault.hpp>
#include <migoi/world.hpp>

#include "game.hpp"

namespace release_1 {
namespace {

struct CountingAllocator final : migoi::Allocator {
    void* allocate(std::size_t bytes, std::size_t alignment) override {
        in_use += bytes;
        return ::operator new(bytes, std::align_val_t(alignment));
    }
    void release(void* memory, std::size_t bytes, std::size_t alignment) override {
        in_use -= bytes;
        ::operator delete(memory, std::align_val_t(alignment));
    }

    std::size_t in_use = 0;
};

void use_options(const migoi::Program& program) {
    CountingAllocator allocator;
    Level level;
    int asserts = 0;
    migoi::FaultReport fault;
    const migoi::Limits limits{.loop_budget = 1000,
                               .step_budget = 100'000,
                               .call_depth = 50,
                               .state_changes = 10,
                               .entities = 1,
                               .fibers = 10,
                               .memory = 64 << 20,
                               .stack = 0};
    std::unique_ptr<migoi::World> world =
        must(migoi::World::make(program, {.seed = 7,
                                          .host = migoi::HostPointer(&level),
                                          .limits = limits,
                                          .print = [](std::string_view /*line*/) {},
                                          .on_fault = [&](const migoi::FaultReport& report) { fault = report; },
                                          .on_assert = [&](const migoi::FaultReport& /*report*/) { ++asserts; },
                                          .allocator = &allocator}));
    PROMISED(world->create() && !world->create() && allocator.in_use > 0);

    PROMISED(!world->call(must(program.function<void()>("stumble"))) && fault.message == "tripped" && !fault.is_assert);
    PROMISED(world->step(0.5F) && world->frame() == 1 && world->time() == 0.5 && world->dt() == 0.5F);
    PROMISED(!world->call(must(program.function<void()>("insist"))) && fault.is_assert && asserts == 1);
    const migoi::StackLine top = fault.stack.at(0);
    PROMISED(top.routine == "insist" && top.file.ends_with("keep.migoi") && top.line == 68 && top == fault.stack[0]);
    PROMISED(fault.frame == 1 && !migoi::to_text(fault).empty());
    world.reset();
    PROMISED(allocator.in_use == 0 && migoi::World::make(program));
}

void use_entities(migoi::World& world) {
    const migoi::Field speed("vel", migoi::Vec3{1, 0, 0});
    const Entity guard = must(world.spawn("Guard", {{"hp", 30}, {"team", Team::red}, {"name", "Bo"}, speed}));
    PROMISED(must(world.get<int>(guard, "hp")) == 30 && must(world.get<Team>(guard, "team")) == Team::red);
    PROMISED(world.set(guard, "name", "Al") && must(world.get<migoi::Value>(guard, "name")) == migoi::Value{"Al"});
    PROMISED(world.set("alarms", 2) && must(world.get<double>("alarms")) == 2 && world.set(guard, "radius", 2));

    PROMISED(world.pause(guard) && world.step() && world.resume(guard) && world.step());
    const migoi::Body body = world.bodies().at(0);
    PROMISED(body.entity == guard && body.pos == body.vel && body.radius == 2 && body.age == 0);
    PROMISED(must(world.position(guard)) == migoi::Vec3{1, 0, 0});

    const Entity other = must(world.create());
    const migoi::Attachment both[] = {{.entity = other, .model = "Guard", .fields = {{"partner", guard}}}};
    PROMISED(world.attach_together(both) && must(world.get<Entity>(other, "partner")) == guard);
    const migoi::InstanceRef second = must(world.attach(other, "Guard", {{"hp", 1}}));
    PROMISED(second.index == 1 && must(world.get<int>(second, "hp")) == 1 && world.attach(other, "Guard"));
    PROMISED(world.entities() == std::vector{guard, other});
    PROMISED(world.destroy(guard) && world.destroy(other) && !world.is_alive(guard));
}

void use_calls(migoi::World& world) {
    const migoi::Program program = world.program();
    migoi::Function<int()> ask;
    PROMISED(!world.call(ask) && !program.function<float()>("ask_the_game"));
    ask = must(program.function<int()>("ask_the_game"));
    PROMISED(must(world.call(ask)) == 229 &&
             must(world.call(must(program.function<migoi::Id()>("boss")))) == "Boss"_id);

    int number = 1;
    const migoi::Status grown = world.call(must(program.function<void(int&)>("grow")), number);
    using Description = std::pair<int, std::string>;
    const auto describe = must(program.function<Description(const Post&, std::map<std::string, int>)>("describe"));
    PROMISED(grown && number == 2 && must(world.call(describe, {{}, 1.5F}, {{"gold", 3}})) == Description(3, "1.5"));

    const Entity guard = must(world.spawn("Guard"));
    PROMISED(must(world.call(guard, must(program.function<int(int)>("Guard.heal")), 5)) == 105);
    const migoi::Fiber fiber = must(world.start(guard, must(program.function<void(int)>("Guard.rest")), 9));
    PROMISED(world.step() && world.is_running(fiber) && world.fibers(guard).at(0).kind == migoi::Waiting::frames);
    PROMISED(world.cancel(fiber) && !world.is_running(fiber) && fiber != migoi::Fiber{});
}

void use_tracks(migoi::World& world) {
    using migoi::Waiting;
    PROMISED(are_distinct({Waiting::nothing, Waiting::turn, Waiting::frames, Waiting::seconds, Waiting::condition,
                           Waiting::event, Waiting::fiber, Waiting::race, Waiting::sync}));
    const Entity guard = must(world.spawn("Guard"));
    PROMISED(world.go(guard, "Alert") && world.step() && world.pause(guard, "Gun"));
    const migoi::InstanceStatus status = world.instances(guard).at(0);
    PROMISED(status.instance == migoi::InstanceRef(guard, 0) && status.model == "Guard");
    const migoi::TrackStatus& gun = status.tracks.at(1);
    PROMISED(gun.name == "Gun" && gun.state == "Ready" && gun.is_paused && world.resume(guard, "Gun"));
    PROMISED(gun.wait.kind == Waiting::condition);

    const migoi::WaitInfo& race = status.tracks.at(0).wait;
    PROMISED(race.kind == Waiting::race && race.routine == "Guard.Alert" && race.file.ends_with("keep.migoi"));
    PROMISED(race.line == 42 && race.branches.at(0).event == "Noise" && race.branches.at(1).remaining > 1.9);
}

}  // namespace

void use_scripts(const migoi::Program& program) {
    use_options(program);

    Level level;
    migoi::World world(program, options_for(level));
    use_entities(world);
    use_calls(world);
    use_tracks(world);
    const auto [entity, fiber] = must(world.start_main());
    run(world, 4);
    PROMISED(world.is_alive(entity) && !world.is_running(fiber) && must(world.get<int>("alarms")) == 7);
    PROMISED(level.log == std::vector<std::string>{"reported", "cancelled", "done in frame 7"});
}

}  // namespace release_1
