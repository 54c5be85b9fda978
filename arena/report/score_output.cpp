#include "arena/report/score_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>

#include "arena/report/match_json.hpp"
#include "arena/report/match_text.hpp"
#include "arena/text/strings.hpp"

namespace turf {
namespace {

std::string formatMetricMean(const MetricMean& metric) {
  std::string mean = fmt::format("{:.6g}", metric.mean);
  if (!std::isfinite(metric.error)) return mean;
  // Two significant digits, without an exponent for an error such as 1200.
  return fmt::format("{} ± {:g}", mean, std::stod(fmt::format("{:.2g}", metric.error)));
}

}  // namespace

std::vector<MetricGrid> buildMetricGrids(const MetricMeans& means) {
  constexpr int kMetricsPerGrid = 5;
  std::vector<MetricGrid> grids;
  for (const auto& metrics : means | std::views::chunk(kMetricsPerGrid)) {
    MetricGrid& grid = grids.emplace_back(1, std::vector<std::string>{"bot"});
    std::set<std::string> botNames;
    for (const auto& [metricName, meansByBot] : metrics) {
      grid.front().push_back(metricName);
      botNames.insert_range(meansByBot | std::views::keys);
    }
    for (const std::string& botName : botNames) {
      std::vector<std::string>& row = grid.emplace_back(1, botName);
      for (const auto& [metricName, meansByBot] : metrics)
        row.push_back(meansByBot.contains(botName) ? formatMetricMean(meansByBot.at(botName)) : "-");
    }
  }
  return grids;
}

std::string formatMetricMeans(const MetricMeans& means) {
  const auto formatRow = [](const std::vector<std::string>& row) {
    return row | std::views::transform(truncateForDisplay) | std::ranges::to<std::vector>();
  };
  std::string text = means.empty() ? "" : "\nMean of each metric, with its 95% interval:\n";
  for (const MetricGrid& grid : buildMetricGrids(means)) {
    TextTable table(formatRow(grid.front()), "l");
    for (const std::vector<std::string>& row : grid | std::views::drop(1)) table.addRow(formatRow(row));
    text += '\n' + table.toPlainText();
  }
  return text;
}

Json toJson(const MetricMeans& means) {
  Json list = Json::array();
  for (const auto& [metricName, meansByBot] : means) {
    for (const auto& [botName, metric] : meansByBot) {
      list.push_back({{"bot", botName},
                      {"metric", metricName},
                      {"count", metric.valueCount},
                      {"mean", metric.mean},
                      {"mean_error", metric.error}});
    }
  }
  return list;
}

std::string describeFilters(const ScoreQuery& query) {
  if (query.filters.empty()) return "";
  return replaceControlCharacters(fmt::format(" where {}", fmt::join(query.filters, " and ")));
}

std::string formatScoreTable(const std::string& botName, const ScoreTable& table, const ScoreQuery& query) {
  const std::string title = truncateForDisplay(botName) + describeFilters(query);
  if (table.gameCount == 0) return title + ": no games\n";
  const std::vector<BreakdownRow> rows = table.listRows();
  return fmt::format("{}: {} of {} games ({}), {} Elo\n{}", title, formatPercent(table.estimate.score),
                     table.gameCount, formatScoreInterval(table.estimate), formatElo(table.estimate),
                     rows.empty() ? "" : '\n' + buildBreakdownTable(rows).toPlainText());
}

Json toJson(const std::string& botName, const ScoreTable& table) {
  Json value = table.gameCount > 0 ? toJson(table.estimate) : Json::object();
  value.update({{"bot", botName}, {"games", table.gameCount}, {"breakdown", toJson(table.listRows())}});
  return value;
}

}  // namespace turf
