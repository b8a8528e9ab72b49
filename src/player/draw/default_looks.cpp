#include "player/draw/default_looks.hpp"

#include <algorithm>
#include <unordered_map>

#include "player/draw/shapes.hpp"

namespace migoi::player {
namespace {

constexpr auto token_colors = std::to_array<std::uint32_t>(
    {0x4cc9f0, 0xff6b6b, 0xffd166, 0x7ae582, 0xc792ea, 0xff9f5a, 0x5eead4, 0xf78fc1, 0x8da2fb, 0xd4e157});
/// From slow to fast.
constexpr auto bullet_colors =
    std::to_array<std::uint32_t>({0x3ddc97, 0x2ec4f0, 0x5b7cff, 0xb45cff, 0xff4fa3, 0xff6a4d, 0xffc145});

// In units of the screen.
constexpr float smallest_token = 4;
constexpr float smallest_bullet = 2.4F;
constexpr float grid_spacing = 32;

bool draws_itself(const ModelInfo& model) { return std::ranges::count(model.handled_events, "Draw") != 0; }

Vec2 heading_of(const Body& body) {
    const float speed = std::hypot(body.vel.x, body.vel.y);
    return std::isnormal(speed) ? flat(body.vel) / speed : Vec2{};
}

std::uint32_t bullet_color(float speed) {
    const float place = std::fmin(speed * 1.6F, static_cast<float>(bullet_colors.size() - 1));
    return bullet_colors.at(static_cast<std::size_t>(place));
}

class BodyPainter {
public:
    BodyPainter(Canvas& canvas, const View& view, const World& world, MapPainter* map)
        : canvas_(canvas), view_(view), world_(world), map_(map), program_(world.program()) {
        std::size_t states = 0;
        for (const ModelInfo& model : program_.models()) {
            models_[model.name] = {&model, states};
            if (!draws_itself(model) && !model.tracks.empty()) states += model.tracks[0].states.size();
        }
    }

    void draw(const Body& body, Legend& legend) {
        if (!is_in_view(body)) return;
        const std::vector<InstanceStatus> instances = world_.instances(body.entity);
        const auto has_looks = [&](const InstanceStatus& one) { return draws_itself(*models_.at(one.model).info); };
        if (std::ranges::any_of(instances, has_looks)) return;
        if (map_ != nullptr && !instances.empty() && map_->draw_entity(instances[0].model, flat(body.pos))) return;
        const auto has_state = [](const InstanceStatus& one) {
            return !one.tracks.empty() && !one.tracks[0].state.empty();
        };
        const auto actor = std::ranges::find_if(instances, has_state);
        if (actor == instances.end()) return draw_bullet(body);
        const std::uint32_t color = color_of(*actor);
        legend[actor->model + " " + actor->tracks[0].state] = color;
        draw_token(body, color);
    }

private:
    struct Model {
        const ModelInfo* info = nullptr;
        std::size_t first_color = 0;
    };

    [[nodiscard]] bool is_in_view(const Body& body) const {
        const Vec2 at = view_.to_canvas(flat(body.pos));
        const float reach = radius_of(body, smallest_token) * 3 + (map_ != nullptr ? view_.size().y / 2 : 0);
        return at.x > -reach && at.y > -reach && at.x < view_.size().x + reach && at.y < view_.size().y + reach;
    }

    [[nodiscard]] float radius_of(const Body& body, float smallest) const {
        return std::fmax(body.radius * view_.zoom(), smallest * view_.scale());
    }

    [[nodiscard]] std::uint32_t color_of(const InstanceStatus& actor) const {
        const Model& model = models_.at(actor.model);
        const std::vector<StateInfo>& states = model.info->tracks[0].states;
        const auto state = std::ranges::find(states, actor.tracks[0].state, &StateInfo::name) - states.begin();
        return token_colors.at((model.first_color + static_cast<std::size_t>(state)) % token_colors.size());
    }

