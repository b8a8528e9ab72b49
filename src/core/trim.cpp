#include "core/trim.hpp"

#include <utility>

#include "core/add_on.hpp"
#include "core/references.hpp"

namespace migoi::core {
namespace {

class Trimmer {
public:
    explicit Trimmer(Description& add_on) : all_(add_on) {
        for (const FileInfo& file : all_.files) is_brought_.push_back(brings(all_, tag::file(file.name)));
    }

    Needed run() {
        // Hand-written C++ may name whatever it sees.
        const bool keeps_all = std::ranges::any_of(all_.routines, [&](const RoutineInfo& routine) {
            return is_brought_[routine.file] && !routine.cpp_path.empty();
        });
        const auto mask = [&](const auto& entries) { return std::vector<bool>(entries.size(), keeps_all); };
        needed_ = {mask(all_.files), mask(all_.models), mask(all_.types), mask(all_.routines), mask(all_.externs)};
        if (keeps_all) return std::move(needed_);
        trim_files();
        trim_models();
        trim_lists();
        need_what_is_used();
        const ReferenceVisitor need_each = [this](Reference kind, std::uint32_t& index) { need(kind, index); };
        while (std::exchange(has_pending_, false)) {
            Description fresh = std::exchange(pending_, {});
            for_each_reference(fresh, need_each);
        }
        return std::move(needed_);
    }

private:
    [[nodiscard]] bool uses(const std::string& tag) const { return has_tag(all_.add_on.used, tag); }

    void trim_files() {
        for (std::uint32_t index = 0; index < all_.files.size(); ++index) {
            FileInfo& file = all_.files[index];
            const auto is_unused = [&](const FieldInfo& global) { return !uses(tag::global(file.name, global.name)); };
            std::erase_if(file.variables, is_unused);
            std::erase_if(file.constants, is_unused);
            if (index == prelude_file || is_brought_[index] || !file.variables.empty() || !file.constants.empty())
                need(Reference::file, index);
        }
    }

    /// The loader tells what a model has inherited by its base's lists, so those stay whole.
    void trim_models() {
        std::vector<bool> stays_whole(all_.models.size());
        for (std::size_t index = 0; index < all_.models.size(); ++index) {
            if (!brings(all_, tag::type(all_.models[index].name))) continue;
            stays_whole[index] = true;
            if (all_.models[index].base != none) stays_whole[all_.models[index].base] = true;
        }
        for (std::size_t index = 0; index < all_.models.size(); ++index) {
            ModelInfo& model = all_.models[index];
            if (stays_whole[index]) continue;
            std::erase_if(model.variables,
                          [&](const FieldInfo& variable) { return !uses(tag::variable(model.name, variable.name)); });
            model.states.clear();
            model.tracks.clear();
            model.handlers.clear();
            model.overrides.clear();
        }
    }

    void trim_lists() {
        const auto is_of_a_base = [&](std::uint32_t routine) { return !is_brought_[all_.routines[routine].file]; };
        std::erase_if(all_.initialisers, is_of_a_base);
        std::erase_if(all_.assets, [&](const AssetUse& use) { return !is_brought_[use.file]; });
        if (all_.main != none && is_of_a_base(all_.main)) all_.main = none;
    }

    void need_what_is_used() {
        handles_.resize(all_.models.size());
        for (std::uint32_t type = 0; type < all_.types.size(); ++type) {
            if (all_.types[type].kind == TypeKind::handle) handles_[all_.types[type].model] = type;
        }
        for (std::uint32_t type = 0; type < all_.types.size(); ++type) {
            // Bytecode gives the first type to a built-in that is about none.
            if (type == 0 || uses(tag::type(all_.types[type].name))) need(Reference::type, type);
        }
        for (const std::uint32_t type : {all_.touch_event, all_.destroyed_event, all_.position_component}) {
            if (type != none) need(Reference::type, type);
        }
        for (std::uint32_t routine = 0; routine < all_.routines.size(); ++routine) {
            if (uses(tag::routine(all_.routines[routine].key))) need(Reference::routine, routine);
        }
        for (std::uint32_t index = 0; index < all_.externs.size(); ++index) {
            if (uses(tag::external(all_.externs[index].signature))) add(needed_.externs, &Description::externs, index);
        }
    }

    void need(Reference kind, std::uint32_t index) {
        switch (kind) {
            case Reference::file: add(needed_.files, &Description::files, index); break;
            case Reference::type: add(needed_.types, &Description::types, index); break;
            case Reference::routine: add(needed_.routines, &Description::routines, index); break;
            case Reference::model:
                add(needed_.models, &Description::models, index);
                add(needed_.types, &Description::types, handles_[index]);
                break;
        }
    }

    template <class Info>
    void add(std::vector<bool>& mask, std::vector<Info> Description::*list, std::uint32_t index) {
        if (mask[index]) return;
        mask[index] = has_pending_ = true;
        (pending_.*list).push_back((all_.*list)[index]);
    }

    Description& all_;
    std::vector<bool> is_brought_;        ///< For each file.
    std::vector<std::uint32_t> handles_;  ///< The type of each model.
    Needed needed_;
    Description pending_;  ///< Copies of the entries whose references have not been followed.
    bool has_pending_ = false;
};

/// Gives the new place of each.
template <class Info>
std::vector<std::uint32_t> keep(std::vector<Info>& entries, const std::vector<bool>& mask) {
    std::vector<Info> kept;
    std::vector<std::uint32_t> places(entries.size(), none);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (!mask[index]) continue;
        places[index] = static_cast<std::uint32_t>(kept.size());
        kept.push_back(std::move(entries[index]));
    }
    entries = std::move(kept);
    return places;
}

}  // namespace

Needed trim_add_on(Description& add_on) { return Trimmer(add_on).run(); }

Description without_unneeded(Description description, const Needed& needed) {
    // In the order of `Reference`.
    const std::vector<std::uint32_t> places[] = {
        keep(description.files, needed.files), keep(description.models, needed.models),
        keep(description.types, needed.types), keep(description.routines, needed.routines)};
    keep(description.externs, needed.externs);
    for_each_reference(description, [&](Reference kind, std::uint32_t& index) {
        index = places[static_cast<std::size_t>(kind)][index];
    });
    order_models(description);
    return description;
}

}  // namespace migoi::core
