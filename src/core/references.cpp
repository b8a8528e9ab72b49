#include "core/references.hpp"

namespace migoi::core {
namespace {

using enum Reference;

class Walk {
public:
    explicit Walk(const ReferenceVisitor& visit) : visit_(visit) {}

    template <class... Indices>
    void refer(Reference kind, Indices&... indices) const {
        (one(kind, indices), ...);
    }
    template <class... Lists>
    void enter(Lists&... lists) const {
        (all(lists), ...);
    }

    void in(TypeInfo& info) const {
        refer(type, info.element, info.key);
        refer(model, info.model);
        enter(info.fields);
    }

private:
    void one(Reference kind, std::uint32_t& index) const {
        if (index != none) visit_(kind, index);
    }
    void one(Reference kind, std::vector<std::uint32_t>& indices) const {
        for (std::uint32_t& index : indices) one(kind, index);
    }
    template <class Info>
    void all(std::vector<Info>& infos) const {
        for (Info& info : infos) in(info);
    }

    void in(FieldInfo& info) const {
        refer(type, info.type);
        refer(routine, info.initialiser);
    }
    void in(HandlerInfo& info) const {
        refer(type, info.event);
        refer(routine, info.routine);
    }
    void in(StateInfo& info) const {
        refer(routine, info.body, info.exit);
        enter(info.handlers);
    }
    void in(ModelInfo& info) const {
        refer(model, info.base);
        refer(routine, info.overrides, info.defaults, info.init);
        enter(info.variables, info.states, info.handlers);
    }
    void in(ResumeInfo& info) const { refer(routine, info.filter, info.branches); }
    void in(DeferInfo& info) const { refer(routine, info.routine); }
    void in(ParameterInfo& info) const { refer(type, info.type); }
    void in(RoutineInfo& info) const {
        refer(file, info.file);
        refer(model, info.model);
        refer(type, info.result);
        refer(routine, info.callees);
        enter(info.slots, info.resume_points, info.defers, info.parameters);
    }
    void in(FileInfo& info) const { enter(info.variables, info.constants); }
    void in(ExternInfo& info) const {
        refer(file, info.file);
        refer(type, info.result, info.progress);
        enter(info.parameters);
    }
    void in(AssetUse& info) const { refer(file, info.file); }

    const ReferenceVisitor& visit_;
};

std::vector<std::uint32_t> order_families(std::vector<ModelInfo>& models) {
    std::vector<std::vector<std::uint32_t>> derived(models.size());
    std::vector<std::uint32_t> pending;
    for (std::uint32_t index = static_cast<std::uint32_t>(models.size()); index-- > 0;)
        (models[index].base != none ? derived[models[index].base] : pending).push_back(index);
    std::vector<std::uint32_t> places(models.size());
    std::vector<ModelInfo> ordered;
    while (!pending.empty()) {
        const std::uint32_t index = pending.back();
        pending.pop_back();
        places[index] = static_cast<std::uint32_t>(ordered.size());
        ordered.emplace_back(std::move(models[index])).family_size = 1;
        pending.insert(pending.end(), derived[index].begin(), derived[index].end());
    }
    for (std::size_t index = ordered.size(); index-- > 0;) {
        if (ordered[index].base != none) ordered[places[ordered[index].base]].family_size += ordered[index].family_size;
    }
    models = std::move(ordered);
    return places;
}

}  // namespace

void for_each_reference(TypeInfo& type, const ReferenceVisitor& visit) { Walk(visit).in(type); }

void for_each_reference(Description& description, const ReferenceVisitor& visit) {
    Description& all = description;
    const Walk walk(visit);
    walk.enter(all.files, all.models, all.types, all.routines, all.externs, all.assets);
    walk.refer(routine, all.initialisers, all.main);
    walk.refer(type, all.touch_event, all.destroyed_event, all.position_component);
}

std::vector<std::uint32_t> order_models(Description& description) {
    std::vector<std::uint32_t> places = order_families(description.models);
    for_each_reference(description, [&](Reference kind, std::uint32_t& index) {
        if (kind == model) index = places[index];
    });
    for (TypeInfo& info : description.types) {
        if (info.model != none) info.count = description.models[info.model].family_size;
    }
    return places;
}

std::uint32_t first_composed_type(const Description& description) {
    std::size_t first = description.types.size();
    while (first > 0 && is_composed(description.types[first - 1].kind)) --first;
    return static_cast<std::uint32_t>(first);
}

}  // namespace migoi::core
