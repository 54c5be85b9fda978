// Each numeric metric's mean by bot, from the runs' totals.
#pragma once

#include <map>
#include <span>

#include "arena/storage/run_totals.hpp"
#include "arena/storage/store.hpp"

namespace turf {

struct MetricMean {
  int64_t valueCount;
  double mean;
  // Half the width of the 95% interval, or infinity for a single group. It assumes the worst case, in which
  // all values of a group are equal.
  double error;
};

// Keyed by metric name, such as "player.depth", and then by bot name.
using MetricMeans = std::map<std::string, std::map<std::string, MetricMean>>;

// `totals` is from loadMetricTotals. A referee's metric counts for every bot of the game, and replaces the
// bots' own of the same name.
MetricMeans computeMetricMeans(const std::vector<MetricTotal>& totals, std::span<const StoredRun> runs);

}  // namespace turf
