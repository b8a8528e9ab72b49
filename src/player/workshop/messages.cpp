#include "player/workshop/messages.hpp"

#include <algorithm>

#include "player/workshop/gui.hpp"

namespace migoi::player {
namespace {

constexpr std::size_t most_faults = 8;
constexpr std::size_t most_notices = 4;
constexpr std::chrono::seconds notice_time(4);
constexpr ImGuiWindowFlags plain = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;

void show_report(std::string_view text) {
    while (!text.empty()) {
        const std::string line(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const auto has = [&](const char* part) { return line.find(part) != std::string::npos; };
        const bool is_bad = has("error:") || has(": fault") || line.ends_with('^') || line.ends_with('~');
        colored_text(is_bad ? error_color : (has("help:") ? good_color : ImGui::GetColorU32(ImGuiCol_Text)), line);
    }
}

}  // namespace

void Messages::add_fault(const std::string& text) {
    const std::string place = text.substr(0, text.find(" in frame "));
    const auto known = std::ranges::find(faults_, place, &Fault::place);
    if (known != faults_.end()) {
        ++known->count;
    } else if (faults_.size() < most_faults) {
        faults_.push_back({place, text, 1});
    }
}

void Messages::add_notice(std::string text) {
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
    if (notices_.size() == most_notices) notices_.erase(notices_.begin());
    notices_.push_back({std::move(text), std::chrono::steady_clock::now() + notice_time});
}

void Messages::show_problems() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, margin}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {display.x - 2 * margin, display.y / 2});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(38, 20, 26, 235));
    ImGui::PushStyleColor(ImGuiCol_Border, error_color);
    ImGui::Begin("Problems", nullptr, plain);
    ImGui::PushTextWrapPos(display.x - 4 * margin);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
    show_report(errors_);
    for (const Fault& fault : faults_) {
        show_report(fault.text);
        if (fault.count > 1) ImGui::TextDisabled("  %s times", std::to_string(fault.count).c_str());
    }
    ImGui::PopStyleVar();
    ImGui::PopTextWrapPos();
    if (!faults_.empty() && ImGui::Button("Dismiss")) faults_.clear();
    ImGui::End();
    ImGui::PopStyleColor(2);
}

void Messages::show(float bottom) {
    if (!errors_.empty() || !faults_.empty()) show_problems();
    std::erase_if(notices_,
                  [now = std::chrono::steady_clock::now()](const Notice& notice) { return notice.end < now; });
    if (notices_.empty()) return;
    ImGui::SetNextWindowPos({margin, ImGui::GetIO().DisplaySize.y - bottom - margin}, ImGuiCond_Always, {0, 1});
    ImGui::Begin("Notices", nullptr, plain | ImGuiWindowFlags_NoInputs);
    for (const Notice& notice : notices_) colored_text(good_color, notice.text);
    ImGui::End();
}

}  // namespace migoi::player
