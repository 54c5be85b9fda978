#include "arena/report/html/replay_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "arena/report/html/overlays.hpp"
#include "arena/report/html/page.hpp"
#include "arena/report/html/playback.hpp"
#include "engine/protocol.hpp"
#include "engine/referee/referee.hpp"

namespace turf {
namespace {

// The page indexes tiles in row-major order, without the bitboard's padding cells.
int toTileIndex(const State& state, Cell cell) { return getRow(cell) * state.width + getColumn(cell); }

template <class ValueGetter>
Json mapTiles(const State& state, ValueGetter getValue) {
  Json values = Json::array();
  for (int y = 0; y < state.height; ++y) {
    for (int x = 0; x < state.width; ++x) values.push_back(getValue(toCell(x, y)));
  }
  return values;
}

Json toJson(const State& state, const Overlay& overlay) {
  constexpr double kTenthsPerUnit = 10;
  Json tiles = Json::array();
  Json valuesInTenths = Json::array();
  for (Cell cell : overlay.mask) {
    tiles.push_back(toTileIndex(state, cell));
    valuesInTenths.push_back(std::lround(overlay.values[cell] * kTenthsPerUnit));
  }
  return {{"tiles", std::move(tiles)}, {"valuesInTenths", std::move(valuesInTenths)}};
}

Json toJson(const State& state) {
  Json position = {{"scrap", mapTiles(state, [&](Cell cell) { return state.scrap[cell]; })},
                   {"owners", mapTiles(state, [&](Cell cell) { return state.getOwner(cell); })},
                   {"robots", mapTiles(state, [&](Cell cell) { return state.robots[cell]; })},
                   {"recyclers", Json::array()},
                   {"matter", state.matter}};
  for (Cell cell : state.recyclers) position["recyclers"].push_back(toTileIndex(state, cell));
  for (int seat = 0; seat < kSeatCount; ++seat) {
    position["tileCounts"].push_back(state.countTiles(seat));
    position["robotCounts"].push_back(state.countRobots(seat));
    Json& overlays = position["overlays"][seat] = Json::array();
    if (state.isTerminal()) continue;
    for (const Overlay& overlay : computeOverlays(state.toPerspective(seat)))
      overlays.push_back(toJson(state, overlay));
  }
  return position;
}

Json toJson(const State& state, const std::vector<Order>& orders) {
  constexpr std::array<const char*, 3> kActionNames = {"build", "spawn", "move"};
  Json list = Json::array();
  for (const Order& order : orders) {
    list.push_back({{"action", kActionNames[static_cast<size_t>(order.action)]},
                    {"amount", order.amount},
                    {"from", toTileIndex(state, order.from)},
                    {"to", toTileIndex(state, order.to)}});
  }
  return list;
}

Json toJson(const State& state, const RecordedResponse& reply, const ExecutedResponse& executed) {
  Json skipped = Json::array();
  for (const auto& [order, reason] : executed.skippedOrders)
    skipped.push_back({{"order", order}, {"reason", reason}});
  return {{"response", reply.line ? Json(*reply.line) : Json()},
          {"stderr", reply.stderrText},
          {"timeMs", reply.elapsedMs},
          {"message", executed.message},
          {"orders", toJson(state, executed.executedOrders)},
          {"skipped", std::move(skipped)}};
}

Json buildSuggestionJson(const State& state, int seat, int nodeLimit) {
  const Orders orders = searchBestOrders(state, seat, nodeLimit);
  // Running the referee removes the fallback moves, which execute only if a primary move is blocked.
  Referee referee(state.toPerspective(seat));
  referee.playTurn(toResponse(orders), {});
  const Orders& executedOrders = referee.getLastOutcome(kMe).executedOrders;
  return {{"response", formatOrders(executedOrders)},
          {"orders", toJson(state, std::vector<Order>(executedOrders.begin(), executedOrders.end()))}};
}

void addGameAnalysis(const Playback& playback, const AnalysisLimits& limits, Json& data) {
  std::vector<double> winProbabilities = estimateWinProbabilities(
      std::span(playback.positions).first(playback.turns.size()), limits.maxTurnStride);
  winProbabilities.push_back((1 + std::clamp(playback.scores[0] - playback.scores[1], -1, 1)) / 2.0);
  data["winProbabilities"] = winProbabilities;
  data["evaluationChanges"] = Json::array();
  for (const int turn : findLargestEvaluationChanges(
           winProbabilities, std::ranges::contains(playback.scores, kDisqualifiedScore))) {
    const State& state = playback.positions[turn];
    data["evaluationChanges"].push_back({{"turn", turn + 1},
                                         {"suggestions",
                                          {buildSuggestionJson(state, 0, limits.searchNodeLimit),
                                           buildSuggestionJson(state, 1, limits.searchNodeLimit)}}});
  }
}

}  // namespace

Json buildReplayData(const GameRecord& record, const AnalysisLimits& limits) {
  const Playback playback(record);
  // The seed is a string, because a JavaScript number cannot represent every 64-bit integer.
  Json data = {{"seed", record.seed ? Json(std::to_string(*record.seed)) : Json()},
               {"width", record.start.width},
               {"height", record.start.height},
               {"names", Json::array({record.seats[0].name, record.seats[1].name})},
               {"result", describeResult(record)},
               {"firstTurn", 1},
               {"turns", Json::array()}};
  for (const RecordedSeat& seat : record.seats) {
    data["forfeitReasons"].push_back(
        seat.forfeitReason == ForfeitReason::kNone ? Json() : Json(toString(seat.forfeitReason)));
  }
  for (const OverlayKind& kind : kOverlayKinds) {
    data["overlays"].push_back({{"name", kind.name},
                                {"label", kind.label},
                                {"description", kind.description},
                                {"hasValues", kind.hasValues}});
  }
  for (const State& position : playback.positions) data["positions"].push_back(toJson(position));
  for (size_t turn = 0; turn < playback.turns.size(); ++turn) {
    for (int seat = 0; seat < kSeatCount; ++seat) {
      data["turns"][turn][seat] = toJson(record.start, record.turns[turn][seat], playback.turns[turn][seat]);
    }
  }
  addGameAnalysis(playback, limits, data);
  return data;
}

std::vector<std::string> listViewerAssets() {
  return {"viewer.html", "viewer.css", "board.js", "panels.js", "viewer.js"};
}

std::string formatReplayPage(const GameRecord& record, int firstTurn) {
  Json data = buildReplayData(record);
  data["firstTurn"] = firstTurn;
  std::vector<std::string> assetNames = listViewerAssets();
  assetNames.emplace_back("replay_page.js");
  const std::string seed = record.seed ? fmt::format(", seed {}", *record.seed) : "";
  return formatPage(fmt::format("{} against {}{}", record.seats[0].name, record.seats[1].name, seed),
                    assetNames, data);
}

}  // namespace turf
