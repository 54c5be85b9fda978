#include "arena/game/game_config.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/game/external/referee_command.hpp"
#include "arena/process/command_line.hpp"

namespace turf {

int64_t MapSource::getMapId(int64_t groupIndex) const {
  if (!isGenerated()) return groupIndex % std::ssize(maps) + 1;
  // Unsigned addition, so that the seed wraps from INT64_MAX to INT64_MIN without overflow.
  return static_cast<int64_t>(static_cast<uint64_t>(firstSeed) + static_cast<uint64_t>(groupIndex));
}

StartPosition MapSource::getStartPosition(int64_t groupIndex) const {
  const int64_t mapId = getMapId(groupIndex);
  if (isGenerated()) return {mapId, mapId, generateMap(mapId, league)};
  return {std::nullopt, mapId, maps[mapId - 1]};
}

std::string MapSource::describeRange(int64_t groupCount) const {
  if (!isGenerated()) return fmt::format("the {} of {}", maps.size() == 1 ? "map" : "maps", filePath);
  const char* leagueSuffix = league == League::kFull ? "" : " of league 1";
  if (groupCount <= 1) return fmt::format("seed {}{}", firstSeed, leagueSuffix);
  return fmt::format("seeds {} to {}{}", firstSeed, getMapId(groupCount - 1), leagueSuffix);
}

std::string buildReproductionCommand(const std::vector<std::string>& specs, const GameConfig& gameConfig,
                                     int64_t seed, int rotation) {
  const auto& [mapSource, limits, referee] = gameConfig;
  if (!referee.isBuiltin()) {
    GameArguments game{specs, seed, "game.json"};
    std::ranges::rotate(game.botCommands, game.botCommands.end() - rotation);
    return joinShellArguments(RefereeCommand(referee.command, referee.seatCount).buildArguments(game));
  }
  std::string command = fmt::format("turf referee -p1 {} -p2 {}", quoteShellArgument(specs[rotation]),
                                    quoteShellArgument(specs[1 - rotation]));
  command += mapSource.isGenerated()
                 ? fmt::format(" --seed {}", seed)
                 : fmt::format(" --map {} --map-number {}", quoteShellArgument(mapSource.filePath), seed);
  if (mapSource.league != League::kFull)
    command += fmt::format(" --league {}", static_cast<int>(mapSource.league));
  if (limits.timeScale != 1) command += fmt::format(" --time-scale {}", limits.timeScale);
  if (limits.memoryMegabytes != kMemoryLimitMegabytes)
    command += fmt::format(" --memory {}", limits.memoryMegabytes);
  return command + " --replay game.json";
}

}  // namespace turf
