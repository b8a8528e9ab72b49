#include "player/export/encoding.hpp"

#include <gif_lib.h>
#include <stb_image_write.h>

#include <array>
#include <utility>

#include "player/export/palette.hpp"

namespace migoi::player {
namespace {

constexpr int palette_size = 256;
constexpr int palette_bits = 8;
/// The index of pixels that stay as they were.
constexpr std::uint8_t unchanged = palette_size - 1;

GifColorType channels_of(std::uint32_t color) {
    return {static_cast<GifByteType>(color >> 16), static_cast<GifByteType>(color >> 8),
            static_cast<GifByteType>(color)};
}

int append_gif(GifFileType* file, const GifByteType* bytes, int size) {
    static_cast<std::string*>(file->UserData)
        ->append(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size));
    return size;
}

void append_png(void* text, void* bytes, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
}

}  // namespace

Result<std::string> encode_png(const Bitmap& picture) {
    static_assert(sizeof(GifColorType) == 3);
    std::vector<GifColorType> pixels(picture.pixels.size());
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = channels_of(picture.pixels[i]);
    std::string bytes;
    if (stbi_write_png_to_func(append_png, &bytes, picture.width, picture.height, 3, pixels.data(), 0) == 0)
        return Error{"there is not enough memory to make the PNG"};
    return bytes;
}

GifEncoder::~GifEncoder() {
    if (file_ != nullptr) EGifCloseFile(file_, nullptr);
}

bool GifEncoder::begin(const Bitmap& first) {
    file_ = EGifOpen(&bytes_, append_gif, nullptr);
    if (file_ == nullptr) return false;
    EGifSetGifVersion(file_, true);
    previous_.assign(first.pixels.size(), 0);
    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
    return EGifPutScreenDesc(file_, first.width, first.height, palette_bits, 0, nullptr) == GIF_OK &&
           EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(file_, looping.size(), looping.data()) == GIF_OK &&
           EGifPutExtensionBlock(file_, for_ever.size(), for_ever.data()) == GIF_OK &&
           EGifPutExtensionTrailer(file_) == GIF_OK;
}

bool GifEncoder::put_timing(int transparent) {
    const auto hundredths_before = [](std::int64_t picture) { return picture * 100 / pictures_per_second; };
    const auto delay = static_cast<int>(hundredths_before(pictures_ + 1) - hundredths_before(pictures_));
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, transparent};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    return EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()) == GIF_OK;
}

Status GifEncoder::add(const Bitmap& picture) {
    const Error failure{"there is not enough memory to make the GIF"};
    if (file_ == nullptr && !begin(picture)) return failure;
    std::vector<std::uint32_t> changed;
    for (std::size_t i = 0; i < previous_.size(); ++i) {
        if (picture.pixels[i] != previous_[i]) changed.push_back(picture.pixels[i]);
    }
    const Indexed indexed = to_indexed(changed, unchanged);
    std::vector<GifPixelType> indices(previous_.size(), unchanged);
    for (std::size_t i = 0, next = 0; i < previous_.size(); ++i) {
        if (picture.pixels[i] != previous_[i]) indices[i] = indexed.indices[next++];
    }
    std::array<GifColorType, palette_size> colors{};
    for (std::size_t i = 0; i < indexed.palette.size(); ++i) colors.at(i) = channels_of(indexed.palette[i]);
    const ColorMapObject palette{palette_size, palette_bits, false, colors.data()};
    if (!put_timing(pictures_ == 0 ? NO_TRANSPARENT_COLOR : unchanged) ||
        EGifPutImageDesc(file_, 0, 0, picture.width, picture.height, false, &palette) != GIF_OK ||
        EGifPutLine(file_, indices.data(), static_cast<int>(indices.size())) != GIF_OK)
        return failure;
    previous_ = picture.pixels;
    ++pictures_;
    return {};
}

std::string GifEncoder::finish() {
    EGifCloseFile(std::exchange(file_, nullptr), nullptr);
    return std::move(bytes_);
}

}  // namespace migoi::player
