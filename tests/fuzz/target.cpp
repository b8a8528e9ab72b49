#include "fuzz/target.hpp"

#include <algorithm>
#include <array>

#include "driver/files.hpp"

namespace migoi::fuzz {

std::span<const Target> all_targets() {
    static const std::array all{script_target(), shot_target(), bulletml_target(), module_target(),
                                map_target(),    keys_target(), save_target(),     recording_target()};
    return all;
}

void Campaign::run(std::string_view input) {
    constexpr std::size_t most_kept = 1000;
    ++runs_;
    if (!target_.run(input)) return;
    if (last_taken_.size() < most_kept) last_taken_.emplace_back();
    last_taken_[taken_++ % most_kept] = input;
}

void Campaign::mutate(std::string& input, Dice& dice) const {
    if (dice.one_in(8)) {
        input = dice.any_of(seeds_);
    } else if (!last_taken_.empty() && dice.one_in(2)) {
        input = dice.any_of(last_taken_);
    }
    do {
        target_.mutate(input, dice.any_of(seeds_), dice);
    } while (dice.one_in(3));
}

fs::path project_folder() { return MIGOI_PROJECT_FOLDER; }

std::vector<fs::path> project_files(std::initializer_list<std::string_view> extensions) {
    std::vector<fs::path> files;
    for (const char* folder : {"tests", "examples"}) {
        for (fs::recursive_directory_iterator at(project_folder() / folder), end; at != end; ++at) {
            if (at->path() == project_folder() / "tests/fuzz/found") at.disable_recursion_pending();
            if (std::ranges::count(extensions, at->path().extension().string()) != 0) files.push_back(at->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::string contents_of(const fs::path& path) { return expect(driver::read_file(path)); }

}  // namespace migoi::fuzz
