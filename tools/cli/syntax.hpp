// How the values of options are written.
#pragma once
#include <filesystem>
#include <optional>
#include <string_view>

#include <migoi/vec.hpp>

#include "driver/config.hpp"

namespace migoi::cli {

template <class Value>
struct Syntax {
    const char* placeholder;
    const char* expected;
    std::optional<Value> (*parse)(std::string_view);
};

extern const Syntax<std::int32_t> frame_count;
extern const Syntax<std::int32_t> step_count;
extern const Syntax<std::uint64_t> seed_number;
extern const Syntax<double> double_number;
extern const Syntax<float> float_number;
extern const Syntax<Vec3> point;
extern const Syntax<driver::Config> config_name;
extern const Syntax<std::string> any_name;
extern const Syntax<std::filesystem::path> file_name;
extern const Syntax<std::filesystem::path> folder_name;

}  // namespace migoi::cli
