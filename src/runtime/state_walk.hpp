// The one walk over a world's state. It sees no padding, capacities, addresses or dead locals.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

class StateVisitor {
public:
    StateVisitor() = default;
    StateVisitor(const StateVisitor&) = delete;
    StateVisitor& operator=(const StateVisitor&) = delete;
    virtual ~StateVisitor() = default;

    /// Begins a part, such as `entity` 3 or `hp`. An element has no name, and most parts have no number.
    virtual void enter(std::string_view name, std::optional<std::uint64_t> number) = 0;
    virtual void leave() = 0;

    /// A script value without parts.
    virtual void value(core::Type type, const void* value) = 0;
    virtual void integer(std::int64_t value) = 0;
    virtual void real(double value) = 0;
    virtual void word(std::string_view value) = 0;
};

/// Only between steps.
void walk_state(const World& world, StateVisitor& visitor);

}  // namespace migoi::runtime
