// What the commands that run a world are asked to do.
#pragma once
#include "cli/scripts.hpp"
#include "driver/backends.hpp"
#include "driver/fault_log.hpp"
#include "driver/run.hpp"

namespace migoi::cli {

struct WorldRequest : ScriptOptions {
    driver::RunOptions run;
    std::optional<fs::path> module;
    std::optional<fs::path> map;
    std::optional<fs::path> input;
    bool native = false;
    bool has_zones = false;  ///< Native code is built for a profiler.
    std::optional<fs::path> load;

    void declare(Options& options, const char* frames_help = "Run exactly N steps, not until main ends");
    void declare_native(Options& options);
    /// `--native` and `--load`.
    void declare_start(Options& options);

    /// The one that PATH names or lies in, then the roots.
    [[nodiscard]] std::vector<fs::path> folders() const;

    /// The scripts on one of the back ends. With `module`, all native code comes from that.
    [[nodiscard]] Result<driver::ProgramPointer> load_program(const compiler::Compilation& compilation, bool is_native,
                                                              std::ostream* progress = nullptr) const;
    [[nodiscard]] Result<Done> require_main(const compiler::Compilation& compilation) const;

    using Files = std::vector<std::optional<fs::path>>;
    /// No output may replace a source, another output, the module, the map, the keys or one of `others`.
    [[nodiscard]] Result<Done> check_outputs(const Files& outputs, Files others) const;
};

struct Request : WorldRequest {
    std::optional<std::int32_t> swap_every;
    bool hash = false;
    std::optional<fs::path> trace;  ///< `-` is standard output.
    bool emitter = false;
    std::optional<fs::path> save;
    std::optional<fs::path> record;
    std::optional<fs::path> replay;

    void declare(Options& options);
};

inline ExitStatus status_after(const driver::FaultLog& faults) {
    return faults.is_empty() ? ExitStatus::done : ExitStatus::faulted;
}

}  // namespace migoi::cli
