// Script values, handled by their type's description rather than by a C++ type.
#pragma once
#include <cstring>

#include <migoi/detail/map.hpp>

#include "core/description.hpp"

namespace migoi::core {

template <class T>
MIGOI_INLINE T& as(void* value) {
    return *static_cast<T*>(value);
}
template <class T>
MIGOI_INLINE const T& as(const void* value) {
    return *static_cast<const T*>(value);
}
MIGOI_INLINE void* offset_by(void* base, std::size_t offset) { return static_cast<std::byte*>(base) + offset; }
MIGOI_INLINE const void* offset_by(const void* base, std::size_t offset) {
    return static_cast<const std::byte*>(base) + offset;
}

/// A view of one described type. It is the twin of `detail::ValueOps`.
class Type {
public:
    Type() = default;
    Type(const TypeInfo* all, std::uint32_t index) : all_(all), info_(all + index) {}

    const TypeInfo* operator->() const { return info_; }
    [[nodiscard]] std::uint32_t index() const { return static_cast<std::uint32_t>(info_ - all_); }
    [[nodiscard]] std::size_t size() const { return info_->size; }
    [[nodiscard]] Type element() const { return {all_, info_->element}; }
    [[nodiscard]] Type key() const { return {all_, info_->key}; }
    [[nodiscard]] Type of(const FieldInfo& field) const { return {all_, field.type}; }
    [[nodiscard]] detail::EntryOps<Type, Type> entries() const;

    /// The elements of a `T[]` or `T[N]`.
    [[nodiscard]] detail::Items items(const void* array) const;
    [[nodiscard]] detail::Items edit_items(detail::Site site, void* array) const;

    void copy(void* to, const void* from, std::size_t count) const {
        std::memcpy(to, from, count * size());
        if (info_->is_managed) share(from, to, count);
    }
    void destroy(void* values, std::size_t count) const {
        if (info_->is_managed) release(values, count);
    }

    /// Moves a value to memory that holds none, and leaves zero behind if that matters.
    void take(void* to, void* from) const {
        std::memcpy(to, from, size());
        if (info_->is_managed) std::memset(from, 0, size());
    }

private:
    void share(const void* originals, void* copies, std::size_t count) const;
    void release(void* values, std::size_t count) const;

    const TypeInfo* all_ = nullptr;
    const TypeInfo* info_ = nullptr;
};

inline detail::EntryOps<Type, Type> Type::entries() const {
    const TypeKind kind = key()->kind;
    return {key(), element(),
            kind == TypeKind::string ? detail::KeyKind::string
                                     : (kind == TypeKind::int32 ? detail::KeyKind::integer : detail::KeyKind::bytes)};
}

/// Constructs the value at `to`, which is all zeros. If that faults, what is there can still be destroyed.
void construct(detail::Site site, Type type, const Literal& value, void* to);

/// The scripts' `==`. Faults on values that are nested too deeply.
bool values_equal(detail::Site site, Type type, const void* left, const void* right);

/// Calls `visit` with the value as its C++ type, if it is a `bool`, a number or an enum.
template <class Visit>
bool visit_scalar(TypeKind kind, const void* value, Visit visit) {
    switch (kind) {
        case TypeKind::boolean: visit(as<bool>(value)); return true;
        case TypeKind::int8: visit(as<std::int8_t>(value)); return true;
        case TypeKind::uint8: visit(as<std::uint8_t>(value)); return true;
        case TypeKind::int16: visit(as<std::int16_t>(value)); return true;
        case TypeKind::uint16: visit(as<std::uint16_t>(value)); return true;
        case TypeKind::enumeration:
        case TypeKind::int32: visit(as<std::int32_t>(value)); return true;
        case TypeKind::uint32: visit(as<std::uint32_t>(value)); return true;
        case TypeKind::int64: visit(as<std::int64_t>(value)); return true;
        case TypeKind::uint64: visit(as<std::uint64_t>(value)); return true;
        case TypeKind::float32: visit(as<float>(value)); return true;
        case TypeKind::float64: visit(as<double>(value)); return true;
        default: return false;
    }
}

/// Faults if `depth` is past `detail::max_value_depth`, or the C++ stack has no room for it.
void check_value_depth(detail::Site site, std::uint32_t depth);

}  // namespace migoi::core
