// A list that is usually short.
#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace migoi::core {

/// A vector of plain data that holds up to `Room` items within itself. So a long table of them is copied and freed
/// with few calls of the allocator.
template <class T, std::size_t Room>
class ShortList {
public:
    ShortList() = default;
    ShortList(std::initializer_list<T> items) { copy_from(items); }
    ShortList(const ShortList& other) { copy_from(other); }
    ShortList(ShortList&& other) noexcept { take_from(other); }
    ShortList& operator=(const ShortList& other) {
        if (this != &other) copy_from(other);
        return *this;
    }
    ShortList& operator=(ShortList&& other) noexcept {
        if (this == &other) return *this;
        release();
        take_from(other);
        return *this;
    }
    ~ShortList() { release(); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// What it takes outside itself.
    [[nodiscard]] std::size_t allocated_bytes() const { return capacity_ > Room ? capacity_ * sizeof(T) : 0; }

    T* begin() { return items_; }
    T* end() { return items_ + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    [[nodiscard]] const T* begin() const { return items_; }
    [[nodiscard]] const T* end() const { return items_ + size_; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] const T& front() const { return *items_; }

    void push_back(T item) { resize(size() + 1, item); }
    T& emplace_back() {
        push_back({});
        return items_[size_ - 1];
    }
    void resize(std::size_t size, T filler = {}) {
        reserve(size);
        for (std::size_t index = size_; index < size; ++index) items_[index] = filler;
        size_ = static_cast<std::uint32_t>(size);
    }

private:
    void reserve(std::size_t size) {
        if (size <= capacity_) return;
        const std::size_t capacity = std::max(size, std::size_t{2} * size_);
        T* larger = new T[capacity];
        std::copy(begin(), end(), larger);
        release();
        items_ = larger;
        capacity_ = static_cast<std::uint32_t>(capacity);
    }

    void release() {
        if (items_ != room_.data()) delete[] items_;
    }

    void copy_from(const auto& other) {
        size_ = 0;
        reserve(other.size());
        for (const T& item : other) items_[size_++] = item;
    }

    void take_from(ShortList& other) {
        room_ = other.room_;
        items_ = other.items_ == other.room_.data() ? room_.data() : std::exchange(other.items_, other.room_.data());
        size_ = std::exchange(other.size_, 0);
        capacity_ = std::exchange(other.capacity_, std::uint32_t{Room});
    }

    std::array<T, Room> room_{};
    T* items_ = room_.data();
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = Room;
};

}  // namespace migoi::core
