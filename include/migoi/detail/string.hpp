// The script `string`: up to 15 bytes inline, longer ones shared and copied on write.
#pragma once
#include <migoi/detail/heap.hpp>

namespace migoi::detail {

class String {
public:
    static constexpr std::uint32_t inline_capacity = 15;

    constexpr String() = default;
    MIGOI_INLINE String(const String& other) : low_(other.low_), high_(other.high_) {
        if (is_long()) ++block_of(long_data()).references;
    }
    MIGOI_INLINE String(String&& other) noexcept : low_(other.low_), high_(other.high_) { other.forget(); }
    MIGOI_INLINE String& operator=(String other) noexcept {
        release();
        low_ = other.low_;
        high_ = other.high_;
        other.forget();
        return *this;
    }
    MIGOI_INLINE ~String() { release(); }

    /// `size` is at most `inline_capacity`.
    MIGOI_INLINE static String of_short(const char* text, std::size_t size) {
        String result;
        std::memcpy(result.inline_data(), text, size);
        result.inline_data()[inline_capacity] = static_cast<char>(size);
        return result;
    }

    [[nodiscard]] MIGOI_INLINE std::uint32_t size() const {
        return is_long() ? static_cast<std::uint32_t>(high_) : tag();
    }
    [[nodiscard]] MIGOI_INLINE std::int32_t length() const { return static_cast<std::int32_t>(size()); }
    [[nodiscard]] MIGOI_INLINE const char* data() const {
        return is_long() ? long_data() : reinterpret_cast<const char*>(this);
    }

    /// Makes the string `extra` bytes longer and gives those bytes, to be filled.
    MIGOI_INLINE char* extend(Site site, std::uint64_t extra) {
        const std::uint32_t old_size = tag();
        if (old_size + extra > inline_capacity) return extend_long(site, extra);
        inline_data()[inline_capacity] = static_cast<char>(old_size + extra);
        return inline_data() + old_size;
    }

    /// `text` may not point into this string.
    MIGOI_INLINE void append(Site site, const char* text, std::size_t count) {
        copy_bytes(extend(site, count), text, count);
    }

    /// For code that cannot fault, and has read this string: nothing for a short one.
    MIGOI_INLINE void note_work(std::uint64_t amount) const {
        if (amount >= work::least && is_long()) [[unlikely]]
            note_work_on(long_data(), amount);
    }

    [[nodiscard]] std::uint32_t hash() const {
        constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
        if (is_long()) {
            note_work(size());
            return hash_bytes(data(), size());
        }
        const std::uint64_t first = low_ * odd;
        return static_cast<std::uint32_t>(((first ^ (first >> 29) ^ high_) * odd) >> 32);
    }

    MIGOI_INLINE static std::uint32_t hash_bytes(const void* bytes, std::size_t count) {
        constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
        std::uint64_t hash = count;
        for (std::size_t at = 0; at < count; at += sizeof(std::uint64_t)) {
            std::uint64_t word = 0;
            const std::size_t rest = count - at;
            std::memcpy(&word, static_cast<const char*>(bytes) + at, rest < sizeof word ? rest : sizeof word);
            hash = (hash ^ word) * odd;
            hash ^= hash >> 29;
        }
        return static_cast<std::uint32_t>((hash * odd) >> 32);
    }

    friend bool operator==(const String& left, const String& right) {
        if (left.high_ != right.high_) return false;
        if (left.low_ == right.low_) return true;
        if (!left.is_long()) return false;
        left.note_work(left.size());
        return std::memcmp(left.long_data(), right.long_data(), left.size()) == 0;
    }
    friend bool operator<(const String& left, const String& right) {
        if (!left.is_long() && !right.is_long())
            return left.low_ != right.low_ ? precedes(left.low_, right.low_) : precedes(left.high_, right.high_);
        const std::uint32_t shared = left.size() < right.size() ? left.size() : right.size();
        left.note_work(shared);
        const int order = std::memcmp(left.data(), right.data(), shared);
        return order != 0 ? order < 0 : left.size() < right.size();
    }
    friend bool operator>(const String& left, const String& right) { return right < left; }
    friend bool operator<=(const String& left, const String& right) { return !(right < left); }
    friend bool operator>=(const String& left, const String& right) { return !(left < right); }

private:
    // The last byte (the top of `high_`: targets are little-endian) is a short string's size or `long_tag`. A string
    // that fits inline always is, with zeros after it, so short strings compare and hash as two words.
    static constexpr std::uint64_t long_tag = 0xff;
    static constexpr int tag_shift = 56;

    [[nodiscard]] MIGOI_INLINE std::uint32_t tag() const { return static_cast<std::uint32_t>(high_ >> tag_shift); }
    [[nodiscard]] MIGOI_INLINE bool is_long() const { return tag() == long_tag; }
    [[nodiscard]] MIGOI_INLINE char* long_data() const { return __builtin_bit_cast(char*, low_); }
    MIGOI_INLINE char* inline_data() { return reinterpret_cast<char*>(this); }
    MIGOI_INLINE void forget() { low_ = high_ = 0; }

    /// By the first byte in which the words differ.
    MIGOI_INLINE static bool precedes(std::uint64_t left, std::uint64_t right) {
        const std::uint64_t differing = left ^ right;
        const std::uint64_t up_to_first = ((differing ^ (differing - 1)) & 0x0101010101010101) * 0xff;
        return (left & up_to_first) < (right & up_to_first);
    }

    /// `memcpy`, without the call for the few bytes that most parts of a text have.
    MIGOI_INLINE static void copy_bytes(char* to, const char* from, std::size_t count) {
        const auto copy_ends = [&](std::size_t size) {
            std::memcpy(to, from, size);
            std::memcpy(to + count - size, from + count - size, size);
        };
        if (count >= 8 && count <= 16) return copy_ends(8);
        if (count >= 4 && count < 8) return copy_ends(4);
        std::memcpy(to, from, count);
    }

    MIGOI_INLINE void release() {
        if (is_long()) release_long(long_data());
    }
    MIGOI_NOINLINE static void release_long(char* text) {
        if (--block_of(text).references == 0) deallocate(text);
    }

    MIGOI_NOINLINE char* extend_long(Site site, std::uint64_t extra) {
        constexpr std::uint64_t roomy_start = 48;
        const std::uint64_t old_size = size();
        const std::uint64_t new_size = old_size + extra;
        if (!is_long() || block_of(long_data()).references > 1 || block_of(long_data()).capacity < new_size) {
            const std::uint64_t wanted = new_size + old_size / 2;
            void* bigger = allocate(site, wanted < roomy_start ? roomy_start : wanted);
            std::memcpy(bigger, data(), old_size);
            release();
            low_ = __builtin_bit_cast(std::uint64_t, bigger);
        }
        high_ = (long_tag << tag_shift) | new_size;
        return long_data() + old_size;
    }

    std::uint64_t low_ = 0;
    std::uint64_t high_ = 0;
};

inline String make_string(Site site, const char* text, std::size_t size) {
    String result;
    result.append(site, text, size);
    return result;
}

}  // namespace migoi::detail
