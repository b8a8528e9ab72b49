// Programs whose code comes from several others.
#pragma once
#include "core/merge.hpp"
#include "runtime/program.hpp"

namespace migoi::runtime {

/// `base`, with the code of `native` for each routine whose fingerprint is the same in both. The two may come from
/// different versions of the scripts. What stays interpreted calls that code too.
std::shared_ptr<const Program> with_native_code(const Program& base, const Program& native);

/// For each routine, those whose native code calls it directly.
std::vector<std::vector<std::uint32_t>> callers_in(const core::Description& description);

/// Makes `maps`, which give the links of one description, give those of `target`.
std::vector<core::LinkMap> map_links(std::vector<core::LinkMap> maps, const core::Renumbering& to,
                                     const core::Description& target);

/// Keeps the native code of both in memory.
std::shared_ptr<const void> both_owners(const Backend& first, const Backend& second);

}  // namespace migoi::runtime
