// Renders stored results as one HTML page.
#pragma once

#include <string>
#include <vector>

#include "arena/report/scores/score_tables.hpp"

namespace turf {

constexpr int kDefaultReportReplayCount = 24;

struct ReportOptions {
  std::vector<int64_t> runIds;  // if not empty, the ratings and tunings are omitted
  std::string anchor;           // the bot whose Elo is fixed at 0
  std::string bot;              // if not empty, only this bot's runs are included
  ScoreQuery query;             // for the charts of scores
  int maxReplayCount = kDefaultReportReplayCount;
  std::vector<std::string> trainingLogs;
};

// `store` may be null, for a report that has only training curves.
std::string formatReportPage(const Store* store, const ReportOptions& options);

}  // namespace turf
