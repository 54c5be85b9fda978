#include "arena/report/tuning_report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/process/command_line.hpp"
#include "arena/report/match_json.hpp"
#include "arena/report/match_text.hpp"

namespace turf {
namespace {

std::vector<double> getLatestValues(const TunableBot& tunable, const StoredTuning& tuning) {
  if (!tuning.tunedValues.empty()) return tuning.tunedValues;
  return tuning.trajectory.empty() ? tunable.getInitialValues() : tuning.trajectory.back().values;
}

int64_t countPlayedGames(const StoredTuning& tuning) {
  return tuning.trajectory.empty() ? 0 : tuning.gamesPerGroup * tuning.trajectory.back().groupCount;
}

void printJson(const TunableBot& tunable, const TuningResult& result) {
  const std::vector<double> values = getLatestValues(tunable, result.tuning);
  Json value = {{"tuning", result.tuning.id},
                {"games", countPlayedGames(result.tuning)},
                {"bot", tunable.formatSpec(values)},
                {"confirmed", result.isConfirmed()},
                {"confirmation", result.confirmation ? toJson(*result.confirmation) : Json()}};
  if (const std::optional<PoolComparison>& pool = result.poolComparison) {
    value["pool"] = {{"start_score", pool->startScore},
                     {"tuned_score", pool->tunedScore},
                     {"difference_error", pool->differenceError}};
  }
  for (size_t index = 0; index < values.size(); ++index) {
    const ParameterInfo& parameter = tunable.getParameters()[index];
    value["start"][parameter.name] = parameter.defaultValue;
    value["tuned"][parameter.name] = parseJson(formatParameter(parameter, values[index]), parameter.name);
  }
  fmt::print("{}\n", formatJson(value));
}

void printText(const TunableBot& tunable, const TuningResult& result, const std::string& resultsFile) {
  const StoredTuning& tuning = result.tuning;
  const std::vector<double> values = getLatestValues(tunable, tuning);
  TextTable table({"parameter", "start", "tuned", "minimum", "maximum"}, "l");
  for (size_t index = 0; index < values.size(); ++index) {
    const ParameterInfo& parameter = tunable.getParameters()[index];
    std::vector<std::string> row = {parameter.name};
    for (const double value : {parameter.defaultValue, values[index], parameter.minimum, parameter.maximum}) {
      row.push_back(formatParameter(parameter, value));
    }
    table.addRow(row);
  }
  fmt::print("Tuning {}: {} of {} games\n\n{}\n  {}\n\n", tuning.id, countPlayedGames(tuning),
             tuning.gamesPerGroup * tuning.plannedGroupCount, table.toPlainText(),
             tunable.formatSpec(values));
  if (!result.confirmation || result.confirmation->interrupted) {
    fmt::print("Interrupted. The same command resumes it.\n");
    return;
  }
  fmt::print("{}\n", formatSummary(*result.confirmation, false));
  if (const std::optional<PoolComparison>& pool = result.poolComparison) {
    fmt::print(
        "Against the pool, the result scored {} and the start {}; the difference has an error of {}.\n",
        formatPercent(pool->tunedScore), formatPercent(pool->startScore),
        formatPercent(pool->differenceError));
  }
  if (result.isConfirmed()) {
    fmt::print("Confirmed on fresh maps. To make these the defaults:\n  turf apply {} --tuning {}{}\n",
               quoteShellArgument(resultsFile), tuning.id,
               tuning.parameters.front().file.empty() ? " --source FILE" : "");
  } else {
    fmt::print("Not confirmed: on fresh maps the result is not clearly better than the start.\n");
  }
}

}  // namespace

void printTuning(const TunableBot& tunable, const TuningResult& result, const std::string& resultsFile,
                 bool asJson) {
  asJson ? printJson(tunable, result) : printText(tunable, result, resultsFile);
}

}  // namespace turf
