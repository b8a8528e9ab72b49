// The numbers that a save is made of.
#pragma once
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/out_of_memory.hpp"
#include "core/result.hpp"

namespace migoi::runtime::live {

/// Ends the reading of a save. `refusals_as_errors` catches it, so it never leaves the runtime.
struct Refusal {
    std::string message;
};

struct Damage : Refusal {
    std::string cause;
};

[[noreturn]] inline void refuse_damage(std::string_view what) {
    throw Damage{{"the save is damaged: " + std::string(what)}, std::string(what)};
}

inline void require(bool holds, const char* what_is_wrong_otherwise) {
    if (!holds) refuse_damage(what_is_wrong_otherwise);
}

template <class Work>
auto refusals_as_errors(Work work) -> Result<decltype(work())> {
    try {
        return work();
    } catch (const Refusal& refusal) {
        return Error{refusal.message};
    } catch (const std::bad_alloc&) {
        return Error{out_of_memory};
    }
}

inline void put_number(std::string& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
    out += static_cast<char>(number);
}

inline void put_signed(std::string& out, std::int64_t number) {
    put_number(out, (static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63));
}

inline void put_fixed(std::string& out, std::uint64_t number, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) out += static_cast<char>(number >> (8 * i));
}

inline void put_real(std::string& out, float real) {
    put_fixed(out, real == real ? std::bit_cast<std::uint32_t>(real) : 0x7fc00000, sizeof real);
}
inline void put_real(std::string& out, double real) {
    put_fixed(out, real == real ? std::bit_cast<std::uint64_t>(real) : 0x7ff8000000000000, sizeof real);
}

/// Reads what the functions above write, and refuses to read past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] std::size_t size() const { return rest_.size(); }

    std::string_view bytes(std::uint64_t count) {
        require(count <= rest_.size(), "a record ends too early");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::uint64_t fixed(std::size_t size) {
        std::uint64_t number = 0;
        const std::string_view taken = bytes(size);
        for (std::size_t i = 0; i < size; ++i) number |= std::uint64_t{static_cast<std::uint8_t>(taken[i])} << (8 * i);
        return number;
    }

    std::uint64_t number() {
        std::uint64_t number = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = fixed(1);
            number |= (byte & 0x7f) << shift;
            if (byte < 0x80) return number;
        }
        refuse_damage("a number is too long");
    }

    std::uint64_t number_up_to(std::uint64_t most) {
        const std::uint64_t read = number();
        require(read <= most, "a number is out of range");
        return read;
    }

    std::int64_t signed_number() {
        const std::uint64_t folded = number();
        return static_cast<std::int64_t>((folded >> 1) ^ (0 - (folded & 1)));
    }

private:
    std::string_view rest_;
};

}  // namespace migoi::runtime::live
