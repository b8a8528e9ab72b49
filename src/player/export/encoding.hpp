// Pictures as the bytes of files.
#pragma once
#include <memory>

#include <migoi/result.hpp>

#include "player/draw/canvas.hpp"

struct GifFileType;

namespace migoi::player {

Result<std::string> encode_png(const Bitmap& picture);

/// An animation that loops. Each picture stores only what has changed, in a palette of its own.
class GifEncoder {
public:
    /// A GIF counts in hundredths of a second, and browsers slow down one that is much faster than this.
    static constexpr int pictures_per_second = 30;

    GifEncoder() = default;
    GifEncoder(const GifEncoder&) = delete;
    GifEncoder& operator=(const GifEncoder&) = delete;
    ~GifEncoder();

    /// All have one size.
    Status add(const Bitmap& picture);
    /// Needs at least one picture.
    std::string finish();

private:
    bool begin(const Bitmap& first);
    bool put_timing(int transparent);

    GifFileType* file_ = nullptr;
    std::string bytes_;
    std::vector<std::uint32_t> previous_;
    std::int64_t pictures_ = 0;
};

}  // namespace migoi::player
