// How a mistake in a map is worded, and the limits on one.
#pragma once
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace migoi::tiled {

/// Thrown within the library. It becomes an error or a fault.
struct Problem {
    std::string message;
};

/// In backticks, on one line, and cut to a readable length.
std::string quote(std::string_view text);

/// Runs `work`, and puts `place()` in front of a problem's message.
template <class Place, class Work>
auto within(const Place& place, const Work& work) {
    try {
        return work();
    } catch (const Problem& problem) {
        throw Problem{place() + ": " + problem.message};
    }
}

/// Counts something of which a map may have only so much.
class Allowance {
public:
    Allowance(std::uint64_t most, const char* what) : most_(most), what_(what) {}

    [[nodiscard]] std::uint64_t left() const { return most_ - used_; }
    void take(std::uint64_t amount) {
        if (amount > left()) throw Problem{"a map may have at most " + std::to_string(most_) + " " + what_};
        used_ += amount;
    }

private:
    std::uint64_t most_;
    const char* what_;
    std::uint64_t used_ = 0;
};

namespace limit {
constexpr std::uint64_t file_bytes = 64 << 20;
constexpr std::uint64_t xml_tags = 4 << 20;
constexpr std::uint64_t json_containers = 4 << 20;
constexpr std::uint64_t cells = 16 << 20;
constexpr std::uint64_t layers = 1024;
constexpr std::uint64_t tilesets = 4096;
constexpr std::uint64_t objects = 1 << 18;
constexpr std::uint64_t object_bytes = 256 << 20;
constexpr std::uint64_t spawned_points = 2 << 20;
constexpr std::size_t nesting = 100;
constexpr std::size_t path_bytes = 4096;
constexpr std::int32_t reach = 32768;  ///< In cells, from the origin.
constexpr std::int32_t image_pixels = 65536;
constexpr std::int32_t coordinate = 1'000'000'000;
}  // namespace limit

}  // namespace migoi::tiled