    void draw_token(const Body& body, std::uint32_t color) {
        const Vec2 at = view_.to_canvas(flat(body.pos));
        const float radius = radius_of(body, smallest_token);
        const Vec2 ahead = heading_of(body) * radius;
        const Vec2 side{-ahead.y, ahead.x};
        canvas_.polygon(
            std::array{at + ahead * 1.8F, at + ahead * 0.6F + side * 0.75F, at + ahead * 0.6F - side * 0.75F}, {color});
        canvas_.ring(at, 0, radius, {color});
        canvas_.ring(at, 0, radius - 1.3F * view_.scale(), {default_background, 0.6F});
    }

    void draw_bullet(const Body& body) {
        const Vec2 at = view_.to_canvas(flat(body.pos));
        const float radius = radius_of(body, smallest_bullet);
        const float speed = std::hypot(body.vel.x, body.vel.y);
        const Vec2 half = heading_of(body) * std::fmin(speed * view_.zoom() * 0.7F, radius);
        const std::uint32_t color = bullet_color(speed);
        const float alpha = std::fmin(1.0F, (1 - body.age) * 4);
        canvas_.halo(at, radius * 3, {color, alpha * 0.5F, true});
        canvas_.capsule(at - half, at + half, radius, {color, alpha});
        canvas_.capsule(at - half, at + half, radius * 0.5F, {white, alpha * 0.9F});
    }

    Canvas& canvas_;
    const View& view_;
    const World& world_;
    MapPainter* map_;
    Program program_;
    std::unordered_map<std::string_view, Model> models_;
};

}  // namespace

bool has_own_looks(const Program& program) { return std::ranges::any_of(program.models(), draws_itself); }

void draw_grid(Canvas& canvas, const View& view) {
    const float spacing = std::exp2(std::round(std::log2(grid_spacing * view.scale() / view.zoom())));
    const Vec2 first = view.top_left() / spacing;
    const Vec2 middle{view.scale() / 2, view.scale() / 2};
    for (int i = 0; i < static_cast<int>(2 * screen_size.x / grid_spacing); ++i) {
        const Vec2 line = Vec2{std::ceil(first.x) + static_cast<float>(i), std::ceil(first.y) + static_cast<float>(i)};
        const Vec2 exact = view.to_canvas(line * spacing);
        const Vec2 at = Vec2{std::floor(exact.x), std::floor(exact.y)} + middle;
        const auto ink = [](float number) { return Ink{0x8fa3d9, number == 0 ? 0.13F : 0.05F}; };
        draw_line(canvas, {at.x, 0}, {at.x, view.size().y}, view.scale(), ink(line.x));
        draw_line(canvas, {0, at.y}, {view.size().x, at.y}, view.scale(), ink(line.y));
    }
}

void draw_crosshair(Canvas& canvas, const View& view, Vec2 at) {
    const Vec2 centre = view.to_canvas(at);
    const float unit = view.scale();
    const Ink ink{white, 0.75F};
    canvas.ring(centre, 5 * unit, 6 * unit, ink);
    for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}})
        draw_line(canvas, centre + way * (3 * unit), centre + way * (9 * unit), unit, ink);
}

Legend draw_bodies(Canvas& canvas, const View& view, const World& world, MapPainter* map) {
    Legend legend;
    BodyPainter painter(canvas, view, world, map);
    for (const Body& body : world.bodies()) painter.draw(body, legend);
    return legend;
}

void draw_legend(Canvas& canvas, const View& screen, const Font& font, const Legend& legend) {
    Vec2 at{12, 13};
    for (const auto& [name, color] : legend) {
        canvas.ring(screen.to_canvas(at), 0, 3 * screen.scale(), {color});
        font.draw(canvas, screen, name, at + Vec2{8, -1}, {.color = 0xc3cbe0, .anchor = {0, 0.5F}});
        at.y += Font::letter_size.y;
    }
}

}  // namespace migoi::player
