#include "compiler/recompiler.hpp"

#include <algorithm>
#include <utility>

#include "compiler/common/notation.hpp"
#include "compiler/descriptions.hpp"
#include "compiler/ir/passes.hpp"
#include "compiler/patch_coder.hpp"
#include "compiler/stages.hpp"
#include "compiler/syntax/parse.hpp"
#include "core/paths.hpp"

namespace migoi::compiler {
namespace {

namespace fs = std::filesystem;

/// One call of `Inputs::read` or `list`. Those that failed count too: a file that appears may take over an import.
template <class T>
struct Answer {
    fs::path path;
    std::shared_ptr<const Result<T>> result;
    std::optional<std::uint64_t> edition;

    [[nodiscard]] bool is(const Result<T>& other) const {
        const Result<T>& own = *result;
        return own && other ? *own == *other : !own && !other && own.error().message == other.error().message;
    }
};

using Reading = Answer<std::string>;
using Listing = Answer<std::vector<fs::path>>;

template <class T>
using Question = std::function<Result<T>(const fs::path&)>;

std::optional<std::uint64_t> edition_of(const fs::path& path, const Editions& editions) {
    return editions ? std::optional(editions(path)) : std::nullopt;
}

template <class T>
Question<T> logged(const Question<T>& ask, std::vector<Answer<T>>& log, const Editions& editions = {}) {
    if (!ask) return nullptr;
    return [&ask, &log, editions](const fs::path& path) {
        const std::optional<std::uint64_t> edition = edition_of(path, editions);
        log.push_back({path, std::make_shared<const Result<T>>(ask(path)), edition});
        return *log.back().result;
    };
}

template <class T>
Question<T> replayed(const std::vector<Answer<T>>& log) {
    std::unordered_map<fs::path::string_type, std::shared_ptr<const Result<T>>> results;
    for (const Answer<T>& answer : log) results.emplace(answer.path.native(), answer.result);
    return [results = std::move(results)](const fs::path& path) -> Result<T> {
        const auto found = results.find(path.native());
        if (found == results.end()) return Error{"`" + migoi::text_of(path) + "` has moved while it was compiled"};
        return *found->second;
    };
}

bool is_script(const fs::path& path) {
    const Result<Notation> notation = notation_of(path);
    return notation && *notation == Notation::script;
}

bool has_syntax_error(std::string_view bytes) {
    Diagnostics diagnostics;
    parse(Sources{SourceFile("", decode_text(bytes))}, 0, diagnostics);
    return diagnostics.error_count() != 0;
}

Inputs with_logs(const Inputs& inputs, const Editions& editions, std::vector<Reading>& readings,
                 std::vector<Listing>& listings) {
    Inputs result = inputs;
    result.read = logged(inputs.read, readings, editions);
    result.list = logged(inputs.list, listings);
    return result;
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
    Version(const Inputs& inputs, const Editions& editions, bool is_indexed)
        : inputs_(inputs),
          stages_(with_logs(inputs, editions, readings_, listings_), true, is_indexed),
          pattern_warnings_(result_.diagnostics) {
        inputs_.read = nullptr;
        inputs_.list = nullptr;
        // What a filter keeps, and what an add-on uses of its bases, depend on the bodies.
        takes_edits_ = !inputs.filter && !inputs.leaves_out_bases &&
                       std::ranges::all_of(pattern_warnings_.all(), [&](const Diagnostic& diagnostic) {
                           return is_pattern_warning(diagnostic, result_.sources);
                       });
        if (takes_edits_) descriptions_ = std::make_unique<Descriptions>(*stages_.program, result_.description);
    }

    [[nodiscard]] const Compilation& result() const { return result_; }
    [[nodiscard]] Stages& stages() { return stages_; }
    [[nodiscard]] PatchCoder& coder() { return coder_; }
    [[nodiscard]] bool takes_edits() const { return takes_edits_; }
    /// Whether `follow_edits` has just given up at a file that is missing or has a syntax error.
    [[nodiscard]] bool has_met_slip() const { return has_met_slip_; }

    /// Gives the number of routines that it has checked, or nothing if the files have changed in other ways.
    std::optional<std::size_t> follow_edits(const Inputs& inputs, const Editions& editions) {
        has_met_slip_ = false;
        if (!has_the_same_files(inputs)) return std::nullopt;
        for (Reading& reading : readings_) {
            const std::optional<std::uint64_t> edition = edition_of(reading.path, editions);
            if (edition && edition == reading.edition) continue;
            if (!follow_edit(reading, inputs.read(reading.path))) return std::nullopt;
            reading.edition = edition;
        }
        result_.diagnostics = pattern_warnings_;
        stages_.index.cursor.reset();
        for (const auto& [unit, diagnostics] : syntax_errors_) result_.diagnostics.add(diagnostics);
        const std::optional<std::vector<ir::Routine*>> fresh = stages_.checker->recheck();
        takes_edits_ = fresh.has_value();
        if (!fresh) return std::nullopt;
        if (result_.diagnostics.error_count() == 0) ir::lower(*stages_.program, *fresh, result_.diagnostics);
        // The sum holds the replaced code's share too, so only a full compilation can tell whether it is too large.
        takes_edits_ = stages_.program->upkeep <= ir::most_upkeep;
        if (!takes_edits_) return std::nullopt;
        if (result_.diagnostics.all().size() == pattern_warnings_.all().size()) stages_.checker->settle();
        stages_.conclude();
        if (result_.program) result_.description = descriptions_->next();
        return fresh->size();
    }

    [[nodiscard]] Inputs frozen_inputs() const {
        Inputs frozen = inputs_;
        frozen.read = replayed(readings_);
        frozen.list = replayed(listings_);
        return frozen;
    }

private:
    [[nodiscard]] bool has_the_same_files(const Inputs& inputs) const {
        return inputs.files == inputs_.files && inputs.roots == inputs_.roots &&
               inputs.module_file == inputs_.module_file && std::ranges::all_of(listings_, [&](const Listing& listing) {
                   return listing.is(inputs.list(listing.path));
               });
    }

    bool follow_edit(Reading& reading, const Result<std::string>& bytes) {
        if (reading.is(bytes) || revise(reading, bytes)) return true;
        has_met_slip_ = !bytes || (is_script(reading.path) && has_syntax_error(*bytes));
        return false;
    }

    /// Changes nothing if it fails.
    bool revise(Reading& reading, const Result<std::string>& bytes) {
        if (!bytes || !*reading.result || !is_script(reading.path)) return false;
        std::vector<ast::Unit>& units = stages_.units;
        const std::string path = migoi::text_of(reading.path);
        const auto unit = std::ranges::find_if(
            units, [&](const ast::Unit& any) { return !any.is_library && result_.sources[any.source].path() == path; });
        std::optional<Revision> revision =
            unit != units.end() ? revise_unit(*unit, result_.sources, decode_text(*bytes)) : std::nullopt;
        if (!revision) return false;
        const auto index = static_cast<std::uint32_t>(unit - units.begin());
        stages_.checker->revise(index, *revision);
        descriptions_->touch(index);
        syntax_errors_[index] = std::move(revision->diagnostics);
        reading.result = std::make_shared<const Result<std::string>>(bytes);
        return true;
    }

    Inputs inputs_;  ///< Without `read` and `list`.
    std::vector<Reading> readings_;
    std::vector<Listing> listings_;
    Stages stages_;
    Compilation& result_ = stages_.result;
    Diagnostics pattern_warnings_;
    std::map<std::uint32_t, Diagnostics> syntax_errors_;  ///< By unit.
    std::unique_ptr<Descriptions> descriptions_;
    PatchCoder coder_{*stages_.program};
    bool takes_edits_ = false;
    bool has_met_slip_ = false;
};

Recompiler::Recompiler(bool is_indexed) : is_indexed_(is_indexed) {}
Recompiler::~Recompiler() = default;

const Compilation& Recompiler::compile(const Inputs& inputs, const Editions& editions) {
    unfit_.reset();
    routines_redone_ = base_ != nullptr ? base_->follow_edits(inputs, editions) : std::nullopt;
    if (routines_redone_) return base_->result();
    // The base outlasts a version that is likely to have errors and be taken back, as any in an editor is.
    // Otherwise it goes first, so that the next version gets its memory.
    if (base_ != nullptr && !(base_->takes_edits() && (is_indexed_ || base_->has_met_slip()))) base_.reset();
    unfit_ = std::make_unique<Version>(inputs, editions, is_indexed_);
    if (unfit_->takes_edits()) base_ = std::move(unfit_);
    return last().result();
}

core::Patch Recompiler::patch(detail::Config config) {
    // The base's next patch cannot follow on from that of another version.
    if (unfit_ != nullptr && base_ != nullptr) base_->coder().start_over();
    return last().coder().next(config);
}

Stages& Recompiler::stages() const { return last().stages(); }

Inputs Recompiler::frozen_inputs() const { return last().frozen_inputs(); }

}  // namespace migoi::compiler
