#include <migoi/bindings.hpp>
#include <migoi/context.hpp>
#include <migoi/crash.hpp>

#include "game.hpp"
#include "terrain.hpp"

namespace release_1 {
namespace {

int twice(int number) { return number * 2; }
[[maybe_unused]] float twice(float number) { return number * 2; }

void report(migoi::Context& cx) {
    const migoi::Caller caller = cx.caller();
    PROMISED(caller.instance.entity == cx.me() && caller.model == "Guard" && caller.state == "Alert");
    PROMISED(caller.track == cx.world().instances(cx.me()).at(0).tracks.at(0).name);
    PROMISED(caller.file.ends_with("keep.migoi") && caller.line == 41);
    PROMISED(cx.find_host<Level>() == &cx.host<Level>() && cx.find_host<int>() == nullptr);
    char buffer[4096];
    PROMISED(migoi::describe_crash(buffer).find("Guard") != std::string_view::npos);
    cx.host<Level>().log.emplace_back("reported");
}

void bind_types(migoi::Bindings& game) {
    migoi::EnumBinding<Team> team = game.enumeration<Team>("Team");
    team.member("red", Team::red).member("blue", Team::blue);
    migoi::StructBinding<Post> post = game.structure<Post>("Post");
    post.field("at", &Post::at).field("pause", &Post::pause);
    game.event<Damage>("Damage").field("amount", &Damage::amount);
    game.component<Health>("Health").field("hp", &Health::hp);
    const auto find_purse = [](migoi::Context& cx, Entity /*entity*/) { return &cx.host<Level>().purse; };
    game.component<Purse>("Purse", find_purse).field("coins", &Purse::coins);
}

void bind_functions(migoi::Bindings& game) {
    static const Level tower;
    migoi::FunctionBinding height = game.function("height_at", ground_height);
    height.pure().parameters({"x"}).doc("Of the ground.").header("terrain.hpp", "release_1::ground_height");
    game.function("ground_height", ground_height).header("terrain.hpp");
    game.function("note", [](std::string_view /*text*/) {}).debug();
    game.function("sum", [](std::span<const int> numbers) { return numbers[0] + numbers[1] + numbers[2]; });
    game.function("twice", migoi::overload<int>(&twice));
    game.function("bump", [](int& number) { ++number; });
    game.function("floors", &Level::floors);
    game.function("storeys", &Level::floors, &tower);
    game.function("report", report);
    game.function("trip", [](const migoi::Context& cx) { cx.fail("tripped"); });
}

void bind_tasks(migoi::Bindings& game) {
    game.task(
        "work", [](int frames) { return frames; },
        [](int& left) { return left-- == 0 ? std::optional(7) : std::nullopt; }, [](int /*left*/) {});
    game.task(
        "play", [](migoi::Asset /*clip*/) { return 0; }, [](int& /*progress*/) { return false; },
        [](migoi::Context& cx, int /*progress*/) { cx.host<Level>().log.emplace_back("cancelled"); });
}

}  // namespace

migoi::Bindings make_bindings() {
    migoi::Bindings game;
    bind_types(game);
    bind_functions(game);
    bind_tasks(game);
    game.constant("lanes", 3);
    game.assets([](migoi::Asset /*asset*/, std::string_view path) { return path.starts_with("anim/"); });

    migoi::Bindings moved(std::move(game));
    game = std::move(moved);
    return game;
}

void use_bindings(const migoi::Bindings& game) {
    PROMISED(game.status());
    std::string declarations = must(game.declarations());
    const migoi::CompileOptions options{.read = [&](const std::string& /*path*/) { return declarations; }};
    PROMISED(migoi::compile("game.migoi", game, options));
}

}  // namespace release_1
