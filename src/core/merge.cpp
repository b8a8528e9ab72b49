#include "core/merge.hpp"

#include <iterator>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/add_on.hpp"
#include "core/references.hpp"

namespace migoi::core {
namespace {

template <class Info>
std::vector<std::uint32_t> namesakes(const std::vector<Info>& from, const std::vector<Info>& to,
                                     std::string Info::*name) {
    std::unordered_map<std::string_view, std::uint32_t> places;
    for (std::uint32_t place = 0; place < to.size(); ++place) places.emplace(to[place].*name, place);
    std::vector<std::uint32_t> matches;
    matches.reserve(from.size());
    for (const Info& info : from) {
        const auto found = places.find(info.*name);
        matches.push_back(found != places.end() ? found->second : none);
    }
    return matches;
}

/// Adds one with that name if there is none.
template <class Info>
std::uint32_t place_of(std::vector<Info>& infos, const Info& wanted) {
    const auto place = static_cast<std::uint32_t>(std::ranges::find(infos, wanted.name, &Info::name) - infos.begin());
    if (place == infos.size()) infos.push_back(wanted);
    return place;
}

/// Leaves those before `first` in their places, as the compiler does with the built-in ones.
void put_composed_types_last(Description& description, std::uint32_t first) {
    std::vector<std::uint32_t> order(description.types.size());
    std::iota(order.begin(), order.end(), 0U);
    std::stable_partition(order.begin() + first, order.end(),
                          [&](std::uint32_t type) { return !is_composed(description.types[type].kind); });
    std::vector<std::uint32_t> places(order.size());
    std::vector<TypeInfo> types;
    for (const std::uint32_t type : order) {
        places[type] = static_cast<std::uint32_t>(types.size());
        types.push_back(std::move(description.types[type]));
    }
    description.types = std::move(types);
    for_each_reference(description, [&](Reference kind, std::uint32_t& index) {
        if (kind == Reference::type) index = places[index];
    });
}

class Merger {
public:
    Merger(const Description& program, const Description& add_on)
        : all_(program), add_on_(add_on), to_(add_on, program) {}

    Description run() {
        const auto first_model = static_cast<std::uint32_t>(all_.models.size());
        const std::uint32_t first_composed = first_composed_type(all_);
        append(renumbered(new_entries()));
        for (std::uint32_t model = 0; model < add_on_.models.size(); ++model) {
            if (to_.models[model] != none && to_.models[model] >= first_model) inherit(model);
        }
        order_models(all_);
        put_composed_types_last(all_, first_composed);
        return std::move(all_);
    }

private:
    /// Gives each new entry its place in the whole.
    template <class Info, class IsWanted>
    std::vector<Info> pick(std::vector<Info> Description::*list, std::vector<std::uint32_t>& places,
                           IsWanted is_wanted) {
        std::vector<Info> picked;
        for (std::size_t index = 0; index < places.size(); ++index) {
            if (places[index] != none || !is_wanted((add_on_.*list)[index])) continue;
            places[index] = static_cast<std::uint32_t>((all_.*list).size() + picked.size());
            picked.push_back((add_on_.*list)[index]);
        }
        return picked;
    }

    Description new_entries() {
        Description fresh;
        fresh.files = pick(&Description::files, to_.files,
                           [&](const FileInfo& file) { return brings(add_on_, tag::file(file.name)); });
        const auto is_in_new_file = [&](const auto& info) {
            return to_.files[info.file] != none && to_.files[info.file] >= all_.files.size();
        };
        fresh.models = pick(&Description::models, to_.models,
                            [&](const ModelInfo& model) { return brings(add_on_, tag::type(model.name)); });
        fresh.types = pick(&Description::types, to_.types,
                           [&](const TypeInfo& type) { return has_tag(add_on_.add_on.used, tag::type(type.name)); });
        fresh.routines = pick(&Description::routines, to_.routines, is_in_new_file);
        fresh.externs = pick(&Description::externs, to_.externs, [&](const ExternInfo& declared) {
            return brings(add_on_, tag::file(add_on_.files[declared.file].name));
        });
        std::ranges::copy_if(add_on_.assets, std::back_inserter(fresh.assets), is_in_new_file);
        std::ranges::copy_if(add_on_.initialisers, std::back_inserter(fresh.initialisers),
                             [&](std::uint32_t routine) { return is_in_new_file(add_on_.routines[routine]); });
        fresh.main = add_on_.main;
        return fresh;
    }

    /// What a model inherits may be gone, and becomes `none`. `inherit` replaces all of that.
    [[nodiscard]] Description renumbered(Description fresh) const {
        for_each_reference(fresh, [&](Reference kind, std::uint32_t& index) {
            switch (kind) {
                case Reference::file: index = to_.files[index]; break;
                case Reference::model: index = to_.models[index]; break;
                case Reference::type: index = to_.types[index]; break;
                case Reference::routine: index = to_.routines[index]; break;
            }
        });
        for (RoutineInfo& routine : fresh.routines) std::ranges::sort(routine.callees);
        return fresh;
    }

