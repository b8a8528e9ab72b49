#include "cli/player/home_camera.hpp"

#include <cmath>
#include <sstream>

namespace migoi::cli {
namespace {

/// Shows the emitter at the origin, and the target below it.
constexpr player::Camera pattern_camera{{0, 80}, 0.75F};
constexpr int frames_tried = 180;
constexpr int frames_between_samples = 10;
constexpr std::size_t enough_samples = 20'000;
constexpr float margin = 0.15F;

/// Along one axis.
struct Samples {
    std::vector<float> all;
    std::vector<float> first;  ///< From the first frame with any body.

    /// Leaves out the few that have strayed, as bullets do.
    std::pair<float, float> extent() {
        std::ranges::sort(all);
        const std::size_t strays = all.size() / 10;
        const float low = std::min(all[strays], std::ranges::min(first));
        const float high = std::max(all[all.size() - 1 - strays], std::ranges::max(first));
        return {low - (high - low) * margin, high + (high - low) * margin};
    }
};

player::Camera camera_for(driver::Run& trial) {
    Samples across;
    Samples down;
    float largest_radius = 0;
    for (int frame = 0; frame < frames_tried && across.all.size() < enough_samples && trial.game().step(); ++frame) {
        if (frame % frames_between_samples != 0) continue;
        for (const Body& body : trial.game().bodies()) {
            if (!std::isfinite(body.pos.x + body.pos.y + body.radius)) continue;
            across.all.push_back(body.pos.x);
            down.all.push_back(body.pos.y);
            largest_radius = std::max(largest_radius, body.radius);
        }
        if (across.first.empty()) std::tie(across.first, down.first) = std::tie(across.all, down.all);
    }
    if (across.all.empty()) return {};
    const auto [left, right] = across.extent();
    const auto [top, bottom] = down.extent();
    if (left == right && top == bottom) return {{left, top}, 1};
    const Vec2 room = Vec2{largest_radius, largest_radius} * 2;
    return player::camera_around(Vec2{left, top} - room, Vec2{right, bottom} + room);
}

}  // namespace

player::Camera home_camera(const WorldRequest& request, const driver::ProgramPointer& program, const World& world) {
    if (request.map || player::uses_player(world.program())) return {};
    if (program->description().main_is_pattern) return pattern_camera;
    std::ostringstream unheard;
    driver::FaultLog faults(unheard);
    Stage stage(request, faults, {unheard, unheard});
    if (!stage.prepare(program)) return {};
    Result<driver::Run> trial = stage.start(program);
    return trial ? camera_for(*trial) : player::Camera{};
}

}  // namespace migoi::cli
