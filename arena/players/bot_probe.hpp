// Starts a process bot briefly, so that tracing reveals the files that it loads.
#pragma once

#include "arena/process/subprocess.hpp"

namespace turf {

enum class ProbeMode {
  kFirstTurn,  // plays one turn of the built-in game
  kStartup     // for a bot of another game: only waits until the bot blocks on its first input
};

// Applies to all later probes. The default is kFirstTurn. Not thread-safe.
void setProbeMode(ProbeMode mode);
// Returns false if the bot crashed. Throws SpawnError.
bool probeBot(const ProcessCommand& command);

}  // namespace turf
