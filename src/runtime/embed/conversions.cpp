// Decides whether two types agree.
#include "runtime/embed/conversions.hpp"

#include <set>

#include "core/out_of_memory.hpp"

namespace migoi::embed {
namespace {

bool has_views(const Conversion& conversion, std::set<const Conversion*>& seen) {
    if (!seen.insert(&conversion).second) return false;
    return conversion.cpp->is_view || std::ranges::any_of(conversion.parts, [&](const Conversion::Part& part) {
               return has_views(*part.conversion, seen);
           });
}

bool have_same_members(const BoundType& bound, core::Type type) {
    const auto is_bound = [&](const core::FieldInfo& member) {
        const auto found = std::ranges::find(bound.members, member.name, &BoundType::Member::name);
        return found != bound.members.end() && found->value == static_cast<std::int32_t>(member.offset);
    };
    return bound.members.size() == type->fields.size() && std::ranges::all_of(type->fields, is_bound);
}

}  // namespace

bool Conversion::borrows() const {
    if (parts.empty()) return cpp->is_view;
    std::set<const Conversion*> seen;
    return has_views(*this, seen);
}

const Conversion* Conversions::find(const CppType* cpp, std::uint32_t type) {
    const Conversion* found = nullptr;
    const bool is_decided = has_memory_for([&] { found = find_part(cpp, type); });
    if (found == nullptr) {
        for (const Key& key : unproven_) known_.erase(key);
    }
    unproven_.clear();
    if (!is_decided) throw std::bad_alloc();
    return found;
}

const Conversion* Conversions::find_part(const CppType* cpp, std::uint32_t type) {
    const Key key{cpp, type};
    if (const auto known = known_.find(key); known != known_.end()) return &known->second;
    unproven_.push_back(key);
    Conversion& fresh = known_.emplace(key, Conversion{cpp, program_->type(type)}).first->second;
    return complete(fresh) ? &fresh : nullptr;
}

bool Conversions::complete(Conversion& conversion) {
    const CppType& cpp = *conversion.cpp;
    const core::Type type = conversion.type;
    if (is_dynamic(cpp)) return type->kind != core::TypeKind::nothing;
    if (cpp.kind != kind_of(type)) return false;
    if (cpp.kind <= Kind::entity) {
        conversion.has_same_layout = cpp.kind != Kind::string && type->kind != core::TypeKind::handle;
        conversion.is_verbatim = conversion.has_same_layout && cpp.kind != Kind::entity;
        return true;
    }
    if (cpp.kind != Kind::structure && cpp.kind != Kind::enumeration) return complete_container(conversion);
    const BoundType* bound = registry_->find(&cpp);
    if (bound == nullptr || bound->name != declared_name(type->name) || bound->role == BoundType::Role::component)
        return false;
    if (cpp.kind == Kind::structure) return complete_fields(conversion, *bound);
    conversion.has_same_layout = conversion.is_verbatim = cpp.size == type.size();
    return have_same_members(*bound, type);
}

bool Conversions::complete_container(Conversion& conversion) {
    const CppType& cpp = *conversion.cpp;
    const core::Type type = conversion.type;
    std::vector<core::FieldInfo> wanted = type->fields;
    if (cpp.kind == Kind::map) wanted.push_back({.type = type->key});
    if (cpp.kind != Kind::tuple) wanted.push_back({.type = type->element});
    if (wanted.size() != cpp.parts.size() || cpp.length != type->count) return false;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        conversion.parts.push_back({find_part(cpp.parts[i], wanted[i].type), 0, wanted[i].offset});
        if (conversion.parts.back().conversion == nullptr) return false;
    }
    if (type->kind == core::TypeKind::fixed_array) {
        conversion.has_same_layout = conversion.parts[0].conversion->has_same_layout;
        conversion.is_verbatim = conversion.parts[0].conversion->is_verbatim;
    }
    return type->kind != core::TypeKind::bit_array || cpp.parts[0]->kind == Kind::boolean;
}

bool Conversions::complete_fields(Conversion& conversion, const BoundType& bound) {
    const core::Type type = conversion.type;
    if (bound.fields.size() != type->fields.size()) return false;
    bool has_same_layout = bound.cpp->is_plain && bound.cpp->size == type.size();
    bool is_verbatim = true;
    std::size_t used = 0;
    std::size_t alignment = 1;
    for (const core::FieldInfo& field : type->fields) {
        const BoundType::Field* own = bound.find_field(field.name);
        const Conversion* part = own != nullptr ? find_part(own->type, field.type) : nullptr;
        if (part == nullptr) return false;
        conversion.parts.push_back({part, own->offset, field.offset});
        has_same_layout = has_same_layout && part->has_same_layout && own->offset == field.offset;
        is_verbatim = is_verbatim && part->is_verbatim;
        used += own->type->size;
        alignment = std::max(alignment, own->type->alignment);
    }
    conversion.has_same_layout = has_same_layout && bound.cpp->alignment == alignment;
    conversion.is_verbatim = conversion.has_same_layout && is_verbatim && used == type.size();
    return true;
}

}  // namespace migoi::embed
