#include "compiler/editor/analysis.hpp"

#include <utility>

#include "compiler/editor/words.hpp"

namespace migoi::compiler::editor {

Analysis::Analysis(Stages& stages, const std::function<std::string(const std::string&)>& identity) : stages_(&stages) {
    for (const SourceFile& source : sources()) paths_.push_back(identity(source.path()));
}

std::optional<std::uint32_t> Analysis::source_at(const std::string& path) const {
    const auto found = std::ranges::find(paths_, path);
    return found != paths_.end() ? std::optional(static_cast<std::uint32_t>(found - paths_.begin())) : std::nullopt;
}

bool Analysis::is_built_in(std::uint32_t source) const {
    return std::ranges::any_of(stages_->units, [&](const ast::Unit& unit) {
        return unit.source == source && unit.is_library && !unit.is_pattern;
    });
}

const Occurrence* Analysis::occurrence_at(std::uint32_t source, std::uint32_t offset) const {
    const Occurrence* best = nullptr;
    for (const auto& [routine, occurrences] : stages_->index.occurrences) {
        for (const Occurrence& each : occurrences) {
            if (each.span.file != source || offset < each.span.begin || offset > each.span.end) continue;
            if (each.role != Role::replaced && (best == nullptr || best->role == Role::built_in)) best = &each;
        }
    }
    return best;
}

std::vector<const Occurrence*> Analysis::occurrences_of(std::string_view name) const {
    std::vector<const Occurrence*> found;
    for (const auto& [routine, occurrences] : stages_->index.occurrences) {
        for (const Occurrence& each : occurrences) {
            // A pattern may be typed in full-width letters, so its uses also go by the name of their target.
            if (is_same_word(text_at(each.span), name) || is_same_word(text_at(each.target), name))
                found.push_back(&each);
        }
    }
    return found;
}

std::vector<Span> Analysis::states_meant_by(const Occurrence& value,
                                            std::span<const Occurrence* const> namesakes) const {
    std::vector<Span> states;
    for (const Occurrence* other : namesakes) {
        const bool declares_state = other->role == Role::declared && other->decl->kind == ast::Decl::Kind::state;
        if (!declares_state || other->decl->name.text != text_at(value.span)) continue;
        const ir::Model& owner = *recorder().home_of(other->decl).symbol->owner->model;
        if (value.model == nullptr || owner.extends(*value.model->model) || value.model->model->extends(owner))
            states.push_back(other->span);
    }
    return states;
}

std::vector<Span> Analysis::definitions_of(const Occurrence& occurrence) const {
    if (occurrence.role == Role::alias) return {{occurrence.file, 0, 0}};
    const std::vector<const Occurrence*> namesakes = occurrences_of(text_at(occurrence.span));
    std::vector<Span> found;
    for (const Occurrence* each : namesakes) {
        if (!is_same(each->span, occurrence.span) || !each->has_target() || each->declares()) continue;
        found.push_back(each->target);
    }
    if (found.empty() && occurrence.has_target()) found.push_back(occurrence.target);
    if (found.empty() && occurrence.role == Role::state) found = states_meant_by(occurrence, namesakes);
    std::ranges::sort(found, {}, order_of);
    found.erase(std::unique(found.begin(), found.end(), is_same), found.end());
    return found;
}

void Analysis::add_links(std::string_view name, std::set<Link>& links) const {
    const std::vector<const Occurrence*> namesakes = occurrences_of(name);
    std::vector<const Occurrence*> declarations = namesakes;
    std::erase_if(declarations, [](const Occurrence* each) { return !each->declares(); });
    for (const Occurrence* each : namesakes) {
        if (each->has_target()) links.emplace(place_of(each->span), place_of(each->target));
        if (each->role != Role::state) continue;
        for (const Span state : states_meant_by(*each, declarations))
            links.emplace(place_of(each->span), place_of(state));
    }
}

std::set<Place> family_of(const Place& start, const std::set<Link>& links) {
    std::set<Place> family{start};
    for (std::size_t size = 0; std::exchange(size, family.size()) != family.size();) {
        for (const auto& [use, declaration] : links) {
            if (family.contains(use)) family.insert(declaration);
            if (family.contains(declaration)) family.insert(use);
        }
    }
    return family;
}

}  // namespace migoi::compiler::editor
