#include "runtime/live/saved_values.hpp"

#include <migoi/detail/entities.hpp>

#include "runtime/live/value_writer.hpp"

namespace migoi::runtime::live {
namespace {

using core::TypeKind;

constexpr std::size_t spare_rereading = 256 << 20;
constexpr std::size_t rereadings_per_block = 16;

bool is_name(TypeKind kind) { return kind == TypeKind::id || kind == TypeKind::asset || kind == TypeKind::state; }

/// The bits of a scalar that lie in memory.
std::uint64_t mask_of(TypeKind kind) {
    switch (kind) {
        case TypeKind::boolean: return 1;
        case TypeKind::int8:
        case TypeKind::uint8: return UINT8_MAX;
        case TypeKind::int16:
        case TypeKind::uint16: return UINT16_MAX;
        case TypeKind::int32:
        case TypeKind::uint32:
        case TypeKind::enumeration:
        case TypeKind::float32: return UINT32_MAX;
        default: return UINT64_MAX;
    }
}

/// A literal without parts is zero throughout, and one with a single part has it in every place.
const core::Literal& part_of(const core::Literal& literal, std::size_t index) {
    return literal.parts.empty() ? literal : literal.parts[index % literal.parts.size()];
}

}  // namespace

bool is_scalar(TypeKind kind) {
    return kind == TypeKind::boolean || is_integer(kind) || is_real(kind) || is_name(kind) || kind == TypeKind::fiber ||
           kind == TypeKind::enumeration;
}

bool is_signed(TypeKind kind) {
    return kind == TypeKind::int8 || kind == TypeKind::int16 || kind == TypeKind::int32 || kind == TypeKind::int64 ||
           kind == TypeKind::enumeration;
}

std::uint64_t read_scalar(Cursor& in, TypeKind kind) {
    if (kind == TypeKind::float32) return in.fixed(sizeof(float));
    if (kind == TypeKind::float64 || is_name(kind)) return in.fixed(sizeof(std::uint64_t));
    if (!is_signed(kind)) return in.number_up_to(mask_of(kind));
    const auto most = static_cast<std::int64_t>(mask_of(kind) / 2);
    const std::int64_t number = in.signed_number();
    require(number <= most && number >= -most - 1, "a number is out of range");
    return static_cast<std::uint64_t>(number);
}

double real_of(std::uint64_t bits, TypeKind kind) {
    if (kind == TypeKind::float32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (kind == TypeKind::float64) return std::bit_cast<double>(bits);
    return is_signed(kind) ? static_cast<double>(static_cast<std::int64_t>(bits)) : static_cast<double>(bits);
}

detail::Timer read_timer(Cursor& in) {
    if (in.number_up_to(1) == 0) return {};
    const auto frame = static_cast<std::int32_t>(read_scalar(in, TypeKind::int32));
    return {std::bit_cast<double>(in.fixed(sizeof(double))), frame, 1};
}

std::string_view read_bits(Cursor& in, const SavedType& type) { return in.bytes((std::uint64_t{type.count} + 7) / 8); }

SavedValues::SavedValues(const Image& image) : image_(image), rereading_left_(spare_rereading) {
    for (const SavedBlock& each : image.state.blocks) rereading_left_ += rereadings_per_block * each.items.size();
}

void SavedValues::charge_rereading(std::size_t bytes) {
    if (bytes > rereading_left_) throw Refusal{"the save's values share too much to be converted in good time"};
    rereading_left_ -= bytes;
}

Entity SavedValues::handle(Cursor& in, TypeKind kind) const {
    const auto generation = static_cast<std::uint32_t>(in.number_up_to(UINT32_MAX));
    if (generation == 0) return {};
    const std::uint64_t slot = in.number();
    const std::uint64_t ordinal = kind == TypeKind::handle ? in.number_up_to(UINT32_MAX >> detail::ordinal_shift) : 0;
    require(slot != 0 && slot <= image_.state.entities.size(), "a handle names no slot");
    const SavedEntity& entity = image_.state.entity_at(slot);
    require(generation < entity.generation || (generation == entity.generation && entity.is_alive),
            "a handle names an entity that is yet to be made");
    require(generation < entity.generation || kind != TypeKind::handle || ordinal < entity.instances.size(),
            "a handle names a model that its entity lacks");
    return {static_cast<std::uint32_t>(slot | ordinal << detail::ordinal_shift), generation};
}

bool SavedValues::is_alive(Entity handle) const {
    return !handle.is_null() && image_.state.entity_at(detail::slot_of(handle)).generation == handle.generation;
}

Sequence SavedValues::block(const Cursor& from, std::uint64_t index, std::uint32_t block_type) const {
    require(index < image_.state.blocks.size() && index < from.within, "a value refers to no earlier block");
    const SavedBlock& found = image_.state.blocks[index];
    require(found.type == block_type, "a value refers to a block of another type");
    return {found.count, Cursor(found.items, static_cast<std::uint32_t>(index))};
}

Sequence SavedValues::text(Cursor& in, std::uint32_t string_type) const {
    const std::uint64_t size = in.number();
    if (size > longest_inline_text) return block(in, size - longest_inline_text - 1, string_type);
    return {static_cast<std::uint32_t>(size), Cursor(in.bytes(size))};
}

Sequence SavedValues::contents(Cursor& in, std::uint32_t container_type) const {
    const std::uint64_t number = in.number();
    return number != 0 ? block(in, number - 1, container_type) : Sequence{0, Cursor("")};
}

void SavedValues::skip(Cursor& in, std::uint32_t skipped) {
    const Nesting nesting(depth_);
    const SavedType& info = type(skipped);
    switch (info.kind) {
        case TypeKind::entity:
        case TypeKind::handle: handle(in, info.kind); return;
        case TypeKind::timer: read_timer(in); return;
        case TypeKind::string: text(in, skipped); return;
        case TypeKind::bit_array: read_bits(in, info); return;
        case TypeKind::array:
        case TypeKind::map: contents(in, skipped); return;
        case TypeKind::fixed_array:
            for (std::uint32_t i = 0; i < info.count; ++i) skip(in, info.element);
            return;
        default:
            if (info.fields.empty()) read_scalar(in, info.kind);
            for (const SavedField& field : info.fields) skip(in, field.type);
    }
}

bool SavedValues::holds(Cursor& in, std::uint32_t value_type, const core::Literal& literal) {
    const Nesting nesting(depth_);
    const SavedType& info = type(value_type);
    switch (info.kind) {
        case TypeKind::entity:
        case TypeKind::handle: return handle(in, info.kind).is_null();
        case TypeKind::timer: return read_timer(in).has_run == 0;
        case TypeKind::map: return contents(in, value_type).count == 0;
        case TypeKind::fixed_array: return holds_items(in, info.count, info.element, literal);
        case TypeKind::string: return holds_contents(text(in, value_type), info, literal);
        case TypeKind::array: return holds_contents(contents(in, value_type), info, literal);
        case TypeKind::bit_array: {
            const std::string_view bits = read_bits(in, info);
            for (std::uint32_t i = 0; i < info.count; ++i) {
                if (((bits[i / 8] >> (i % 8) & 1) != 0) != (part_of(literal, i).bits != 0)) return false;
            }
            return true;
        }
        default:
            if (info.fields.empty()) return ((read_scalar(in, info.kind) ^ literal.bits) & mask_of(info.kind)) == 0;
            for (std::size_t i = 0; i < info.fields.size(); ++i) {
                if (!holds(in, info.fields[i].type, part_of(literal, i))) return false;
            }
            return true;
    }
}

bool SavedValues::holds_contents(Sequence all, const SavedType& container, const core::Literal& literal) {
    const bool is_text = container.kind == TypeKind::string;
    if (all.count != (is_text ? literal.text.size() : literal.parts.size())) return false;
    const auto compare = [&] {
        return is_text ? all.items.bytes(all.count) == literal.text
                       : holds_items(all.items, all.count, container.element, literal);
    };
    if (all.items.within == core::none) return compare();
    const auto [known, is_new] = blocks_that_hold_.try_emplace({all.items.within, &literal});
    if (!is_new) return known->second;
    const std::size_t size = all.items.size();
    known->second = compare();
    charge_rereading(size - all.items.size());
    return known->second;
}

bool SavedValues::holds_items(Cursor& in, std::uint32_t count, std::uint32_t element, const core::Literal& literal) {
    for (std::uint32_t i = 0; i < count; ++i) {
        if (!holds(in, element, part_of(literal, i))) return false;
    }
    return true;
}

}  // namespace migoi::runtime::live
