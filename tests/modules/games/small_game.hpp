// What the games that link only a part of Migoi have in common.
#pragma once
#include <cstdio>
#include <stdexcept>

#include <migoi/modules.hpp>
#include <migoi/world.hpp>

MIGOI_DECLARE_MODULE(keep);

template <class T>
T take(migoi::Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

inline void say(const std::string& text) { std::puts(text.c_str()); }

inline migoi::Bindings bindings() {
    migoi::Bindings game;
    game.function("bonus", [](int level) { return level * 10; });
    return game;
}

/// Leaves the folders out, since they differ from build to build.
inline void say_fault(const migoi::FaultReport& fault) {
    say(fault.message);
    for (const migoi::StackLine& line : fault.stack) {
        const std::string file(line.file.substr(line.file.rfind('/') + 1));
        say("  in " + std::string(line.routine) + " (" + file + ":" + std::to_string(line.line) + ")");
    }
}

/// Gives the exit status.
inline int run(void (*play)()) {
    try {
        play();
        return 0;
    } catch (const std::exception& error) {
        std::puts(error.what());
        return 1;
    }
}
