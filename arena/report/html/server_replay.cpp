#include "arena/report/html/server_replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "arena/report/html/playback.hpp"
#include "arena/text/parse_value.hpp"
#include "arena/text/strings.hpp"
#include "engine/referee/referee.hpp"
#include "maps/generator.hpp"
#include "maps/text_file.hpp"

namespace turf {
namespace {

// Throws unless `value`, which `label` names, has the JSON type expectedType.
const Json& checkType(const Json& value, std::string_view label, std::string_view expectedType) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every argument is part of the parsed document
  if (value.type_name() == expectedType) return value;
  const char* article = expectedType == "array" || expectedType == "object" ? "an" : "a";
  throw std::runtime_error(
      fmt::format("{}: expected {} {}, got {}", label, article, expectedType, value.type_name()));
}

// The server either omits an empty field or sets it to null. Returns nullptr in both cases.
const Json* findField(const Json& object, const char* key, std::string_view expectedType) {
  const auto entry = object.find(key);
  return entry == object.end() || entry->is_null()
             ? nullptr
             : &checkType(*entry, fmt::format("\"{}\"", key), expectedType);
}

std::string getStringOrEmpty(const Json& object, const char* key) {
  const Json* value = findField(object, key, "string");
  return value != nullptr ? value->get<std::string>() : "";
}

// Returns a seat, or kNoOwner if minSeat allows it.
int getSeatOrDefault(const Json& object, const char* key, int minSeat, int defaultSeat) {
  const Json* value = findField(object, key, "number");
  const double seat = value != nullptr ? value->get<double>() : defaultSeat;
  if (seat == minSeat || seat == 0 || seat == 1) return static_cast<int>(seat);
  throw std::runtime_error(
      fmt::format("\"{}\": expected {}0 or 1, got {}", key, minSeat < 0 ? "-1, " : "", seat));
}

std::optional<int64_t> parseRefereeSeed(const Json& game) {
  const std::string input = boost::to_lower_copy(getStringOrEmpty(game, "refereeInput"));
  std::optional<int64_t> seed;
  for (std::string_view remainingText = input; !remainingText.empty();) {
    const std::string line(consumeLine(remainingText));
    const size_t separator = line.find('=');
    if (separator != std::string::npos && boost::trim_copy(line.substr(0, separator)) == "seed")
      parseValue(boost::trim_copy(line.substr(separator + 1)), seed);
  }
  return seed;
}

// Format of `graphics`: "width;height", then "scrap owner" for each tile in column-major order, then for each
// seat a stack count followed by "x y robots" for each stack.
State parseGraphicsMap(std::string graphics) {
  std::ranges::replace(graphics, ';', ' ');
  std::istringstream stream(graphics);
  const auto readInteger = [&](int minimum, int maximum) {
    int value = 0;
    if (!(stream >> value) || value < minimum || value > maximum) {
      throw std::runtime_error(
          fmt::format("frames[0].view is not a valid map: expected an integer from {} to {}, got {}", minimum,
                      maximum, stream.fail() ? std::string("no integer") : std::to_string(value)));
    }
    return value;
  };
  State map;
  map.width = readInteger(1, kMaxWidth);
  map.height = readInteger(1, kMaxHeight);
  for (int x = 0; x < map.width; ++x) {
    for (int y = 0; y < map.height; ++y) {
      const int scrap = readInteger(0, kMaxScrap);
      map.setTile(toCell(x, y), scrap, readInteger(kNoOwner, scrap > 0 ? 1 : kNoOwner));
    }
  }
  for (int seat = 0; seat < kSeatCount; ++seat) {
    for (int stackCount = readInteger(0, kDirectionCount); stackCount > 0; --stackCount) {
      const int x = readInteger(0, map.width - 1);
      const Cell cell = toCell(x, readInteger(0, map.height - 1));
      map.setTile(cell, map.scrap[cell], kNoOwner, readInteger(1, map.owned[seat].contains(cell) ? 1 : 0));
    }
  }
  return map;
}

// The server's "view" is a string: the frame number followed by JSON. Some download tools store it already
// parsed.
std::optional<State> parseFrameMap(const Json& frame) {
  Json view = frame.value("view", Json());
  if (view.is_string()) {
    const std::string text = view;
    const size_t start = text.find('{');
    if (start == std::string::npos) return std::nullopt;
    view = parseJson(text.substr(start, text.rfind('}') + 1 - start), "frames[0].view");
  }
  if (view.is_array() && !view.empty()) view = Json(view.back());
  const Json::json_pointer graphics("/global/graphics");
  if (!view.contains(graphics)) return std::nullopt;
  return parseGraphicsMap(checkType(view.at(graphics), "\"graphics\" in frames[0].view", "string"));
}

void readSeats(const Json& game, GameRecord& record) {
  const Json& scores = checkType(game.at("scores"), "\"scores\"", "array");
  if (scores.size() != kSeatCount)
    throw std::runtime_error(
        fmt::format("\"scores\": expected {} entries, got {}", kSeatCount, scores.size()));
  for (int seat = 0; seat < kSeatCount; ++seat) {
    record.seats[seat].name = fmt::format("player {}", seat);
    record.seats[seat].score = static_cast<int>(
        std::clamp<double>(checkType(scores.at(seat), fmt::format("scores[{}]", seat), "number"),
                           kDisqualifiedScore, kMaxTiles + 1));
  }
  int agentIndex = 0;
  const Json* agents = findField(game, "agents", "array");
  if (agents == nullptr) return;
  for (const Json& agent : *agents) {
    checkType(agent, fmt::format("agents[{}]", agentIndex), "object");
    const int seat = getSeatOrDefault(agent, "index", 0, agentIndex++);
    for (const char* path : {"/name", "/arenaboss/nickname", "/codingamer/pseudo"}) {
      const Json::json_pointer name(path);
      if (agent.contains(name) && agent.at(name).is_string()) record.seats.at(seat).name = agent.at(name);
    }
  }
}

void readTurns(const Json& frames, GameRecord& record) {
  std::array<size_t, kSeatCount> responseCounts{};
  for (size_t frameIndex = 0; frameIndex < frames.size(); ++frameIndex) {
    const Json& frame = checkType(frames[frameIndex], fmt::format("frames[{}]", frameIndex), "object");
    const int seat = getSeatOrDefault(frame, "agentId", kNoOwner, kNoOwner);
    if (seat == kNoOwner) continue;
    if (responseCounts[seat] == record.turns.size()) record.turns.emplace_back();
    RecordedResponse& reply = record.turns[responseCounts[seat]++][seat];
    const std::string output = getStringOrEmpty(frame, "stdout");
    if (std::string_view remainingText = output; !remainingText.empty())
      reply.line = consumeLine(remainingText);
    reply.stderrText = getStringOrEmpty(frame, "stderr");
  }
  if (record.turns.empty()) throw std::runtime_error("\"frames\": expected at least one turn");
}

bool isTimeoutInSummary(const Json& frames, int seat) {
  for (size_t index = frames.size() - std::min<size_t>(frames.size(), kSeatCount); index < frames.size();
       ++index) {
    const std::string summary = boost::to_lower_copy(getStringOrEmpty(frames[index], "summary"));
    for (std::string_view remainingText = summary; !remainingText.empty();) {
      const std::string_view line = consumeLine(remainingText);
      if (line.contains(fmt::format("${}", seat)) &&
          (line.contains("in time") || line.contains("timeout") || line.contains("timed out")))
        return true;
    }
  }
  return false;
}

// The server may store a response that arrived after the timeout and was not executed. A forfeit with a
// syntactically valid response is therefore a timeout.
void readForfeit(const Json& frames, int seat, GameRecord& record) {
  if (record.seats[seat].score != kDisqualifiedScore) return;
  RecordedResponse& lastReply = record.turns.back()[seat];
  const std::optional<std::string> protocolError = lastReply.toParsedResponse().protocolError;
  const bool isTimeout = isTimeoutInSummary(frames, seat);
  if (lastReply.line && protocolError && !isTimeout) {
    record.seats[seat].forfeitReason = ForfeitReason::kInvalidResponse;
    record.seats[seat].forfeitDetail =
        fmt::format("\"{}\" is not a command", truncateForDisplay(*protocolError));
  } else {
    record.seats[seat].forfeitReason = ForfeitReason::kTimeout;
    record.seats[seat].forfeitDetail =
        lastReply.line ? "the response arrived after the timeout" : "no response";
    lastReply.line.reset();
  }
}

std::optional<std::string> findPlaybackMismatch(const GameRecord& record) {
  const Playback playback(record);
  const size_t turnCount = record.turns.size();
  if (playback.turns.size() < turnCount)
    return fmt::format("\"frames\" has {} turns, but the game ends after {}", turnCount,
                       playback.turns.size());
  if (!playback.isTerminal)
    return fmt::format("\"frames\" ends after {} turns, before the game is over", turnCount);
  if (playback.scores == std::array{record.seats[0].score, record.seats[1].score}) return std::nullopt;
  return fmt::format("the simulated score is {} to {}, but \"scores\" is {} to {}", playback.scores[0],
                     playback.scores[1], record.seats[0].score, record.seats[1].score);
}

}  // namespace

GameRecord parseServerReplay(const Json& game) {
  const Json& frames = checkType(game.at("frames"), "\"frames\"", "array");
  GameRecord record;
  record.seed = parseRefereeSeed(game);
  readSeats(game, record);
  readTurns(frames, record);
  for (int seat = 0; seat < kSeatCount; ++seat) readForfeit(frames, seat, record);

  if (const std::optional<State> map = parseFrameMap(frames[0])) {
    record.start = *map;
  } else if (record.seed) {
    // The replay does not record the league, so use the map size whose simulation matches the scores.
    record.start = generateMap(*record.seed);
    GameRecord smallMapRecord = record;
    smallMapRecord.start = generateMap(*record.seed, League::kSmallMaps);
    if (findPlaybackMismatch(record) && !findPlaybackMismatch(smallMapRecord)) return smallMapRecord;
  } else {
    throw std::runtime_error("expected a seed in \"refereeInput\" or a map in frames[0].view");
  }
  if (const std::optional<std::string> mismatch = findPlaybackMismatch(record))
    throw std::runtime_error(*mismatch);
  return record;
}

}  // namespace turf
