#include "live/game.hpp"
#include "runtime/live/rollback.hpp"

namespace migoi::testing {
namespace {

constexpr const char* wounded =
    R"(extern component Health { int hp; int gone; entity healer; } extern component Frozen {}
    entity a, b;
    task main() {
        a = spawn entity{}; b = spawn entity{};
        attach(b, Health{hp: 2, healer: a}); attach(a, Health{hp: 1}); attach(a, Frozen{});
        while (true) { wait; print("{(a as Health).hp} {(b as Health).healer}"); }
    })";

TEST(Components, MatchByNameAndField) {
    Game game(wounded, 1);
    EXPECT_EQ(game.edit({{"int hp; int gone; entity healer;", "entity healer; float added; double hp;"},
                         {"Frozen", "Burning"}}),
              "dropped the component Frozen: this world has no store for it\n"
              "dropped component Health.gone in the component Health (2 times): the field is gone\n");
    EXPECT_EQ(game.run(1), "1 entity#1 ");
    EXPECT_EQ(game["components.Health.entity#2.hp"], "2");
}

TEST(Components, TheirValuesAndOrderArePartOfTheHash) {
    const auto hash = [](const Edits& edits) {
        return driver::hash_text(Game(edited(wounded, edits), 1).reloaded().world());
    };
    EXPECT_NE(hash({{"hp: 2", "hp: 3"}}), hash({}));
    EXPECT_NE(hash({{" attach(a, Health{hp: 1});", ""}, {"attach(b,", "attach(a, Health{hp: 1}); attach(b,"}}),
              hash({}));
}

struct Pace {
    float speed = 4;
    std::int32_t steps = 0;
    Entity target;
};

/// A world of a game that has registered the first `fields` of `Pace`.
std::unique_ptr<runtime::World> world_with_pace(std::size_t fields) {
    using core::TypeKind;
    auto set = std::make_shared<runtime::ComponentSet>();
    set->types = {{"int", TypeKind::int32, 4},
                  {"entity", TypeKind::entity, sizeof(Entity)},
                  {"float", TypeKind::float32, 4},
                  {"Pace", TypeKind::structure, sizeof(Pace)}};
    set->types[3].fields = {{"steps", 0, offsetof(Pace, steps)},
                            {"target", 1, offsetof(Pace, target)},
                            {"speed", 2, offsetof(Pace, speed)}};
    set->types[3].fields.resize(fields);
    const auto initial = std::bit_cast<std::array<std::byte, sizeof(Pace)>>(Pace{});
    set->all.push_back({"Pace", 3, {initial.begin(), initial.end()}});
    return std::make_unique<runtime::World>(interpreted("void main() {}"), runtime::Host{.components = set});
}

TEST(Components, TheGamesOwnTakeItsInitialValuesAndNoForeignHandles) {
    const auto before = world_with_pace(2);
    const Entity entity = before->start_main().first;
    const runtime::StoreView store = runtime::stores_of(*before).front();
    core::as<Pace>(runtime::add_row(*before, store.rows, store.info, entity)) = {9, 7, Entity{500, 1}};

    const auto after = world_with_pace(3);
    EXPECT_TRUE(
        must(live::migrate(must(live::decode_save(must(live::save_world(*before)))).image, *after)).notes.empty());
    const auto& pace = core::as<Pace>(runtime::stores_of(*after).front().rows.find(entity));
    EXPECT_EQ(pace.steps, 7);
    EXPECT_EQ(pace.speed, 4);
    EXPECT_TRUE(pace.target.is_null());
}

runtime::ObjectStore& add_text_store(runtime::World& world, const detail::ObjectOps& ops, Entity entity) {
    runtime::ObjectStore& store = runtime::components_of(world).objects.emplace_back(ops, nullptr);
    new (runtime::prepare_row(store.rows, store.memory(), entity)) std::string("a text too long to lie in place");
    runtime::commit_row(store.rows, entity);
    return store;
}

TEST(Components, SnapshotsCopyThoseThatAreObjects) {
    using std::string;
    const detail::ObjectOps ops{sizeof(string), alignof(string),
                                [](void* to, void* from) { new (to) string(std::move(core::as<string>(from))); },
                                [](void* to, const void* from) { new (to) string(core::as<string>(from)); },
                                [](void* value) { std::destroy_at(&core::as<string>(value)); }};
    detail::ObjectOps move_only = ops;
    move_only.copy = nullptr;
    driver::Run run = must(driver::Run::start(interpreted("void main() {}"), {}, {}));
    live::Rollback rollback(run.world());
    const runtime::ObjectStore& early = add_text_store(run.world(), ops, run.first_entity());
    live::Snapshot snapshot;
    must(rollback.snapshot(snapshot));

    core::as<string>(early.rows.find(run.first_entity())) = "changed";
    const runtime::ObjectStore& late = add_text_store(run.world(), move_only, run.first_entity());
    EXPECT_THAT(error_of(rollback.snapshot(snapshot)), HasSubstr("cannot be copied"));
    must(rollback.restore(snapshot));
    EXPECT_EQ(core::as<string>(early.rows.find(run.first_entity())), "a text too long to lie in place");
    EXPECT_EQ(late.rows.count, 0U);
}

}  // namespace
}  // namespace migoi::testing
