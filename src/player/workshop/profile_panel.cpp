#include "player/workshop/profile_panel.hpp"

#include <algorithm>
#include <utility>

#include "player/workshop/gui.hpp"

namespace migoi::player {
namespace {

double in_milliseconds(std::int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e6; }

void number_cell(const char* format, double number) {
    ImGui::TableNextColumn();
    number != 0 ? ImGui::Text(format, number) : ImGui::TextDisabled("%7s", "-");
}

}  // namespace

Status ProfilePanel::update(World& world, bool is_watched) {
    if (next_focus_) {
        focus_ = *std::exchange(next_focus_, {});
        profiler_.reset();
        shown_ = {};
    }
    if (!is_open_ || !is_watched) {
        profiler_.reset();
        return {};
    }
    if (!profiler_) {
        const std::string focus = focus_.name.empty() ? "" : focus_.file + ":" + focus_.name;
        Result<Profiler> started = Profiler::start(world, {.focus = focus, .trace_zones = 0});
        // An edit may have removed the state.
        if (!started && std::exchange(focus_, {}).name.empty()) is_open_ = false;
        if (!started) return started.error();
        profiler_ = std::move(*started);
    }
    if (Profile latest = profiler_->last_window(); latest.whole.frames != 0) shown_ = std::move(latest);
    return {};
}

void ProfilePanel::show() {
    using enum Zone::Kind;
    const ImVec2 size(470, 330);
    if (!is_open_) return;
    ImGui::SetNextWindowPos({margin, margin}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize(size, ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Profile", &is_open_)) {
        show_summary();
        show_zones("States", {state});
        show_zones("Models", {model});
        show_zones("Tasks, handlers and functions", {task, handler, function});
        show_zones("The game and the runtime", {game, runtime});
    }
    ImGui::End();
}

void ProfilePanel::show_summary() {
    if (!focus_.name.empty()) {
        if (ImGui::SmallButton("Show all")) next_focus_.emplace();
        ImGui::SameLine();
        colored_text(accent_color, "Only " + focus_.name);
    }
    const FrameWindow& window = shown_.whole;
    if (window.frames == 0) return ImGui::TextDisabled("Figures come after 60 frames of play.");
    const auto frames = static_cast<double>(window.frames);
    ImGui::Text("%.3f ms a frame: scripts %.3f, game %.3f, runtime %.3f", in_milliseconds(window.total()) / frames,
                in_milliseconds(window.in_scripts) / frames, in_milliseconds(window.in_game) / frames,
                in_milliseconds(window.in_runtime) / frames);
    if (window.worst != 0) {
        ImGui::TextWrapped("Worst: frame %d, %.3f ms, in %s", window.worst_frame, in_milliseconds(window.worst),
                           window.culprit.c_str());
    }
    for (const std::string& note : shown_.notes) colored_text(warning_color, note);
}

void ProfilePanel::show_zones(const char* title, std::initializer_list<Zone::Kind> kinds) {
    constexpr int most_rows = 8;
    constexpr int columns = 5;
    const auto is_listed = [&](const ZoneCost& cost) { return std::ranges::count(kinds, cost.zone.kind) != 0; };
    if (std::ranges::none_of(shown_.zones, is_listed) || !ImGui::BeginTable(title, columns, ImGuiTableFlags_RowBg))
        return;
    ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthStretch);
    for (const char* name : {"     ms", "   game", "  worst", "   runs"})
        ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthFixed, ImGui::CalcTextSize(name).x);
    ImGui::TableHeadersRow();
    int rows = 0;
    for (const ZoneCost& cost : shown_.zones) {
        if (!is_listed(cost) || ++rows > most_rows) continue;
        ImGui::PushID(rows);
        show_zone(cost);
        ImGui::PopID();
    }
    ImGui::EndTable();
}

void ProfilePanel::show_zone(const ZoneCost& cost) {
    const Zone& zone = cost.zone;
    const bool is_state = zone.kind == Zone::Kind::state;
    ImGui::TableNextColumn();
    if (ImGui::Selectable("##row", false, ImGuiSelectableFlags_SpanAllColumns) && is_state) next_focus_ = zone;
    const std::string place = zone.file.empty() ? zone.name : zone.file + ":" + std::to_string(zone.line);
    tooltip(place + "\nAt its worst in frame " + std::to_string(cost.worst_frame) +
            (is_state ? "\nClick to time only this state" : ""));
    ImGui::SameLine(0, 0);
    ImGui::TextUnformatted(zone.name.c_str());
    const auto frames = static_cast<double>(shown_.whole.frames);
    number_cell("%7.3f", in_milliseconds(cost.total) / frames);
    number_cell("%7.3f", in_milliseconds(cost.in_game) / frames);
    number_cell("%7.3f", in_milliseconds(cost.worst));
    number_cell("%7.1f", static_cast<double>(cost.calls + cost.resumes) / frames);
}

}  // namespace migoi::player
