// Finds every index by which one entry of a description names another, so that entries can be numbered anew.
#pragma once
#include <functional>

#include "core/description.hpp"

namespace migoi::core {

enum class Reference : std::uint8_t { file, model, type, routine };

/// Never gets `none`. It may change the index.
using ReferenceVisitor = std::function<void(Reference, std::uint32_t& index)>;

void for_each_reference(TypeInfo& type, const ReferenceVisitor& visit);
void for_each_reference(Description& description, const ReferenceVisitor& visit);

/// Puts each model directly before those derived from it, and sets the sizes of the families. Gives the new place of
/// each.
std::vector<std::uint32_t> order_models(Description& description);

/// An array, map or tuple: no file declares it, and its name says all about it.
constexpr bool is_composed(TypeKind kind) { return TypeKind::tuple <= kind && kind <= TypeKind::map; }

/// The types from here on are composed, and stand in no particular order.
std::uint32_t first_composed_type(const Description& description);

}  // namespace migoi::core
