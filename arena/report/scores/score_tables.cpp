#include "arena/report/scores/score_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "arena/report/scores/classifier.hpp"
#include "arena/report/scores/filter.hpp"
#include "arena/report/scores/game_variables.hpp"
#include "arena/report/scores/score_accumulator.hpp"
#include "arena/storage/games.hpp"
#include "arena/text/parse_value.hpp"
#include "arena/text/strings.hpp"
#include "arena/text/suggestion.hpp"

namespace turf {
namespace {

// Bounds on the sample from which variable names and class boundaries are chosen.
constexpr size_t kMaxSampledRunCount = 100;
constexpr int64_t kMaxSampledGroupCount = 1000;
// Bounds on the default dimensions of each kind, and on the distinct texts of one.
constexpr size_t kMaxDefaultDimensionCount = 12;
constexpr size_t kMaxDefaultTextCount = 12;

struct Dimension {
  Variable variable;
  Classifier classifier;
  bool isMetric;
  bool hasValue = false;
};

struct Condition {
  Variable variable;
  Filter filter;
  bool hasValue = false;
};

struct TableAccumulator {
  ScoreAccumulator total;
  std::vector<std::vector<ScoreAccumulator>> classes;  // indexed by dimension and class

  void addSample(const ScoreSample& sample, const std::vector<size_t>& classIndexes) {
    total.addSample(sample);
    classes.resize(classIndexes.size());
    for (auto&& [accumulators, classIndex] : std::views::zip(classes, classIndexes)) {
      if (classIndex >= accumulators.size()) accumulators.resize(classIndex + 1);
      accumulators[classIndex].addSample(sample);
    }
  }
};

// What the scans found, for reporting an unknown variable.
struct VariableUsage {
  std::set<std::string> knownNames;
  std::set<std::string> resolvedNames;
};

// Evaluates a query on runs of one game.
class ScoreScan {
 public:
  ScoreScan(const Store& store, std::vector<const StoredRun*> runs, const ScoreQuery& query)
      : store_(store),
        runs_(std::move(runs)),
        query_(query),
        traits_(getGameTraits(runs_.front()->gameConfig.referee)) {
    for (const std::string& text : query.filters) {
      const Filter filter(text);
      conditions_.push_back({{filter.getVariableName(), traits_}, filter});
    }
    loadSample();
    chooseDimensions();
  }

  void addTables(bool includesBots, ScoreTables& tables, VariableUsage& usage) {
    const bool needsMetrics = isExternal() || std::ranges::any_of(dimensions_, &Dimension::isMetric) ||
                              std::ranges::any_of(conditions_, [&](const Condition& condition) {
                                return isMetric(condition.variable);
                              });
    GroupReader reader(store_, runs_.front()->getSeatCount(),
                       needsMetrics ? DetailLevel::kMetrics : DetailLevel::kAttributes);
    std::map<std::multiset<int64_t>, std::vector<const StoredRun*>> runsByLineup;
    for (const StoredRun* run : runs_)
      runsByLineup[run->listBotIds() | std::ranges::to<std::multiset<int64_t>>()].push_back(run);
    for (const auto& [lineup, runs] : runsByLineup) {
      DuplicateGroupDetector duplicateDetector(runs.size() > 1);
      const bool isSelfPlay = *lineup.begin() == *lineup.rbegin();
      for (const StoredRun* run : runs) scanRun(reader, *run, includesBots && !isSelfPlay, duplicateDetector);
    }
    for (const auto& [botId, accumulator] : accumulatorsByBot_) tables.byBot[botId] = buildTable(accumulator);
    for (const auto& [key, accumulator] : accumulatorsByRunSide_)
      tables.byRunSide[key] = buildTable(accumulator);
    addUsage(usage);
  }

 private:
  struct SampledGroup {
    const StoredRun* run;
    GroupResult group;
  };

  void loadSample() {
    const size_t stride = 1 + runs_.size() / kMaxSampledRunCount;
    const auto groupCount = static_cast<int64_t>(kMaxSampledGroupCount * stride / runs_.size());
    GroupReader reader(store_, runs_.front()->getSeatCount(), DetailLevel::kMetrics);
    for (const StoredRun* run : runs_ | std::views::stride(stride)) {
      const auto addGroup = [&](const GroupResult& group) {
        sample_.push_back({run, group});
        for (const auto& [name, value] : group.attributes) attributeNames_.insert(name);
        for (int rotation = 0; rotation < group.getSeatCount(); ++rotation)
          GameVariables(group, rotation).collectMetricNames(metricNames_);
      };
      reader.readGroups(run->id, addGroup, {}, groupCount);
    }
    // A referee's value is both a metric and, where a seed's games agree on it, an attribute. It counts as an
    // attribute only if every sampled seed has it as one.
    std::erase_if(attributeNames_, [&](const std::string& name) {
      const auto lacksAttribute = [&](const SampledGroup& sampled) {
        return findAttribute(sampled.group.attributes, name) == nullptr;
      };
      return isExternal() && std::ranges::any_of(sample_, lacksAttribute);
    });
  }

