// `file:` URIs. Paths here are UTF-8 with `/` between their parts.
#pragma once
#include <optional>
#include <string>
#include <string_view>

namespace migoi::protocol {

/// Nothing for another scheme.
std::optional<std::string> path_in_uri(std::string_view uri);

std::string uri_for_path(std::string_view path);

}  // namespace migoi::protocol
