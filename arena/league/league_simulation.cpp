#include "arena/league/league_simulation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arena/league/matchmaking.hpp"
#include "engine/random.hpp"

namespace turf {
namespace {

constexpr int kNewBot = 20;  // also the number of established bots
constexpr int kSimulatedBotCount = kNewBot + 1;
constexpr int kGamesPerPair = 2;

class SimulatedLeague {
 public:
  SimulatedLeague(double eloRange, uint64_t seed) : random_(seed) {
    constexpr int kInitialPairCount = 50;  // the default of `turf league`
    for (int bot = 0; bot < kSimulatedBotCount; ++bot) elos_.push_back(eloRange * random_.nextFloat());
    playRoundRobin(kNewBot, kInitialPairCount);
    gameCount_ = 0;
  }

  void playUntilRated(Schedule schedule) {
    // Fitting is the main cost, so the interval is checked whenever the game count has grown by this factor.
    constexpr double kCheckGrowthFactor = 1.03;
    constexpr double kFirstCheckGameCount = 500;  // far fewer than an error of kTargetEloError takes
    do {
      const double nextCheck = std::max(kFirstCheckGameCount, gameCount_ * kCheckGrowthFactor);
      while (gameCount_ < nextCheck) playStep(schedule);
    } while (fitNewBotRating().error > kTargetEloError);
  }

  double getGameCount() const { return gameCount_; }

  double computeNewBotError() const {
    const double meanElo = std::reduce(elos_.begin(), elos_.end()) / kSimulatedBotCount;
    return fitNewBotRating().elo - (elos_[kNewBot] - meanElo);
  }

 private:
  Rating fitNewBotRating() const { return fitRatings(kSimulatedBotCount, table_.listPairings())[kNewBot]; }

  void playStep(Schedule schedule) {
    constexpr double kQuotaGameCount = 200;
    switch (schedule) {
      case Schedule::kContinuous: {
        std::vector<int> activeBots(kSimulatedBotCount);
        std::ranges::iota(activeBots, 0);
        const auto [bots, pairCount] = proposeMatch(kSimulatedBotCount, table_, activeBots, kGamesPerPair);
        playPairs(bots[0], bots[1], pairCount);
        break;
      }
      case Schedule::kRoundRobin:
        playRoundRobin(kSimulatedBotCount, 1);
        break;
      case Schedule::kGauntlet:
        for (int opponent = 0; opponent < kNewBot; ++opponent) playPairs(kNewBot, opponent, 1);
        break;
      case Schedule::kRandomQuota: {
        const int bot = gameCount_ < kQuotaGameCount ? kNewBot : random_.nextInt(kSimulatedBotCount);
        playPairs(bot, (bot + 1 + random_.nextInt(kNewBot)) % kSimulatedBotCount, 1);
        break;
      }
    }
  }

  void playRoundRobin(int botCount, int pairCount) {
    for (int bot = 0; bot < botCount; ++bot) {
      for (int opponent = 0; opponent < bot; ++opponent) playPairs(bot, opponent, pairCount);
    }
  }

  // Games are independent and have no draws.
  void playPairs(int bot, int opponent, int64_t pairCount) {
    const double winProbability = convertEloToScore(elos_[bot] - elos_[opponent]);
    OutcomeCounts countsByWins(kGamesPerPair + 1);
    for (int64_t pair = 0; pair < pairCount; ++pair) {
      int winCount = 0;
      for (int game = 0; game < kGamesPerPair; ++game)
        winCount += random_.nextFloat() < winProbability ? 1 : 0;
      ++countsByWins[winCount];
    }
    table_.addOutcomes(bot, opponent, countsByWins);
    gameCount_ += static_cast<double>(pairCount * kGamesPerPair);
  }

  Random random_;
  std::vector<double> elos_;
  PairingTable table_;
  double gameCount_ = 0;
};

}  // namespace

LeagueSimulationResult simulateLeague(Schedule schedule, double eloRange, int trialCount) {
  LeagueSimulationResult result{0, 0};
  for (int trial = 0; trial < trialCount; ++trial) {
    SimulatedLeague league(eloRange, trial);
    league.playUntilRated(schedule);
    result.meanGameCount += league.getGameCount() / trialCount;
    if (std::abs(league.computeNewBotError()) <= kTargetEloError) result.coverage += 1.0 / trialCount;
  }
  return result;
}

}  // namespace turf
