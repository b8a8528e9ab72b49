// What `run` and `verify` are asked to do.
#pragma once
#include "cli/scripts.hpp"
#include "driver/backends.hpp"
#include "driver/fault_log.hpp"
#include "driver/run.hpp"

namespace migoi::cli {

struct WorldRequest : ScriptOptions {
    driver::RunOptions run;
    std::optional<fs::path> module;

    void declare(Options& options);

    /// The scripts on one of the back ends. With `module`, all native code comes from that.
    [[nodiscard]] Result<driver::ProgramPointer> load_program(const compiler::Compilation& compilation,
                                                              bool is_native) const;
    [[nodiscard]] Result<Done> require_main(const compiler::Compilation& compilation) const;
};

struct Request : WorldRequest {
    bool native = false;
    std::optional<std::int32_t> swap_every;
    bool hash = false;
    std::optional<fs::path> trace;  ///< `-` is standard output.
    bool emitter = false;
    std::optional<fs::path> save;
    std::optional<fs::path> load;
    std::optional<fs::path> record;
    std::optional<fs::path> replay;

    void declare(Options& options);
};

/// It prints nothing, and binds the tool's externs.
driver::Host quiet_host(driver::FaultLog& faults);

inline ExitStatus status_after(const driver::FaultLog& faults) {
    return faults.is_empty() ? ExitStatus::done : ExitStatus::faulted;
}

}  // namespace migoi::cli
