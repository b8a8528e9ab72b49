// Widgets for script values of any type.
#pragma once
#include <migoi/world.hpp>

namespace migoi::player {

/// Such as `Guard 3`.
std::string title_of(const World& world, Entity entity);

class ValueEditor {
public:
    /// Clicking a handle puts its entity in `selection`.
    ValueEditor(const World& world, Entity& selection)
        : world_(world), program_(world.program()), selection_(selection) {}

    /// Adds rows to a table of two columns. Gives whether the user has changed `value`.
    bool edit(const VariableInfo& variable, Value& value);

private:
    bool edit_parts(const TypeInfo& type, Value::List& parts);
    bool edit_plain(const TypeInfo* type, Value& value);

    const World& world_;
    Program program_;
    Entity& selection_;
};

}  // namespace migoi::player
