#include "compiler/front_ends.hpp"

#include <algorithm>
#include <map>

#include "compiler/bulletml/labels.hpp"
#include "compiler/bulletml/read_pattern.hpp"
#include "compiler/bulletml/write_script.hpp"
#include "compiler/common/text_hash.hpp"
#include "compiler/pattern/support.hpp"
#include "compiler/shot/read_file.hpp"
#include "compiler/shot/write_script.hpp"
#include "compiler/syntax/parse.hpp"

namespace migoi::compiler::pattern {
namespace {

void import_library(ast::Unit& unit) {
    unit.imports.push_back({.path = {std::string(library_path), {unit.source, 0, 0}}});
}

/// Where the library is, and whether a script has imported it.
Library find_library(const std::vector<ast::Unit>& units) {
    Library library;
    for (const ast::Unit& unit : units) {
        for (const ast::Import& import : unit.imports) {
            if (!import.unit || import.path.text != library_path) continue;
            library.unit = *import.unit;
            library.announces_shots = library.announces_shots || !unit.is_pattern;
        }
    }
    return library;
}

std::optional<bulletml::Pattern> read_bulletml(bulletml::Document document, Index* index) {
    const std::optional<bulletml::Element> root = bulletml::read_elements(document);
    if (!root) return std::nullopt;
    if (index != nullptr) bulletml::index_labels(*root, document, *index);
    bulletml::Pattern pattern = bulletml::read_pattern(*root, document);
    return document.has_errors() ? std::nullopt : std::optional(std::move(pattern));
}

std::uint64_t hash_without_spaces(std::string_view text) {
    TextHash hash;
    for (const char c : text) {
        if (static_cast<unsigned char>(c) > ' ') hash.add(c);
    }
    return hash.value();
}

/// For a span in translated text: the whole of the line that it came from.
std::optional<Span> original_span(Span span, const Sources& sources) {
    const SourceFile& translated = sources[span.file];
    if (!translated.is_translated()) return std::nullopt;
    // The file that the user wrote was added first, under the same path.
    const auto original = std::ranges::find(sources, translated.path(), &SourceFile::path);
    const std::string_view line = trimmed(original->line_text(translated.original_line(span.begin)));
    const auto begin = static_cast<std::uint32_t>(line.data() - original->text().data());
    return Span{static_cast<std::uint32_t>(original - sources.begin()), begin,
                begin + static_cast<std::uint32_t>(line.size())};
}

/// The front end has checked all else, so a type can only be wrong where a script left it to be inferred.
void reword(Diagnostic& diagnostic) {
    diagnostic.edit.reset();
    diagnostic.advice.clear();
    if (diagnostic.code != Code::type_mismatch && diagnostic.code != Code::no_overload) return;
    diagnostic.message = "this line uses a script's variable that is not a number";
    diagnostic.advice = "a pattern works with numbers only";
}

}  // namespace

struct FrontEnds::Files {
    std::map<std::uint32_t, bulletml::Pattern> bulletml;
    shot::Files shot;
};

FrontEnds::FrontEnds(Sources& sources, Diagnostics& diagnostics, Index* index)
    : sources_(sources), diagnostics_(diagnostics), index_(index), files_(std::make_unique<Files>()) {}

FrontEnds::~FrontEnds() = default;

std::optional<ast::Unit> FrontEnds::read(Notation notation, std::string_view bytes, const std::string& path,
                                         std::uint32_t unit) {
    ast::Unit made{.source = static_cast<std::uint32_t>(sources_.size())};
    if (notation == Notation::bulletml) {
        std::optional<bulletml::Pattern> pattern = read_bulletml({bytes, path, sources_, diagnostics_}, index_);
        if (!pattern) return std::nullopt;
        if (pattern->has_extras()) import_library(made);
        files_->bulletml.emplace(unit, std::move(*pattern));
        return made;
    }
    sources_.emplace_back(path, is_too_large(bytes) ? "" : decode_text(bytes));
    shot::File file{.reporter = Reporter(diagnostics_), .index = index_};
    if (!file.reporter.admit_size(bytes, made.source)) return std::nullopt;
    shot::read_file(sources_[made.source].text(), made.source, file);
    for (const ast::Name& include : file.includes) made.imports.push_back({.path = include});
    import_library(made);
    files_->shot.emplace(unit, std::move(file));
    return made;
}

void FrontEnds::translate(std::vector<ast::Unit>& units) {
    if (files_->bulletml.empty() && files_->shot.empty()) return;
    const Library library = find_library(units);
    // These read one another's imports, so all are written before the first is filled in.
    for (auto& [unit, script] : shot::write_scripts(files_->shot, units, sources_, library))
        fill(units[unit], std::move(script));
    for (const auto& [unit, pattern] : files_->bulletml)
        fill(units[unit], bulletml::write_script(pattern, sources_[units[unit].source].path(), library));
}

void FrontEnds::fill(ast::Unit& unit, Translation translation) {
    unit.text_hash = hash_without_spaces(sources_[unit.source].text());
    unit.source = static_cast<std::uint32_t>(sources_.size());
    sources_.push_back(std::move(translation.script));
    unit.declarations = parse(sources_, unit.source, diagnostics_).declarations;
    unit.imports.clear();
    unit.lost_words.clear();
    unit.borrowed = std::move(translation.borrowed);
}

void point_into_patterns(Diagnostics& diagnostics, const Sources& sources) {
    Diagnostics moved;
    for (Diagnostic diagnostic : diagnostics.all()) {
        for (Diagnostic::Note& note : diagnostic.notes)
            note.span = original_span(note.span, sources).value_or(note.span);
        if (const std::optional<Span> original = original_span(diagnostic.span, sources)) {
            diagnostic.span = *original;
            reword(diagnostic);
        }
        (diagnostic.is_error ? moved.error(diagnostic.code, diagnostic.span, "")
                             : moved.warning(diagnostic.code, {}, "")) = diagnostic;
    }
    diagnostics = std::move(moved);
}

}  // namespace migoi::compiler::pattern
