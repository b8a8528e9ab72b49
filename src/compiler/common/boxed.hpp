// Keeps the nodes of trees small.
#pragma once
#include <memory>
#include <optional>

namespace migoi::compiler {

/// A `std::optional` that takes only a pointer's room, for a large part that most nodes lack.
template <class T>
class Boxed {
public:
    Boxed() = default;
    Boxed(T value) : value_(std::make_unique<T>(std::move(value))) {}  // NOLINT(google-explicit-constructor)
    Boxed(std::optional<T> value)                                      // NOLINT(google-explicit-constructor)
        : value_(value ? std::make_unique<T>(std::move(*value)) : nullptr) {}
    Boxed(const Boxed& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
    Boxed(Boxed&& other) noexcept = default;
    Boxed& operator=(Boxed other) noexcept {
        value_.swap(other.value_);
        return *this;
    }
    ~Boxed() = default;

    explicit operator bool() const { return value_ != nullptr; }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return value_.get(); }
    const T* operator->() const { return value_.get(); }

    [[nodiscard]] const T& or_empty() const {
        static const T empty{};
        return value_ != nullptr ? *value_ : empty;
    }

private:
    std::unique_ptr<T> value_;
};

}  // namespace migoi::compiler
