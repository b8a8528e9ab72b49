#pragma once
#include "runtime/components.hpp"
#include "runtime/embed/registry.hpp"

namespace migoi::embed {

/// Describes the registered components as the runtime keeps them. Adds a problem for each that it cannot.
/// The registry has no problems of its own.
std::shared_ptr<const runtime::ComponentSet> describe_components(const Registry& registry,
                                                                 const core::Description& description,
                                                                 std::vector<std::string>& problems);

}  // namespace migoi::embed
