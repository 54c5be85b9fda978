#include "arena/match/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace turf {

MatchSummary::MatchSummary(std::vector<std::string> botNames, std::vector<std::string> botSpecs,
                           GameConfig config, const Matchup& matchup)
    : sideNames(std::move(botNames)),
      sideSpecs(std::move(botSpecs)),
      gameConfig(std::move(config)),
      statistics(gameConfig, matchup) {
  std::array<std::vector<std::string>, kRoleCount> distinctNames;
  for (int side = 0; side < getSeatCount(); ++side) {
    std::vector<std::string>& roleNames = distinctNames[statistics.getRole(side)];
    if (!std::ranges::contains(roleNames, sideNames[side])) roleNames.push_back(sideNames[side]);
  }
  for (const int role : {kA, kB}) names[role] = fmt::format("{}", fmt::join(distinctNames[role], " and "));
}

void MatchSummary::addGroup(const GroupResult& group) {
  statistics.addGroup(group);
  if (test) test->addGroup(group.index, statistics.getOutcomes().distinctGroupCounts);
  endGroupIndex = group.index + 1;
}

}  // namespace turf
