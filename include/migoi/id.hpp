#pragma once
#include <cstddef>
#include <cstdint>

namespace migoi {

/// A name as a number: a script's `#"Boss"` and C++'s `"Boss"_id`. Only `Id{}` is zero.
enum class Id : std::uint64_t {};

/// A script's `state`: the id of the state's name. Zero is null.
enum class State : std::uint64_t {};
/// A script's `asset`: the id of its path. Zero is null.
enum class Asset : std::uint64_t {};
/// Names a fiber in the world that started it, and is safe to keep after it has ended. Zero is null.
enum class Fiber : std::uint64_t {};

/// 64-bit FNV-1a over the bytes, taken from last to first.
constexpr Id make_id(const char* text, std::size_t size) {
    constexpr std::uint64_t offset_basis = 0xcbf29ce484222325;
    constexpr std::uint64_t prime = 0x100000001b3;
    std::uint64_t hash = offset_basis;
    while (size > 0) hash = (hash ^ static_cast<unsigned char>(text[--size])) * prime;
    return Id{hash != 0 ? hash : offset_basis};
}

inline namespace literals {
constexpr Id operator""_id(const char* text, std::size_t size) { return make_id(text, size); }
}  // namespace literals

}  // namespace migoi
