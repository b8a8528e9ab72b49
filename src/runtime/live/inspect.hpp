// A save for people and tools to read. Each function fails on a value that is damaged, or too large to list.
#pragma once
#include "runtime/live/save.hpp"

namespace migoi::runtime::live {

/// A line `path = value` for every value.
Result<std::string> save_text(const Save& save);

Result<std::string> save_json(const Save& save);

struct Difference {
    std::string path;  ///< Such as `entity#3.Guard.route[2].pause`.
    std::string left;  ///< `absent` if that side has no such path.
    std::string right;
};

Result<std::vector<Difference>> differences(const Save& left, const Save& right);

/// In quotes and with JSON's escapes. A byte that is not part of UTF-8 stands for the character of that number.
std::string json_string(std::string_view text);

}  // namespace migoi::runtime::live
