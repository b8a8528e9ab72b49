// The game's side of hive/hive.migoi.
#pragma once
#include <gmock/gmock.h>

#include <migoi/migoi.hpp>

#include "support/scratch.hpp"

namespace migoi::testing {

using ::testing::HasSubstr;

struct Note {
    std::string text;
};

struct Pollen {
    int grains = 1;
};

inline Bindings hive_bindings() {
    Bindings game;
    game.function("shout", [](const std::string& text, const std::vector<int>& numbers) {
        return text + std::string(numbers.size(), '!');
    });
    game.event<Note>("Note").field("text", &Note::text);
    game.component<Pollen>("Pollen").field("grains", &Pollen::grains);
    return game;
}

inline std::string hive_file(const char* name) { return (tests_folder() / "outside/hive" / name).string(); }
inline Program interpreted_hive() { return must(compile(hive_file("hive.migoi"), hive_bindings())); }
inline Program native_hive() { return must(load(MIGOI_HIVE_MODULE, hive_bindings())); }

inline WorldOptions quietly() {
    return {.print = [](std::string_view /*line*/) {}};
}

inline void run_for(World& world, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        if (const Status stepped = world.step(); !stepped) throw std::runtime_error(stepped.error().message);
    }
}

}  // namespace migoi::testing
