// Builders for the sections of a report.
#pragma once

#include "arena/report/html/blocks.hpp"
#include "arena/report/html/embedded_games.hpp"
#include "arena/report/scores/metric_means.hpp"
#include "arena/report/scores/score_tables.hpp"
#include "arena/storage/analysis.hpp"
#include "arena/storage/tunings.hpp"

namespace turf {

// What a report loads once for all of its sections.
struct SectionInputs {
  ScoreQuery query;
  ScoreTables scores;
  LossLists losses;
  std::vector<MetricTotal> metricTotals;
};

Section buildStandingsSection(const Standings& standings);
std::vector<Block> buildMetricBlocks(const MetricMeans& means);
// One bot's results against all its opponents.
Section buildBotSection(const Standings::Row& row, const SectionInputs& inputs);
Section buildRunSection(const Store& store, const StoredRun& run, const SectionInputs& inputs);
Section buildTuningSection(const StoredTuning& tuning);
// `runPath` is an output directory of `turf train`, or its curve.jsonl. Throws std::runtime_error with the
// line number of an invalid row.
Section buildTrainingSection(const std::string& runPath);

}  // namespace turf
