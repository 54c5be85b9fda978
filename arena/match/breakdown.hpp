// A bot's results grouped by seed attribute and by seat.
#pragma once

#include <string>
#include <vector>

#include "arena/game/game_traits.hpp"
#include "arena/match/outcomes.hpp"

namespace turf {

struct BreakdownRow {
  std::string dimension;  // an AttributeClass's, or "seat"
  std::string label;      // such as "16-19"
  int64_t gameCount;
  EloEstimate estimate;
};

class Breakdown {
 public:
  // `traits` must outlive the breakdown.
  Breakdown(const GameTraits& traits, int seatCount);

  void addGroup(const GroupResult& group, const Matchup& matchup, bool isDuplicate);
  // Returns one row per non-empty class, grouped by dimension.
  std::vector<BreakdownRow> buildRows() const;

 private:
  struct SeatOutcomes {
    OutcomeCounts counts;
    OutcomeCounts distinctCounts;
  };

  const GameTraits* traits_;
  std::vector<Outcomes> classOutcomes_;
  std::vector<SeatOutcomes> seatOutcomes_;
};

}  // namespace turf
