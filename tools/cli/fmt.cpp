// `migoi fmt`.
#include <ostream>

#include "cli/commands.hpp"
#include "cli/scripts.hpp"
#include "compiler/common/notation.hpp"
#include "compiler/format/format.hpp"
#include "core/paths.hpp"
#include "core/roots.hpp"
#include "driver/files.hpp"

namespace migoi::cli {
namespace {

class Format : public Command {
    void declare(Options& options) override {
        options.operands("PATH", paths_, "A script, a .shot file, or a folder of them");
        options.flag("--check", only_checks_,
                     "Change nothing; list the files that would change, and fail if there are any");
    }

    Result<ExitStatus> execute(Console console) override {
        bool is_well = true;
        for (const fs::path& path : paths_) {
            const Result<compiler::Inputs> inputs = driver::find_sources(path);
            if (!inputs) {
                report(inputs.error(), console);
                is_well = false;
                continue;
            }
            const core::Roots roots(inputs->roots);
            for (const fs::path& file : inputs->files) {
                const Result<bool> formatted = format(file, roots, console);
                if (!formatted) report(formatted.error(), console);
                is_well = is_well && formatted.value_or(false);
            }
        }
        return is_well ? ExitStatus::done : ExitStatus::bad_input;
    }

    /// False if it has syntax errors, or fails the check.
    [[nodiscard]] Result<bool> format(const fs::path& file, const core::Roots& roots, Console console) const {
        const Result<compiler::Notation> notation = compiler::notation_of(file);
        if (!notation || *notation == compiler::Notation::bulletml) return true;
        if (!roots.hold(file)) return driver::file_error("format", file, "a link leads it outside its folder");
        const Result<std::string> bytes = driver::read_file(file);
        if (!bytes) return bytes.error();
        compiler::Sources sources;
        const std::string& text = sources.emplace_back(text_of(file), compiler::decode_text(*bytes)).text();
        compiler::Diagnostics diagnostics;
        const auto formatter = *notation == compiler::Notation::shot ? compiler::format_shot : compiler::format_script;
        const std::optional<std::string> formatted = formatter(sources, 0, diagnostics);
        if (!formatted) console.errors << compiler::errors_as_text(diagnostics, sources) << '\n';
        if (!formatted || *formatted == text) return formatted.has_value();
        if (only_checks_) {
            console.out << text_of(file) << '\n';
            return false;
        }
        const Result<Done> written = rewrite_script(file, *bytes, *formatted);
        return written ? Result<bool>(true) : written.error();
    }

    std::vector<fs::path> paths_;
    bool only_checks_ = false;
};

}  // namespace

std::unique_ptr<Command> fmt_command() { return std::make_unique<Format>(); }

}  // namespace migoi::cli
