// A Player that runs a subprocess and communicates over pipes, under the contest's limits.
#pragma once

#include <memory>

#include "arena/players/player.hpp"
#include "arena/process/subprocess.hpp"

namespace turf {

// The process is spawned on its first turn, so that each seat's startup counts against its own timeout.
std::unique_ptr<Player> createProcessPlayer(ProcessCommand command, const PlayerContext& context);

}  // namespace turf
