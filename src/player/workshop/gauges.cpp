#include "player/workshop/gauges.hpp"

#include <algorithm>

#include "player/workshop/gui.hpp"

namespace migoi::player {

void FrameTimes::add(float step, float picture) { frames_.at(count_++ % frames_.size()) = {step, picture}; }

void FrameTimes::show(float width) const {
    constexpr float budget = 1000.0F / 60;
    constexpr ImU32 picture_color = IM_COL32(98, 110, 148, 255);
    const float height = ImGui::GetFrameHeight();
    const float bar = width / static_cast<float>(frames_.size());
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float base = corner.y + height;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + width, base}, ImGui::GetColorU32(ImGuiCol_FrameBg));
    Frame sum;
    float worst = 0;
    for (std::size_t i = 0; i < frames_.size(); ++i) {
        const Frame& frame = frames_.at((count_ + i) % frames_.size());
        const float left = corner.x + static_cast<float>(i) * bar;
        const auto fill = [&](float time, ImU32 color) {
            list.AddRectFilled({left, base - std::ceil(std::min(time / budget, 1.0F) * height)}, {left + bar, base},
                               color);
        };
        fill(frame.step + frame.picture, picture_color);
        fill(frame.step, frame.step > budget ? error_color : accent_color);
        sum = {sum.step + frame.step, sum.picture + frame.picture};
        worst = std::max(worst, frame.step);
    }
    const auto counted = static_cast<double>(std::clamp<std::size_t>(count_, 1, frames_.size()));
    ImGui::Dummy({width, height});
    if (ImGui::IsItemHovered())
        ImGui::SetTooltip("step %.2f ms, at worst %.2f\npicture %.2f ms", sum.step / counted, worst,
                          sum.picture / counted);
    ImGui::SameLine();
    ImGui::Text("%5.2f ms", sum.step / counted);
}

Badge badge_of(const Program& program) {
    const std::vector<RoutineStatus> routines = program.routines();
    const auto first = std::ranges::find(routines, true, &RoutineStatus::is_native);
    if (first == routines.end()) return {"interpreter"};
    constexpr std::array names{"debug", "release", "final"};
    const auto native = static_cast<std::size_t>(std::ranges::count(routines, true, &RoutineStatus::is_native));
    const std::string share =
        native < routines.size() ? " " + std::to_string(native * 100 / routines.size()) + "%" : "";
    return {std::string("C++ ") + names.at(static_cast<std::size_t>(first->config)) + share, true};
}

}  // namespace migoi::player
