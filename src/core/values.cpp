#include "core/values.hpp"

#include <algorithm>

#include <migoi/detail/entities.hpp>

namespace migoi::core {

using detail::Items;
using detail::MapTable;
using detail::RawArray;
using detail::String;

Items Type::items(const void* array) const {
    if (info_->kind == TypeKind::fixed_array) return {const_cast<void*>(array), info_->count};
    return {as<RawArray>(array).data, detail::size_of(as<RawArray>(array))};
}

Items Type::edit_items(detail::Site site, void* array) const {
    if (info_->kind == TypeKind::fixed_array) return items(array);
    return detail::arrays::edit_all(site, as<RawArray>(array), element());
}

void Type::share(const void* originals, void* copies, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i) {
        const void* original = offset_by(originals, i * size());
        void* copy = offset_by(copies, i * size());
        switch (info_->kind) {
            case TypeKind::string: new (copy) String(as<String>(original)); break;
            case TypeKind::array: as<RawArray>(copy) = detail::arrays::share(as<RawArray>(original)); break;
            case TypeKind::map: detail::maps::share(as<MapTable*>(copy)); break;
            case TypeKind::fixed_array: element().share(original, copy, info_->count); break;
            default:
                for (const FieldInfo& field : info_->fields) {
                    if (of(field)->is_managed)
                        of(field).share(offset_by(original, field.offset), offset_by(copy, field.offset), 1);
                }
        }
    }
}

void Type::release(void* values, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i) {
        void* value = offset_by(values, i * size());
        switch (info_->kind) {
            case TypeKind::string: as<String>(value).~String(); break;
            case TypeKind::array: detail::arrays::release(as<RawArray>(value), element()); break;
            case TypeKind::map: detail::maps::release(as<MapTable*>(value), entries()); break;
            case TypeKind::fixed_array: element().release(value, info_->count); break;
            default:
                for (const FieldInfo& field : info_->fields) of(field).destroy(offset_by(value, field.offset), 1);
        }
    }
}

void check_value_depth(detail::Site site, std::uint32_t depth) {
    if (depth <= detail::stack::shallow_value_depth) return;
    if (depth <= detail::max_value_depth && site.world().heap.has_stack_at(depth)) return;
    constexpr std::string_view message = "a value is nested too deeply to compare or print";
    site.api().fault_with_text(site.mark(), detail::Fault::other, message.data(), message.size());
    detail::unwind();
}

namespace {

struct Comparer {
    detail::Site site;

    bool equal(Type type, const void* left, const void* right, std::uint32_t depth) const {
        check_value_depth(site, depth);
        // Generated C++ compares a value without parts by itself. Parts may be shared, and so be more than memory
        // holds.
        if (depth != 0)
            detail::work::pay_in_full(site,
                                      detail::work::per_item + (type->kind == TypeKind::bit_array ? type.size() : 0));
        switch (type->kind) {
            case TypeKind::float32: return as<float>(left) == as<float>(right);
            case TypeKind::float64: return as<double>(left) == as<double>(right);
            case TypeKind::vec2: return as<Vec2>(left) == as<Vec2>(right);
            case TypeKind::vec3: return as<Vec3>(left) == as<Vec3>(right);
            case TypeKind::mat4: return as<Mat4>(left) == as<Mat4>(right);
            case TypeKind::string: return as<String>(left) == as<String>(right);
            case TypeKind::entity:
            case TypeKind::handle: return lib::same(site, as<Entity>(left), as<Entity>(right));
            case TypeKind::array:
            case TypeKind::fixed_array: return equal_items(type.element(), type.items(left), type.items(right), depth);
            case TypeKind::map: return equal_maps(type, as<MapTable*>(left), as<MapTable*>(right), depth);
            case TypeKind::structure:
            case TypeKind::tuple:
                return std::ranges::all_of(type->fields, [&](const FieldInfo& field) {
                    return equal(type.of(field), offset_by(left, field.offset), offset_by(right, field.offset),
                                 depth + 1);
                });
            default: return std::memcmp(left, right, type.size()) == 0;
        }
    }

    [[nodiscard]] bool equal_items(Type element, Items left, Items right, std::uint32_t depth) const {
        if (left.size != right.size) return false;
        for (std::size_t i = 0; i < left.size; ++i) {
            const std::size_t offset = i * element.size();
            if (!equal(element, offset_by(left.data, offset), offset_by(right.data, offset), depth + 1)) return false;
        }
        return true;
    }

    /// The same keys with equal values, in any order.
    bool equal_maps(Type type, MapTable* left, MapTable* right, std::uint32_t depth) const {
        const auto ops = type.entries();
        bool same = (left != nullptr ? left->count : 0) == (right != nullptr ? right->count : 0);
        detail::maps::for_each_entry(left, ops, [&](void* entry) {
            const void* other = same ? detail::maps::find(right, decltype(ops)::key_in(entry), ops) : nullptr;
            same = other != nullptr && equal(type.element(), ops.value_in(entry), other, depth + 1);
        });
        return same;
    }
};

}  // namespace

void construct(detail::Site site, Type type, const Literal& value, void* to) {
    const std::size_t count = value.parts.size();
    if (type->kind == TypeKind::string) {
        as<detail::String>(to).append(site, value.text.data(), value.text.size());
    } else if (count == 0) {
        std::memcpy(to, &value.bits, std::min(type.size(), sizeof value.bits));
    } else if (type->kind == TypeKind::bit_array) {
        for (std::uint32_t i = 0; i < type->count; ++i)
            detail::bits::set(site, &as<std::uint8_t>(to), type->count, static_cast<std::int32_t>(i),
                              value.parts[i % count].bits != 0);
    } else if (type->element == none) {
        for (std::size_t i = 0; i < count; ++i)
            construct(site, type.of(type->fields[i]), value.parts[i], offset_by(to, type->fields[i].offset));
    } else {
        const Type element = type.element();
        if (type->kind == TypeKind::array)
            std::memset(detail::arrays::extend(site, as<detail::RawArray>(to), count, element), 0,
                        count * element.size());
        const detail::Items items = type.items(to);
        for (std::uint32_t i = 0; i < items.size; ++i)
            construct(site, element, value.parts[i % count], detail::item_at(items.data, i, element.size()));
    }
}

bool values_equal(detail::Site site, Type type, const void* left, const void* right) {
    return Comparer{site}.equal(type, left, right, 0);
}

}  // namespace migoi::core
