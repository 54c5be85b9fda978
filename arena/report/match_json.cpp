#include "arena/report/match_json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "arena/report/match_text.hpp"

namespace turf {
namespace {

void addBotStatistics(const MatchStatistics& statistics, Json& value) {
  for (const int role : {kA, kB}) {
    const BotStatistics& botStatistics = statistics.getBotStatistics(role);
    value["forfeits"][role] = botStatistics.getForfeitCount();
    value["skipped_orders"][role] = botStatistics.skippedOrderCount;
    value["blocked_moves"][role] = botStatistics.blockedMoveCount;
    value["excused_turns"][role] = botStatistics.excusedTurnCount;
    value["excused_games"][role] = botStatistics.excusedGameCount;
    value["excused_ms"][role] = botStatistics.excusedMs;
    value["worst_turn_ms"][role] = botStatistics.maxTurnMs;
    value["p999_turn_ms"][role] = botStatistics.getP999TurnMs();
    value["mean_turn_ms"][role] = botStatistics.getMeanTurnMs();
    value["worst_first_turn_ms"][role] = botStatistics.maxFirstTurnMs;
    Json& reasonCounts = value["forfeit_causes"][role] = Json::object();
    for (size_t reasonIndex = 1; reasonIndex < kForfeitReasonNames.size(); ++reasonIndex) {
      if (botStatistics.gameCountsByReason[reasonIndex] > 0)
        reasonCounts[std::string(kForfeitReasonNames[reasonIndex])] =
            botStatistics.gameCountsByReason[reasonIndex];
    }
  }
  Json& forfeitList = value["first_forfeits"] = Json::array();
  for (const Forfeit& forfeit : statistics.getForfeits()) {
    forfeitList.push_back({{"bot", statistics.getRole(forfeit.side) == kA ? "A" : "B"},
                           {"cause", toString(forfeit.reason)},
                           {"detail", forfeit.detail},
                           {"seed", std::to_string(forfeit.seed)},
                           {"seat", forfeit.seat},
                           {"turn", forfeit.turn}});
  }
}

void addBreakdown(const MatchSummary& summary, Json& value) {
  value["breakdown"] = toJson(summary.statistics.getBreakdown().buildRows());
  Json& worstMaps = value["worst_maps"] = Json::array();
  for (const LostMap& lostMap : summary.statistics.getWorstMaps()) {
    Json margins = Json::array();
    for (const double margin : lostMap.margins) margins.push_back(toJsonScore(margin));
    worstMaps.push_back({{"seed", std::to_string(lostMap.seed)},
                         {"margins", margins},
                         {"command", summary.formatReproductionCommand(lostMap)}});
  }
}

}  // namespace

Json toJsonScore(double score) {
  constexpr double kMaxExactInteger = 0x1p53;
  return score == std::trunc(score) && std::abs(score) <= kMaxExactInteger ? Json(static_cast<int64_t>(score))
                                                                           : Json(score);
}

// An infinite end is serialized as null.
Json toJson(const EloEstimate& estimate) {
  return {{"score", estimate.score},
          {"score_lower", convertEloToScore(estimate.lowerElo)},
          {"score_upper", convertEloToScore(estimate.upperElo)},
          {"elo", estimate.elo},
          {"elo_error", estimate.error},
          {"elo_lower", estimate.lowerElo},
          {"elo_upper", estimate.upperElo}};
}

Json toJson(const std::vector<BreakdownRow>& rows) {
  Json list = Json::array();
  for (const BreakdownRow& row : rows) {
    list.push_back(toJson(row.estimate));
    list.back().update({{"by", row.dimension}, {"class", row.label}, {"games", row.gameCount}});
  }
  return list;
}

Json toJson(const Outcomes& outcomes) {
  return {{"games", outcomes.getGameCount()},
          {"wins", outcomes.getWinCount()},
          {"draws", outcomes.getDrawCount()},
          {"losses", outcomes.getLossCount()},
          {"score", outcomes.computeMoments().mean}};
}

Json toJson(const MatchSummary& summary) {
  const Outcomes& outcomes = summary.statistics.getOutcomes();
  const EloEstimate estimate = outcomes.computeEloEstimate();
  const NormalizedElo normalized = computeNormalizedElo(outcomes.computeMoments());
  Json value = toJson(outcomes);
  value["bots"] = summary.names;
  value.update(toJson(estimate));
  value["normalised_elo"] = normalized.elo;
  value["normalised_elo_error"] = normalized.error;
  value["superiority"] = estimate.los;
  value["pairs"] = outcomes.groupCounts;
  value["repeated_pairs"] = outcomes.getDuplicateGroupCount();
  value["pairing_gain"] = outcomes.computePairingGain();
  value["margin"] = outcomes.computeMeanMargin();
  value["margin_error"] = outcomes.computeMarginError();
  value["games_played"] = summary.playedGameCount;
  value["seconds"] = summary.elapsedSeconds;
  value["games_per_second"] = summary.computeGamesPerSecond();
  value["interrupted"] = summary.interrupted;
  if (summary.runId != 0) value["run"] = summary.runId;
  if (const std::optional<SequentialTest>& test = summary.test) {
    const Sprt& sprt = test->getSprt();
    value["sprt"] = {{"result", toString(test->getResult())},
                     {"llr", test->getLlr()},
                     {"games", test->getGroupCount() * summary.getSeatCount()},
                     {"lower", sprt.getLowerBound()},
                     {"upper", sprt.getUpperBound()},
                     {"elo0", sprt.elo0},
                     {"elo1", sprt.elo1},
                     {"model", toString(sprt.model)}};
  }
  addBotStatistics(summary.statistics, value);
  addBreakdown(summary, value);
  return value;
}

void printSummary(const MatchSummary& summary, bool asJson, bool includeBreakdown) {
  fmt::print("{}", asJson ? formatJson(toJson(summary)) + '\n' : formatSummary(summary, includeBreakdown));
}

}  // namespace turf
