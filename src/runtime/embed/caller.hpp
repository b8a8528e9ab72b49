// Finds the script code that called the game.
#pragma once
#include "runtime/world.hpp"

namespace migoi::embed {

/// The instance on `me` whose code stands at `at` or called that, or null. It neither allocates nor locks.
runtime::Instance* calling_instance(const runtime::World& world, const runtime::Context& at, Entity me);

}  // namespace migoi::embed
