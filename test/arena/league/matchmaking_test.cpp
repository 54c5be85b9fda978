#include "arena/league/matchmaking.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "arena/league/league_simulation.hpp"

namespace turf {
namespace {

using testing::Contains;
using testing::ElementsAre;

// Bots 0 to 3 in descending strength.
PairingTable createLadder() {
  PairingTable table;
  for (int bot = 0; bot < 3; ++bot) table.addOutcomes(bot, bot + 1, {10, 40, 50});
  return table;
}

TEST(Matchmaking, ConnectsNewBotToBestBot) {
  EXPECT_THAT(proposeMatch(5, createLadder(), {3, 2, 1, 0, 4}, 2).bots, ElementsAre(0, 4));
}

TEST(Matchmaking, ProposesOnlyActiveBots) {
  EXPECT_THAT(proposeMatch(5, createLadder(), {3, 1}, 2).bots, ElementsAre(1, 3));
}

TEST(Matchmaking, FillsSeatsWithDistinctBotsIfThereAreEnough) {
  EXPECT_THAT(proposeMatch(4, createLadder(), {0, 1, 2, 3}, 4).bots, ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(proposeMatch(4, createLadder(), {0, 1, 2}, 4).bots, testing::SizeIs(2));
}

TEST(Matchmaking, NewBotThatAlwaysLosesDoesNotStarveOthers) {
  PairingTable table = createLadder();
  for (int bot = 0; bot < 4; ++bot) table.addOutcomes(4, bot, {1000, 0, 0});
  EXPECT_THAT(proposeMatch(5, table, {0, 1, 2, 3, 4}, 2).bots, testing::Not(Contains(4)));
}

TEST(Matchmaking, RatesNewBotInFewerGamesThanOtherSchedules) {
  const auto countGames = [](Schedule schedule) { return simulateLeague(schedule, 800, 1).meanGameCount; };
  const double gameCount = countGames(Schedule::kContinuous);
  EXPECT_LT(2 * gameCount, countGames(Schedule::kRoundRobin));
  EXPECT_LT(gameCount, countGames(Schedule::kRandomQuota));
}

TEST(Ratings, IntervalsAllowForCorrelatedPairingsOfOneGame) {
  const auto fitError = [](int botsPerGame) {
    return fitRatings(2, {{0, 1, {30, 40, 30}, botsPerGame}})[0].error;
  };
  EXPECT_NEAR(fitError(4), fitError(2) * std::numbers::sqrt2, 1e-9);
}

}  // namespace
}  // namespace turf
