#include "runtime/embed/component_set.hpp"

#include "runtime/embed/session.hpp"

namespace migoi::embed {
namespace {

class TypeDescriber {
public:
    TypeDescriber(const Registry& registry, std::vector<core::TypeInfo>& types) : registry_(registry), types_(types) {}

    /// `core::none` if it is not plain data.
    std::uint32_t describe(const CppType* cpp) {
        if (const auto known = known_.find(cpp); known != known_.end()) return known->second;
        core::TypeInfo info{registry_.name_of(cpp), static_cast<core::TypeKind>(cpp->kind),
                            static_cast<std::uint32_t>(cpp->size)};
        if (!add_parts(cpp, info)) return core::none;
        types_.push_back(std::move(info));
        return known_[cpp] = static_cast<std::uint32_t>(types_.size() - 1);
    }

private:
    bool add_parts(const CppType* cpp, core::TypeInfo& info) {
        if (cpp->kind == Kind::fixed_array) {
            info.kind = core::TypeKind::fixed_array;
            info.count = static_cast<std::uint32_t>(cpp->length);
            info.element = describe(cpp->parts[0]);
            return info.element != core::none;
        }
        if (cpp->kind == Kind::enumeration && cpp->size != sizeof(std::int32_t)) {
            info.kind = static_cast<core::TypeKind>(cpp->parts[0]->kind);
            return true;
        }
        if (cpp->kind != Kind::enumeration && cpp->kind != Kind::structure)
            return cpp->kind != Kind::nothing && cpp->kind != Kind::string && cpp->kind <= Kind::entity;
        info.kind = cpp->kind == Kind::structure ? core::TypeKind::structure : core::TypeKind::enumeration;
        const BoundType& bound = *registry_.find(cpp);
        for (const BoundType::Member& member : bound.members)
            info.fields.push_back({member.name, core::none, static_cast<std::uint32_t>(member.value)});
        for (const BoundType::Field& field : bound.fields) {
            info.fields.push_back({field.name, describe(field.type), static_cast<std::uint32_t>(field.offset)});
            if (info.fields.back().type == core::none) return false;
        }
        return true;
    }

    const Registry& registry_;
    std::vector<core::TypeInfo>& types_;
    std::unordered_map<const CppType*, std::uint32_t> known_;
};

runtime::ComponentInfo component_info(const BoundType& bound, std::uint32_t type) {
    runtime::ComponentInfo info{bound.name, type};
    if (bound.storage) {
        info.find_in_game = [storage = bound.storage, what = "the storage of `" + bound.name + "`"](
                                runtime::Context& level, Entity entity) {
            return runtime::world_of(level).session->reach_storage(level, storage, what, entity);
        };
    } else {
        Temporaries temporaries;
        const auto* bytes = static_cast<const std::byte*>(temporaries.make(*bound.cpp));
        info.initial.assign(bytes, bytes + bound.cpp->size);
    }
    return info;
}

}  // namespace

std::shared_ptr<const runtime::ComponentSet> describe_components(const Registry& registry,
                                                                 const core::Description& description,
                                                                 std::vector<std::string>& problems) {
    auto set =
        registry.is_partial ? runtime::declared_components(description) : std::make_shared<runtime::ComponentSet>();
    std::erase_if(set->all,
                  [&](const runtime::ComponentInfo& info) { return registry.find(core::id_of(info.name)) != nullptr; });
    TypeDescriber describer(registry, set->types);
    for (const BoundType& bound : registry.types) {
        if (bound.role != BoundType::Role::component) continue;
        const std::uint32_t type = describer.describe(bound.cpp);
        if (type == core::none) {
            problems.push_back("the component `" + bound.name + "` has a field that is not plain data");
        } else if (bound.cpp->alignment > detail::size_class_step && !bound.storage) {
            problems.push_back("the component `" + bound.name + "` needs an alignment above " +
                               std::to_string(detail::size_class_step));
        } else {
            set->all.push_back(component_info(bound, type));
        }
    }
    return set;
}

}  // namespace migoi::embed
