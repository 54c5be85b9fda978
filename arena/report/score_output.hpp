// Text and JSON output of metric means and of filtered or grouped scores.
#pragma once

#include "arena/report/scores/metric_means.hpp"
#include "arena/report/scores/score_tables.hpp"
#include "arena/util/json.hpp"

namespace turf {

// A header, followed by one row per bot.
using MetricGrid = std::vector<std::vector<std::string>>;
// Splits the metrics into grids of a few columns each.
std::vector<MetricGrid> buildMetricGrids(const MetricMeans& means);
// Returns an empty string if there are no metrics.
std::string formatMetricMeans(const MetricMeans& means);
Json toJson(const MetricMeans& means);

// Returns text such as " where width>15 and seat=0", or an empty string.
std::string describeFilters(const ScoreQuery& query);
std::string formatScoreTable(const std::string& botName, const ScoreTable& table, const ScoreQuery& query);
Json toJson(const std::string& botName, const ScoreTable& table);

}  // namespace turf
