// The script arrays. `T[]` is shared and copied on write; `T[N]` is held in place.
#pragma once
#include <migoi/detail/loans.hpp>

namespace migoi::detail {

/// A type of its own, so that the C++ compiler knows that storing an `int` element leaves every length as it was.
enum class Count : std::uint32_t {};

/// Every handle to a block has the same `size`, because only a sole owner may change it.
struct RawArray {
    void* data;
    Count size;
    /// `size` if this handle is known to be the only one, else 0. One comparison thus checks bounds and sharing.
    mutable Count writable;
};

/// A run of elements, from either kind of array.
struct Items {
    void* data;
    std::uint32_t size;
};

MIGOI_INLINE std::uint32_t size_of(const RawArray& array) { return static_cast<std::uint32_t>(array.size); }

MIGOI_INLINE void* item_at(void* data, std::size_t index, std::size_t stride) {
    return static_cast<std::byte*>(data) + index * stride;
}

MIGOI_INLINE std::uint32_t check_index(Site site, std::int32_t index, std::uint32_t size) {
    if (static_cast<std::uint32_t>(index) >= size) [[unlikely]]
        fail(site, Fault::bad_index, index, size);
    return static_cast<std::uint32_t>(index);
}

inline std::uint32_t check_size(Site site, std::int32_t size) {
    if (size < 0) fail(site, Fault::bad_size, size);
    return static_cast<std::uint32_t>(size);
}

inline void check_range(Site site, std::int32_t from, std::int32_t to, std::uint32_t size) {
    if (from < 0 || from > to || static_cast<std::uint32_t>(to) > size) fail(site, Fault::bad_range, from, to);
}

/// What `T[]` does, for any element type. `Ops` is `ValueOps` or its twin.
namespace arrays {

MIGOI_INLINE RawArray share(const RawArray& array) {
    if (array.data != nullptr) ++block_of(array.data).references;
    array.writable = Count{};
    return array;
}

template <class Ops>
MIGOI_NOINLINE void release_items(void* data, std::uint32_t size, Ops ops) {
    release_block(data, [&] { ops.destroy(data, size); });
}

template <class Ops>
MIGOI_INLINE void release(const RawArray& array, Ops ops) {
    if (array.data != nullptr) release_items(array.data, size_of(array), ops);
}

MIGOI_INLINE void set_size(RawArray& array, std::uint64_t size) {
    array.size = array.writable = static_cast<Count>(size);
}

MIGOI_INLINE bool owns_room(const RawArray& array, std::uint64_t bytes) {
    return array.data != nullptr && block_of(array.data).references == 1 && block_of(array.data).capacity >= bytes;
}

/// Gives the same elements in a block of their own with room for `count`. By value, so callers keep theirs in
/// registers.
template <class Ops>
MIGOI_NOINLINE RawArray relocated(Site site, RawArray array, std::uint64_t count, Ops ops) {
    const std::uint64_t size = size_of(array);
    const std::uint64_t room = count <= size ? size : (count < size * 2 ? size * 2 : count);
    void* data = allocate(site, room * ops.size());
    if (array.data != nullptr && block_of(array.data).references == 1) {
        std::memcpy(data, array.data, size * ops.size());
        deallocate(array.data);
    } else if (array.data != nullptr) {
        ops.copy(data, array.data, size);
        --block_of(array.data).references;
    }
    return {data, array.size, array.size};
}

/// Makes `array` the only owner of its elements, with room for `count`.
template <class Ops>
MIGOI_INLINE void reserve(Site site, RawArray& array, std::uint64_t count, Ops ops) {
    if (!owns_room(array, count * ops.size())) [[unlikely]]
        array = relocated(site, array, count, ops);
}

/// Gives the array with the element `index` ready to be changed. One that is on loan is still not `writable`.
template <class Ops>
MIGOI_COLD RawArray made_writable(Site site, RawArray array, std::int32_t index, Ops ops) {
    if (loans::note(site.world(), array.data, check_index(site, index, size_of(array)))) return array;
    reserve(site, array, 0, ops);
    return {array.data, array.size, array.size};
}

/// The same with `size` elements, which is one less or any number more.
template <class Ops>
MIGOI_NOINLINE RawArray resized(Site site, RawArray array, std::uint64_t size, Ops ops) {
    const auto count = static_cast<Count>(size);
    const bool stays = size < size_of(array) ? loans::note(site.world(), array.data, static_cast<std::uint32_t>(size))
                                             : loans::find(site.world(), array.data) != nullptr;
    if (stays && block_of(array.data).capacity >= size * ops.size()) return {array.data, count, Count{}};
    return {relocated(site, array, size, ops).data, count, count};
}

MIGOI_INLINE bool lie_below(std::int32_t from, std::int32_t to, std::uint32_t size) {
    return from >= 0 && from <= to && static_cast<std::uint32_t>(to) <= size;
}

/// Whether the elements `from..to` exist, and no other handle shares them.
MIGOI_INLINE bool can_edit(const RawArray& array, std::int32_t from, std::int32_t to) {
    if (!lie_below(from, to, size_of(array)) || !owns_room(array, 0)) return false;
    array.writable = array.size;
    return true;
}

MIGOI_INLINE bool is_writable(const RawArray& array, std::int32_t index) {
    return static_cast<std::uint32_t>(index) < static_cast<std::uint32_t>(array.writable);
}

template <class Ops>
MIGOI_INLINE void make_writable(Site site, RawArray& array, std::int32_t index, Ops ops) {
    if (!is_writable(array, index)) [[unlikely]]
        array = made_writable(site, array, index, ops);
}

template <class Ops>
Items edit_all(Site site, RawArray& array, Ops ops) {
    if (size_of(array) != 0) reserve(site, array, 0, ops);
    return {array.data, size_of(array)};
}

/// Adds `count` elements, and gives their memory to construct them in.
template <class Ops>
MIGOI_INLINE void* extend(Site site, RawArray& array, std::uint64_t count, Ops ops) {
    const std::uint64_t size = size_of(array);
    if (owns_room(array, (size + count) * ops.size())) [[likely]] {
        set_size(array, size + count);
    } else {
        array = resized(site, array, size + count, ops);
    }
    return item_at(array.data, size, ops.size());
}

/// Bytes move within one block several times faster than they go to another.
MIGOI_INLINE void pay_for_shifting(Site site, std::uint64_t bytes) { work::pay(site, bytes / 2); }

/// Like `extend`, for one element before `index`.
template <class Ops>
void* open_gap(Site site, RawArray& array, std::int32_t index, Ops ops) {
    const std::uint32_t size = size_of(array);
    if (static_cast<std::uint32_t>(index) > size) fail(site, Fault::bad_index, index, size);
    const auto at = static_cast<std::uint32_t>(index);
    pay_for_shifting(site, (size - at) * ops.size());
    reserve(site, array, std::uint64_t{size} + 1, ops);
    set_size(array, std::uint64_t{size} + 1);
    void* gap = item_at(array.data, at, ops.size());
    std::memmove(item_at(gap, 1, ops.size()), gap, (size - at) * ops.size());
    return gap;
}

/// Takes the last element off, and gives its memory to move it out of.
template <class Ops>
MIGOI_INLINE void* detach_last(Site site, RawArray& array, Ops ops) {
    const std::uint32_t size = size_of(array);
    if (size == 0) [[unlikely]]
        fail(site, Fault::empty_array);
    if (block_of(array.data).references == 1) [[likely]] {
        set_size(array, size - 1);
    } else {
        array = resized(site, array, size - 1, ops);
    }
    return item_at(array.data, size - 1, ops.size());
}

template <class Ops>
void remove_at(Site site, RawArray& array, std::int32_t index, Ops ops) {
    const std::uint32_t at = check_index(site, index, size_of(array));
    pay_for_shifting(site, (size_of(array) - at) * ops.size());
    reserve(site, array, 0, ops);
    void* gap = item_at(array.data, at, ops.size());
    ops.destroy(gap, 1);
    set_size(array, size_of(array) - 1);
    std::memmove(gap, item_at(gap, 1, ops.size()), (size_of(array) - at) * ops.size());
}

/// Keeps the memory, unless it is shared.
template <class Ops>
void clear(RawArray& array, Ops ops) {
    if (owns_room(array, 0)) {
        ops.destroy(array.data, size_of(array));
    } else {
        release(array, ops);
        array.data = nullptr;
    }
    set_size(array, 0);
}

/// Constructs `count` copies of `value`, which may not lie among them.
template <class Ops>
void repeat(void* to, std::size_t count, const void* value, Ops ops) {
    if (count != 0) ops.copy(to, value, 1);
    for (std::size_t done = 1; done < count; done *= 2)
        ops.copy(item_at(to, done, ops.size()), to, done < count - done ? done : count - done);
}

/// New elements are copies of `value`, which may not lie in the array.
template <class Ops>
void resize(Site site, RawArray& array, std::int32_t length, const void* value, Ops ops) {
    const std::uint32_t wanted = check_size(site, length);
    const std::uint32_t size = size_of(array);
    if (wanted > size) {
        repeat(extend(site, array, wanted - size, ops), wanted - size, value, ops);
        work::pay(site, (wanted - size) * ops.size());
    } else if (wanted < size) {
        reserve(site, array, 0, ops);
        ops.destroy(item_at(array.data, wanted, ops.size()), size - wanted);
        set_size(array, wanted);
    }
}

/// Appends the elements `from..to` of `source`, which is not `array`.
template <class Ops>
void append_range(Site site, RawArray& array, Items source, std::int32_t from, std::int32_t to, Ops ops) {
    check_range(site, from, to, source.size);
    const auto count = static_cast<std::uint32_t>(to - from);
    if (count == 0) return;
    ops.copy(extend(site, array, count, ops), item_at(source.data, static_cast<std::uint32_t>(from), ops.size()),
             count);
    work::pay(site, count * ops.size());
}

/// `copy` is what a callee is about to get for its `inout` parameter.
MIGOI_INLINE void lend(Site site, const RawArray& array, const RawArray& copy, std::size_t stride) {
    if (array.data == copy.data) loans::open(site, array.data, size_of(array), stride);
}

}  // namespace arrays

template <class T>
class Array {
public:
    using Element = T;

