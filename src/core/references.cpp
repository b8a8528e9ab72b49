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

}  // namespace

void for_each_reference(TypeInfo& type, const ReferenceVisitor& visit) { Walk(visit).in(type); }

void for_each_reference(Description& description, const ReferenceVisitor& visit) {
    Description& all = description;
    const Walk walk(visit);
    walk.enter(all.files, all.models, all.types, all.routines, all.externs, all.assets);
    walk.refer(routine, all.initialisers, all.main);
    walk.refer(type, all.touch_event, all.destroyed_event, all.position_component);
}

std::uint32_t first_composed_type(const Description& description) {
    std::size_t first = description.types.size();
    while (first > 0 && is_composed(description.types[first - 1].kind)) --first;
    return static_cast<std::uint32_t>(first);
}

}  // namespace migoi::core
