#include "arena/match/match_statistics.hpp"

#include <algorithm>
#include <numeric>

namespace turf {

int64_t BotStatistics::getForfeitCount() const {
  return std::accumulate(gameCountsByReason.begin(), gameCountsByReason.end(), int64_t{0}) -
         getForfeitCount(ForfeitReason::kNone);
}

double BotStatistics::getP999TurnMs() const {
  constexpr double kQuantile = 0.999;
  return std::min(turnTimes.computeQuantile(kQuantile), maxTurnMs);
}

void BotStatistics::addGame(const SideResult& result, int gameTurnCount) {
  ++gameCountsByReason[static_cast<size_t>(result.forfeitReason)];
  skippedOrderCount += result.skippedOrderCount;
  blockedMoveCount += result.blockedMoveCount;
  excusedTurnCount += result.excusedTurnCount;
  if (result.excusedTurnCount > 0) ++excusedGameCount;
  excusedMs += result.excusedMs;
  maxFirstTurnMs = std::max(maxFirstTurnMs, result.firstTurnMs);
  maxTurnMs = std::max(maxTurnMs, result.maxTurnMs);
  totalTurnMs += result.totalTurnMs;
  turnCount += std::max(gameTurnCount - 1, 0);
  turnTimes.addPacked(result.turnTimes);
}

std::vector<Forfeit> listForfeits(const GroupResult& group) {
  std::vector<Forfeit> forfeits;
  const int seatCount = group.getSeatCount();
  for (int rotation = 0; rotation < seatCount; ++rotation) {
    const GameResult& game = group.games[rotation];
    for (int side = 0; side < seatCount; ++side) {
      const SideResult& result = game.sides[side];
      if (result.forfeitReason == ForfeitReason::kNone) continue;
      forfeits.push_back(
          {side, result.forfeitReason, result.forfeitDetail, group.seed,
           mapSideToSeat(side, rotation, seatCount),
           // With more than two seats, a game goes on after a forfeit, whose turn is then unknown.
           seatCount == kMinSeatCount ? game.turnCount : 0});
    }
  }
  return forfeits;
}

MatchStatistics::MatchStatistics(const GameConfig& gameConfig, const Matchup& matchup)
    : matchup_(matchup),
      duplicateDetector_(!gameConfig.mapSource.isGenerated()),
      breakdown_(getGameTraits(gameConfig.referee), gameConfig.referee.seatCount) {
  outcomes_.resizeCounts(matchup, gameConfig.referee.seatCount);
}

void MatchStatistics::addGroup(const GroupResult& group) {
  const bool isDuplicate = duplicateDetector_.checkAndInsert(group);
  outcomes_.addGroup(group, matchup_, isDuplicate);
  breakdown_.addGroup(group, matchup_, isDuplicate);
  if (!isDuplicate) updateWorstMaps(group);
  for (const GameResult& game : group.games) {
    for (int side = 0; side < group.getSeatCount(); ++side)
      botStatistics_[getRole(side)].addGame(game.sides[side], game.turnCount);
  }
  for (Forfeit& forfeit : listForfeits(group)) {
    if (forfeits_.size() < kMaxListedForfeits) forfeits_.push_back(std::move(forfeit));
  }
}

void MatchStatistics::updateWorstMaps(const GroupResult& group) {
  const auto getSortKey = [](const LostMap& map) { return std::pair(map.halfPoints, map.marginSum); };
  const std::pair key(group.getHalfPoints(matchup_), group.getMargin(matchup_));
  const auto position = std::ranges::upper_bound(worstMaps_, key, {}, getSortKey);
  if (position == worstMaps_.end() && worstMaps_.size() == kMaxWorstMaps) return;

  const int seatCount = group.getSeatCount();
  const int firstSide = matchup_.getFirstOwnSide();
  std::vector<double> margins(seatCount);
  for (int rotation = 0; rotation < seatCount; ++rotation)
    margins[mapSideToSeat(firstSide, rotation, seatCount)] = group.games[rotation].getMargin(matchup_);
  const auto worstSeat = static_cast<int>(std::ranges::min_element(margins) - margins.begin());
  if (margins[worstSeat] >= 0) return;
  worstMaps_.insert(position, {group.seed, group.attributes, key.first, key.second, margins,
                               (worstSeat - firstSide + seatCount) % seatCount});
  if (worstMaps_.size() > kMaxWorstMaps) worstMaps_.pop_back();
}

}  // namespace turf