    Array() = default;
    MIGOI_INLINE Array(const Array& other) : raw_(arrays::share(other.raw_)) {}
    MIGOI_INLINE Array(Array&& other) noexcept : raw_(other.raw_) { other.raw_ = {}; }
    MIGOI_INLINE Array& operator=(Array other) noexcept {
        const RawArray old = raw_;
        raw_ = other.raw_;
        other.raw_ = old;
        return *this;
    }
    MIGOI_INLINE ~Array() { arrays::release(raw_, ValueOps<T>{}); }

    [[nodiscard]] MIGOI_INLINE std::int32_t length() const { return static_cast<std::int32_t>(raw_.size); }

    /// For an index that the script compiler has proved to be in range.
    MIGOI_INLINE const T& operator[](std::int32_t index) const { return static_cast<const T*>(raw_.data)[index]; }

    [[nodiscard]] MIGOI_INLINE const T& at(Site site, std::int32_t index) const {
        return static_cast<const T*>(raw_.data)[check_index(site, index, size_of(raw_))];
    }
    MIGOI_INLINE T& edit(Site site, std::int32_t index) {
        arrays::make_writable(site, raw_, index, ValueOps<T>{});
        return static_cast<T*>(raw_.data)[static_cast<std::uint32_t>(index)];
    }

