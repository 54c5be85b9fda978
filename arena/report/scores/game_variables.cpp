#include "arena/report/scores/game_variables.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "arena/storage/run_totals.hpp"
#include "arena/util/json.hpp"

namespace turf {
namespace {

constexpr std::string_view kPlayerScope = "player";
constexpr std::string_view kGameScope = "game";
constexpr std::string_view kOpponentScope = "opponent";
constexpr std::string_view kTurnsScope = "turns";
constexpr char kScopeSeparator = '.';

// Removes the text up to the first separator from `name`, and returns it.
std::string_view consumeScope(std::string_view& name) {
  const size_t end = name.find(kScopeSeparator);
  if (end == std::string_view::npos) return {};
  return std::exchange(name, name.substr(end + 1)).substr(0, end);
}

}  // namespace

// In the order of Variable::Kind.
std::vector<std::string> listFixedVariableNames() { return {kSeatVariable, "seed", "turns", "opponent"}; }

std::vector<Perspective> listPerspectives(const StoredRun& run) {
  std::vector<Perspective> perspectives;
  perspectives.reserve(run.bots.size());
  for (int side = 0; side < run.getSeatCount(); ++side) {
    const SideSet opponentSides = createMatchup(run.listBotIds(), side).opponentSides;
    std::set<std::string> names;
    for (int other = 0; other < run.getSeatCount(); ++other) {
      if (opponentSides[other]) names.insert(run.bots[other].name);
    }
    perspectives.push_back(
        {side,
         {SideSet().set(side), opponentSides},
         names | std::views::join_with(std::string_view(" and ")) | std::ranges::to<std::string>()});
  }
  return perspectives;
}

Variable::Variable(std::string variableName, const GameTraits& traits)
    : name(std::move(variableName)), attribute(name) {
  const std::vector<std::string> fixedNames = listFixedVariableNames();
  kind = static_cast<Kind>(std::ranges::find(fixedNames, name) - fixedNames.begin());
  const auto attributeClass = std::ranges::find(traits.classes, name, &AttributeClass::dimension);
  if (attributeClass != traits.classes.end()) attribute = attributeClass->attribute;
}

std::optional<AttributeValue> GameVariables::findValue(const Variable& variable,
                                                       const Perspective& perspective) const {
  switch (variable.kind) {
    case Variable::Kind::kSeat:
      return static_cast<double>(mapSideToSeat(perspective.side, rotation_, group_.getSeatCount()));
    case Variable::Kind::kSeed:
      return static_cast<double>(group_.seed);
    case Variable::Kind::kOpponentName:
      return perspective.opponentNames;
    case Variable::Kind::kTurnCount:
      // An external referee's games have no turn count, but may have a metric of this name.
      if (group_.games[rotation_].turnCount > 0)
        return static_cast<double>(group_.games[rotation_].turnCount);
      break;
    case Variable::Kind::kAttributeOrMetric:
      break;
  }
  if (const AttributeValue* value = findAttribute(group_.attributes, variable.attribute)) return *value;
  const JsonView metric = findMetric(variable.name, perspective);
  if (!metric.exists() || metric.isNull()) return std::nullopt;
  if (const std::optional<double> number = metric.toNumber()) return *number;
  return metric.toText();
}

void GameVariables::collectMetricNames(std::set<std::string>& names) const {
  for (int reporter = kRefereeSide; reporter < group_.getSeatCount(); ++reporter) {
    if (getMetricsText(reporter).empty()) continue;
    Json metrics = parseJson(getMetricsText(reporter), "a game's metrics");
    for (const std::string_view scope : {kPlayerScope, kGameScope}) {
      for (const auto& entry : metrics[std::string(scope)].items())
        names.insert(std::string(scope) + kScopeSeparator + entry.key());
    }
  }
}

const std::string& GameVariables::getMetricsText(int reporter) const {
  const GameResult& game = group_.games[rotation_];
  return reporter == kRefereeSide ? game.metrics : game.sides[reporter].metrics;
}

JsonView GameVariables::findScope(int reporter, std::string_view scope) const {
  return JsonView(getMetricsText(reporter)).findMember(scope);
}

JsonView GameVariables::findMetric(std::string_view name, const Perspective& perspective) const {
  std::string_view key = name;
  const std::string_view scope = consumeScope(key);
  if (scope == kPlayerScope) return findScope(perspective.side, kPlayerScope).findMember(key);
  if (scope == kOpponentScope)
    return findScope(perspective.matchup.toOpponentPerspective().getFirstOwnSide(), kPlayerScope)
        .findMember(key);
  if (scope == kGameScope) return findGameMetric(key);
  if (scope == kTurnsScope) {
    const JsonView turn = findScope(perspective.side, kTurnsScope).findMember(consumeScope(key));
    const JsonView turnMetrics = turn.findMember(consumeScope(key));
    return turnMetrics.findMember(key);
  }
  const JsonView metric = findScope(perspective.side, kPlayerScope).findMember(name);
  return metric.exists() ? metric : findGameMetric(name);
}

JsonView GameVariables::findGameMetric(std::string_view name) const {
  for (int reporter = kRefereeSide; reporter < group_.getSeatCount(); ++reporter) {
    if (const JsonView metric = findScope(reporter, kGameScope).findMember(name); metric.exists())
      return metric;
  }
  return {};
}

}  // namespace turf
