// An in-process Player for a built-in bot.
#pragma once

#include <memory>

#include "arena/agents/registry.hpp"
#include "arena/players/player.hpp"

namespace turf {

std::unique_ptr<Player> createBuiltinPlayer(const BuiltinBot& bot, const PlayerContext& context);

}  // namespace turf
