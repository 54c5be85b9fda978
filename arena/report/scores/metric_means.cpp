#include "arena/report/scores/metric_means.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace turf {
namespace {

struct MetricSum {
  int64_t valueCount = 0;
  double groupCount = 0;
  double sum = 0;
  double squaredSum = 0;

  MetricMean computeMean() const {
    const double mean = sum / static_cast<double>(valueCount);
    const double variance = std::max(squaredSum / static_cast<double>(valueCount) - mean * mean, 0.0);
    return {valueCount, mean,
            groupCount > 1 ? kZ95 * std::sqrt(variance / (groupCount - 1))
                           : std::numeric_limits<double>::infinity()};
  }
};

using MetricSums = std::map<std::string, std::map<std::string, MetricSum>>;

void addRunTotals(std::span<const MetricTotal> totals, const StoredRun& run, MetricSums& sums) {
  const auto refereeTotals = std::ranges::equal_range(totals, kRefereeSide, {}, &MetricTotal::side);
  for (const MetricTotal& total : totals) {
    const bool isReferee = total.side == kRefereeSide;
    const auto hasSameName = [&](const MetricTotal& other) {
      return other.scope == total.scope && other.name == total.name;
    };
    if (!isReferee && std::ranges::any_of(refereeTotals, hasSameName)) continue;
    auto& sumsByBot = sums[total.scope + '.' + total.name];
    for (int side = 0; side < run.getSeatCount(); ++side) {
      const StoredBot& bot = run.bots[side];
      const bool isFirstSide = std::ranges::find(run.bots, bot.id, &StoredBot::id) == run.bots.begin() + side;
      if (isReferee ? !isFirstSide : side != total.side) continue;
      MetricSum& sum = sumsByBot[bot.name];
      sum.valueCount += total.count;
      sum.sum += total.sum;
      sum.squaredSum += total.squaredSum;
      if (isFirstSide) sum.groupCount += std::ceil(static_cast<double>(total.count) / run.getSeatCount());
    }
  }
}

}  // namespace

MetricMeans computeMetricMeans(const std::vector<MetricTotal>& totals, std::span<const StoredRun> runs) {
  MetricSums sums;
  for (const StoredRun& run : runs)
    addRunTotals(std::ranges::equal_range(totals, run.id, {}, &MetricTotal::runId), run, sums);
  MetricMeans means;
  for (const auto& [metricName, sumsByBot] : sums) {
    for (const auto& [botName, sum] : sumsByBot) means[metricName][botName] = sum.computeMean();
  }
  return means;
}

}  // namespace turf
