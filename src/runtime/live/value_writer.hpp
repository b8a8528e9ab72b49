// Encodes script values. Equal values give equal bytes, however the world has laid them out or shared them.
#pragma once
#include "runtime/live/schema_builder.hpp"
#include "runtime/memory.hpp"

namespace migoi::runtime::live {

/// Longer strings go to a block.
inline constexpr std::size_t longest_inline_text = 15;

struct PairHash {
    template <class First>
    std::size_t operator()(const std::pair<First, std::uint32_t>& pair) const {
        return std::hash<First>{}(pair.first) * 31 + pair.second;
    }
};

class ValueWriter {
public:
    ValueWriter(const Memory& memory, Uses& uses, std::vector<SavedBlock>& blocks)
        : memory_(memory), uses_(uses), blocks_(blocks) {}

    void write(Values& out, core::Type type, const void* value);

private:
    /// An array, a map or a long string.
    struct Container {
        core::Type type;
        const void* value;
        const void* contents;

        [[nodiscard]] std::pair<const void*, std::uint32_t> key() const { return {contents, type.index()}; }
    };

    void encode(Values& out, core::Type type, const void* value);
    void encode_items(Values& out, core::Type element, detail::Items items);
    void encode_text(Values& out, core::Type type, const detail::String& text);
    SavedBlock encode_block(const Container& container);

    /// A container that has no block yet joins `missing_`, and what has been encoded must be encoded again.
    std::uint32_t block_of(const Container& container);
    void add_missing_blocks();
    std::uint32_t add_block(SavedBlock block);

    const Memory& memory_;
    Uses& uses_;
    std::vector<SavedBlock>& blocks_;
    std::vector<Container> missing_;
    std::unordered_map<std::pair<const void*, std::uint32_t>, std::uint32_t, PairHash> by_address_;
    std::unordered_multimap<std::size_t, std::uint32_t> by_contents_;
};

}  // namespace migoi::runtime::live
