// A stable merge sort that asks for one comparison at a time.
//
// The script compiler turns `xs.sort(by_cost)` into a loop over these steps, so the comparison is an ordinary call:
// it may fault, and it shows in stacks. An inconsistent comparison gives some order and nothing worse.
#pragma once
#include <migoi/detail/array.hpp>

namespace migoi::detail {

/// A sort in progress, as an `int[]`: a `Merge`, then two runs of element indices that take turns as the source.
using SortOrder = Array<std::int32_t>;

struct Merge {
    std::int32_t count;
    std::int32_t width;  ///< The length of the runs being merged.
    std::int32_t left;
    std::int32_t middle;
    std::int32_t right;
    std::int32_t end;
    std::int32_t out;
    std::int32_t source;  ///< 0 or `count`.

    std::int32_t* from() { return &count + sizeof(Merge) / sizeof(count) + source; }
    std::int32_t* to() { return &count + sizeof(Merge) / sizeof(count) + (count - source); }
    [[nodiscard]] std::int32_t after_run(std::int32_t start) const {
        return count - start < width ? count : start + width;
    }

    /// Moves on until two elements need comparing, or all are in order.
    void advance() {
        while (width < count && (left == middle || right == end)) {
            while (left < middle) to()[out++] = from()[left++];
            while (right < end) to()[out++] = from()[right++];
            if (out == count) {
                source = count - source;
                width *= 2;
                out = 0;
            }
            left = out;
            right = middle = after_run(left);
            end = after_run(middle);
        }
    }
};

MIGOI_INLINE Merge& merge_of(const SortOrder& order) { return *static_cast<Merge*>(order.items().data); }

/// Puts the items in the order that a finished sort found.
inline void permute(Site site, Items items, std::size_t stride, const SortOrder& order) {
    if (items.size < 2) return;
    void* original = allocate(site, items.size * stride);
    std::memcpy(original, items.data, items.size * stride);
    const std::int32_t* indices = merge_of(order).from();
    for (std::uint32_t i = 0; i < items.size; ++i) {
        std::memcpy(item_at(items.data, i, stride), item_at(original, static_cast<std::uint32_t>(indices[i]), stride),
                    stride);
    }
    deallocate(original);
}

}  // namespace migoi::detail

namespace migoi::lib {

inline detail::SortOrder begin_sort(detail::Site site, std::int32_t count) {
    detail::SortOrder order;
    const std::uint64_t words = sizeof(detail::Merge) / sizeof(count) + 2 * static_cast<std::uint64_t>(count);
    void* memory = detail::arrays::extend(site, order.raw(), words, detail::ValueOps<std::int32_t>{});
    std::memset(memory, 0, words * sizeof(count));
    auto& merge = *new (memory) detail::Merge{count, 1, 0, 0, 0, 0, 0, 0};
    for (std::int32_t i = 0; i < count; ++i) merge.from()[i] = i;
    merge.advance();
    return order;
}

inline bool is_sorting(const detail::SortOrder& order) {
    return detail::merge_of(order).width < detail::merge_of(order).count;
}
inline std::int32_t earlier_index(const detail::SortOrder& order) {
    return detail::merge_of(order).from()[detail::merge_of(order).left];
}
inline std::int32_t later_index(const detail::SortOrder& order) {
    return detail::merge_of(order).from()[detail::merge_of(order).right];
}

inline void continue_sort(detail::SortOrder& order, bool later_goes_first) {
    detail::Merge& merge = detail::merge_of(order);
    const std::int32_t taken = later_goes_first ? merge.right++ : merge.left++;
    merge.to()[merge.out++] = merge.from()[taken];
    merge.advance();
}

template <class Container>
void finish_sort(detail::Site site, Container& items, const detail::SortOrder& order) {
    detail::permute(site, items.edit_items(site), sizeof(typename Container::Element), order);
}

}  // namespace migoi::lib

namespace migoi::detail {

/// Merges `from[0..middle]` and `from[middle..end]` into `to`, moving the values as bytes.
template <class T>
void merge_runs(const T* from, std::size_t middle, std::size_t end, T* to) {
    std::size_t left = 0;
    std::size_t right = middle;
    for (; left < middle && right < end; ++to) {
        const bool later_goes_first = from[right] < from[left];
        std::memcpy(static_cast<void*>(to), static_cast<const void*>(&from[later_goes_first ? right : left]),
                    sizeof(T));
        right += static_cast<std::size_t>(later_goes_first);
        left += static_cast<std::size_t>(!later_goes_first);
    }
    const bool is_left_over = left < middle;
    std::memcpy(static_cast<void*>(to), static_cast<const void*>(from + (is_left_over ? left : right)),
                (is_left_over ? middle - left : end - right) * sizeof(T));
}

/// In advance, since a sort cannot stop half way. Each pass may read every string to its end.
template <class T>
void pay_for_sorting(Site site, const T* values, std::size_t count) {
    std::uint64_t per_pass = count * work::per_item;
    if constexpr (requires { values->size(); }) {
        for (std::size_t at = 0; at < count; ++at) per_pass += values[at].size();
    }
    for (std::size_t width = 1; width < count; width *= 2) work::pay(site, per_pass);
}

/// Sorts values that have a `<` of their own, with the comparisons that the steps above would ask for.
template <class T>
void sort_ascending(Site site, Items items) {
    const std::size_t count = items.size;
    if (count < 2) return;
    pay_for_sorting(site, static_cast<const T*>(items.data), count);
    void* spare = allocate(site, count * sizeof(T));
    T* const sides[] = {static_cast<T*>(items.data), static_cast<T*>(spare)};
    std::size_t source = 0;
    for (std::size_t width = 1; width < count; width *= 2, source = 1 - source) {
        for (std::size_t start = 0; start < count; start += 2 * width) {
            const std::size_t rest = count - start;
            merge_runs(sides[source] + start, rest < width ? rest : width, rest < 2 * width ? rest : 2 * width,
                       sides[1 - source] + start);
        }
    }
    if (source != 0) std::memcpy(items.data, spare, count * sizeof(T));
    deallocate(spare);
}

}  // namespace migoi::detail
