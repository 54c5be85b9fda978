// All reported match statistics, accumulated one group at a time without storing the groups.
#pragma once

#include <algorithm>
#include <array>

#include "arena/match/breakdown.hpp"
#include "arena/stats/turn_times.hpp"

namespace turf {

struct BotStatistics {
  std::array<int64_t, kForfeitReasonNames.size()> gameCountsByReason{};  // indexed by ForfeitReason
  int64_t skippedOrderCount = 0;
  int64_t blockedMoveCount = 0;
  int64_t excusedTurnCount = 0;
  int64_t excusedGameCount = 0;  // games with an excused turn
  double excusedMs = 0;
  double maxFirstTurnMs = 0;
  double maxTurnMs = 0;  // this and the following fields exclude first turns
  double totalTurnMs = 0;
  int64_t turnCount = 0;
  TurnTimeHistogram turnTimes;

  void addGame(const SideResult& result, int gameTurnCount);
  int64_t getForfeitCount() const;
  int64_t getForfeitCount(ForfeitReason reason) const {
    return gameCountsByReason[static_cast<size_t>(reason)];
  }
  double getMeanTurnMs() const { return turnCount > 0 ? totalTurnMs / static_cast<double>(turnCount) : 0; }
  // Returns the 99.9th percentile of the turn time, capped at maxTurnMs.
  double getP999TurnMs() const;
};

struct Forfeit {
  int side;
  ForfeitReason reason;
  std::string detail;
  int64_t seed;
  int seat;
  int turn;  // 1-based
};

std::vector<Forfeit> listForfeits(const GroupResult& group);

// A map on which A lost at least one game.
struct LostMap {
  int64_t seed;
  Attributes attributes;
  int halfPoints;
  double marginSum;
  std::vector<double> margins;  // indexed by A's seat
  int worstRotation;
};

// A summary has two roles, A and B, however many seats each one fills.
constexpr int kRoleCount = 2;

class MatchStatistics {
 public:
  static constexpr size_t kMaxWorstMaps = 10;
  static constexpr size_t kMaxListedForfeits = 100;

  MatchStatistics(const GameConfig& gameConfig, const Matchup& matchup);
  void addGroup(const GroupResult& group);

  const Outcomes& getOutcomes() const { return outcomes_; }
  const Breakdown& getBreakdown() const { return breakdown_; }
  // `role` is kA for the matchup's own sides, or kB for its opponents.
  const BotStatistics& getBotStatistics(int role) const { return botStatistics_[role]; }
  int getRole(int side) const { return matchup_.ownSides[side] ? kA : kB; }
  // Returns up to kMaxWorstMaps maps, ascending by half points and then by total margin.
  const std::vector<LostMap>& getWorstMaps() const { return worstMaps_; }
  // Returns the first kMaxListedForfeits forfeits.
  const std::vector<Forfeit>& getForfeits() const { return forfeits_; }

 private:
  void updateWorstMaps(const GroupResult& group);

  Matchup matchup_;
  DuplicateGroupDetector duplicateDetector_;
  Outcomes outcomes_;
  Breakdown breakdown_;
  std::array<BotStatistics, kRoleCount> botStatistics_;
  std::vector<LostMap> worstMaps_;
  std::vector<Forfeit> forfeits_;
};

}  // namespace turf
