// What is asked of every world, whichever file it came from.
#pragma once
#include <migoi/world.hpp>

#include "compiler/compiler.hpp"
#include "fuzz/target.hpp"

namespace migoi::fuzz {

/// Interpreted. An extern that is not bound faults when it is called.
Program program_of(const compiler::Compilation& compilation, Config config = Config::release,
                   const Bindings& bindings = {});
/// Compiles a file of the project's, with the text `edit` gives for its own.
Program program_at(std::string_view path, const Bindings& bindings = {}, std::string (*edit)(std::string) = nullptr);

/// Keeps a world small and silent.
class Keeper {
public:
    /// The keeper must outlive the world.
    WorldOptions options();

    /// Steps it, and loads its save into another world, which must have the same hash then and after more steps.
    void exercise(World& world);
    /// The same for one that cannot be stepped.
    void check_save(const World& world);

private:
    /// False if it has a reason to refuse.
    static bool copy(const World& world, World& into);

    bool has_met_limit_ = false;  ///< One that depends on how its memory lies, and so on more than its state.
};

}  // namespace migoi::fuzz
