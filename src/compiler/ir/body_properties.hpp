#pragma once
#include <array>
#include <string_view>

#include <migoi/detail/entities.hpp>

namespace migoi::compiler::ir {

struct BodyProperty {
    std::string_view name;
    std::string_view type;
};

/// Indexed by the `number` of an `Expr::Kind::body`.
inline constexpr std::array body_properties{
#define MIGOI_PROPERTY(name, Type, script_type) BodyProperty{#name, script_type},
    MIGOI_BODY_PROPERTIES(MIGOI_PROPERTY)
#undef MIGOI_PROPERTY
};

}  // namespace migoi::compiler::ir
