#include "arena/report/referee_json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/report/match_json.hpp"
#include "maps/map_properties.hpp"

namespace turf {
namespace {

Json buildOutcomeJson(const GameResult& game) {
  Json value;
  for (int seat = 0; seat < kSeatCount; ++seat) {
    value["ranks"][seat] = std::ranges::count_if(
        game.sides, [&](const SideResult& side) { return side.score > game.sides[seat].score; });
    value["errors"][seat] = game.sides[seat].forfeitReason == ForfeitReason::kNone ? 0 : 1;
  }
  return value;
}

Json parseBotMetrics(const SideResult& side) {
  return side.metrics.empty() ? Json::object() : parseJson(side.metrics, "the bot's metrics");
}

Json buildGameAttributes(const GameResult& game, const StartPosition& startPosition) {
  const MapProperties map = computeMapProperties(startPosition.state);
  return {{"seed", startPosition.mapId},
          {"width", map.width},
          {"height", map.height},
          {"rotated", map.symmetry == Symmetry::kRotated ? 1 : 0},
          {"grass_share", map.grassFraction},
          {"start_distance", map.startDistance},
          {"turns", game.turnCount}};
}

std::string toAttributeText(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

// psyleague accepts only integers and strings, so floats are converted to strings.
void addPsyleagueFields(const Json& metrics, Json& data) {
  for (const auto& [name, value] : metrics.items())
    data[name] = value.is_number_float() ? Json(toAttributeText(value)) : value;
}

void addAttributes(const Json& metrics, const Json& player, const Json& turn, Json& attributes) {
  for (const auto& [name, value] : metrics.items()) {
    attributes.push_back(
        {{"name", name}, {"player", player}, {"turn", turn}, {"value", toAttributeText(value)}});
  }
}

}  // namespace

std::string formatPsyleagueResult(const GameResult& game, const StartPosition& startPosition) {
  Json value = buildOutcomeJson(game);
  addPsyleagueFields(buildGameAttributes(game, startPosition), value["test_data"]);
  for (int seat = 0; seat < kSeatCount; ++seat) {
    Json metrics = parseBotMetrics(game.sides[seat]);
    addPsyleagueFields(metrics["game"], value["test_data"]);
    addPsyleagueFields(metrics["player"], value["player_data"][seat] = Json::object());
  }
  return formatJson(value) + '\n';
}

std::string formatCgarenaResult(const GameResult& game, const StartPosition& startPosition) {
  Json value = buildOutcomeJson(game);
  value["scores"] = {toJsonScore(game.sides[0].score), toJsonScore(game.sides[1].score)};
  Json& attributes = value["attributes"];
  // Keyed by turn, with "" for per-game values. A game metric that both bots report is emitted once.
  Json gameMetricsByTurn = {{"", buildGameAttributes(game, startPosition)}};
  // cgarena records the seed itself.
  gameMetricsByTurn[""].erase("seed");
  const auto parseTurnKey = [](const std::string& turn) {
    return turn.empty() ? Json() : Json(std::stoi(turn));
  };
  for (int seat = 0; seat < kSeatCount; ++seat) {
    Json metrics = parseBotMetrics(game.sides[seat]);
    Json turns = metrics["turns"];
    turns[""] = metrics;
    for (const auto& [turn, scopes] : turns.items()) {
      addAttributes(scopes["player"], seat, parseTurnKey(turn), attributes);
      for (const auto& [name, metric] : scopes["game"].items()) gameMetricsByTurn[turn][name] = metric;
    }
  }
  for (const auto& [turn, metrics] : gameMetricsByTurn.items())
    addAttributes(metrics, nullptr, parseTurnKey(turn), attributes);
  return formatJson(value) + '\n';
}

std::string formatRefereeLog(const GameRecord& record) {
  // The log is also a valid replay, so `turf replay` can open the logs that other arenas store.
  Json value = parseJson(formatReplay(record), "the replay");
  value["failCause"] = nullptr;
  for (int seat = 0; seat < kSeatCount; ++seat) {
    const std::string key = std::to_string(seat);
    value["scores"][key] = record.seats[seat].score;
    // Frame 0 is initialization. Later frames alternate between the seats.
    const size_t frameCount = 1 + kSeatCount * record.turns.size();
    Json& outputs = value["outputs"][key] = Json(frameCount, nullptr);
    Json& errors = value["errors"][key] = Json(frameCount, nullptr);
    for (size_t turn = 0; turn < record.turns.size(); ++turn) {
      const RecordedResponse& response = record.turns[turn][seat];
      const size_t frame = 1 + kSeatCount * turn + seat;
      if (response.line) outputs[frame] = *response.line + '\n';
      if (!response.stderrText.empty()) errors[frame] = response.stderrText;
    }
  }
  return formatJson(value) + '\n';
}

}  // namespace turf
