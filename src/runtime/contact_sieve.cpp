#include "runtime/contact_sieve.hpp"

#include <algorithm>
#include <array>

#include <migoi/detail/geometry.hpp>

#include "runtime/point_index.hpp"

namespace migoi::runtime {
namespace {

constexpr std::uint32_t fewest_to_sift = 256;
constexpr std::uint32_t samples = 32;
constexpr std::uint32_t rows_per_batch = 256;
constexpr std::uint32_t marks_per_word = 64;

/// The radius that this share of them does not pass.
float quantile(std::span<float> radii, float share) {
    const auto at = radii.begin() + static_cast<std::ptrdiff_t>(static_cast<float>(radii.size()) * share);
    std::ranges::nth_element(radii, at);
    return *at;
}

/// NaN gives 0 too.
float at_least_zero(float radius) { return lib::max(0.0F, radius); }

/// The numbers of the cubes that hold the centre of each usual body which this one touches.
struct Reach {
    std::array<std::uint32_t, 3> low;
    std::array<std::uint32_t, 3> high;

    [[nodiscard]] double cubes() const {
        return (high[0] - low[0] + 1.0) * (high[1] - low[1] + 1.0) * (high[2] - low[2] + 1.0);
    }
};

std::optional<Reach> reach_of(Cubes cubes, Vec3 pos, float radius, float usual_radius) {
    constexpr Vec3 corner{Cubes::furthest, Cubes::furthest, Cubes::furthest};
    constexpr Box numbered{-corner, corner};
    const auto [low, high] = box_around(pos, at_least_zero(radius) + usual_radius);
    if (!numbered.holds(low * cubes.per_unit) || !numbered.holds(high * cubes.per_unit)) return std::nullopt;
    return Reach{{cubes.number_at(low.x), cubes.number_at(low.y), cubes.number_at(low.z)},
                 {cubes.number_at(high.x), cubes.number_at(high.y), cubes.number_at(high.z)}};
}

}  // namespace

std::optional<ContactSieve::Guess> ContactSieve::guess() const {
    std::array<int, 32> more_masks{};
    std::array<float, samples> radii{};
    std::size_t found = 0;
    for (std::uint32_t i = 0; i < samples; ++i) {
        // Steps of the golden ratio fall in with no pattern.
        const std::uint64_t row = std::uint64_t{(i + 1) * 0x9e3779b9U} * count_ >> 32U;
        const auto mask = static_cast<std::uint32_t>(bodies_.mask[row] & bits_);
        const auto layer = static_cast<std::uint32_t>(bodies_.layer[row] & bits_);
        if ((mask | layer) != 0) radii[found++] = at_least_zero(bodies_.radius[row]);
        for (std::uint32_t rest = mask ^ layer; rest != 0; rest &= rest - 1) {
            const auto bit = static_cast<std::uint32_t>(std::countr_zero(rest));
            more_masks[bit] += (mask >> bit & 1U) != 0 ? 1 : -1;
        }
    }
    if (found < samples / 8) return std::nullopt;
    std::uint32_t rare_in_masks = 0;
    for (std::uint32_t bit = 0; bit < more_masks.size(); ++bit)
        rare_in_masks |= std::uint32_t{more_masks[bit] <= 0} << bit;
    return Guess{static_cast<std::int32_t>(rare_in_masks), quantile(std::span(radii).first(found), 0.95F)};
}

void ContactSieve::find_rows(std::int32_t in_mask, std::int32_t in_layer) {
    const auto union_of = kernels().union_of;
    rows_.clear();
    for (std::uint32_t begin = 0; begin < count_; begin += rows_per_batch) {
        const std::uint32_t size = std::min(rows_per_batch, count_ - begin);
        if ((in_mask == 0 || (union_of(bodies_.mask + begin, size) & in_mask) == 0) &&
            (in_layer == 0 || (union_of(bodies_.layer + begin, size) & in_layer) == 0))
            continue;
        for (std::uint32_t row = begin; row < begin + size; ++row) {
            if (((bodies_.mask[row] & in_mask) | (bodies_.layer[row] & in_layer)) != 0) rows_.push_back(row);
        }
    }
}

/// About as wide as the reach of one of `rows_`, or wider until marking is little work beside sifting.
std::optional<Cubes> ContactSieve::choose_cubes(float usual_radius) {
    constexpr int most_doublings = 6;
    radii_.clear();
    for (const std::uint32_t row : rows_) radii_.push_back(at_least_zero(bodies_.radius[row]));
    Cubes cubes{1 / (2.01F * (quantile(radii_, 0.5F) + usual_radius))};
    for (int doublings = 0; doublings <= most_doublings; ++doublings, cubes.per_unit /= 2) {
        double marks = 0;
        for (const std::uint32_t row : rows_) {
            const std::optional<Reach> reach = reach_of(cubes, bodies_.pos[row], bodies_.radius[row], usual_radius);
            marks += reach ? reach->cubes() : detail::math::infinity;
        }
        if (marks > count_) continue;
        const auto words = std::bit_ceil(static_cast<std::uint32_t>(marks));
        cubes.bucket_bits = static_cast<std::uint32_t>(std::countr_zero(words * marks_per_word));
        return cubes;
    }
    return std::nullopt;
}

void ContactSieve::mark_around_rows(Cubes cubes, float usual_radius) {
    const auto mark = [&](std::uint32_t bucket) {
        marks_[bucket / marks_per_word] |= std::uint64_t{1} << bucket % marks_per_word;
    };
    marks_.clear();
    marks_.resize((std::size_t{1} << cubes.bucket_bits) / marks_per_word);
    mark(0);  // For the bodies that are larger than usual.
    for (const std::uint32_t row : rows_) {
        const auto [low, high] = *reach_of(cubes, bodies_.pos[row], bodies_.radius[row], usual_radius);
        for (std::uint32_t z = low[2]; z <= high[2]; ++z) {
            for (std::uint32_t y = low[1]; y <= high[1]; ++y) {
                for (std::uint32_t x = low[0]; x <= high[0]; ++x) mark(cubes.bucket_of(x, y, z));
            }
        }
    }
}

void ContactSieve::find_marked_rows(Cubes cubes, float usual_radius) {
    const auto find_buckets = kernels().find_buckets;
    const std::uint64_t* const marks = marks_.data();
    std::array<std::uint32_t, rows_per_batch> buckets{};
    rows_.clear();
    for (std::uint32_t begin = 0; begin < count_; begin += rows_per_batch) {
        const std::uint32_t size = std::min(rows_per_batch, count_ - begin);
        find_buckets(buckets.data(), bodies_.pos + begin, bodies_.radius + begin, size, cubes, usual_radius);
        // The rows that pass take the places of the buckets, without a branch.
        std::uint32_t passed = 0;
        for (std::uint32_t i = 0; i < size; ++i) {
            const std::uint32_t bucket = buckets[i];
            buckets[passed] = begin + i;
            passed += static_cast<std::uint32_t>(marks[bucket / marks_per_word] >> bucket % marks_per_word & 1U);
        }
        rows_.insert(rows_.end(), buckets.begin(), buckets.begin() + passed);
    }
}

const std::vector<std::uint32_t>& ContactSieve::sift(const detail::BodyColumns& bodies, std::uint32_t count,
                                                     std::int32_t bits) {
    bodies_ = bodies;
    count_ = count;
    bits_ = bits;
    if (const std::optional<Guess> guessed = count >= fewest_to_sift ? guess() : std::nullopt) {
        find_rows(bits & guessed->rare_in_masks, bits & ~guessed->rare_in_masks);
        const bool are_few = rows_.size() <= count / 8;
        if (const std::optional<Cubes> cubes = are_few ? choose_cubes(guessed->usual_radius) : std::nullopt) {
            mark_around_rows(*cubes, guessed->usual_radius);
            find_marked_rows(*cubes, guessed->usual_radius);
            return rows_;
        }
    }
    find_rows(bits, bits);
    return rows_;
}

}  // namespace migoi::runtime
