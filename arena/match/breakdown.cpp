#include "arena/match/breakdown.hpp"

#include <ranges>

namespace turf {

Breakdown::Breakdown(const GameTraits& traits, int seatCount)
    : traits_(&traits), classOutcomes_(traits.classes.size()), seatOutcomes_(seatCount) {}

void Breakdown::addGroup(const GroupResult& group, const Matchup& matchup, bool isDuplicate) {
  for (const auto& [attributeClass, outcomes] : std::views::zip(traits_->classes, classOutcomes_)) {
    if (attributeClass.containsSeed(group.attributes)) outcomes.addGroup(group, matchup, isDuplicate);
  }
  const int seatCount = group.getSeatCount();
  for (int side = 0; side < seatCount; ++side) {
    const Matchup sideMatchup{SideSet().set(side), matchup.opponentSides};
    for (int rotation = 0; matchup.ownSides[side] && rotation < seatCount; ++rotation) {
      auto& [counts, distinctCounts] = seatOutcomes_[mapSideToSeat(side, rotation, seatCount)];
      counts.resize(2 * sideMatchup.getComparisonCount() + 1);
      distinctCounts.resize(counts.size());
      const int halfPoints = group.games[rotation].getHalfPoints(sideMatchup);
      ++counts[halfPoints];
      if (!isDuplicate) ++distinctCounts[halfPoints];
    }
  }
}

std::vector<BreakdownRow> Breakdown::buildRows() const {
  std::vector<BreakdownRow> rows;
  for (const auto& [attributeClass, outcomes] : std::views::zip(traits_->classes, classOutcomes_)) {
    if (outcomes.getGameCount() == 0) continue;
    rows.push_back({attributeClass.dimension, attributeClass.label, outcomes.getGameCount(),
                    outcomes.computeEloEstimate()});
  }
  for (size_t seat = 0; seat < seatOutcomes_.size(); ++seat) {
    const auto& [counts, distinctCounts] = seatOutcomes_[seat];
    if (counts.empty()) continue;
    SampleMoments moments = computeMoments(distinctCounts);
    moments.mean = computeMoments(counts).mean;
    rows.push_back({"seat", std::to_string(seat), sumCounts(counts), estimateElo(moments)});
  }
  return rows;
}

}  // namespace turf
