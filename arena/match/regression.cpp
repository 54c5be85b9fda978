#include "arena/match/regression.hpp"

#include <numeric>

namespace turf {
namespace {

// The fraction of a bot's games that it forfeited for a reason other than a timeout. A bot that uses its
// whole turn can time out occasionally, so timeouts count only as ordinary losses.
double computeErrorRate(const BotStatistics& statistics) {
  const int64_t gameCount =
      std::reduce(statistics.gameCountsByReason.begin(), statistics.gameCountsByReason.end());
  return static_cast<double>(statistics.getForfeitCount() -
                             statistics.getForfeitCount(ForfeitReason::kTimeout)) /
         static_cast<double>(std::max<int64_t>(gameCount, 1));
}

}  // namespace

RegressionVerdict checkRegression(const MatchSummary& summary, double eloTolerance) {
  using enum RegressionVerdict;
  const BotStatistics& candidate = summary.statistics.getBotStatistics(kA);
  const bool forfeitedEveryGame = candidate.getForfeitCount(ForfeitReason::kNone) == 0;
  if (forfeitedEveryGame ||
      computeErrorRate(candidate) > computeErrorRate(summary.statistics.getBotStatistics(kB)))
    return kMoreForfeits;
  if (summary.getSprtResult() == SprtResult::kH0) return kSprtFailed;
  if (summary.getSprtResult() == SprtResult::kH1) return kSprtPassed;
  const EloEstimate estimate = summary.statistics.getOutcomes().computeEloEstimate();
  if (estimate.upperElo < -eloTolerance) return kWeaker;
  return estimate.lowerElo > 0 ? kStronger : kNoDifference;
}

}  // namespace turf
