// Changes the code that a world runs. Its state holds no address of code, so that stays as it is.
#pragma once
#include "core/merge.hpp"
#include "core/result.hpp"
#include "runtime/world.hpp"

namespace migoi::runtime {

/// `program` describes the same scripts as the world's own. Call it between two steps. The world lets go of the old
/// code, so a library that nothing else holds is unloaded.
Result<Done> swap_code(World& world, const std::shared_ptr<const Program>& program);

/// `base`, with the code of `native` for each routine whose fingerprint is the same in both. The two may come from
/// different versions of the scripts. What stays interpreted calls that code too.
std::shared_ptr<const Program> with_native_code(const Program& base, const Program& native);

/// Whether code of the one can run a world of the other.
bool are_same_scripts(const core::Description& first, const core::Description& second);

/// For each routine, those whose native code calls it directly.
std::vector<std::vector<std::uint32_t>> callers_in(const core::Description& description);

/// The code of `program` with the world's own description, whose composed types may stand in another order. Fails
/// unless both are from the same scripts.
Result<std::shared_ptr<const Program>> fit_code(const World& world, const std::shared_ptr<const Program>& program);

/// Makes `maps`, which give the links of one description, give those of `target`.
std::vector<core::LinkMap> map_links(std::vector<core::LinkMap> maps, const core::Renumbering& to,
                                     const core::Description& target);

/// Keeps the native code of both in memory.
std::shared_ptr<const void> both_owners(const Backend& first, const Backend& second);

/// Sets a world's tables of code and links from its program.
void install_code(World& world);

/// Makes room for bytecode that needs so many bytes of registers on each level. Only between steps.
void reserve_registers(World& world, std::size_t bytes_per_level);

/// Sets the tables that are derived from `World::code`, after that has changed.
void index_code(World& world);

}  // namespace migoi::runtime
