#include "player/draw/font.hpp"

#include <imgui.h>

#include <algorithm>

namespace migoi::player {
namespace {

std::string to_latin1(const std::string& text) {
    const auto is_continuation = [](unsigned byte) { return (byte & 0xc0) == 0x80; };
    std::string letters;
    unsigned lead = 0;
    for (const char letter : text) {
        const unsigned byte = static_cast<unsigned char>(letter);
        if (!is_continuation(byte)) letters += byte < 0x80 ? letter : '?';
        if (is_continuation(byte) && (lead == 0xc2 || lead == 0xc3))
            letters.back() = static_cast<char>((lead & 3) << 6 | (byte & 0x3f));
        lead = byte;
    }
    return letters;
}

/// Breaks at line ends, and before `columns` letters are passed: at a space if there is one.
std::vector<std::string_view> lines_of(std::string_view text, std::size_t columns) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::size_t end = std::min(text.substr(0, columns + 1).find('\n'), text.size());
        if (end > columns) end = text.rfind(' ', columns);
        const bool is_in_word = end == std::string_view::npos;
        lines.push_back(text.substr(0, is_in_word ? columns : end));
        text.remove_prefix(std::min(is_in_word ? columns : end + 1, text.size()));
    }
    return lines;
}

std::size_t columns_for(const Paint& paint, std::size_t letters) {
    const float fitting = paint.wrap / (Font::letter_size.x * paint.scale);
    return fitting > 0 && fitting < static_cast<float>(letters) ? static_cast<std::size_t>(std::max(fitting, 1.0F))
                                                                : letters;
}

}  // namespace

Font::Font() {
    ImFontAtlas fonts;
    const ImFont* font = fonts.AddFontDefault();
    unsigned char* alphas = nullptr;
    fonts.GetTexDataAsAlpha8(&alphas, &atlas_.width, &atlas_.height);
    for (int i = 0; i < atlas_.width * atlas_.height; ++i)
        atlas_.pixels.push_back(std::uint32_t{alphas[i]} << 24 | 0xffffff);
    const auto texel = [](float share, int size) {
        return static_cast<int>(std::lround(share * static_cast<float>(size)));
    };
    for (std::size_t code = ' '; code < glyphs_.size(); ++code) {
        const ImFontGlyph& glyph = *font->FindGlyph(static_cast<ImWchar>(code));
        if (glyph.Visible == 0) continue;
        glyphs_.at(code) = {{texel(glyph.U0, atlas_.width), texel(glyph.V0, atlas_.height),
                             texel(glyph.U1 - glyph.U0, atlas_.width), texel(glyph.V1 - glyph.V0, atlas_.height)},
                            {glyph.X0, glyph.Y0}};
    }
}

void Font::draw(Canvas& canvas, const View& view, const std::string& text, Vec2 at, const Paint& paint) const {
    const std::string letters = to_latin1(text);
    const std::vector<std::string_view> lines = lines_of(letters, columns_for(paint, letters.size()));
    const Pose pose(view, at, paint.angle, paint.scale);
    const auto draw_line = [&](std::string_view line, Vec2 pen, Ink ink) {
        for (const char letter : line) {
            const auto& [source, offset] = glyphs_.at(static_cast<unsigned char>(letter));
            const Vec2 corner = pen + offset;
            canvas.picture(atlas_, source,
                           {pose(corner), pose(corner + Vec2{static_cast<float>(source.width), 0}),
                            pose(corner + Vec2{0, static_cast<float>(source.height)})},
                           ink);
            pen.x += letter_size.x;
        }
    };
    const auto before_anchor = [](std::size_t count, float size, float anchor) {
        return -std::floor(static_cast<float>(count) * size * anchor);
    };
    constexpr float shadow_alpha = 0.6F;
    float top = before_anchor(lines.size(), letter_size.y, paint.anchor.y);
    for (const std::string_view line : lines) {
        const Vec2 pen{before_anchor(line.size(), letter_size.x, paint.anchor.x), top};
        // Light text gets a shadow, so that it can be read over anything.
        if ((paint.color & 0x808080) != 0 && !paint.glow)
            draw_line(line, pen + Vec2{1, 1}, {0, paint.alpha * shadow_alpha});
        draw_line(line, pen, ink_of(paint));
        top += letter_size.y;
    }
}

}  // namespace migoi::player
