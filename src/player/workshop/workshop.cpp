#include "player/workshop/workshop.hpp"

#include <utility>

#include "player/window/devices.hpp"
#include "player/workshop/gauges.hpp"
#include "player/workshop/gui.hpp"
#include "player/workshop/inspector.hpp"
#include "player/workshop/messages.hpp"
#include "player/workshop/profile_panel.hpp"
#include "player/workshop/timeline.hpp"

namespace migoi::player {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int toolbar_height = 64;
constexpr std::chrono::milliseconds time_between_looks(100);

float milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<float, std::milli>(Clock::now() - start).count();
}

/// Continues the toolbar's row.
bool button(const char* label, float width, const char* help) {
    const bool is_pressed = ImGui::Button(label, {width, 0});
    tooltip(help);
    ImGui::SameLine();
    return is_pressed;
}

class Workshop {
public:
    Workshop(Window& window, Project& project, const Externs& externs, Painter& painter)
        : window_(window),
          project_(project),
          world_(project.world()),
          externs_(externs),
          painter_(painter),
          gui_(window) {}

    Status run() {
        timeline_.add(world_);
        for (Pacer pacer; !is_over_;) {
            const int steps = pacer.await_steps();
            for (SDL_Event event; window_.poll(event);) take(event);
            note(profile_.update(world_, shows_panels_ && !is_paused_));
            for (int i = 0; i < steps && !is_paused_ && !is_over_; ++i) step();
            if (Clock::now() >= next_look_) take_up_edits();
            if (Status shown = show(); !shown) return shown;
        }
        return {};
    }

private:
    void take(const SDL_Event& event) {
        is_over_ = is_over_ || event.type == SDL_QUIT;
        if (gui_.take(event) || (event.type == SDL_KEYDOWN && obey(event.key))) return;
        if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT && clicks_inspect()) {
            click_ = Vec2{static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
        } else {
            devices_.take(event);
        }
    }

    [[nodiscard]] bool clicks_inspect() const {
        return shows_panels_ &&
               (is_paused_ || (SDL_GetModState() & KMOD_CTRL) != 0 || !externs_.reads(key_named("mouse_left")));
    }

    /// Gives whether it is one of the workshop's own keys.
    bool obey(const SDL_KeyboardEvent& key) {
        const SDL_Scancode code = key.keysym.scancode;
        if (key.repeat != 0 && code != SDL_SCANCODE_F3) return true;
        switch (code) {
            case SDL_SCANCODE_F1: shows_panels_ = !shows_panels_; return true;
            case SDL_SCANCODE_F2: toggle_pause(); return true;
            case SDL_SCANCODE_F3: (key.keysym.mod & KMOD_SHIFT) != 0 ? step_back() : single_step(); return true;
            case SDL_SCANCODE_F4: change_back_end(); return true;
            case SDL_SCANCODE_F6: restart(); return true;
            case SDL_SCANCODE_F7: profile_.toggle(); return true;
            default: return false;
        }
    }

    Input next_input() { return devices_.next_input(window_, painter_.view()); }

    void step() {
        const Clock::time_point start = Clock::now();
        const Result<Requests> requests = project_.step(next_input());
        times_.add(milliseconds_since(start), picture_time_);
        timeline_.add(world_);
        if (!requests) return messages_.add_notice(requests.error().message);
        if (requests->save) messages_.add_notice("Saved");
        if (requests->load) messages_.add_notice("Loaded");
        is_over_ = is_over_ || requests->quit;
    }

    void toggle_pause() {
        is_paused_ = !is_paused_;
        // What was only tapped during the pause is not meant for the game.
        if (!is_paused_) next_input();
    }

    void single_step() {
        is_paused_ = true;
        step();
    }

    void step_back() { seek(std::max<std::size_t>(timeline_.position(), 1) - 1); }

    void seek(std::size_t moment) {
        is_paused_ = true;
        note(timeline_.seek(world_, moment));
    }

    void restart() {
        messages_.clear_faults();
        note(project_.restart());
        timeline_.add(world_);
    }

    void change_back_end() {
        note(project_.change_back_end());
        badge_ = badge_of(world_.program());
    }

    void note(const Status& status) {
        if (!status) messages_.add_notice(status.error().message);
    }

