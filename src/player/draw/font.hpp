// Text, in the fixed-width font that Dear ImGui carries.
#pragma once
#include <array>

#include "player/draw/canvas.hpp"
#include "player/draw/view.hpp"

namespace migoi::player {

class Font {
public:
    static constexpr Vec2 letter_size{7, 13};

    Font();

    /// `text` is UTF-8. What Latin-1 lacks shows as a question mark.
    void draw(Canvas& canvas, const View& view, const std::string& text, Vec2 at, const Paint& paint) const;

private:
    struct Glyph {
        Region source;
        Vec2 offset{};
    };

    Bitmap atlas_;
    std::array<Glyph, 256> glyphs_;
};

inline Ink ink_of(const Paint& paint) {
    return {static_cast<std::uint32_t>(paint.color) & 0xffffff, paint.alpha, paint.glow};
}

}  // namespace migoi::player
