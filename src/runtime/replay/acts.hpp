// Does again what the game did to a world.
#pragma once
#include "runtime/embed/session.hpp"
#include "runtime/replay/entries.hpp"

namespace migoi::embed {

constexpr bool is_act_of_game(Act act) { return act <= Act::signal; }

/// It goes through the checks that the game's call went through. Throws a `live::Refusal` for a malformed entry.
Status do_act(Session& session, const Entry& entry);

}  // namespace migoi::embed
