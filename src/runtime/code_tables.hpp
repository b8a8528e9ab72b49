// The tables through which a world reaches its program's code.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// Sets a world's tables of code and links from its program.
void install_code(World& world);

/// Makes room for bytecode that needs so many bytes of registers on each level. Only between steps.
void reserve_registers(World& world, std::size_t bytes_per_level);

/// Sets the tables that are derived from `World::code`, after that has changed.
void index_code(World& world);

}  // namespace migoi::runtime
