// Writes and reads anything with a `visit` member as text: numbers, "strings", [lists] and {records}.
#pragma once
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace migoi::core {

template <class T>
concept List = requires(T items) {
    items.emplace_back();
};

class ArchiveWriter {
public:
    template <class... Values>
    void operator()(const Values&... values) {
        (write(values), ...);
    }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void write(const std::string& value);

    template <List T>
    void write(const T& values) {
        text_ += '[';
        for (const auto& value : values) {
            if (depth_ == 1 && std::is_class_v<std::remove_reference_t<decltype(value)>>) text_ += '\n';
            write(value);
        }
        close(']');
    }

    template <class T>
    void write(const T& value) {
        if constexpr (std::is_class_v<T>) {
            text_ += '{';
            ++depth_;
            const_cast<T&>(value).visit(*this);  // One `visit` serves both directions; this one only reads.
            --depth_;
            close('}');
        } else if constexpr (std::is_same_v<T, std::uint32_t>) {
            text_ += std::to_string(static_cast<std::int32_t>(value)) + ' ';  // So that `none` reads -1.
        } else {
            text_ += std::to_string(static_cast<std::int64_t>(value)) + ' ';
        }
    }

    void close(char bracket);

    std::string text_;
    int depth_ = 0;
};

/// Checks the shape of the text, not its meaning: it serves modules and packages, which are trusted.
class ArchiveReader {
public:
    explicit ArchiveReader(std::string_view text) : rest_(text) {}

    template <class... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }
    [[nodiscard]] bool failed() const { return failed_; }

private:
    void read(std::string& value);

    template <List T>
    void read(T& values) {
        expect('[');
        while (!failed_ && !accept(']')) read(values.emplace_back());
    }

    template <class T>
    void read(T& value) {
        if constexpr (std::is_class_v<T>) {
            expect('{');
            value.visit(*this);
            expect('}');
        } else {
            value = static_cast<T>(read_number());
        }
    }

    std::int64_t read_number();
    void skip_spaces();
    bool accept(char c);
    void expect(char c) { failed_ = !accept(c) || failed_; }

    std::string_view rest_;
    bool failed_ = false;
};

}  // namespace migoi::core
