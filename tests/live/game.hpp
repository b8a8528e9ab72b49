// A running script that a test edits.
#pragma once
#include <gmock/gmock.h>

#include "driver/run.hpp"
#include "support/programs.hpp"

namespace migoi::testing {

namespace live = runtime::live;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// Texts of a script, and what to put in the place of each.
using Edits = std::vector<std::pair<std::string, std::string>>;

/// Throws unless each text occurs. Every occurrence is replaced.
std::string edited(std::string script, const Edits& edits);

/// A host that adds what is printed, and each fault, to `output` with a space after it.
driver::Host host_for(std::string& output);

/// Two worlds that must always agree: one meets each edit by a reload, the other by loading a save.
class Game {
public:
    explicit Game(const std::string& script, int frames = 0);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() = default;

    /// Gives the output since the last call.
    std::string run(int frames);

    /// Gives the notes of the report, one a line.
    std::string edit(const Edits& edits) { return replace(edited(script_, edits)); }
    std::string replace(std::string script);

    /// As `migoi inspect` shows it, or `absent`.
    [[nodiscard]] std::string operator[](const std::string& path) const;

    [[nodiscard]] const driver::Run& reloaded() const { return reloaded_; }
    [[nodiscard]] const live::MigrationReport& report() const { return report_; }

private:
    Game(std::string script, const driver::ProgramPointer& program);

    std::string script_;
    std::string reloaded_output_;
    std::string loaded_output_;
    driver::Run reloaded_;
    driver::Run loaded_;
    live::MigrationReport report_;
};

}  // namespace migoi::testing
