#include "arena/game/game_record.hpp"

#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

#include "arena/text/parse_value.hpp"
#include "engine/referee/referee.hpp"
#include "maps/map_file.hpp"

namespace turf {
namespace {

constexpr const char* kFormatName = "turf-replay";

Json toJson(const RecordedResponse& response) {
  constexpr double kMicrosecondsPerMs = 1000;
  Json value = {{"answer", nullptr},
                {"ms", std::round(response.elapsedMs * kMicrosecondsPerMs) / kMicrosecondsPerMs}};
  if (response.line) value["answer"] = *response.line;
  if (!response.stderrText.empty()) value["stderr"] = response.stderrText;
  return value;
}

Json toJson(const RecordedSeat& seat) {
  Json value = {{"name", seat.name}, {"score", seat.score}};
  if (seat.forfeitReason != ForfeitReason::kNone)
    value["forfeit"] = {{"cause", toString(seat.forfeitReason)}, {"detail", seat.forfeitDetail}};
  return value;
}

RecordedResponse parseRecordedResponse(const Json& value) {
  RecordedResponse response{std::nullopt, value.value("stderr", ""), value.value("ms", 0.0)};
  if (!value.at("answer").is_null()) response.line = value.at("answer").get<std::string>();
  return response;
}

RecordedSeat parseRecordedSeat(const Json& value) {
  RecordedSeat seat{value.at("name").get<std::string>(), value.at("score").get<int>(), ForfeitReason::kNone,
                    ""};
  if (const auto forfeit = value.find("forfeit"); forfeit != value.end() && !forfeit->is_null()) {
    seat.forfeitReason = parseForfeitReason(forfeit->at("cause").get<std::string>());
    seat.forfeitDetail = forfeit->value("detail", "");
  }
  return seat;
}

void validateRecord(const GameRecord& record) {
  Referee referee(record.start);
  for (size_t turn = 0; turn < record.turns.size(); ++turn) {
    if (referee.isTerminal()) {
      const bool hasForfeit = std::min(referee.getScore(0), referee.getScore(1)) == kDisqualifiedScore;
      throw std::runtime_error(fmt::format("\"turns\" has {} entries, but the game ends on turn {}{}",
                                           record.turns.size(), turn,
                                           hasForfeit ? ", where an \"answer\" is missing or invalid" : ""));
    }
    referee.playTurn(record.turns[turn][0].toParsedResponse(), record.turns[turn][1].toParsedResponse());
  }
  if (referee.getScore(0) != record.seats[0].score || referee.getScore(1) != record.seats[1].score) {
    throw std::runtime_error(
        fmt::format("score mismatch: \"seats\" has {} to {}, but replaying \"turns\" gives {} to {}",
                    record.seats[0].score, record.seats[1].score, referee.getScore(0), referee.getScore(1)));
  }
}

// Calls parseField, and prefixes any error with `location`.
void parseAt(const std::string& location, const std::function<void()>& parseField) {
  try {
    parseField();
  } catch (const std::exception& error) {
    std::string_view message = error.what();
    if (message.starts_with("[json.")) message.remove_prefix(message.find(' ') + 1);
    throw std::runtime_error(fmt::format("{}: {}", location, message));
  }
}

GameRecord parseGameRecord(const Json& value) {
  if (!isTurfReplay(value)) {
    throw std::runtime_error(
        fmt::format("\"format\": expected \"{}\", got {}", kFormatName,
                    value.contains("format") ? formatJson(value.at("format")) : "no value"));
  }
  if (const int version = value.at("version").get<int>(); version != kReplayVersion) {
    throw std::runtime_error(fmt::format("unsupported version {}, expected {}", version, kReplayVersion));
  }
  GameRecord record;
  if (value.contains("seed"))
    parseAt("\"seed\"", [&] { parseValue(value.at("seed").get<std::string>(), record.seed); });
  parseAt("\"map\"", [&] { record.start = parseMaps(value.at("map").get<std::string>()).front(); });
  parseAt("\"seats\"", [&] {
    record.seats = {parseRecordedSeat(value.at("seats").at(0)), parseRecordedSeat(value.at("seats").at(1))};
  });
  for (const Json& turn : value.at("turns")) {
    parseAt(fmt::format("\"turns\", turn {}", record.turns.size() + 1), [&] {
      record.turns.push_back({parseRecordedResponse(turn.at(0)), parseRecordedResponse(turn.at(1))});
    });
  }
  validateRecord(record);
  return record;
}

}  // namespace

std::string formatReplay(const GameRecord& record) {
  Json value = {{"format", kFormatName}, {"version", kReplayVersion}, {"map", formatMap(record.start)}};
  // Stored as a string, because a JavaScript number cannot represent every 64-bit seed.
  if (record.seed) value["seed"] = std::to_string(*record.seed);
  value["seats"] = Json::array({toJson(record.seats[0]), toJson(record.seats[1])});
  Json& turns = value["turns"] = Json::array();
  for (const auto& [first, second] : record.turns)
    turns.push_back(Json::array({toJson(first), toJson(second)}));
  return formatJson(value) + '\n';
}

bool isTurfReplay(const Json& value) { return value.contains("format") && value.at("format") == kFormatName; }

GameRecord parseReplay(const Json& value, const std::string& sourceName) {
  try {
    return parseGameRecord(value);
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("{} is not a valid replay: {}", sourceName, error.what()));
  }
}

GameRecord readReplay(const std::string& path) { return parseReplay(readJsonFile(path), path); }

}  // namespace turf
