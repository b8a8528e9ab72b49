// What the interpreter's loop keeps in the processor's registers, and how an instruction reaches its operands.
#pragma once
#include "vm/carry.hpp"
#include "vm/machine.hpp"

namespace migoi::vm {

/// Where control goes after an instruction: to the one that follows, to another, out of the loop, or from a trap to
/// the instruction that it stands for.
enum class Next : std::uint8_t { on, jumped, out, instead };

/// Four bytes of any type.
enum class Bits4 : std::uint32_t {};

struct Processor : Machine {
    detail::WorldState* world;
    const Entrance* entrance;

    // The carry.
    std::uint64_t word;  ///< After `Next::out`, the `Flow`. After `Next::instead`, the `Op`.
    double long_real;
    float x_part, y_part, z_part;  ///< A `float` is the first.

    /// Spares the compiler from saving the carry across a call, after which nothing takes it.
    MIGOI_INLINE void forget() {
        word = 0;
        long_real = 0;
        x_part = y_part = z_part = 0;
    }
};

/// A vector goes by its components, which is how it was last written: a load that spans two recent stores has to wait
/// for both.
template <class T>
MIGOI_INLINE T read(const std::byte* from) {
    if constexpr (std::is_same_v<T, Vec3>) {
        return {read<float>(from), read<float>(from + offsetof(Vec3, y)), read<float>(from + offsetof(Vec3, z))};
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return {read<float>(from), read<float>(from + offsetof(Vec2, y))};
    } else {
        T value;
        std::memcpy(static_cast<void*>(&value), from, sizeof(T));  // NOLINT(bugprone-sizeof-expression)
        return value;
    }
}

template <class T>
MIGOI_INLINE void write(std::byte* to, T value) {
    if constexpr (std::is_same_v<T, Vec3> || std::is_same_v<T, Vec2>) {
        write(to, value.x);
        write(to + offsetof(T, y), value.y);
        if constexpr (std::is_same_v<T, Vec3>) write(to + offsetof(T, z), value.z);
    } else {
        std::memcpy(to, static_cast<const void*>(&value), sizeof(T));  // NOLINT(bugprone-sizeof-expression)
    }
}

/// One instruction's view of the processor. All but `p` is constant once the instruction is inlined in its form.
struct Operands {
    Processor& p;
    Link link;
    bool is_usual;  ///< See `Step`.
    // For each call that it has not inlined, g++ would keep undefined padding in the loop's frame: 3 KB in all.
    std::uint16_t short_padding = 0;
    std::uint32_t long_padding = 0;

    template <class T>
    [[nodiscard]] MIGOI_INLINE T a() const {
        return link == Link::a ? carried<T>() : read<T>(p.registers + p.pc->a);
    }
    template <class T>
    [[nodiscard]] MIGOI_INLINE T b() const {
        return link == Link::b ? carried<T>() : read<T>(p.registers + p.pc->b);
    }
    template <class T>
    [[nodiscard]] MIGOI_INLINE T c() const {
        return link == Link::c ? carried<T>() : read<T>(p.registers + p.pc->c);
    }
    [[nodiscard]] MIGOI_INLINE std::int32_t x() const { return p.pc->x; }
    [[nodiscard]] MIGOI_INLINE std::int32_t y() const { return p.pc->y; }
    [[nodiscard]] MIGOI_INLINE std::byte* memory() const { return b<std::byte*>() + p.pc->x; }

    /// Writes the result to the register `a`, and to the carry.
    template <class T>
    MIGOI_INLINE void give(T value) const {
        write(p.register_a(), value);
        if constexpr (std::is_same_v<T, Bits4>) p.x_part = std::bit_cast<float>(value);
        if constexpr (kind_of<T>() == kind::real) {
            p.x_part = value;
        } else if constexpr (kind_of<T>() == kind::long_real) {
            p.long_real = value;
        } else if constexpr (kind_of<T>() == kind::vector) {
            p.x_part = value.x;
            p.y_part = value.y;
            p.z_part = value.z;
        } else if constexpr (kind_of<T>() == kind::long_word) {
            p.word = std::bit_cast<std::uint64_t>(value);
        } else if constexpr (kind_of<T>() == kind::word) {
            p.word = static_cast<std::uint32_t>(value);
        } else if constexpr (kind_of<T>() == kind::byte) {
            p.word = static_cast<std::uint8_t>(value);
        }
    }

    [[nodiscard]] MIGOI_INLINE Next advance(std::size_t words = 1) const {
        p.pc += words;
        return Next::on;
    }
    /// To the instruction at `x`, or to the one that many `words` after it.
    [[nodiscard]] MIGOI_INLINE Next jump(std::size_t words = 0) const {
        p.pc = reinterpret_cast<const Instruction*>(reinterpret_cast<const std::byte*>(p.pc + words) + p.pc->x);
        return Next::jumped;
    }
    [[nodiscard]] MIGOI_INLINE Next leave(Flow flow) const {
        p.word = static_cast<std::uint32_t>(flow);
        return Next::out;
    }

    template <class T>
    [[nodiscard]] MIGOI_INLINE T carried() const {
        if constexpr (kind_of<T>() == kind::real) {
            return p.x_part;
        } else if constexpr (kind_of<T>() == kind::long_real) {
            return p.long_real;
        } else if constexpr (kind_of<T>() == kind::vector) {
            return {p.x_part, p.y_part, p.z_part};
        } else if constexpr (kind_of<T>() == kind::long_word) {
            return std::bit_cast<T>(std::uint64_t{p.word});
        } else if constexpr (kind_of<T>() == kind::none) {
            return {};
        } else {
            return static_cast<T>(p.word);
        }
    }
};

}  // namespace migoi::vm
