#include <map>

#include "embedding/back_ends.hpp"

MIGOI_DECLARE_MODULE(crossing);

namespace migoi::testing {
namespace {

enum class Mood { calm, angry = 5 };
enum class Team : std::int8_t { red = -1, blue };

struct Point {
    float x, y;
    bool operator==(const Point&) const = default;
};
/// In another order than the script's.
struct Item {
    std::vector<Point> path;
    Mood mood;
    std::string name;
    std::int8_t count;
    bool operator==(const Item&) const = default;
};
struct Tree {
    int value;
    std::vector<Tree> children;
    bool operator==(const Tree&) const = default;
};
using List = Value::List;
using Table = std::map<std::string, std::vector<int>>;
using Bits = std::array<bool, 10>;

std::uint64_t address_of(std::string_view text) { return reinterpret_cast<std::uint64_t>(text.data()); }
std::uint64_t address_of(std::span<const float> numbers) { return reinterpret_cast<std::uint64_t>(numbers.data()); }

template <class... Types>
void bind_echoes(Bindings& game) {
    (game.function("echo", [](const Types& value) { return value; }), ...);
}

Bindings bindings() {
    Bindings game;
    game.enumeration<Mood>("Mood").member("calm", Mood::calm).member("angry", Mood::angry);
    game.enumeration<Team>("Team").member("red", Team::red).member("blue", Team::blue);
    game.structure<Point>("Point").field("x", &Point::x).field("y", &Point::y);
    game.structure<Item>("Item")
        .field("path", &Item::path)
        .field("mood", &Item::mood)
        .field("name", &Item::name)
        .field("count", &Item::count);
    game.structure<Tree>("Tree").field("value", &Tree::value).field("children", &Tree::children);
    bind_echoes<bool, int, unsigned, long long, std::uint64_t, float, double, Vec2, Vec3, Mat4, std::string, Id, Asset,
                State, Fiber, Entity, Mood, Team, Point, Item, Tree, std::vector<bool>, std::vector<std::string>, Bits,
                std::array<std::string, 2>, std::pair<int, std::string>, Table>(game);
    game.function("echo8", [](std::int8_t value) { return value; });
    game.function("echo16", [](std::uint16_t value) { return value; });
    game.function("echo_box", [](Entity box) { return box; });
    game.function("address_of", overload<std::string_view>(address_of));
    game.function("address_of", overload<std::span<const float>>(address_of));
    game.function("join", [](std::span<const std::string_view> words, const char* separator) {
        return std::string(words[0]) + separator + std::string(words[1]);
    });
    game.function("grow", [](std::string& text, int& count, std::vector<Point>& path) {
        text += " and more";
        ++count;
        path.push_back({});
    });
    return game;
}

class Crossing : public ::testing::TestWithParam<BackEnd> {
protected:
    template <class T>
    T relayed(const T& value) {
        return take(world.call(take(program.function<T(const T&)>("relay")), value));
    }