    /// For an index that `can_edit` has passed.
    MIGOI_INLINE T& edit_unchecked(std::int32_t index) { return static_cast<T*>(raw_.data)[index]; }

    [[nodiscard]] MIGOI_INLINE bool can_read(std::int32_t from, std::int32_t to) const {
        return arrays::lie_below(from, to, size_of(raw_));
    }
    [[nodiscard]] MIGOI_INLINE bool can_edit(std::int32_t from, std::int32_t to) const {
        return arrays::can_edit(raw_, from, to);
    }

    [[nodiscard]] Items items() const { return {raw_.data, size_of(raw_)}; }
    Items edit_items(Site site) { return arrays::edit_all(site, raw_, ValueOps<T>{}); }
    MIGOI_INLINE RawArray& raw() { return raw_; }
    [[nodiscard]] MIGOI_INLINE const RawArray& raw() const { return raw_; }

private:
    RawArray raw_{};
};

template <class T, std::uint32_t Size>
struct Fixed {
    using Element = T;

    T elements[Size];

    MIGOI_INLINE const T& operator[](std::int32_t index) const { return elements[index]; }
    MIGOI_INLINE T& operator[](std::int32_t index) { return elements[index]; }
    [[nodiscard]] MIGOI_INLINE const T& at(Site site, std::int32_t index) const {
        return elements[check_index(site, index, Size)];
    }
    MIGOI_INLINE T& edit(Site site, std::int32_t index) { return elements[check_index(site, index, Size)]; }

    [[nodiscard]] MIGOI_INLINE bool can_read(std::int32_t from, std::int32_t to) const {
        return arrays::lie_below(from, to, Size);
    }

    [[nodiscard]] Items items() const { return {const_cast<T*>(elements), Size}; }
    Items edit_items(Site /*site*/) { return items(); }
};

/// `bool[N]`. The bits past `Size` stay zero.
template <std::uint32_t Size>
struct Bits {
    std::uint8_t bytes[(Size + 7) / 8];
};

namespace bits {

MIGOI_INLINE bool get(Site site, const std::uint8_t* bytes, std::uint32_t size, std::int32_t index) {
    const std::uint32_t at = check_index(site, index, size);
    return (bytes[at / 8] & (1U << (at % 8))) != 0;
}

MIGOI_INLINE void set(Site site, std::uint8_t* bytes, std::uint32_t size, std::int32_t index, bool value) {
    const std::uint32_t at = check_index(site, index, size);
    const unsigned bit = 1U << (at % 8);
    bytes[at / 8] = static_cast<std::uint8_t>(value ? bytes[at / 8] | bit : bytes[at / 8] & ~bit);
}

inline void fill(std::uint8_t* bytes, std::uint32_t size, bool value) {
    std::memset(bytes, value ? 0xff : 0, size / 8);
    if (size % 8 != 0) bytes[size / 8] = static_cast<std::uint8_t>(value ? (1U << (size % 8)) - 1 : 0);
}

inline std::int32_t index_of(const std::uint8_t* bytes, std::uint32_t size, bool value) {
    std::uint32_t at = 0;
    while (at < size && bytes[at / 8] == (value ? 0 : 0xff)) at += 8;
    for (; at < size; ++at) {
        if (((bytes[at / 8] & (1U << (at % 8))) != 0) == value) return static_cast<std::int32_t>(at);
    }
    return -1;
}

}  // namespace bits

}  // namespace migoi::detail
