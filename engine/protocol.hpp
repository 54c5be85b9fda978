// The bot's side of the contest protocol: parses turn input and formats responses.
#pragma once

#include <istream>
#include <string>

#include "engine/orders.hpp"
#include "engine/state.hpp"

namespace turf {

// Parses a game's input. Tracks `turn` and `noProgressTurnsLeft`, which the protocol does not transmit.
class TurnReader {
 public:
  explicit TurnReader(std::istream& input) : input_(*input.rdbuf()) {}

  // Blocks until the first byte of a turn is available. Returns false at EOF.
  bool waitForTurn();
  // Returns the state with the reading bot in seat 0. Throws std::runtime_error on malformed input.
  const State& readTurn();

 private:
  int readInteger(const char* name, int minimum, int maximum);
  void readTile(State& next, Cell cell);

  std::streambuf& input_;
  State state_;
  int lineNumber_ = 1;
};

// Formats `orders` as one response line, without the trailing newline.
std::string formatOrders(const Orders& orders);

}  // namespace turf
