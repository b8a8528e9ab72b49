// Carries a state over to a program that may have changed. Loading a save and reloading scripts are both this.
#pragma once
#include "core/result.hpp"
#include "runtime/live/image.hpp"
#include "runtime/live/report.hpp"
#include "runtime/world.hpp"

namespace migoi::runtime::live {

/// Fills `fresh`, which has just been constructed and not initialised, from an image that `decode_save` has given.
/// After a failure it has run no script and is only fit to be destroyed. After success it may have run the
/// initialisers of constants and new variables, and the `defer`s of what was dropped.
Result<MigrationReport> migrate(const Image& image, World& fresh);

/// Like `migrate`, from a running world, which stays as it is. Refused inside one of its callbacks.
Result<MigrationReport> reload(const World& running, World& fresh);

}  // namespace migoi::runtime::live
