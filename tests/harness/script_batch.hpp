// Builds many scripts into one library, since most of a small build goes into the headers.
#pragma once
#include <map>

#include "driver/backends.hpp"
#include "support/environment.hpp"

namespace migoi::testing {

class ScriptBatch {
public:
    explicit ScriptBatch(driver::Config config) : config_(config) {}

    [[nodiscard]] bool is_full() const { return modules_.size() == capacity; }

    /// Gives the module's number in the batch.
    std::size_t add(const compiler::Compilation& compilation, const std::string& name);

    /// The first call builds the batch. If that fails each module is built alone, so that only the guilty throw.
    driver::ProgramPointer load(std::size_t number, Compiler compiler);

    /// Why the modules that `load` was asked for did not build together. Empty if they did.
    [[nodiscard]] std::string failure() const;

private:
    static constexpr std::size_t capacity = 40;

    driver::Config config_;
    std::vector<driver::ModuleSource> modules_;
    std::map<Compiler, Result<driver::Library>> libraries_;
};

}  // namespace migoi::testing
