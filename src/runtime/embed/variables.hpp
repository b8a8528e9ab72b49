// Variables and body properties, by name.
#pragma once
#include "runtime/embed/session.hpp"

namespace migoi::embed {

/// Where a name leads, relative to an instance and its entity.
struct Variable {
    std::string_view name;
    core::Type type;
    std::uint32_t offset = 0;
    std::uint32_t body_property = core::none;  ///< In the order of `MIGOI_BODY_PROPERTIES`.
};

/// The model's variable, or else a body property. Nothing if there is neither. `model` may be `core::none`.
std::optional<Variable> find_variable(const Linked& linked, std::uint32_t model, std::string_view name);

/// Gives the value in the variable's type. Refuses one that does not fit.
void* convert_for(Session& session, const Variable& variable, detail::AnyRef value, Temporaries& temporaries);

/// Moves a converted value in. `base` is what `Variable::offset` counts from.
void assign(runtime::Context& level, const Variable& variable, Entity entity, void* base, void* value);

}  // namespace migoi::embed
