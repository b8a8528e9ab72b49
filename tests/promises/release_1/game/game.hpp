// A game as it was written against release 1. Its checks rely on no message's wording and on no hash's value.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include <migoi/migoi.hpp>

#define PROMISED(...) ::release_1::hold(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

namespace release_1 {

using namespace migoi::literals;
using migoi::Entity;

enum class Team { red, blue };
struct Post {
    migoi::Vec3 at;
    float pause;
};
struct Damage {
    int amount;
};
struct Health {
    int hp;
};
struct Purse {
    int coins;
};

/// Each world's host.
struct Level {
    [[nodiscard]] int floors() const { return 100; }

    Purse purse{5};
    std::vector<std::string> log;
};

inline void hold(bool is_kept, const char* what, const char* file, int line) {
    if (is_kept) return;
    std::fprintf(stderr, "%s:%d: a promise of release 1 is broken: %s\n", file, line, what);
    std::abort();
}

template <class T>
T must(migoi::Result<T> result) {
    if (!result) hold(false, result.error().message.c_str(), __FILE__, __LINE__);
    return std::move(*result);
}

template <class T>
bool are_distinct(std::initializer_list<T> values) {
    return std::all_of(values.begin(), values.end(),
                       [&](T value) { return std::count(values.begin(), values.end(), value) == 1; });
}

inline migoi::WorldOptions options_for(Level& level) {
    return {.host = &level, .print = [&level](std::string_view line) { level.log.emplace_back(line); }};
}

inline void run(migoi::World& world, int steps) {
    while (steps-- > 0) PROMISED(world.step());
}

std::string read_file(const std::string& path);
void write_file(const std::string& path, const std::string& text);
migoi::Bindings make_bindings();

// `built` is the folder with the modules and the package, in which files may be written.
void use_values();
void use_bindings(const migoi::Bindings& game);
migoi::Program use_programs(const migoi::Bindings& game, const std::string& built);
void use_reflection(const migoi::Program& program);
void use_scripts(const migoi::Program& program);
void use_components_and_events(const migoi::Program& program);
void use_saves_and_recordings(const migoi::Program& program, const std::string& built);
void use_tools(const migoi::Program& program, const std::string& built);
void use_maps();

}  // namespace release_1
