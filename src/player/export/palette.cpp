#include "player/export/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace migoi::player {
namespace {

constexpr std::size_t channels = 3;

struct Shade {
    std::uint32_t color;
    double count = 0;

    [[nodiscard]] double channel(std::size_t index) const { return color >> (8 * index) & 0xff; }
};

/// Shades that share one colour of the palette.
struct Group {
    explicit Group(std::span<Shade*> members) : shades(members) {
        double count = 0;
        for (const Shade* shade : shades) count += shade->count;
        for (std::size_t index = 0; index < channels; ++index) {
            double sum = 0;
            double spread = 0;
            for (const Shade* shade : shades) sum += shade->channel(index) * shade->count;
            const double centre = mean.at(index) = sum / count;
            for (const Shade* shade : shades)
                spread += (shade->channel(index) - centre) * (shade->channel(index) - centre) * shade->count;
            if (spread > error) widest = index;
            error = std::max(error, spread);
        }
    }

    [[nodiscard]] std::uint32_t color() const {
        const auto channel = [&](std::size_t index) { return static_cast<std::uint32_t>(std::lround(mean.at(index))); };
        return channel(2) << 16 | channel(1) << 8 | channel(0);
    }

    std::span<Shade*> shades;
    std::array<double, channels> mean{};
    std::size_t widest = 0;
    double error = 0;  ///< Squared, in the widest channel. 0 for a single shade.
};

/// Keeps cutting the group with the largest error in two, at its mean.
std::vector<Group> divide(std::span<Shade*> shades, std::size_t most) {
    std::vector<Group> groups{Group(shades)};
    while (groups.size() < most) {
        Group& worst = *std::ranges::max_element(groups, {}, &Group::error);
        if (worst.error == 0) break;
        const std::span<Shade*> both = worst.shades;
        const auto cut = std::stable_partition(both.begin(), both.end(), [&](const Shade* shade) {
            return shade->channel(worst.widest) < worst.mean.at(worst.widest);
        });
        worst = Group({both.begin(), cut});
        groups.emplace_back(std::span(cut, both.end()));
    }
    return groups;
}

}  // namespace

Indexed to_indexed(std::span<const std::uint32_t> pixels, std::size_t most) {
    if (pixels.empty()) return {};
    std::vector<Shade> shades;
    std::unordered_map<std::uint32_t, std::size_t> places;
    std::vector<std::size_t> shade_of(pixels.size());
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const bool repeats = i > 0 && pixels[i] == pixels[i - 1];
        shade_of[i] = repeats ? shade_of[i - 1] : places.try_emplace(pixels[i] & 0xffffff, shades.size()).first->second;
        if (shade_of[i] == shades.size()) shades.push_back({pixels[i] & 0xffffff});
        ++shades[shade_of[i]].count;
    }
    std::vector<Shade*> order(shades.size());
    std::ranges::transform(shades, order.begin(), [](Shade& shade) { return &shade; });

    Indexed indexed{{}, std::vector<std::uint8_t>(pixels.size())};
    std::vector<std::uint8_t> index_of(shades.size());
    for (const Group& group : divide(order, most)) {
        for (const Shade* shade : group.shades)
            index_of[static_cast<std::size_t>(shade - shades.data())] =
                static_cast<std::uint8_t>(indexed.palette.size());
        indexed.palette.push_back(group.color());
    }
    for (std::size_t i = 0; i < pixels.size(); ++i) indexed.indices[i] = index_of[shade_of[i]];
    return indexed;
}

}  // namespace migoi::player
