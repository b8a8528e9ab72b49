// The built-in functions of arrays.
#pragma once
#include <migoi/detail/array.hpp>
#include <migoi/detail/random.hpp>
#include <migoi/detail/sort.hpp>
#include <migoi/detail/string.hpp>

namespace migoi::detail {

/// What both kinds of array do, for any element type.
namespace items {

template <class Word>
MIGOI_INLINE void swap_words(void* left, void* right, std::size_t& at, std::size_t size) {
    for (; size - at >= sizeof(Word); at += sizeof(Word)) {
        Word held{};
        std::memcpy(&held, item_at(left, at, 1), sizeof held);
        std::memmove(item_at(left, at, 1), item_at(right, at, 1), sizeof held);
        std::memcpy(item_at(right, at, 1), &held, sizeof held);
    }
}

inline void swap(Items items, std::size_t first, std::size_t second, std::size_t stride) {
    void* left = item_at(items.data, first, stride);
    void* right = item_at(items.data, second, stride);
    std::size_t at = 0;
    swap_words<std::uint64_t>(left, right, at, stride);
    swap_words<std::uint32_t>(left, right, at, stride);
    swap_words<std::uint8_t>(left, right, at, stride);
}

inline void reverse(Site site, Items items, std::size_t stride) {
    work::pay(site, items.size * (work::per_item / 4 + stride));
    for (std::size_t i = 0; i < items.size / 2; ++i) swap(items, i, items.size - 1 - i, stride);
}

inline void shuffle(Site site, Items items, std::size_t stride) {
    work::pay(site, items.size * (work::per_visit + stride));
    for (std::uint32_t rest = items.size; rest > 1; --rest)
        swap(items, rest - 1, random_below(site.world(), rest), stride);
}

/// `value` may not lie among the items.
template <class Ops>
void fill(Site site, Items items, const void* value, Ops ops) {
    work::pay(site, items.size * ops.size());
    ops.destroy(items.data, items.size);
    arrays::repeat(items.data, items.size, value, ops);
}

template <class Matches>
std::int32_t find(Site site, Items items, std::size_t stride, Matches matches) {
    std::uint32_t at = 0;
    while (at < items.size && !matches(item_at(items.data, at, stride))) ++at;
    work::pay(site, at * (stride <= sizeof(std::int32_t) ? work::per_comparison : 3 * stride));
    return at < items.size ? static_cast<std::int32_t>(at) : -1;
}

/// For elements that have a `==` of their own.
template <class T>
std::int32_t find_equal(Site site, Items items, const T& wanted) {
    return find(site, items, sizeof(T), [&](const void* item) { return *static_cast<const T*>(item) == wanted; });
}

inline std::int32_t find_equal(Site site, Items items, const String& wanted) {
    if (wanted.size() < work::least) return find_equal<String>(site, items, wanted);
    return find(site, items, sizeof(String), [&](const void* item) {
        work::check(site);
        return *static_cast<const String*>(item) == wanted;
    });
}

enum class Choice { first, last, random };

inline const void* choose(Site site, Items items, std::size_t stride, Choice choice) {
    if (items.size == 0) fail(site, Fault::empty_array);
    if (choice == Choice::random) return item_at(items.data, random_below(site.world(), items.size), stride);
    return item_at(items.data, choice == Choice::first ? 0 : items.size - 1, stride);
}

}  // namespace items

template <class Container>
using ElementOf = typename Container::Element;

template <class Container>
ElementOf<Container> choose(Site site, const Container& container, items::Choice choice) {
    using T = ElementOf<Container>;
    return *static_cast<const T*>(items::choose(site, container.items(), sizeof(T), choice));
}

inline bool values_equal(Site site, Id type, const void* left, const void* right) {
    bool equal = false;
    checked(site.api().compare_values(site.mark(), type, left, right, equal));
    return equal;
}

}  // namespace migoi::detail

