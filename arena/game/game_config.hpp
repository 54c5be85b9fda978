// The configuration that determines a match's games, other than the bots: referee, maps and resource limits.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/players/player.hpp"
#include "maps/generator.hpp"
#include "maps/reference_set.hpp"

namespace turf {

struct StartPosition {
  std::optional<int64_t> seed;  // nullopt for a map from a file
  int64_t mapId;                // the seed, or the map's 1-based index in its file
  State state;
};

// Maps a group index to a start position. Seeds continue past the end of the reference set, because a
// repeated map is not an independent sample. Maps from a file are cycled.
struct MapSource {
  int64_t firstSeed = getReferenceSeed(0);
  League league = League::kFull;
  std::string filePath;
  std::vector<State> maps;  // loaded from filePath; empty for generated maps

  bool isGenerated() const { return maps.empty(); }
  // The seed, or the map's 1-based index in its file.
  int64_t getMapId(int64_t groupIndex) const;
  StartPosition getStartPosition(int64_t groupIndex) const;
  // Describes the maps of the first groupCount groups, such as "seeds 1 to 100".
  std::string describeRange(int64_t groupCount) const;
};

// Identifies the game. Results under different referees or seat counts are never combined.
struct RefereeConfig {
  std::string command;  // this and the digest are empty for the built-in referee
  std::string digest;
  int seatCount = kSeatCount;

  bool isBuiltin() const { return command.empty(); }
  bool isSameGame(const RefereeConfig& other) const {
    return digest == other.digest && seatCount == other.seatCount;
  }
};

struct GameConfig {
  MapSource mapSource;
  ResourceLimits limits;
  RefereeConfig referee = {};
};

// Returns a command that reruns one game and saves its replay.
// `specs` is indexed by side.
std::string buildReproductionCommand(const std::vector<std::string>& specs, const GameConfig& gameConfig,
                                     int64_t seed, int rotation);

}  // namespace turf
