// Selects the games that most reduce the uncertainty about the newest and best bots. See docs/league.md.
#pragma once

#include <map>

#include "arena/stats/ratings.hpp"

namespace turf {

// The outcomes between every two bots, which are identified by index.
class PairingTable {
 public:
  // `groupCounts` is from the perspective of `bot`.
  void addOutcomes(int bot, int opponent, OutcomeCounts groupCounts);
  std::vector<Pairing> listPairings() const;
  int64_t countGroups(int bot) const;

 private:
  std::map<std::pair<int, int>, OutcomeCounts> counts_;  // the lower index is first
};

struct MatchProposal {
  std::vector<int> bots;  // distinct and ascending
  int64_t groupCount;     // how many groups can be played before the choice should be revised
};

// `activeBots` lists at least two indexes below botCount, the oldest bot first. Proposes seatCount bots, or
// two if there are fewer than that. Deterministic.
MatchProposal proposeMatch(int botCount, const PairingTable& table, const std::vector<int>& activeBots,
                           int seatCount);

}  // namespace turf
