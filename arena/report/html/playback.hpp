// Re-simulates a recorded game to reconstruct every position and the executed and skipped orders.
#pragma once

#include <string>
#include <vector>

#include "arena/game/game_record.hpp"

namespace turf {

struct SkippedOrder {
  std::string order;
  std::string reason;
};

struct ExecutedResponse {
  std::vector<Order> executedOrders;
  std::vector<SkippedOrder> skippedOrders;
  std::string message;
};

struct Playback {
  // Stops at the terminal position, even if `record` has more turns.
  explicit Playback(const GameRecord& record);

  std::vector<State> positions;  // before each turn, and after the last
  std::vector<std::array<ExecutedResponse, kSeatCount>> turns;
  std::array<int, kSeatCount> scores{};
  bool isTerminal = false;
};

// Formats the result, for example "alice wins 49 to 26 after 168 turns".
std::string describeResult(const GameRecord& record);

}  // namespace turf
