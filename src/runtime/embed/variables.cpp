#include "runtime/embed/variables.hpp"

#include <migoi/detail/entities.hpp>

namespace migoi {
namespace embed {
namespace {

struct Property {
    std::string_view name;
    std::string_view type;
    void* (*column)(const detail::BodyColumns&);
};

constexpr std::array body_properties{
#define MIGOI_PROPERTY(name, Type, script_type) \
    Property{#name, script_type, [](const detail::BodyColumns& bodies) -> void* { return bodies.name; }},
    MIGOI_BODY_PROPERTIES(MIGOI_PROPERTY)
#undef MIGOI_PROPERTY
};

void* address_of(runtime::Context& level, const Variable& variable, Entity entity, void* base, bool is_written) {
    if (variable.body_property == core::none) return core::offset_by(base, variable.offset);
    const Property& property = body_properties.at(variable.body_property);
    if (property.name == "pos") return detail::checked(runtime::position(level, entity, false, is_written));
    const detail::Site site = site_at(level);
    const std::uint32_t row = is_written ? detail::writable_body_row(site, entity) : detail::body_row(site, entity);
    return detail::item_at(property.column(level.world->bodies), row, variable.type.size());
}

struct Located {
    Variable variable;
    Entity entity;
    void* base;
    bool is_const = false;
};

/// A script's own variable shadows a built-in one, whose file comes first.
Located locate_top_level(const Session& session, std::string_view name) {
    const std::vector<core::FileInfo>& files = session.linked->description.files;
    for (std::size_t i = 1; i <= files.size(); ++i) {
        const core::FileInfo& file = files[i % files.size()];
        const auto found = std::ranges::find(file.variables, name, &core::FieldInfo::name);
        if (found == file.variables.end()) continue;
        return {{name, session.linked->program->type(found->type), file.variables_offset + found->offset},
                {},
                session.world->memory.variables,
                found->is_const};
    }
    throw Refusal{"the scripts have no variable `" + std::string(name) + "`"};
}

Located locate(const Session& session, const InstanceRef* instance, std::string_view name) {
    if (instance == nullptr) return locate_top_level(session, name);
    session.require_alive(instance->entity);
    const auto has_it = [&](std::uint32_t model) {
        return std::ranges::count(session.linked->description.models[model].variables, name, &core::FieldInfo::name) !=
               0;
    };
    runtime::Instance* owner = fitting_instance(*session.world, *instance, has_it);
    const std::uint32_t model = owner != nullptr ? owner->migoi_model : core::none;
    if (const std::optional<Variable> found = find_variable(*session.linked, model, name))
        return {*found, instance->entity, owner};
    throw Refusal{"the entity has no variable `" + std::string(name) + "`"};
}

/// Numbers convert, and a string stands for a name, as they do in a `Value`.
bool is_lenient(const CppType& type) {
    return (type.kind >= Kind::int8 && type.kind <= Kind::float64) || type.kind == Kind::string;
}

Refusal type_mismatch(const Session& session, const Variable& variable, const CppType* given) {
    return {"`" + std::string(variable.name) + "` is of type `" + variable.type->name + "`, not `" +
            session.linked->registry.name_of(given) + "`"};
}

void read_leniently(const Session& session, const Variable& variable, const void* from, const CppType* type,
                    void* out) {
    if (!is_lenient(*type) || kind_of(variable.type) > Kind::enumeration) throw type_mismatch(session, variable, type);
    const Value value = value_of(*session.world, variable.type, from);
    if (const auto* text = value.as<std::string>(); text != nullptr && type->kind == Kind::string) {
        type->assign(out, text->data(), text->size());
    } else if (!write_scalar(type->kind, value, out)) {
        throw type_mismatch(session, variable, type);
    }
}

}  // namespace

std::optional<Variable> find_variable(const Linked& linked, std::uint32_t model, std::string_view name) {
    if (model != core::none) {
        const std::vector<core::FieldInfo>& variables = linked.description.models[model].variables;
        const auto found = std::ranges::find(variables, name, &core::FieldInfo::name);
        if (found != variables.end()) return Variable{name, linked.program->type(found->type), found->offset};
    }
    const auto property = std::ranges::find(body_properties, name, &Property::name);
    if (property == body_properties.end()) return std::nullopt;
    return Variable{name, linked.program->type(core::id_of(property->type)), 0,
                    static_cast<std::uint32_t>(property - body_properties.begin())};
}

void* convert_for(Session& session, const Variable& variable, detail::AnyRef value, Temporaries& temporaries) {
    void* converted = temporaries.make(variable.type);
    const Conversion* conversion = session.conversions.find(value.type, variable.type.index());
    if (conversion == nullptr && !is_lenient(*value.type)) throw type_mismatch(session, variable, value.type);
    try {
        conversion != nullptr ? to_script(session.here(), *conversion, value.value, converted)
                              : write_value(session.here(), variable.type,
                                            value_of(session.linked->registry, *value.type, value.value), converted);
    } catch (const Refusal& refusal) {
        throw Refusal{"cannot set `" + std::string(variable.name) + "`: " + refusal.message};
    }
    return converted;
}

void assign(runtime::Context& level, const Variable& variable, Entity entity, void* base, void* value) {
    void* target = address_of(level, variable, entity, base, true);
    variable.type.destroy(target, 1);
    variable.type.take(target, value);
}

}  // namespace embed

Status World::read(const InstanceRef* instance, std::string_view name, const detail::CppType* type, void* out) const {
    embed::Session& session = *session_;
    return session.inspect([&]() -> Status {
        const embed::Located found = embed::locate(session, instance, name);
        const embed::Conversion* conversion = session.conversions.find(type, found.variable.type.index());
        if (type->is_view || (conversion != nullptr && conversion->borrows()))
            return Error{"a view would outlive the variable's value; take a `std::string` or a `std::vector`"};
        const void* from = embed::address_of(session.here(), found.variable, found.entity, found.base, false);
        embed::Temporaries temporaries;
        conversion != nullptr ? embed::to_game(*session.world, *conversion, from, out, temporaries)
                              : embed::read_leniently(session, found.variable, from, type, out);
        return {};
    });
}

Status World::write(const InstanceRef* instance, std::string_view name, detail::AnyRef value) {
    embed::Session& session = *session_;
    return session.change([&](runtime::Context& level) -> Status {
        const embed::Located found = embed::locate(session, instance, name);
        if (found.is_const) return Error{"`" + std::string(name) + "` is a constant"};
        embed::Temporaries temporaries;
        void* converted = embed::convert_for(session, found.variable, value, temporaries);
        session.note(embed::Act::set, [&] {
            return Value::List{{std::string(name)},
                               embed::value_of(*session.world, found.variable.type, converted),
                               instance != nullptr ? Value{instance->entity} : Value{},
                               {std::int64_t{instance != nullptr ? instance->index : 0}}};
        });
        embed::assign(level, found.variable, found.entity, found.base, converted);
        return {};
    });
}

}  // namespace migoi
