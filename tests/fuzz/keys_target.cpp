// The files of `--input`.
#include <array>

#include "fuzz/text_mutator.hpp"
#include "player/headless/input_file.hpp"

namespace migoi::fuzz {
namespace {

using namespace std::string_view_literals;

constexpr std::array key_lines{"5 +left -left space"sv, "9 aim 0.5,-1 // ¤"sv, "12 left_stick 3,4 right_stick 0,0"sv,
                               "2147483647 +¤ -¤"sv};

std::vector<std::string> key_files() {
    std::vector<std::string> files(key_lines.begin(), key_lines.end());
    for (const fs::path& path : project_files({".keys"})) files.push_back(contents_of(path));
    return files;
}

bool run_keys(std::string_view input) {
    const Result<player::InputFile> file = player::InputFile::parse(input, "fuzzed.keys");
    if (!file) return false;
    for (const std::int64_t frame : {0, 1, 5, 6, 12, 13, 1000, INT32_MAX}) {
        const player::Input state = file->at(frame);
        for (const Vec3 stick : {state.left_stick, state.right_stick})
            expect(stick.x * stick.x + stick.y * stick.y < 1.001F, "a stick leaves its circle");
    }
    return true;
}

}  // namespace

Target keys_target() {
    return {"keys", key_files, run_keys, [](std::string& input, const std::string& donor, Dice& dice) {
                mutate_text(input, donor, key_lines, dice);
            }};
}

}  // namespace migoi::fuzz
