// Questions about the names in one compiled program, which may have errors.
#pragma once
#include <functional>
#include <set>

#include "compiler/stages.hpp"

namespace migoi::compiler::editor {

using Role = Occurrence::Role;

/// Like a `Span`, but the same in every program that has the file.
struct Place {
    std::string path;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    friend auto operator<=>(const Place&, const Place&) = default;  // NOLINT(modernize-use-nullptr): it has no pointer
};

/// From a name to a declaration that it stands for.
using Link = std::pair<Place, Place>;

/// Borrows stages that have an index, so it lasts only until they follow an edit.
class Analysis {
public:
    /// `identity` gives the same text for every path of one file.
    Analysis(Stages& stages, const std::function<std::string(const std::string&)>& identity);

    [[nodiscard]] Stages& stages() const { return *stages_; }
    [[nodiscard]] const Sources& sources() const { return stages_->result.sources; }
    [[nodiscard]] const Recorder& recorder() const { return *stages_->checker->recorder; }
    [[nodiscard]] std::string_view text_at(Span span) const { return text_of(sources(), span); }

    [[nodiscard]] Place place_of(Span span) const { return {paths_[span.file], span.begin, span.end}; }
    [[nodiscard]] std::optional<std::uint32_t> source_at(const std::string& path) const;
    /// Whether it is the prelude or one of the built-in libraries.
    [[nodiscard]] bool is_built_in(std::uint32_t source) const;

    /// The name that the offset is in or just after, or null.
    [[nodiscard]] const Occurrence* occurrence_at(std::uint32_t source, std::uint32_t offset) const;
    /// In any letter case, since patterns do not mind it.
    [[nodiscard]] std::vector<const Occurrence*> occurrences_of(std::string_view name) const;
    /// Where to go to see what it stands for.
    [[nodiscard]] std::vector<Span> definitions_of(const Occurrence& occurrence) const;
    void add_links(std::string_view name, std::set<Link>& links) const;

private:
    /// The states that the value can make an instance enter.
    [[nodiscard]] std::vector<Span> states_meant_by(const Occurrence& value,
                                                    std::span<const Occurrence* const> namesakes) const;

    Stages* stages_;
    std::vector<std::string> paths_;  ///< By source.
};

/// All that is linked to `start`, however indirectly, and so must keep one name.
std::set<Place> family_of(const Place& start, const std::set<Link>& links);

}  // namespace migoi::compiler::editor
