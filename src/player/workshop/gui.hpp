// Dear ImGui on a window.
#pragma once
#include <imgui.h>

#include "player/window/window.hpp"

namespace migoi::player {

inline constexpr ImU32 accent_color = IM_COL32(76, 201, 240, 255);
inline constexpr ImU32 good_color = IM_COL32(122, 229, 130, 255);
inline constexpr ImU32 warning_color = IM_COL32(255, 209, 102, 255);
inline constexpr ImU32 error_color = IM_COL32(255, 123, 123, 255);

/// Between panels and the edge of the window.
inline constexpr float margin = 12;

/// There is one at a time, and the window outlives it.
class Gui {
public:
    explicit Gui(const Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Gives whether the event is the panels' alone. The release of a key or button never is.
    bool take(const SDL_Event& event);

    /// Panels are declared between these two.
    void begin_frame();
    void end_frame();

private:
    SDL_Renderer* renderer_;
    SDL_Texture* font_ = nullptr;
};

void colored_text(ImU32 color, const std::string& text);
/// For the item before it.
void tooltip(const std::string& text);

}  // namespace migoi::player
