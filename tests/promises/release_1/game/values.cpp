#include <migoi/entity.hpp>
#include <migoi/id.hpp>
#include <migoi/result.hpp>
#include <migoi/value.hpp>
#include <migoi/vec.hpp>

#include "game.hpp"

namespace release_1 {
namespace {

/// `v` has no zero in it.
template <class Vec>
constexpr bool has_arithmetic(Vec v) {
    Vec w = v;
    (((w += v) -= v) *= v) /= v;
    (w *= 4) /= 2;
    return w == v + v && -v == v - w && v * v / v == v && 2 * v == v * 2 && w / 2 == v && w != v;
}

constexpr bool has_matrices() {
    const migoi::Mat4 shift{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1}};
    migoi::Mat4 twice = shift;
    ((twice += shift) -= shift) *= shift;
    const bool moves = twice == shift * shift && twice * migoi::Vec3{1, 1, 1} == migoi::Vec3{11, 13, 15};
    return moves && (twice *= 2).m[12] == 20 && shift + shift == shift * 2 && shift * 2 - shift == shift;
}

static_assert(has_arithmetic(migoi::Vec2{.x = 1, .y = 2}) && has_arithmetic(migoi::Vec3{.x = 1, .y = 2, .z = 4}));
static_assert(has_matrices());
static_assert(Entity{}.is_null() && Entity{.slot = 1, .generation = 2} == Entity{1, 2} && Entity{1, 2} != Entity{});
static_assert("ba"_id == migoi::Id{0x089c4407b545986a} && migoi::make_id("ba", 2) == "ba"_id);
static_assert(migoi::InstanceRef().index == migoi::InstanceRef::any && migoi::InstanceRef().entity.is_null());
static_assert(migoi::InstanceRef(Entity{1, 2}, 0) != migoi::InstanceRef(Entity{1, 2}));

void use_results() {
    migoi::Result<std::string> text = std::string("a");
    *text += "b";
    text->append("c");
    const migoi::Result<std::string> kept = text;
    PROMISED(kept && *kept == "abc" && kept->size() == 3);

    const migoi::Result<int> failed = migoi::Error{.message = "why"};
    PROMISED(!failed && failed.value_or(4) == 4 && failed.error().message == "why");
    PROMISED(migoi::Result<int>(failed).error().message == "why");

    const migoi::Status status = failed.error();
    PROMISED(migoi::Status() && !status && status.error().message == migoi::Status(status).error().message);
}

void use_dynamic_values() {
    migoi::Value value{migoi::Value::List{
        {}, {true}, {std::int64_t{1}}, {2.0}, {"text"}, {migoi::Vec2{}}, {migoi::Vec3{}}, {"a"_id}, {Entity{}}}};
    const migoi::Value::List& list = *value.as<migoi::Value::List>();
    PROMISED(list[0].as<std::monostate>() && *list[1].as<bool>() && *list[2].as<std::int64_t>() == 1);
    PROMISED(std::get<double>(list[3].data) == 2 && *list[4].as<std::string>() == "text" && !list[4].as<double>());
    PROMISED(list[5].as<migoi::Vec2>() && list[6].as<migoi::Vec3>() && list[7].as<migoi::Id>() && list[8].as<Entity>());
    PROMISED(list[1] == migoi::Value{true} && list[1] != list[2]);

    using migoi::Kind;
    PROMISED(are_distinct(
        {Kind::nothing,     Kind::boolean,   Kind::int8,   Kind::uint8,   Kind::int16,       Kind::uint16, Kind::int32,
         Kind::uint32,      Kind::int64,     Kind::uint64, Kind::float32, Kind::float64,     Kind::vec2,   Kind::vec3,
         Kind::mat4,        Kind::string,    Kind::id,     Kind::asset,   Kind::state,       Kind::fiber,  Kind::entity,
         Kind::enumeration, Kind::structure, Kind::tuple,  Kind::array,   Kind::fixed_array, Kind::map}));
}

}  // namespace

void use_values() {
    use_results();
    use_dynamic_values();
}

}  // namespace release_1
