#include "player/window/window.hpp"

#include <algorithm>
#include <cmath>
#include <thread>
#include <utility>

#include "player/headless/scene.hpp"

namespace migoi::player {
namespace {

constexpr Uint32 subsystems = SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER;
/// Beyond this, the picture is stretched rather than painted larger.
constexpr int largest_scale = 3;

/// SDL falls back on drivers that show nothing. They count only if the user has asked for them.
bool has_display() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const char* chosen = SDL_GetHint("SDL_VIDEODRIVER");
    return (chosen != nullptr && *chosen != 0) || (driver != "offscreen" && driver != "dummy" && driver != "evdev");
}

int first_scale(int spare_height) {
    SDL_Rect room{};
    if (SDL_GetDisplayUsableBounds(0, &room) != 0) return 1;
    return static_cast<float>(room.w) >= 2 * screen_size.x &&
                   static_cast<float>(room.h - spare_height) >= 2 * screen_size.y
               ? 2
               : 1;
}

}  // namespace

Window::~Window() {
    if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    if (has_started_) SDL_QuitSubSystem(subsystems);
}

Status Window::open(const std::string& title, int spare_height) {
    SDL_SetMainReady();
    has_started_ = SDL_InitSubSystem(subsystems) == 0;
    if (!has_started_) return Error{std::string("there is no display to open a window on (") + SDL_GetError() + ")"};
    if (!has_display()) return Error{"there is no display to open a window on"};
    const int width = static_cast<int>(screen_size.x);
    const int height = static_cast<int>(screen_size.y);
    const int scale = first_scale(spare_height);
    window_ = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width * scale,
                               height * scale + spare_height, SDL_WINDOW_RESIZABLE);
    if (window_ != nullptr) renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
    if (renderer_ == nullptr) return Error{std::string("cannot open a window: ") + SDL_GetError()};
    SDL_SetWindowMinimumSize(window_, width, height + spare_height);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    return {};
}

bool Window::poll(SDL_Event& event) {
    if (SDL_PollEvent(&event) == 0) return false;
    if (event.type == SDL_KEYDOWN && event.key.repeat == 0 && event.key.keysym.scancode == SDL_SCANCODE_F11) {
        const bool fills_display = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
        SDL_SetWindowFullscreen(window_, fills_display ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
    return true;
}

int Window::lay_out(int spare_height) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window_, &width, &height);
    const Vec2 room{static_cast<float>(std::max(width, 1)), static_cast<float>(std::max(height - spare_height, 1))};
    const float fit = std::min(room.x / screen_size.x, room.y / screen_size.y);
    const int scale = std::min(static_cast<int>(std::ceil(fit)), largest_scale);
    const Vec2 margin = (room - screen_size * fit) / 2;
    corner_ = {std::floor(margin.x), std::floor(margin.y)};
    stretch_ = fit / static_cast<float>(scale);
    return scale;
}

void Window::draw(const Bitmap& picture) {
    if (std::exchange(texture_width_, picture.width) != picture.width) {
        if (texture_ != nullptr) SDL_DestroyTexture(texture_);
        texture_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, picture.width,
                                     picture.height);
        SDL_SetTextureScaleMode(texture_, SDL_ScaleModeLinear);
    }
    SDL_UpdateTexture(texture_, nullptr, picture.pixels.data(),
                      picture.width * static_cast<int>(sizeof(std::uint32_t)));
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_);
    const SDL_FRect place{corner_.x, corner_.y, static_cast<float>(picture.width) * stretch_,
                          static_cast<float>(picture.height) * stretch_};
    SDL_RenderCopyF(renderer_, texture_, nullptr, &place);
}

int Pacer::await_steps() {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::nanoseconds period(1'000'000'000 / 60);
    constexpr int most_at_once = 4;
    std::this_thread::sleep_until(due_);
    const Clock::time_point now = Clock::now();
    // Half a step's slack keeps a display of nearly the same rate from making steps alternate.
    const auto behind = std::max<std::int64_t>((now - due_ - period / 2) / period, 0);
    const int steps = static_cast<int>(std::min<std::int64_t>(1 + behind, most_at_once));
    due_ = behind >= most_at_once ? now + period : due_ + steps * period;
    return steps;
}

}  // namespace migoi::player