  bool isExternal() const { return !runs_.front()->gameConfig.referee.isBuiltin(); }

  bool isRepeatedAttribute(std::string_view metricName) const {
    return isExternal() && metricName.starts_with(kGameMetricPrefix) &&
           attributeNames_.contains(std::string(metricName.substr(kGameMetricPrefix.size())));
  }

  bool isMetric(const Variable& variable) const {
    return (variable.kind == Variable::Kind::kAttributeOrMetric ||
            variable.kind == Variable::Kind::kTurnCount) &&
           !attributeNames_.contains(variable.attribute);
  }

  // Returns the requested names, followed by any default ones.
  std::vector<Variable> listCandidates() const {
    std::vector<Variable> candidates;
    const auto addCandidate = [&](const std::string& name) {
      Variable variable(name, traits_);
      if (!std::ranges::contains(candidates, variable.attribute, &Variable::attribute))
        candidates.push_back(std::move(variable));
    };
    std::ranges::for_each(query_.dimensions, addCandidate);
    if (!query_.addsDefaultDimensions) return candidates;
    for (const AttributeClass& attributeClass : traits_.classes) addCandidate(attributeClass.dimension);
    if (traits_.classes.empty())
      std::ranges::for_each(attributeNames_ | std::views::take(kMaxDefaultDimensionCount), addCandidate);
    addCandidate(kSeatVariable);
    int64_t gameCount = 0;
    for (const StoredRun* run : runs_) gameCount += run->getStoredGameCount();
    if (gameCount > kMaxAutomaticMetricGameCount) return candidates;
    const auto isNew = [this](const std::string& name) { return !isRepeatedAttribute(name); };
    std::ranges::for_each(
        metricNames_ | std::views::filter(isNew) | std::views::take(kMaxDefaultDimensionCount), addCandidate);
    return candidates;
  }

  // Returns the sampled values of each of `variables`.
  std::vector<std::vector<AttributeValue>> collectValues(const std::vector<Variable>& variables) {
    std::vector<std::vector<AttributeValue>> values(variables.size());
    for (const auto& [run, group] : sample_) {
      forEachSelectedSeat(group, listPerspectives(*run),
                          [&](const GameVariables& game, int /*rotation*/, const Perspective& perspective) {
                            for (size_t index = 0; index < variables.size(); ++index) {
                              if (auto value = game.findValue(variables[index], perspective))
                                values[index].push_back(std::move(*value));
                            }
                          });
    }
    return values;
  }

  static bool isInformative(const Variable& variable, const std::vector<AttributeValue>& values) {
    const std::set distinctValues(values.begin(), values.end());
    const size_t textCount = std::ranges::count_if(distinctValues, [](const AttributeValue& value) {
      return std::holds_alternative<std::string>(value);
    });
    return variable.kind != Variable::Kind::kSeed && distinctValues.size() > 1 &&
           textCount <= kMaxDefaultTextCount;
  }

  void chooseDimensions() {
    const std::vector<Variable> candidates = listCandidates();
    const std::vector<std::vector<AttributeValue>> sampleValues = collectValues(candidates);
    for (const auto& [variable, values] : std::views::zip(candidates, sampleValues)) {
      if (std::ranges::contains(query_.dimensions, variable.name) || isInformative(variable, values))
        dimensions_.push_back({variable, {traits_, variable.attribute, values}, isMetric(variable)});
    }
  }

  // Calls visitSeat(game, rotation, perspective) for each seat of each game that passes the filters.
  template <class Visitor>
  void forEachSelectedSeat(const GroupResult& group, const std::vector<Perspective>& perspectives,
                           Visitor visitSeat) {
    for (int rotation = 0; rotation < group.getSeatCount(); ++rotation) {
      const GameVariables game(group, rotation);
      for (const Perspective& perspective : perspectives) {
        bool isSelected = true;
        for (auto& [variable, filter, hasValue] : conditions_) {
          const std::optional<AttributeValue> value = game.findValue(variable, perspective);
          hasValue = hasValue || value;
          isSelected = isSelected && value && filter.acceptsValue(*value);
        }
        if (isSelected) visitSeat(game, rotation, perspective);
      }
    }
  }

