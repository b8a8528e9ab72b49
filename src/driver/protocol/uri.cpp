#include "driver/protocol/uri.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include <migoi/detail/text.hpp>

#include "core/paths.hpp"

namespace migoi::protocol {
namespace {

constexpr std::string_view unescaped = "abcdefghijklmnopqrstuvwxyz0123456789_/-.~:";

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned byte = 0;
        const char* digits = text.data() + at + 1;
        const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte != 0;
        decoded += is_escape ? static_cast<char>(byte) : text[at];
        if (is_escape) at += 2;
    }
    return decoded;
}

}  // namespace

std::optional<std::string> path_in_uri(std::string_view uri) {
    constexpr std::string_view scheme = "file:";
    if (!std::ranges::equal(uri.substr(0, scheme.size()), scheme, {}, detail::ascii_lower)) return std::nullopt;
    std::string path = percent_decoded(uri.substr(scheme.size()));
    if (path.starts_with("//localhost/")) path.erase(0, path.find('/', 2));
    if (path.starts_with("///")) path.erase(0, 2);
    if (!path.starts_with('/')) return std::nullopt;
    if (path.size() < 3 || path[2] != ':') return path;
    // Editors disagree about the letter case of a drive.
    if (path[1] >= 'a' && path[1] <= 'z') path[1] = static_cast<char>(path[1] - 'a' + 'A');
    return path_of(path.substr(1)).has_root_name() ? path.substr(1) : path;
}

std::string uri_for_path(std::string_view path) {
    std::string uri = path.starts_with("//") ? "file:" : (path.starts_with('/') ? "file://" : "file:///");
    for (const char c : path) {
        const bool is_plain = unescaped.find(detail::ascii_lower(c)) != std::string_view::npos;
        uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

}  // namespace migoi::protocol
