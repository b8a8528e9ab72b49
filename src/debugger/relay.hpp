// Joins the tool's client to a game, which speaks the protocol itself.
#pragma once
#include "debugger/messages.hpp"

namespace migoi::debugger {

/// `answered` are the requests that have configured the session so far. It returns true when the client has gone, and
/// false when the game has. A `Failure` says that there is no game.
bool relay(const Json& attach, const std::vector<Json>& answered, Inbox& inbox, Outbox& client);

}  // namespace migoi::debugger