    void take_up_edits() {
        News news = project_.take_up_edits();
        for (const std::string& problem : painter_.problems()) news.errors += "error: " + problem + "\n";
        painter_.refresh_images();
        messages_.set_errors(std::move(news.errors));
        if (news.has_reloaded) messages_.clear_faults();
        if (!news.notices.empty()) badge_ = badge_of(world_.program());
        for (std::string& notice : news.notices) messages_.add_notice(std::move(notice));
        next_look_ = Clock::now() + time_between_looks;
    }

    Status show() {
        const int spare_height = shows_panels_ ? toolbar_height : 0;
        const Clock::time_point start = Clock::now();
        if (Status painted = project_.paint(painter_, window_.lay_out(spare_height)); !painted) return painted;
        picture_time_ = milliseconds_since(start);
        window_.draw(painter_.picture());
        for (const std::string& fault : project_.take_faults()) messages_.add_fault(fault);
        gui_.begin_frame();
        if (shows_panels_) show_panels();
        messages_.show(static_cast<float>(spare_height));
        gui_.end_frame();
        window_.present();
        return {};
    }

    void show_panels() {
        // Only now is it known whether a click that followed a quick move was on a panel.
        if (const std::optional<Vec2> click = std::exchange(click_, {}); click && !ImGui::GetIO().WantCaptureMouse)
            inspector_.pick(world_, painter_.view(), window_.to_canvas(*click));
        note(inspector_.show(world_, window_, painter_.view()));
        profile_.show();
        const ImVec2 display = ImGui::GetIO().DisplaySize;
        ImGui::SetNextWindowPos({0, display.y - toolbar_height});
        ImGui::SetNextWindowSize({display.x, toolbar_height});
        ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
        ImGui::Begin("Toolbar", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
        ImGui::PopStyleVar();
        show_time_controls();
        show_settings();
        ImGui::End();
    }

    void show_time_controls() {
        if (button(is_paused_ ? "Play F2###pause" : "Pause F2###pause", 80, "")) toggle_pause();
        if (button("Step F3", 80, "One frame on. With Shift, back.")) single_step();
        if (button("Restart F6", 90, "From the beginning, with the scripts and the map as they are now")) restart();
        if (button("Profile F7", 90, "Where the time goes")) profile_.toggle();
        int moment = static_cast<int>(timeline_.position());
        const std::string label = "frame " + std::to_string(world_.frame());
        ImGui::SetNextItemWidth(-1);
        const bool has_moved =
            ImGui::SliderInt("##timeline", &moment, 0, std::max(static_cast<int>(timeline_.size()) - 1, 1),
                             label.c_str(), ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
        if (ImGui::IsItemActive()) is_paused_ = true;
        if (has_moved) seek(static_cast<std::size_t>(moment));
    }

    void show_settings() {
        ImGui::PushStyleColor(ImGuiCol_Text, badge_.is_native ? good_color : warning_color);
        const std::string label = badge_.text + (project_.is_building() ? ", building" : " F4") + "###badge";
        const bool swaps =
            button(label.c_str(), 190, "The code that is running. Click to swap between the interpreter and C++.");
        ImGui::PopStyleColor();
        if (swaps) change_back_end();
        if (button("Variables", 90, "The top-level and static variables")) inspector_.toggle_variables();
        float rank = world_.get<float>("rank").value_or(0);
        ImGui::SetNextItemWidth(126);
        if (ImGui::SliderFloat("##rank", &rank, 0, 1, "rank %.2f")) note(project_.set_rank(rank));
        ImGui::SameLine();
        times_.show(120);
        ImGui::SameLine(0, 24);
        ImGui::TextDisabled("%s an entity to inspect it. F1 hides the panels.",
                            clicks_inspect() ? "Click" : "Ctrl+click");
    }

    Window& window_;
    Project& project_;
    World& world_;
    const Externs& externs_;
    Painter& painter_;
    Gui gui_;
    Devices devices_;
    Timeline timeline_;
    Inspector inspector_;
    ProfilePanel profile_;
    Messages messages_;
    FrameTimes times_;
    Badge badge_ = badge_of(world_.program());
    Clock::time_point next_look_;
    std::optional<Vec2> click_;
    float picture_time_ = 0;
    bool shows_panels_ = true;
    bool is_paused_ = false;
    bool is_over_ = false;
};

}  // namespace

Status run_workshop(const std::string& title, Project& project, const Externs& externs, Painter& painter) {
    Window window;
    if (const Status opened = window.open(title, toolbar_height); !opened)
        return Error{opened.error().message + "; `migoi render` writes a GIF or a PNG without one"};
    return Workshop(window, project, externs, painter).run();
}

}  // namespace migoi::player
