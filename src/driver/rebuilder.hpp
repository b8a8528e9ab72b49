// Builds the versions of an edited program as native code, in the background.
#pragma once
#include <future>

#include "driver/backends.hpp"

namespace migoi::driver {

class Rebuilder {
public:
    /// Destruction waits for a build under way.
    Rebuilder(std::string name, BuildSettings settings) : name_(std::move(name)), settings_(std::move(settings)) {}

    /// Builds this version, once the build under way has ended. It replaces one that is still waiting for that.
    /// Another thread compiles the inputs afresh, so that the caller's compiler is free for the next edit.
    void request(compiler::Inputs inputs);

    /// Never blocks. Gives the module, or the error, once for each build that has ended.
    std::optional<Result<ProgramPointer>> poll();

private:
    void start_next();

    std::string name_;
    BuildSettings settings_;
    std::optional<compiler::Inputs> waiting_;
    std::future<Result<ProgramPointer>> building_;
};

}  // namespace migoi::driver
