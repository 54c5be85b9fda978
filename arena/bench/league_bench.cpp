// The simulated number of games that each schedule needs to rate a new bot.
#include <fmt/core.h>

#include "arena/bench/bench.hpp"
#include "arena/league/league_simulation.hpp"

namespace turf {

void runLeagueBenchmark(BenchmarkRunner& runner) {
  constexpr double kTrialsPerSecond = 20;
  constexpr double kPercentPerUnit = 100;
  constexpr std::array kEloRanges = {200.0, 800.0};
  const int trialCount = std::max(1, static_cast<int>(runner.getDurationSeconds() * kTrialsPerSecond));
  runner.reportResult("simulated leagues in each case", trialCount, "leagues");
  for (const double eloRange : kEloRanges) {
    for (const auto& [schedule, scheduleName] :
         {std::pair(Schedule::kContinuous, "continuous"), std::pair(Schedule::kRoundRobin, "round robin"),
          std::pair(Schedule::kGauntlet, "gauntlet"), std::pair(Schedule::kRandomQuota, "psyleague")}) {
      const LeagueSimulationResult result = simulateLeague(schedule, eloRange, trialCount);
      const std::string name = fmt::format("range {} Elo, {}: ", eloRange, scheduleName);
      runner.reportResult(name + "length", result.meanGameCount, "games");
      runner.reportResult(name + "coverage", result.coverage * kPercentPerUnit, "%");
    }
  }
}

}  // namespace turf
