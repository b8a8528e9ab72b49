#include "driver/protocol/framing.hpp"

#include <algorithm>
#include <charconv>
#include <istream>
#include <ostream>
#include <utility>

#include <migoi/detail/text.hpp>

namespace migoi::protocol {
namespace {

constexpr std::string_view length_field = "content-length:";
constexpr std::size_t longest_body = std::size_t{256} << 20;

std::optional<std::size_t> length_in(std::string_view value) {
    value.remove_prefix(std::min(value.find_first_not_of(" \t"), value.size()));
    value = value.substr(0, value.find_last_not_of(" \t") + 1);
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), length);
    const bool is_valid = error == std::errc{} && end == value.data() + value.size() && length <= longest_body;
    return is_valid ? std::optional(length) : std::nullopt;
}

bool is_field(std::string_view line) {
    const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-");
    return end != 0 && end != std::string_view::npos && line[end] == ':';
}

}  // namespace

/// In lower case, without its line break.
bool MessageReader::next_line(std::string& line) {
    line = std::exchange(put_back_, {});
    if (line.empty() && !std::getline(in_, line)) return false;
    if (line.ends_with('\r')) line.pop_back();
    std::ranges::transform(line, line.begin(), detail::ascii_lower);
    return true;
}

std::optional<Result<std::string>> MessageReader::body(std::size_t length) {
    is_lost_ = false;
    std::string text(length, '\0');
    if (!in_.read(text.data(), static_cast<std::streamsize>(length))) return std::nullopt;
    return text;
}

std::optional<Result<std::string>> MessageReader::next() {
    std::optional<std::size_t> length;
    bool has_fields = false;
    for (std::string line; next_line(line);) {
        const std::size_t field = line.rfind(length_field);
        if (line.empty() && length) return body(*length);
        if (line.empty() && has_fields) {
            is_lost_ = true;
            return Error{"the header has no `Content-Length` of at most 256 MiB"};
        }
        if (field == 0) length = length_in(std::string_view(line).substr(length_field.size()));
        if (field == 0 || (field == std::string::npos && is_field(line))) {
            has_fields = true;
        } else if (!line.empty()) {
            // What is left of a body has no line break, so the next header may follow it directly.
            if (field != std::string::npos) put_back_ = line.substr(field);
            if (!std::exchange(is_lost_, true)) return Error{"a message does not begin with a header"};
        }
    }
    return std::nullopt;
}

void write_message(std::ostream& out, std::string_view body) {
    out << "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" << body << std::flush;
}

}  // namespace migoi::protocol
