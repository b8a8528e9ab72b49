// The bindings, written as a script.
#pragma once
#include "runtime/embed/registry.hpp"

namespace migoi::embed {

/// The registry has no problems.
Result<std::string> write_declarations(const Registry& registry);

/// On one line, without the fields' defaults.
std::string declaration_of(const Registry& registry, const BoundType& type);

/// Nothing if no literal gives the value.
std::optional<std::string> literal_text(const Registry& registry, const CppType& type, const Value& value);

}  // namespace migoi::embed
