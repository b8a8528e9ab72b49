// The configurations by name.
#pragma once
#include <array>
#include <optional>
#include <string_view>

#include <migoi/detail/module.hpp>

namespace migoi::driver {

using detail::Config;

inline constexpr std::array all_configs{Config::debug, Config::release, Config::final};

constexpr std::string_view name_of(Config config) {
    constexpr std::array<std::string_view, all_configs.size()> names{"debug", "release", "final"};
    return names.at(static_cast<std::size_t>(config));
}

constexpr std::optional<Config> config_named(std::string_view name) {
    for (const Config config : all_configs) {
        if (name_of(config) == name) return config;
    }
    return std::nullopt;
}

}  // namespace migoi::driver