namespace migoi::lib {

/// `==` for a type that is compared by its description: a struct, array or map.
template <class T>
bool equal(detail::Site site, const T& left, const T& right, Id type) {
    return detail::values_equal(site, type, &left, &right);
}

template <class T>
MIGOI_INLINE void push(detail::Site site, detail::Array<T>& array, detail::Exactly<T> value) {
    new (detail::arrays::extend(site, array.raw(), 1, detail::ValueOps<T>{})) T(detail::move(value));
}

template <class T>
MIGOI_INLINE T pop(detail::Site site, detail::Array<T>& array) {
    return detail::move(*static_cast<T*>(detail::arrays::detach_last(site, array.raw(), detail::ValueOps<T>{})));
}

/// Lets a callee change `array` in place through `copy`, until `end_loan`. A fault meanwhile undoes its changes.
template <class T>
void lend(detail::Site site, detail::Array<T>& array, const detail::Array<T>& copy) {
    detail::arrays::lend(site, array.raw(), copy.raw(), sizeof(T));
}

template <class T>
void end_loan(detail::Site site, const detail::Array<T>& array) {
    detail::loans::close(site.world(), array.raw().data);
}

/// An array literal.
template <class T, std::size_t Size>
detail::Array<T> array_of(detail::Site site, T (&&values)[Size]) {
    detail::Array<T> array;
    T* elements = static_cast<T*>(detail::arrays::extend(site, array.raw(), Size, detail::ValueOps<T>{}));
    for (std::size_t i = 0; i < Size; ++i) new (elements + i) T(detail::move(values[i]));
    return array;
}

template <class T>
void insert(detail::Site site, detail::Array<T>& array, std::int32_t index, detail::Exactly<T> value) {
    new (detail::arrays::open_gap(site, array.raw(), index, detail::ValueOps<T>{})) T(detail::move(value));
}

template <class T>
void remove_at(detail::Site site, detail::Array<T>& array, std::int32_t index) {
    detail::arrays::remove_at(site, array.raw(), index, detail::ValueOps<T>{});
}

template <class T>
void clear(detail::Array<T>& array) {
    detail::arrays::clear(array.raw(), detail::ValueOps<T>{});
}

template <class T>
void resize(detail::Site site, detail::Array<T>& array, std::int32_t length, const detail::Exactly<T>& value) {
    detail::arrays::resize(site, array.raw(), length, &value, detail::ValueOps<T>{});
}

template <class T>
detail::Array<T> filled(detail::Site site, std::int32_t length, const detail::Exactly<T>& value) {
    detail::Array<T> array;
    resize(site, array, length, value);
    return array;
}

template <class T>
void append(detail::Site site, detail::Array<T>& array, const detail::Array<T>& more) {
    detail::arrays::append_range(site, array.raw(), more.items(), 0, more.length(), detail::ValueOps<T>{});
}

template <class C>
detail::Array<detail::ElementOf<C>> slice(detail::Site site, const C& source, std::int32_t from, std::int32_t to) {
    detail::Array<detail::ElementOf<C>> array;
    detail::arrays::append_range(site, array.raw(), source.items(), from, to, detail::ValueOps<detail::ElementOf<C>>{});
    return array;
}

template <class C>
std::int32_t index_of(detail::Site site, const C& container, const detail::ElementOf<C>& value) {
    return detail::items::find_equal(site, container.items(), value);
}

/// For elements that are compared by their type's description.
template <class C>
std::int32_t index_of(detail::Site site, const C& container, const detail::ElementOf<C>& value, Id type) {
    const auto matches = [&](const void* item) { return detail::values_equal(site, type, item, &value); };
    return detail::items::find(site, container.items(), sizeof(value), matches);
}

template <class C>
void fill(detail::Site site, C& container, const detail::ElementOf<C>& value) {
    detail::items::fill(site, container.edit_items(site), &value, detail::ValueOps<detail::ElementOf<C>>{});
}

template <class C>
// NOLINTNEXTLINE(bugprone-exception-escape): the scripts' `swap`, which faults on a bad index.
void swap(detail::Site site, C& container, std::int32_t first, std::int32_t second) {
    container.edit(site, first);
    container.edit(site, second);
    detail::items::swap(container.items(), static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(second),
                        sizeof(detail::ElementOf<C>));
}

template <class C>
void reverse(detail::Site site, C& container) {
    detail::items::reverse(site, container.edit_items(site), sizeof(detail::ElementOf<C>));
}

template <class C>
void shuffle(detail::Site site, C& container) {
    detail::items::shuffle(site, container.edit_items(site), sizeof(detail::ElementOf<C>));
}

template <class C>
void sort(detail::Site site, C& container) {
    detail::sort_ascending<detail::ElementOf<C>>(site, container.edit_items(site));
}

template <class C>
detail::ElementOf<C> first(detail::Site site, const C& container) {
    return detail::choose(site, container, detail::items::Choice::first);
}

template <class C>
detail::ElementOf<C> last(detail::Site site, const C& container) {
    return detail::choose(site, container, detail::items::Choice::last);
}

template <class C>
detail::ElementOf<C> pick(detail::Site site, const C& container) {
    return detail::choose(site, container, detail::items::Choice::random);
}

template <std::uint32_t Size>
MIGOI_INLINE bool get_bit(detail::Site site, const detail::Bits<Size>& bits, std::int32_t index) {
    return detail::bits::get(site, bits.bytes, Size, index);
}

template <std::uint32_t Size>
MIGOI_INLINE void set_bit(detail::Site site, detail::Bits<Size>& bits, std::int32_t index, bool value) {
    detail::bits::set(site, bits.bytes, Size, index, value);
}

template <std::uint32_t Size>
void fill_bits(detail::Bits<Size>& bits, bool value) {
    detail::bits::fill(bits.bytes, Size, value);
}

template <std::uint32_t Size>
std::int32_t find_bit(const detail::Bits<Size>& bits, bool value) {
    return detail::bits::index_of(bits.bytes, Size, value);
}

}  // namespace migoi::lib
