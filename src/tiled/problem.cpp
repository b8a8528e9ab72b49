#include "tiled/problem.hpp"

#include <migoi/detail/text.hpp>

namespace migoi::tiled {

std::string quote(std::string_view text) {
    constexpr std::size_t most_characters = 200;
    return "`" + detail::printable(text, most_characters) + "`";
}

}  // namespace migoi::tiled