  void scanRun(GroupReader& reader, const StoredRun& run, bool includesBots,
               DuplicateGroupDetector& lineupDetector) {
    const bool isDetailed = query_.detailedRunIds.contains(run.id);
    if (!isDetailed && !includesBots) return;
    std::array<TableAccumulator*, kMaxSeatCount> botTables{};
    std::array<TableAccumulator*, kMaxSeatCount> runTables{};
    for (int side = 0; side < run.getSeatCount(); ++side) {
      if (includesBots) botTables[side] = &accumulatorsByBot_[run.bots[side].id];
      if (isDetailed)
        runTables[side] =
            &accumulatorsByRunSide_[{run.id, createMatchup(run.listBotIds(), side).getFirstOwnSide()}];
    }
    const std::vector<Perspective> perspectives = listPerspectives(run);
    DuplicateGroupDetector runDetector(!run.gameConfig.mapSource.isGenerated());
    std::vector<size_t> classIndexes(dimensions_.size());
    reader.readGroups(run.id, [&](const GroupResult& group) {
      ++groupNumber_;
      const bool isDuplicateInRun = runDetector.checkAndInsert(group);
      const bool isDuplicateInLineup = lineupDetector.checkAndInsert(group) || isDuplicateInRun;
      forEachSelectedSeat(
          group, perspectives, [&](const GameVariables& game, int rotation, const Perspective& perspective) {
            for (auto&& [dimension, classIndex] : std::views::zip(dimensions_, classIndexes)) {
              const std::optional<AttributeValue> value = game.findValue(dimension.variable, perspective);
              dimension.hasValue = dimension.hasValue || value;
              classIndex = dimension.classifier.classifyValue(value);
            }
            hasSelectedGame_ = true;
            const double score = group.games[rotation].getHalfPoints(perspective.matchup) /
                                 (2.0 * perspective.matchup.getComparisonCount());
            if (includesBots)
              botTables[perspective.side]->addSample({groupNumber_, rotation, isDuplicateInLineup, score},
                                                     classIndexes);
            if (isDetailed)
              runTables[perspective.side]->addSample({groupNumber_, rotation, isDuplicateInRun, score},
                                                     classIndexes);
          });
    });
  }

  ScoreTable buildTable(const TableAccumulator& accumulator) const {
    ScoreTable table{accumulator.total.getGameCount(), accumulator.total.computeEstimate(), {}, {}};
    for (const auto& [dimension, classes] : std::views::zip(dimensions_, accumulator.classes)) {
      std::vector<BreakdownRow> rows;
      for (const size_t classIndex : dimension.classifier.listClasses()) {
        if (classIndex >= classes.size() || classes[classIndex].getGameCount() == 0) continue;
        rows.push_back({dimension.variable.name, dimension.classifier.getLabel(classIndex),
                        classes[classIndex].getGameCount(), classes[classIndex].computeEstimate()});
      }
      if (!dimension.isMetric) {
        table.attributeRows.append_range(rows);
      } else if (rows.size() > 1 || std::ranges::contains(query_.dimensions, dimension.variable.name)) {
        table.metricRows.append_range(rows);
      }
    }
    return table;
  }

  void addUsage(VariableUsage& usage) const {
    usage.knownNames.insert_range(attributeNames_);
    usage.knownNames.insert_range(metricNames_);
    for (const Condition& condition : conditions_) {
      if (condition.hasValue) usage.resolvedNames.insert(condition.variable.name);
    }
    for (const std::string& name : query_.dimensions) {
      const auto hasName = [&](const Dimension& dimension) {
        return dimension.hasValue && dimension.variable.attribute == Variable(name, traits_).attribute;
      };
      if (!hasSelectedGame_ || std::ranges::any_of(dimensions_, hasName)) usage.resolvedNames.insert(name);
    }
  }

  const Store& store_;
  std::vector<const StoredRun*> runs_;
  const ScoreQuery& query_;
  const GameTraits& traits_;
  std::vector<Condition> conditions_;
  std::vector<Dimension> dimensions_;
  std::vector<SampledGroup> sample_;
  std::set<std::string> attributeNames_;  // this and metricNames_ are those of the sample
  std::set<std::string> metricNames_;
  int64_t groupNumber_ = 0;
  bool hasSelectedGame_ = false;
  std::map<int64_t, TableAccumulator> accumulatorsByBot_;
  std::map<std::pair<int64_t, int>, TableAccumulator> accumulatorsByRunSide_;
};

void checkVariableName(const std::string& optionName, const std::string& name, const VariableUsage& usage) {
  if (usage.resolvedNames.contains(name)) return;
  std::vector<std::string> names = listFixedVariableNames();
  for (const std::string& knownName : usage.knownNames) names.push_back(truncateForDisplay(knownName));
  std::erase(names, name);
  throw UsageError(fmt::format("--{}: no selected game has an attribute or metric '{}'{}", optionName,
                               truncateForDisplay(name), formatSuggestion(name, names)));
}

}  // namespace

ScoreTables computeScoreTables(const Store& store, std::span<const StoredRun> runs, const ScoreQuery& query) {
  std::map<std::pair<std::string, int>, std::vector<const StoredRun*>> runsByGame;
  for (const StoredRun& run : runs) {
    if (query.detailedRunIds.contains(run.id) ||
        run.gameConfig.referee.isSameGame(runs.front().gameConfig.referee))
      runsByGame[{run.gameConfig.referee.digest, run.getSeatCount()}].push_back(&run);
  }
  ScoreTables tables;
  VariableUsage usage;
  for (const auto& [game, gameRuns] : runsByGame)
    ScoreScan(store, gameRuns, query).addTables(gameRuns.front() == runs.data(), tables, usage);
  for (const std::string& text : query.filters)
    checkVariableName("where", Filter(text).getVariableName(), usage);
  for (const std::string& name : query.dimensions) checkVariableName("by", name, usage);
  return tables;
}

}  // namespace turf
