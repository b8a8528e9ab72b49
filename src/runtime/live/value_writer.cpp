#include "runtime/live/value_writer.hpp"

#include <algorithm>

#include <migoi/detail/entities.hpp>
#include <migoi/detail/waits.hpp>

#include "runtime/live/bytes.hpp"

namespace migoi::runtime::live {
namespace {

using core::as;
using core::TypeKind;

template <class T>
void put_scalar(Values& out, T scalar) {
    if constexpr (std::is_floating_point_v<T>) {
        put_real(out, scalar);
    } else if constexpr (std::is_signed_v<T>) {
        put_signed(out, scalar);
    } else {
        put_number(out, scalar);
    }
}

/// The game may write any bits to a component. Scripts read as null those that no entity ever had.
Entity null_if_foreign(const Memory& memory, Entity entity) {
    if (entity.slot == 0 || entity.slot >= memory.entity_slots) return {};
    const EntityRecord& record = memory.entities[entity.slot];
    const bool is_alive = entity.generation == record.generation && record.life == Life::alive;
    return is_alive || entity.generation < record.generation ? entity : Entity{};
}

void put_handle(Values& out, Entity handle, bool has_ordinal) {
    put_number(out, handle.generation);
    if (handle.is_null()) return;
    put_number(out, detail::slot_of(handle));
    if (has_ordinal) put_number(out, handle.slot >> detail::ordinal_shift);
}

void put_timer(Values& out, const detail::Timer& timer) {
    put_number(out, timer.has_run);
    if (timer.has_run == 0) return;
    put_signed(out, timer.frame);
    put_real(out, timer.time);
}

}  // namespace

void ValueWriter::write(Values& out, core::Type type, const void* value) {
    const std::size_t start = out.size();
    encode(out, type, value);
    if (missing_.empty()) return;
    add_missing_blocks();
    out.resize(start);
    encode(out, type, value);
}

void ValueWriter::encode(Values& out, core::Type type, const void* value) {
    if (core::visit_scalar(type->kind, value, [&](auto scalar) { put_scalar(out, scalar); })) return;
    switch (type->kind) {
        case TypeKind::id:
        case TypeKind::asset:
        case TypeKind::state: uses_.names.insert(as<Id>(value)); return put_fixed(out, as<std::uint64_t>(value), 8);
        case TypeKind::fiber: return put_number(out, as<std::uint64_t>(value));
        case TypeKind::entity: return put_handle(out, null_if_foreign(memory_, as<Entity>(value)), false);
        case TypeKind::handle: return put_handle(out, as<Entity>(value), true);
        case TypeKind::timer: return put_timer(out, as<detail::Timer>(value));
        case TypeKind::string: return encode_text(out, type, as<detail::String>(value));
        case TypeKind::bit_array: out.append(static_cast<const char*>(value), type.size()); return;
        case TypeKind::fixed_array: return encode_items(out, type.element(), type.items(value));
        case TypeKind::array: {
            const detail::Items items = type.items(value);
            return put_number(out, items.size != 0 ? block_of({type, value, items.data}) + 1 : 0);
        }
        case TypeKind::map: {
            const detail::MapTable* table = as<detail::MapTable*>(value);
            return put_number(out, table != nullptr && table->count != 0 ? block_of({type, value, table}) + 1 : 0);
        }
        default:
            // Every value takes a byte, so that a file's size bounds the work of reading it.
            if (type->fields.empty()) put_number(out, 0);
            for (const core::FieldInfo& field : type->fields)
                encode(out, type.of(field), core::offset_by(value, field.offset));
    }
}

void ValueWriter::encode_items(Values& out, core::Type element, detail::Items items) {
    for (std::uint32_t i = 0; i < items.size; ++i) encode(out, element, detail::item_at(items.data, i, element.size()));
}

void ValueWriter::encode_text(Values& out, core::Type type, const detail::String& text) {
    if (text.size() > longest_inline_text)
        return put_number(out, longest_inline_text + 1 + block_of({type, &text, text.data()}));
    put_number(out, text.size());
    out.append(text.data(), text.size());
}

SavedBlock ValueWriter::encode_block(const Container& container) {
    const core::Type type = container.type;
    SavedBlock block;
    if (type->kind == TypeKind::string) {
        block.count = as<detail::String>(container.value).size();
        block.items.assign(static_cast<const char*>(container.contents), block.count);
    } else if (type->kind == TypeKind::array) {
        block.count = type.items(container.value).size;
        encode_items(block.items, type.element(), type.items(container.value));
    } else {
        const auto ops = type.entries();
        detail::maps::for_each_entry(as<detail::MapTable*>(container.value), ops, [&](void* entry) {
            ++block.count;
            encode(block.items, type.key(), decltype(ops)::key_in(entry));
            encode(block.items, type.element(), ops.value_in(entry));
        });
    }
    return block;
}

std::uint32_t ValueWriter::block_of(const Container& container) {
    const auto found = by_address_.find(container.key());
    if (found != by_address_.end()) return found->second;
    missing_.push_back(container);
    return 0;
}

/// Depth first, with `missing_` as the stack, because a value can be deeper than the C++ stack allows.
void ValueWriter::add_missing_blocks() {
    std::ranges::reverse(missing_);
    while (!missing_.empty()) {
        const Container container = missing_.back();
        const auto height = static_cast<std::ptrdiff_t>(missing_.size());
        if (!by_address_.contains(container.key())) {
            SavedBlock block = encode_block(container);
            if (std::ssize(missing_) > height) {
                std::reverse(missing_.begin() + height, missing_.end());
                continue;
            }
            block.type = uses_.types(container.type);
            by_address_.emplace(container.key(), add_block(std::move(block)));
        }
        missing_.pop_back();
    }
}

std::uint32_t ValueWriter::add_block(SavedBlock block) {
    const std::size_t hash = std::hash<Values>{}(block.items);
    for (auto [at, end] = by_contents_.equal_range(hash); at != end; ++at) {
        if (blocks_[at->second].type == block.type && blocks_[at->second].items == block.items) return at->second;
    }
    blocks_.push_back(std::move(block));
    return by_contents_.emplace(hash, static_cast<std::uint32_t>(blocks_.size() - 1))->second;
}

}  // namespace migoi::runtime::live
