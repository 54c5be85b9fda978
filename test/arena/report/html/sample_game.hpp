// A complete game between two built-in bots, as a fixture for the viewer's tests.
#pragma once

#include "arena/report/html/resume_game.hpp"
#include "maps/generator.hpp"

namespace turf {

constexpr int64_t kLargeNegativeSeed = -8230804622412230001;

inline GameRecord playSampleGame(League league = League::kFull) {
  constexpr double kTimeScale = 1000;
  const GameRecord emptyRecord{kLargeNegativeSeed, generateMap(kLargeNegativeSeed, league), {}, {}};
  return resumeGameFromTurn(emptyRecord, 1, {resolveBot("@planner:work=1"), resolveBot("@greedy")},
                            {kTimeScale});
}

}  // namespace turf
