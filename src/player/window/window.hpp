// A window that shows a canvas.
#pragma once
#include <SDL.h>

#include <chrono>
#include <memory>

#include <migoi/result.hpp>

#include "player/draw/canvas.hpp"

namespace migoi::player {

/// Starts SDL, and ends it again.
class Window {
public:
    Window() = default;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// It is `spare_height` higher than the game's screen. Fails if there is no display.
    Status open(const std::string& title, int spare_height);

    /// Gives the next event, after it has seen to the keys that fill the display and leave it again.
    bool poll(SDL_Event& event);

    /// Fits the game's screen into the window, less `spare_height` at the bottom. Gives the scale to paint at.
    int lay_out(int spare_height);
    /// Clears the window and draws the picture. `present` then makes that visible.
    void draw(const Bitmap& picture);
    void present() { SDL_RenderPresent(renderer_); }

    /// Between the window's coordinates and those of the picture.
    [[nodiscard]] Vec2 to_canvas(Vec2 point) const { return (point - corner_) / stretch_; }
    [[nodiscard]] Vec2 from_canvas(Vec2 pixel) const { return corner_ + pixel * stretch_; }

    [[nodiscard]] SDL_Window* handle() const { return window_; }
    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }

private:
    bool has_started_ = false;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* texture_ = nullptr;
    int texture_width_ = 0;
    Vec2 corner_{};
    float stretch_ = 1;
};

/// Keeps a game at 60 steps a second, whatever the display's rate.
class Pacer {
public:
    /// Sleeps until a step is due, and gives how many are. A long delay is not made up for.
    int await_steps();

private:
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now();
};

}  // namespace migoi::player
