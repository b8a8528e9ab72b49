// How failures come back. A function that gives one of these never throws, even when memory runs out.
#pragma once
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace migoi {

/// Why something could not be done, worded for the user. Owns its text.
struct Error {
    std::string message;
};

/// Owns a value, or the reason there is none. Test it before taking either; what you take lives as long as it does.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}      // NOLINT(google-explicit-constructor)
    Result(Error error) : state_(std::move(error)) {}  // NOLINT(google-explicit-constructor)

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return std::get<0>(state_); }
    const T& operator*() const { return std::get<0>(state_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    [[nodiscard]] T value_or(T fallback) const { return *this ? **this : std::move(fallback); }
    [[nodiscard]] const Error& error() const& { return std::get<1>(state_); }
    [[nodiscard]] Error&& error() && { return std::get<1>(std::move(state_)); }

private:
    std::variant<T, Error> state_;
};

/// Success, or owns the reason for a failure. It may be ignored: what is refused has no effect, and script faults
/// also reach `WorldOptions::on_fault`.
class Status {
public:
    Status() = default;
    Status(Error error) : error_(std::move(error)) {}  // NOLINT(google-explicit-constructor)

    explicit operator bool() const { return !error_; }
    /// Only after a failure. Lives as long as the status.
    [[nodiscard]] const Error& error() const& { return error_.value(); }
    [[nodiscard]] Error&& error() && { return std::move(error_).value(); }

private:
    std::optional<Error> error_;
};

}  // namespace migoi
