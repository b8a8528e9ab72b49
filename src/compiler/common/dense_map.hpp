// A hash map for the tables that grow with the whole program.
#pragma once
#include <cstdint>
#include <deque>
#include <functional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace migoi::compiler {

/// Once such a table outgrows the processor's cache, `std::unordered_map` pays for a miss at every node that it passes.
/// This one searches a compact array of hashes, and looks only at the entry that it finds.
/// Entries are never removed and never move, and are listed in the order in which they were added.
template <class Key, class Value>
class DenseMap {
public:
    /// Null if there is none.
    [[nodiscard]] const Value* find(const Key& key) const {
        const Slot slot = slots_[place_of(key, hash_of(key))];
        return slot.entry != vacant ? &entries_[slot.entry].second : nullptr;
    }

    [[nodiscard]] const Value& at(const Key& key) const {
        if (const Value* found = find(key)) return *found;
        throw std::out_of_range("a table of the compiler lacks an entry");
    }

    /// Adds the entry if there is none.
    Value& operator[](const Key& key) {
        if (2 * entries_.size() >= slots_.size()) grow();
        const std::uint32_t hash = hash_of(key);
        Slot& slot = slots_[place_of(key, hash)];
        if (slot.entry == vacant) {
            entries_.emplace_back(key, Value{});
            slot = {hash, static_cast<std::uint32_t>(entries_.size() - 1)};
        }
        return entries_[slot.entry].second;
    }

    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;
    static constexpr std::size_t fewest_slots = 16;

    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t entry = vacant;
    };

    /// The standard hash of a pointer may be its address, whose low bits are all alike.
    static std::uint32_t hash_of(const Key& key) {
        constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        return static_cast<std::uint32_t>(std::uint64_t{std::hash<Key>()(key)} * golden_ratio >> 32U);
    }

    /// Where the search for a hash begins, among so many slots.
    static std::size_t home_of(std::uint32_t hash, std::size_t slots) {
        return static_cast<std::size_t>(std::uint64_t{hash} * slots >> 32U);
    }

    /// The key's slot, or else the vacant one where it belongs.
    [[nodiscard]] std::size_t place_of(const Key& key, std::uint32_t hash) const {
        for (std::size_t place = home_of(hash, slots_.size());; place = (place + 1) & (slots_.size() - 1)) {
            const Slot slot = slots_[place];
            if (slot.entry == vacant || (slot.hash == hash && entries_[slot.entry].first == key)) return place;
        }
    }

    void grow() {
        std::vector<Slot> larger(2 * slots_.size());
        for (const Slot slot : slots_) {
            if (slot.entry == vacant) continue;
            std::size_t place = home_of(slot.hash, larger.size());
            while (larger[place].entry != vacant) place = (place + 1) & (larger.size() - 1);
            larger[place] = slot;
        }
        slots_ = std::move(larger);
    }

    std::vector<Slot> slots_ = std::vector<Slot>(fewest_slots);  ///< A power of two, and at most half of them in use.
    std::deque<std::pair<Key, Value>> entries_;
};

}  // namespace migoi::compiler
