// A world as bytes, and back. docs/saves.md gives the format.
#pragma once
#include <map>

#include "core/result.hpp"
#include "runtime/live/image.hpp"

namespace migoi::runtime {
struct World;
}

namespace migoi::runtime::live {

inline constexpr std::uint32_t save_format_version = 1;

/// Data that travels with a world, by name. Names that begin with `migoi.` are ours.
using Sections = std::map<std::string, std::string>;

/// The section for the game's own data.
inline constexpr const char* game_section = "game";

struct Save {
    Image image;
    Sections sections;
};

/// Refused inside a callback.
Result<std::string> save_world(const World& world, Sections sections = {});

std::string encode_save(const Save& save);

/// Any bytes may be given. `migrate` puts the image in a world.
Result<Save> decode_save(std::string_view bytes);

/// As zlib's.
std::uint32_t crc32(std::string_view bytes);

/// Makes the length and the checksum fit the other bytes, which is how a fuzzer gets past them.
void seal_save(std::string& bytes);

}  // namespace migoi::runtime::live
