#include <fmt/core.h>

#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "arena/report/html/sections.hpp"
#include "arena/text/strings.hpp"
#include "arena/util/input_file.hpp"
#include "maps/text_file.hpp"

namespace turf {
namespace {

constexpr int kCurveVersion = 1;
constexpr size_t kMaxCurveOpponents = 100;

struct CurveDefinition {
  const char* key;
  const char* title;
  bool isPerOpponent;
};
constexpr std::array<CurveDefinition, 5> kCurves = {{{"elo", "Elo against each opponent", true},
                                                     {"margin", "Margin in tiles", true},
                                                     {"entropy", "Entropy of the policy", false},
                                                     {"divergence", "KL divergence of the policy", false},
                                                     {"turns", "Turns per game", false}}};

// For each entry of kCurves, the chart's lines keyed by name.
using CurveCharts = std::array<std::map<std::string, ChartLine>, kCurves.size()>;

void addCurvePoints(const Json& row, CurveCharts& charts) {
  if (row.at("version") != kCurveVersion) {
    throw std::runtime_error(fmt::format("\"version\": expected {}, got {}", kCurveVersion,
                                         truncateForDisplay(row.at("version").dump())));
  }
  for (size_t curveIndex = 0; curveIndex < kCurves.size(); ++curveIndex) {
    const auto [key, title, isPerOpponent] = kCurves[curveIndex];
    for (const Json& entry : isPerOpponent ? row.at("ratings") : Json::array({row})) {
      const std::string name = isPerOpponent ? entry.at("opponent").get<std::string>() : title;
      ChartLine& line = charts[curveIndex].try_emplace(name, ChartLine{name}).first->second;
      line.points.push_back({row.at("samples").get<double>(), entry.at(key).get<double>()});
      if (charts[curveIndex].size() > kMaxCurveOpponents)
        throw std::runtime_error(
            fmt::format("\"ratings\": expected at most {} opponents", kMaxCurveOpponents));
    }
  }
}

}  // namespace

Section buildTuningSection(const StoredTuning& tuning) {
  Section section{"Tuning of " + tuning.botSpec};
  TableBlock table{{"Parameter", "From", tuning.tunedValues.empty() ? "So far" : "To", "Meaning"}};
  for (size_t index = 0; index < tuning.parameters.size(); ++index) {
    const ParameterInfo& parameter = tuning.parameters[index];
    ChartLine line{parameter.name, {{0, parameter.defaultValue}}};
    for (const TuningPoint& point : tuning.trajectory)
      line.points.push_back(
          {static_cast<double>(tuning.gamesPerGroup * point.groupCount), point.values.at(index)});
    const double finalValue =
        tuning.tunedValues.empty() ? line.points.back()[1] : tuning.tunedValues.at(index);
    table.rows.push_back({{parameter.name},
                          {fmt::format("{:.4g}", parameter.defaultValue)},
                          {fmt::format("{:.4g}", finalValue)},
                          {parameter.description}});
    section.blocks.push_back({parameter.name, LineChartBlock{"games", "", {line}}});
  }
  const std::string title = tuning.confirmationRunId
                                ? fmt::format("Tested in run {}", *tuning.confirmationRunId)
                                : "Not yet tested";
  section.blocks.insert(section.blocks.begin(), {title, table});
  return section;
}

Section buildTrainingSection(const std::string& runPath) {
  const std::string path = std::filesystem::is_directory(runPath) ? runPath + "/curve.jsonl" : runPath;
  const std::string text = readInputFile(path, kMaxJsonMegabytes);
  CurveCharts charts;
  int lineNumber = 0;
  for (std::string_view remainingText = text; !remainingText.empty();) {
    const std::string source = fmt::format("{}: line {}", path, ++lineNumber);
    const std::string_view line = boost::trim_copy(consumeLine(remainingText));
    if (line.empty()) continue;
    const Json row = parseJson(line, source);
    try {
      addCurvePoints(row, charts);
    } catch (const std::exception& error) {
      throw std::runtime_error(fmt::format("{} is not a valid training log row: {}", source, error.what()));
    }
  }
  Section section{"Training: " + runPath};
  for (size_t curveIndex = 0; curveIndex < kCurves.size(); ++curveIndex) {
    LineChartBlock chart{"positions", ""};
    for (const auto& [name, line] : charts[curveIndex]) chart.lines.push_back(line);
    if (!chart.lines.empty()) section.blocks.push_back({kCurves[curveIndex].title, chart});
  }
  if (section.blocks.empty()) throw std::runtime_error(path + ": expected at least one training log row");
  return section;
}

}  // namespace turf
