#include "core/archive.hpp"

namespace migoi::core {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

/// Plain bytes stand for themselves and the rest are `%xx`, so the text is safe inside a C++ raw string.
bool is_plain(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '%' && c != '?' && c != '\\'; }

}  // namespace

void ArchiveWriter::write(const std::string& value) {
    text_ += '"';
    for (const char c : value) {
        if (is_plain(c)) {
            text_ += c;
        } else {
            const auto byte = static_cast<unsigned char>(c);
            text_ += {'%', hex_digits[byte / 16], hex_digits[byte % 16]};
        }
    }
    text_ += "\" ";
}

void ArchiveWriter::close(char bracket) {
    if (text_.back() == ' ') text_.pop_back();
    text_ += {bracket, ' '};
}

void ArchiveReader::read(std::string& value) {
    expect('"');
    while (!failed_ && !rest_.empty() && rest_.front() != '"') {
        if (rest_.front() == '%' && rest_.size() > 2) {
            unsigned byte = 0;
            failed_ = std::from_chars(rest_.data() + 1, rest_.data() + 3, byte, 16).ec != std::errc{};
            value += static_cast<char>(byte);
            rest_.remove_prefix(3);
        } else {
            value += rest_.front();
            rest_.remove_prefix(1);
        }
    }
    expect('"');
}

std::int64_t ArchiveReader::read_number() {
    skip_spaces();
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    failed_ = failed_ || error != std::errc{};
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return number;
}

void ArchiveReader::skip_spaces() {
    while (!rest_.empty() && (rest_.front() == ' ' || rest_.front() == '\n' || rest_.front() == '\r'))
        rest_.remove_prefix(1);
}

bool ArchiveReader::accept(char c) {
    skip_spaces();
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
}

}  // namespace migoi::core