    Program program = load_on(GetParam(), "crossing", migoi_module_crossing, bindings());
    World world{program};
    const std::string long_text = "text that is too long to lie inline";
    const Item item{{{1, 2}}, Mood::angry, long_text, -3};
    const Table table{{"a", {1, 2}}, {"b", {}}};
    const Bits bits{true, false, false, false, false, false, false, false, false, true};
};

#define EXPECT_RELAYED(...) EXPECT_TRUE(relayed(__VA_ARGS__) == (__VA_ARGS__))

TEST_P(Crossing, PlainValuesGoBothWays) {
    EXPECT_RELAYED(true);
    EXPECT_RELAYED(std::int8_t{-7});
    EXPECT_RELAYED(std::uint16_t{65535});
    EXPECT_RELAYED(-123456);
    EXPECT_RELAYED(4'000'000'000U);
    EXPECT_RELAYED(std::int64_t{INT64_MIN});
    EXPECT_RELAYED(std::uint64_t{UINT64_MAX});
    EXPECT_RELAYED(0.1F);
    EXPECT_RELAYED(0.1);
    EXPECT_RELAYED(Vec2{1, 2});
    EXPECT_RELAYED(Vec3{1, 2, 3});
    EXPECT_RELAYED(Mat4{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}});
    EXPECT_RELAYED("Boss"_id);
    EXPECT_RELAYED(Asset{7});
    EXPECT_RELAYED(State{8});
    EXPECT_RELAYED(Fiber{9});
    EXPECT_RELAYED(Mood::angry);
    EXPECT_RELAYED(Team::red);
    EXPECT_RELAYED(Point{1, 2});
}

TEST_P(Crossing, ContainersGoBothWays) {
    const std::string empty;
    EXPECT_RELAYED(empty);
    EXPECT_RELAYED(long_text);
    EXPECT_RELAYED(item);
    EXPECT_RELAYED(Tree{1, {{2, {{3, {}}}}, {4, {}}}});
    EXPECT_RELAYED(std::vector<bool>{true, false, true});
    EXPECT_RELAYED(std::vector<std::string>{"a", long_text});
    EXPECT_RELAYED(bits);
    EXPECT_RELAYED(std::array<std::string, 2>{"a", long_text});
    EXPECT_RELAYED(std::tuple<int, std::string>{4, long_text});
    EXPECT_RELAYED(table);
}

TEST_P(Crossing, ScriptsSeeWhatTheGameMeant) {
    const auto describe = take(program.function<std::string(Item, Table, Bits, Team)>("describe"));
    EXPECT_EQ(take(world.call(describe, item, table, bits, Team::red)),
              "Item{name: \"" + long_text +
                  R"(", count: -3, mood: angry, path: [Point{x: 1, y: 2}]} {"a": [1, 2], "b": []} true red)");
}

TEST_P(Crossing, IdsAreTheSameOnBothSides) {
    static_assert(""_id != Id{});
    static_assert("ba"_id == Id{0x089c4407b545986a}, "FNV-1a of \"ab\"");
    EXPECT_EQ(take(world.call(take(program.function<Id()>("boss")))), "Boss"_id);
    EXPECT_EQ(program.name_of("Boss"_id), "Boss");
}

TEST_P(Crossing, HandlesAreChecked) {
    const Entity box = take(world.spawn("Box"));
    const Entity bare = take(world.create());
    const auto relay_box = take(program.function<Entity(Entity)>("relay_box"));
    EXPECT_RELAYED(bare);
    EXPECT_EQ(take(world.call(relay_box, box)), box);
    EXPECT_EQ(message_of(world.call(relay_box, bare)), "the entity is no `Box`");
    EXPECT_EQ(relayed(Entity{1U << 20, 1}), Entity{});
    world.destroy(box);
    EXPECT_EQ(take(world.call(relay_box, box)), Entity{});
    EXPECT_EQ(relayed(Entity{box.slot, box.generation + 1}), Entity{});
}

TEST_P(Crossing, ViewsReadInPlace) {
    EXPECT_TRUE(take(world.call(take(program.function<bool()>("is_read_in_place")))));
    EXPECT_EQ(take(world.call(take(program.function<std::string()>("joined")))),
              "a+a string that is too long to lie inline");
    EXPECT_THAT(message_of(program.function<std::string_view()>("joined")), ::testing::HasSubstr("would outlive"));
    EXPECT_THAT(message_of(world.get<std::span<const float>>("numbers")), ::testing::HasSubstr("would outlive"));
}

TEST_P(Crossing, InoutWritesBack) {
    std::string text = "some";
    int count = 1;
    EXPECT_TRUE(world.call(take(program.function<void(std::string&, int&)>("grow_twice")), text, count));
    EXPECT_EQ(text, "some and more and more 2");
    EXPECT_EQ(count, 3);
}

TEST_P(Crossing, ValuesStandForAnyType) {
    const auto describe = take(program.function<std::string(Value, Value, Value, Value)>("describe"));
    const Value dynamic_item{List{{"axe"}, {std::int64_t{2}}, {"calm"}, {List{}}}};
    const Value dynamic_table{List{{List{{"k"}, {List{{std::int64_t{9}}}}}}}};
    const Value dynamic_bits{List(10, Value{true})};
    EXPECT_EQ(take(world.call(describe, dynamic_item, dynamic_table, dynamic_bits, {"blue"})),
              R"(Item{name: "axe", count: 2, mood: calm, path: []} {"k": [9]} true blue)");
    EXPECT_EQ(message_of(world.call(describe, dynamic_item, dynamic_table, dynamic_bits, {"green"})),
              "`Team` has no member `green`");
    EXPECT_EQ(message_of(world.call(describe, dynamic_table, dynamic_table, dynamic_bits, {"blue"})),
              "the value does not fit the type `Item`");
}

MIGOI_ON_BOTH_BACK_ENDS(Crossing);

TEST(Declarations, DeclareAllThatIsBound) {
    Bindings game = bindings();
    game.constant("greeting", "say \"{hi}\"\n\\");
    game.constant("lowest", std::int64_t{INT64_MIN});
    game.constant("highest", std::uint64_t{UINT64_MAX});
    game.constant("tiny", 1e-20F);
    game.constant("up", Vec3{0, -1, 0.1F});
    game.constant("temper", Mood::angry);
    game.constant("corners", std::vector<Point>{{0, 1}, {2, 3}});
    const Program program =
        take(compile_source(take(game.declarations()) + "int twice(int n) { return echo(n) * 2; }", game));
    World world(program);
    EXPECT_EQ(take(world.call(take(program.function<int(int)>("twice")), 4)), 8);
    EXPECT_EQ(take(world.get<std::string>("greeting")), "say \"{hi}\"\n\\");
}

}  // namespace
}  // namespace migoi::testing