    void append(Description fresh) {
        const auto first_file = static_cast<std::uint32_t>(all_.files.size());
        const auto add = [&](auto list) { std::ranges::move(fresh.*list, std::back_inserter(all_.*list)); };
        add(&Description::files);
        add(&Description::models);
        add(&Description::types);
        add(&Description::routines);
        add(&Description::externs);
        add(&Description::assets);
        add(&Description::initialisers);
        place_variables(first_file);
        std::vector<std::string> names;
        std::ranges::set_union(all_.names, add_on_.names, std::back_inserter(names));
        all_.names = std::move(names);
        all_.modules.push_back(add_on_.modules.back());
        if (fresh.main != none && (all_.main == none || (all_.main_is_pattern && !add_on_.main_is_pattern))) {
            all_.main = fresh.main;
            all_.main_is_pattern = add_on_.main_is_pattern;
        }
    }

    void place_variables(std::uint32_t first_file) {
        const std::vector<FileInfo>& files = add_on_.files;
        for (std::size_t file = 0; file < files.size(); ++file) {
            if (to_.files[file] == none || to_.files[file] < first_file) continue;
            const std::uint32_t end =
                file + 1 < files.size() ? files[file + 1].variables_offset : add_on_.variables_size;
            all_.files[to_.files[file]].variables_offset = all_.variables_size;
            all_.variables_size += end - files[file].variables_offset;
        }
    }

    /// A base that has been patched since may have other states, handlers and overrides than the add-on saw.
    void inherit(std::uint32_t index) {
        const ModelInfo& as_built = add_on_.models[index];
        if (as_built.base == none) return;
        const ModelInfo& old_base = add_on_.models[as_built.base];
        ModelInfo& model = all_.models[to_.models[index]];
        const ModelInfo& base = all_.models[model.base];
        model.variables.erase(model.variables.begin(), model.variables.begin() + std::ssize(old_base.variables));
        model.variables.insert(model.variables.begin(), base.variables.begin(), base.variables.end());
        model.handlers.resize(model.handlers.size() - old_base.handlers.size());
        model.handlers.insert(model.handlers.end(), base.handlers.begin(), base.handlers.end());
        inherit_states(index, model, base);
        inherit_overrides(index, model, base);
    }

    void inherit_states(std::uint32_t index, ModelInfo& model, const ModelInfo& base) {
        const ModelInfo& as_built = add_on_.models[index];
        const std::vector<TrackInfo>& old_tracks = add_on_.models[as_built.base].tracks;
        const auto is_own = [&](std::size_t state) {
            return add_on_.routines[as_built.states[state].body].model == index;
        };
        std::vector<StateInfo> states = std::exchange(model.states, base.states);
        model.tracks = base.tracks;
        for (std::size_t track = old_tracks.size(); track < as_built.tracks.size(); ++track)
            place_of(model.tracks, {as_built.tracks[track].name, none, as_built.tracks[track].was});
        for (std::uint32_t state = 0; state < states.size(); ++state) {
            if (!is_own(state)) continue;
            const std::uint32_t old_track = states[state].track;
            const std::uint32_t track = states[state].track = place_of(model.tracks, {as_built.tracks[old_track].name});
            const std::uint32_t place = place_of(model.states, states[state]);
            model.states[place] = states[state];
            const bool was_inherited = old_track < old_tracks.size() && old_tracks[old_track].initial_state == state;
            const bool is_chosen = as_built.tracks[old_track].initial_state == state && !was_inherited;
            if (is_chosen || model.tracks[track].initial_state == none) model.tracks[track].initial_state = place;
        }
    }

    void inherit_overrides(std::uint32_t index, ModelInfo& model, const ModelInfo& base) {
        const ModelInfo& as_built = add_on_.models[index];
        const std::vector<std::uint32_t>& replaced = add_on_.models[as_built.base].overrides;
        model.overrides = base.overrides;
        for (std::size_t old_slot = 0; old_slot < as_built.overrides.size(); ++old_slot) {
            if (add_on_.routines[as_built.overrides[old_slot]].model != index) continue;
            const std::uint32_t routine = to_.routines[as_built.overrides[old_slot]];
            const auto slot = old_slot < replaced.size() ? all_.routines[to_.routines[replaced[old_slot]]].override_slot
                                                         : static_cast<std::uint32_t>(model.overrides.size());
            if (slot == model.overrides.size()) model.overrides.emplace_back();
            model.overrides[slot] = routine;
            all_.routines[routine].override_slot = slot;
        }
    }

    Description all_;
    const Description& add_on_;
    Renumbering to_;
};

}  // namespace

Renumbering::Renumbering(const Description& from, const Description& to)
    : files(namesakes(from.files, to.files, &FileInfo::name)),
      models(namesakes(from.models, to.models, &ModelInfo::name)),
      types(namesakes(from.types, to.types, &TypeInfo::name)),
      routines(namesakes(from.routines, to.routines, &RoutineInfo::key)),
      externs(namesakes(from.externs, to.externs, &ExternInfo::signature)) {
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (files[file] != none && !from.files[file].variables.empty())
            variables.push_back({from.files[file].variables_offset, to.files[files[file]].variables_offset});
    }
}

Description merge(const Description& program, const Description& add_on) { return Merger(program, add_on).run(); }

}  // namespace migoi::core
