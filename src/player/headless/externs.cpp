#include "player/headless/externs.hpp"

#include <cmath>
#include <filesystem>
#include <utility>

#include "core/paths.hpp"

namespace migoi::player {
namespace {

enum class Key : std::int32_t {};
struct Draw {};

/// Of shapes, letters and points together, so that a runaway loop cannot use up the memory.
constexpr std::size_t largest_scene = 250'000;

void bind_paint(Bindings& bindings) {
    bindings.structure<Paint>("Paint")
        .field("color", &Paint::color)
        .field("alpha", &Paint::alpha)
        .field("depth", &Paint::depth)
        .field("hud", &Paint::hud)
        .field("glow", &Paint::glow)
        .field("angle", &Paint::angle)
        .field("scale", &Paint::scale)
        .field("anchor", &Paint::anchor)
        .field("line", &Paint::line)
        .field("flip", &Paint::flip)
        .field("columns", &Paint::columns)
        .field("rows", &Paint::rows)
        .field("cell", &Paint::cell)
        .field("wrap", &Paint::wrap);
}

bool has_cell(const Paint& paint) {
    return paint.columns > 0 && paint.rows > 0 && paint.cell >= 0 && paint.cell / paint.columns < paint.rows;
}

}  // namespace

bool uses_player(const Program& program) {
    const TypeInfo* draw = program.find_type("Draw");
    return draw != nullptr && draw->is_event;
}

void Externs::bind(Bindings& bindings) {
    bindings.event<Draw>("Draw");
    bind_paint(bindings);
    bind_input(bindings);
    bind_view(bindings);
    bind_shapes<Vec2>(bindings);
    bind_shapes<Vec3>(bindings);
    bind_requests(bindings);
}

void Externs::bind_input(Bindings& bindings) {
    EnumBinding<Key> keys = bindings.enumeration<Key>("Keys");
    for (std::size_t key = 0; key < key_names.size(); ++key) keys.member(key_names.at(key), static_cast<Key>(key));
    const auto test = [this](KeySet Input::*set) {
        return [this, set](Key key) {
            const auto index = static_cast<std::size_t>(key);
            if (index >= key_names.size()) return false;
            keys_read_.set(index);
            return (input_.*set).test(index);
        };
    };
    bindings.function("key_down", test(&Input::down)).pure();
    bindings.function("key_pressed", test(&Input::pressed)).pure();
    bindings.function("key_released", test(&Input::released)).pure();
    bindings.function("left_stick", [this] { return input_.left_stick; }).pure();
    bindings.function("right_stick", [this] { return input_.right_stick; }).pure();
    bindings.function("move_input", [this] { return movement_of(input_); }).pure();
}

void Externs::bind_view(Bindings& bindings) {
    bindings.function("set_camera", [this](Context& context, Vec3 at, float zoom) {
        if (!std::isfinite(at.x + at.y + zoom) || zoom <= 0)
            return context.fail("the camera needs a finite place, and a zoom above 0");
        if (Scene* scene = scene_for(context)) scene->camera = Camera{flat(at), zoom};
    });
    bindings.function("set_background", [this](Context& context, std::int32_t color) {
        if (Scene* scene = scene_for(context)) scene->background = color;
    });
}

template <class Point>
void Externs::bind_shapes(Bindings& bindings) {
    using Kind = Shape::Kind;
    bindings.function("draw_sprite", [this](Context& context, Asset image, Point at, const Paint& paint) {
        if (!has_cell(paint))
            return context.fail("a sheet of " + std::to_string(paint.columns) + " by " + std::to_string(paint.rows) +
                                " has no cell " + std::to_string(paint.cell));
        if (image == Asset{}) return context.fail("the sprite's image is null");
        add(context, {.kind = Kind::sprite, .paint = paint, .at = flat(at), .image = image});
    });
    bindings.function("draw_text", [this](Context& context, std::string_view text, Point at, const Paint& paint) {
        add(context, {.kind = Kind::text, .paint = paint, .at = flat(at), .text = std::string(text)});
    });
    bindings.function("draw_circle", [this](Context& context, Point at, float radius, const Paint& paint) {
        add(context, {.kind = Kind::circle, .paint = paint, .at = flat(at), .size = {radius, radius}});
    });
    bindings.function("draw_rect", [this](Context& context, Point at, Vec2 size, const Paint& paint) {
        add(context, {.kind = Kind::rectangle, .paint = paint, .at = flat(at), .size = size});
    });
    bindings.function("draw_line", [this](Context& context, Point from, Point to, const Paint& paint) {
        add(context, {.kind = Kind::line, .paint = paint, .points = {flat(from), flat(to)}});
    });
    bindings.function("draw_polygon", [this](Context& context, std::span<const Point> points, const Paint& paint) {
        Shape shape{.kind = Kind::polygon, .paint = paint};
        for (const Point point : points) shape.points.push_back(flat(point));
        add(context, std::move(shape));
    });
}

void Externs::bind_requests(Bindings& bindings) {
    const auto request = [this](bool Requests::*wish) {
        return [this, wish] { requests_.*wish = requests_.*wish || scene_ == nullptr; };
    };
    bindings.function("save_game", request(&Requests::save));
    bindings.function("load_game", request(&Requests::load));
    bindings.function("restart_game", request(&Requests::restart));
    bindings.function("quit_game", request(&Requests::quit));
    bindings.function("has_saved_game", [this] { return has_saved_game_; }).pure();
}

Scene* Externs::scene_for(const Context& context) {
    if (scene_ == nullptr) context.fail("only `on Draw { }`, and what it calls, can draw or move the camera");
    return scene_;
}

void Externs::add(const Context& context, Shape shape) {
    Scene* scene = scene_for(context);
    if (scene == nullptr) return;
    scene_size_ += 1 + shape.text.size() + shape.points.size();
    if (scene_size_ > largest_scene)
        return context.fail("a picture holds at most " + std::to_string(largest_scene) + " shapes, letters and points");
    scene->shapes.push_back(std::move(shape));
}

void Externs::feed(World& world, const Input& input) {
    input_ = input;
    if (input.aim) world.set("aim_point", *input.aim);
}

Result<Requests> Externs::finish_step(World& world) {
    Requests requests = std::exchange(requests_, {});
    if (const Status saved = requests.save ? save(world) : Status(); !saved) return saved.error();
    requests.load = requests.load && has_saved_game_;
    if (const Status loaded = requests.load ? load(world) : Status(); !loaded) return loaded.error();
    return requests;
}

void Externs::keep_saves_in(std::string path) {
    std::error_code ignored;
    has_saved_game_ = std::filesystem::exists(path_of(path), ignored);
    save_path_ = std::move(path);
}

Status Externs::save(const World& world) {
    Result<std::string> bytes = world.save();
    if (!bytes) return bytes.error();
    saved_game_ = std::move(*bytes);
    has_saved_game_ = true;
    return save_path_.empty() ? Status() : world.save_to(save_path_);
}

Status Externs::load(World& world) {
    const Result<LoadedSave> loaded = saved_game_.empty() ? world.load_from(save_path_) : world.load(saved_game_);
    return loaded ? Status() : loaded.error();
}

Result<Scene> Externs::draw(World& world) {
    Scene scene;
    if (!uses_player(world.program())) return scene;
    if (const Status kept = world.snapshot(before_drawing_); !kept) return kept.error();
    scene_ = &scene;
    scene_size_ = 0;
    world.broadcast(Draw{});
    scene_ = nullptr;
    if (const Status restored = world.restore(before_drawing_); !restored) return restored.error();
    return scene;
}

}  // namespace migoi::player
