// The scripts in `tests/modules/scripts`, and a world that notes what they say.
#pragma once
#include <gmock/gmock.h>

#include <migoi/migoi.hpp>
#include <migoi/modules.hpp>

#include "support/scratch.hpp"

namespace migoi::testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

inline std::string scripts_of(const std::string& module) { return tests_folder() / "modules/scripts" / module; }
inline std::string package_of(const std::string& module) { return MIGOI_BUILT_FOLDER "/" + module + ".mgpack"; }

/// Two of the add-ons import from `common`, which lies beside them.
inline Result<Program> compile_add_on(const fs::path& folder, const Foundation& foundation) {
    return compile(folder.string(), foundation, {.roots = {(folder.parent_path() / "common").string()}});
}

inline Bindings keep_bindings() {
    Bindings game;
    game.function("bonus", [](int level) { return level * 10; });
    return game;
}

/// Empty if there is none.
inline std::string message_of(const Status& status) { return status ? "" : status.error().message; }

struct Play {
    explicit Play(const Program& program)
        : world(program, {.print = [this](std::string_view line) { lines.emplace_back(line); },
                          .on_fault = [this](const FaultReport& fault) { lines.push_back(to_text(fault)); }}) {}

    void call(const char* function) { world.call(must(world.program().function<void()>(function))); }
    void step(int frames) {
        for (int frame = 0; frame < frames; ++frame) world.step();
    }

    std::vector<std::string> lines;
    World world;
};

/// Replaces the first `from` in a file.
inline void edit(const fs::path& path, const std::string& from, const std::string& to) {
    std::string text = read(path);
    write(path, text.replace(text.find(from), from.size(), to));
}

/// A working folder with a copy of the scripts.
struct ScriptsCopy : Scratch {
    ScriptsCopy() { fs::copy(scripts_of(""), path(), fs::copy_options::recursive); }
};

}  // namespace migoi::testing
