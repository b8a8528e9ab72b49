// Reads the encoded values of an image by its own schema. What makes no sense is refused.
#pragma once
#include <map>

#include <migoi/detail/waits.hpp>

#include "runtime/live/bytes.hpp"
#include "runtime/live/image.hpp"
#include "runtime/stack_watch.hpp"

namespace migoi::runtime::live {

/// A place among encoded values.
struct Cursor : ByteReader {
    explicit Cursor(std::string_view values, std::uint32_t block = core::none) : ByteReader(values), within(block) {}

    std::uint32_t within;  ///< The block that it reads, if any.
};

/// One more level of a value, for as long as it lives.
class Nesting {
public:
    explicit Nesting(std::uint32_t& depth) : depth_(depth) {
        constexpr std::uint32_t deepest = 1000;
        if (is_too_deep_for_stack(depth)) throw Refusal{"a value in the save is nested too deeply for the C++ stack"};
        if (++depth > deepest) throw Refusal{"a value in the save is nested more than 1000 deep"};
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

private:
    std::uint32_t& depth_;
};

/// The elements of either kind of array, or the entries of a map.
struct Sequence {
    std::uint32_t count;
    Cursor items;
};

/// A bool, number, enum, id, asset, state or fiber.
bool is_scalar(core::TypeKind kind);
bool is_signed(core::TypeKind kind);
constexpr bool is_integer(core::TypeKind kind) {
    return kind >= core::TypeKind::int8 && kind <= core::TypeKind::uint64;
}
constexpr bool is_real(core::TypeKind kind) {
    return kind == core::TypeKind::float32 || kind == core::TypeKind::float64;
}

/// Gives the bits as they lie in memory, with the sign extended.
std::uint64_t read_scalar(Cursor& in, core::TypeKind kind);
double real_of(std::uint64_t bits, core::TypeKind kind);
detail::Timer read_timer(Cursor& in);
std::string_view read_bits(Cursor& in, const SavedType& type);

class SavedValues {
public:
    explicit SavedValues(const Image& image);

    [[nodiscard]] const SavedType& type(std::uint32_t index) const { return image_.schema.types[index]; }

    /// Null, or a handle to what is or once was in its slot.
    Entity handle(Cursor& in, core::TypeKind kind) const;
    [[nodiscard]] bool is_alive(Entity handle) const;

    /// The bytes of a string. `within` is its block, if it has one.
    Sequence text(Cursor& in, std::uint32_t string_type) const;

    /// The contents of an array or a map.
    Sequence contents(Cursor& in, std::uint32_t container_type) const;

    void skip(Cursor& in, std::uint32_t skipped);

    /// Whether the value is the literal. If not, `in` is left anywhere in the value.
    /// The literal must outlive this object.
    bool holds(Cursor& in, std::uint32_t value_type, const core::Literal& literal);

    /// For bytes of a block that have been read without making anything of their size. Any number of values can name
    /// one block, so this refuses a save in which that would take far longer than its size suggests.
    void charge_rereading(std::size_t bytes);

private:
    [[nodiscard]] Sequence block(const Cursor& from, std::uint64_t index, std::uint32_t block_type) const;
    bool holds_contents(Sequence all, const SavedType& container, const core::Literal& literal);
    bool holds_items(Cursor& in, std::uint32_t count, std::uint32_t element, const core::Literal& literal);

    const Image& image_;
    std::uint32_t depth_ = 0;
    std::size_t rereading_left_;
    std::map<std::pair<std::uint32_t, const core::Literal*>, bool> blocks_that_hold_;
};

}  // namespace migoi::runtime::live
