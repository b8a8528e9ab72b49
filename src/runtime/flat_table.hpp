// A hash table that is filled once, in one allocation, and read on hot paths.
#pragma once
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/description.hpp"

namespace migoi::runtime {

inline std::uint64_t key_of(std::string_view name) { return static_cast<std::uint64_t>(core::id_of(name)); }

/// Keys are hashes already, and are not zero.
template <class Value>
class FlatTable {
public:
    /// With room for `count` keys.
    explicit FlatTable(std::size_t count = 0) : cells_(std::bit_ceil(count * 3 + 1)), mask_(cells_.size() - 1) {}

    void put(std::uint64_t key, Value value) {
        std::size_t at = key & mask_;
        while (cells_[at].first != 0 && cells_[at].first != key) at = (at + 1) & mask_;
        cells_[at] = {key, std::move(value)};
    }

    [[nodiscard]] const Value* find(std::uint64_t key) const {
        for (std::size_t at = key & mask_;; at = (at + 1) & mask_) {
            if (cells_[at].first == 0) [[unlikely]]
                return nullptr;
            if (cells_[at].first == key) [[likely]]
                return &cells_[at].second;
        }
    }

private:
    std::vector<std::pair<std::uint64_t, Value>> cells_;
    std::size_t mask_;
};

}  // namespace migoi::runtime
