// Keeps as much of an edited program native as it can, and builds the rest in the background.
#pragma once
#include <future>

#include "driver/backends.hpp"

namespace migoi::driver {

class Rebuilder {
public:
    /// `module` is the native code that there is to begin with, if any. Destruction waits for a build under way.
    Rebuilder(std::string name, BuildSettings settings, ProgramPointer module = {})
        : name_(std::move(name)), settings_(std::move(settings)), module_(std::move(module)) {}

    /// `interpreted`, with the last module's code for the routines that it still fits.
    [[nodiscard]] ProgramPointer combined(const ProgramPointer& interpreted) const;

    /// Builds this version, once the build under way has ended. It replaces one that is still waiting for that.
    void request(const compiler::Compilation& compilation);

    /// Never blocks. Gives something once for each build that has ended; after a success, `combined` has its code.
    std::optional<Result<Done>> poll();

private:
    void start_next();

    std::string name_;
    BuildSettings settings_;
    ProgramPointer module_;
    std::optional<compiler::Compilation> waiting_;
    std::future<Result<ProgramPointer>> building_;
};

}  // namespace migoi::driver
