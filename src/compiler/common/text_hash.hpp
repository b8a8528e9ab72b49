#pragma once
#include <cstdint>
#include <string_view>

namespace migoi::compiler {

/// 64-bit FNV-1a. Saves, recordings and packages store its values, so it never changes.
class TextHash {
public:
    void add(std::string_view text) {
        for (const char c : text) add(c);
    }
    void add(char c) { value_ = (value_ ^ static_cast<unsigned char>(c)) * 0x100000001b3; }
    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace migoi::compiler
