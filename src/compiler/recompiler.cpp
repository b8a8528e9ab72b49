#include "compiler/recompiler.hpp"

#include <algorithm>

#include "compiler/bytecode/program_coder.hpp"
#include "compiler/ir/passes.hpp"
#include "compiler/notation.hpp"
#include "compiler/stages.hpp"
#include "core/paths.hpp"

namespace migoi::compiler {
namespace {

namespace fs = std::filesystem;

/// One call of `Inputs::read`. Those that failed count too: a file that appears may take over an import.
struct Reading {
    fs::path path;
    std::shared_ptr<const Result<std::string>> bytes;
};

bool are_alike(const Result<std::string>& left, const Result<std::string>& right) {
    return left && right ? *left == *right : !left && !right && left.error().message == right.error().message;
}

bool is_script(const fs::path& path) {
    const Result<Notation> notation = notation_of(path);
    return notation && *notation == Notation::script;
}

Inputs with_log(const Inputs& inputs, std::vector<Reading>& log) {
    Inputs logged = inputs;
    logged.read = [&](const fs::path& path) {
        log.push_back({path, std::make_shared<const Result<std::string>>(inputs.read(path))});
        return *log.back().bytes;
    };
    return logged;
}

/// Such a warning stays as it is through every edit of a script.
bool is_pattern_warning(const Diagnostic& diagnostic, const Sources& sources) {
    const auto is_in_pattern = [&](Span span) { return !is_script(path_of(sources[span.file].path())); };
    return !diagnostic.is_error && is_in_pattern(diagnostic.span) &&
           std::ranges::all_of(diagnostic.notes, is_in_pattern, &Diagnostic::Note::span);
}

}  // namespace

/// All the stages of one full compilation, kept alive.
class Recompiler::Version {
public:
    explicit Version(const Inputs& inputs)
        : inputs_(inputs), stages_(with_log(inputs, readings_), true), pattern_warnings_(result_.diagnostics) {
        inputs_.read = nullptr;
        // What a filter keeps depends on the bodies.
        takes_edits_ = !inputs.filter && std::ranges::all_of(pattern_warnings_.all(), [&](const Diagnostic& diagnostic) {
            return is_pattern_warning(diagnostic, result_.sources);
        });
    }

    [[nodiscard]] const Compilation& result() const { return result_; }
    [[nodiscard]] bool takes_edits() const { return takes_edits_; }

    /// Gives the number of routines that it has checked, or nothing if the files have changed in other ways.
    std::optional<std::size_t> follow_edits(const Inputs& inputs) {
        if (inputs.files != inputs_.files || inputs.roots != inputs_.roots) return std::nullopt;
        for (Reading& reading : readings_) {
            Result<std::string> bytes = inputs.read(reading.path);
            if (!are_alike(bytes, *reading.bytes) && !revise(reading, std::move(bytes))) return std::nullopt;
        }
        result_.diagnostics = pattern_warnings_;
        for (const auto& [unit, diagnostics] : syntax_errors_) result_.diagnostics.add(diagnostics);
        const std::optional<std::vector<ir::Routine*>> fresh = stages_.checker->recheck();
        takes_edits_ = fresh.has_value();
        if (!fresh) return std::nullopt;
        if (result_.diagnostics.error_count() == 0) ir::lower(*stages_.program, *fresh, result_.diagnostics);
        if (result_.diagnostics.all().size() == pattern_warnings_.all().size()) stages_.checker->settle();
        stages_.conclude();
        return fresh->size();
    }

    core::Bytecode bytecode(detail::Config config) {
        if (coded_.bytecode.config != config) coded_ = {};
        coded_ = code_program(*stages_.program, config, coded_);
        return coded_.bytecode;
    }

    [[nodiscard]] Inputs frozen_inputs() const {
        std::unordered_map<std::string, std::shared_ptr<const Result<std::string>>> files;
        for (const Reading& reading : readings_) files.emplace(migoi::text_of(reading.path), reading.bytes);
        Inputs frozen = inputs_;
        frozen.read = [files = std::move(files)](const fs::path& path) -> Result<std::string> {
            const auto found = files.find(migoi::text_of(path));
            if (found == files.end()) return Error{"`" + migoi::text_of(path) + "` has moved while it was compiled"};
            return *found->second;
        };
        return frozen;
    }

private:
    /// Changes nothing if it fails.
    bool revise(Reading& reading, Result<std::string> bytes) {
        if (!bytes || !*reading.bytes || !is_script(reading.path)) return false;
        std::vector<ast::Unit>& units = stages_.units;
        const std::string path = migoi::text_of(reading.path);
        const auto unit = std::ranges::find_if(
            units, [&](const ast::Unit& any) { return !any.is_library && result_.sources[any.source].path() == path; });
        std::optional<Revision> revision =
            unit != units.end() ? revise_unit(*unit, result_.sources, decode_text(*bytes)) : std::nullopt;
        if (!revision) return false;
        const auto index = static_cast<std::uint32_t>(unit - units.begin());
        stages_.checker->revise(index, *revision);
        syntax_errors_[index] = std::move(revision->diagnostics);
        reading.bytes = std::make_shared<const Result<std::string>>(std::move(bytes));
        return true;
    }

    Inputs inputs_;  ///< Without `read`.
    std::vector<Reading> readings_;
    Stages stages_;
    Compilation& result_ = stages_.result;
    Diagnostics pattern_warnings_;
    std::map<std::uint32_t, Diagnostics> syntax_errors_;  ///< By unit.
    CodedProgram coded_;
    bool takes_edits_ = false;
};

Recompiler::Recompiler() = default;
Recompiler::~Recompiler() = default;

const Compilation& Recompiler::compile(const Inputs& inputs) {
    unfit_.reset();
    routines_redone_ = base_ != nullptr ? base_->follow_edits(inputs) : std::nullopt;
    if (routines_redone_) return base_->result();
    if (base_ != nullptr && !base_->takes_edits()) base_.reset();
    // The base outlasts a version with errors, since a slip in a declaration is usually taken back.
    unfit_ = std::make_unique<Version>(inputs);
    if (unfit_->takes_edits()) base_ = std::move(unfit_);
    return last().result();
}

core::Bytecode Recompiler::bytecode(detail::Config config) { return last().bytecode(config); }

Inputs Recompiler::frozen_inputs() const { return last().frozen_inputs(); }

}  // namespace migoi::compiler
