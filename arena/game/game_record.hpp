// The complete record of a game, and its replay file format (docs/results.md).
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "arena/players/forfeit_reason.hpp"
#include "arena/util/json.hpp"
#include "engine/referee/referee.hpp"
#include "engine/referee/response.hpp"
#include "engine/state.hpp"

namespace turf {

constexpr int kReplayVersion = 1;

struct RecordedResponse {
  std::optional<std::string> line;  // nullopt if no response arrived in time
  std::string stderrText;
  double elapsedMs = 0;

  // Parses `line` into the referee's input.
  ParsedResponse toParsedResponse() const { return line ? parseResponse(*line) : createMissingResponse(); }
};

struct RecordedSeat {
  std::string name;
  int score = 0;
  ForfeitReason forfeitReason = ForfeitReason::kNone;  // a forfeit always occurs on the last turn
  std::string forfeitDetail;
};

// All arrays are indexed by seat. A Referee reconstructs the positions from `start` and the responses.
struct GameRecord {
  std::optional<int64_t> seed;  // nullopt for a map from a file
  State start;
  std::array<RecordedSeat, kSeatCount> seats;
  std::vector<std::array<RecordedResponse, kSeatCount>> turns;
};

// A legal move without a route, as behind a recycler built in the same turn, is not the bot's error.
inline bool isBlockedMove(const SkippedCommand& skipped) { return skipped.reason == SkipReason::kNoRoute; }

std::string formatReplay(const GameRecord& record);
// Returns whether value["format"] identifies a turf replay, as opposed to e.g. a contest server replay.
bool isTurfReplay(const Json& value);
// Throws std::runtime_error if `value` is malformed or its responses do not reproduce its scores. sourceName
// identifies the input in error messages.
GameRecord parseReplay(const Json& value, const std::string& sourceName);
GameRecord readReplay(const std::string& path);

}  // namespace turf
