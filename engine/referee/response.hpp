// Parses a bot's response line with the same grammar as the contest referee.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/orders.hpp"

namespace turf {

// A syntactically valid order, which may still be out of bounds or illegal.
struct Command {
  Action action;
  int amount;
  Point from;  // equals `to` unless `action` is kMove
  Point to;
};

struct ParsedResponse {
  std::vector<Command> commands;  // the commands before the first malformed segment
  std::string message;            // the last MESSAGE, truncated as in the contest
  // Set if the bot is disqualified: the malformed segment, or an empty string if there was no response.
  std::optional<std::string> protocolError;
};

ParsedResponse parseResponse(std::string_view line);
// Returns the response that represents a crash or a timeout.
ParsedResponse createMissingResponse();
// Equivalent to parseResponse(formatOrders(orders)), without formatting and parsing.
ParsedResponse toResponse(const Orders& orders);

// Returns the UTF-16 length of the code point whose UTF-8 lead byte is `byte`, or 0 for a continuation byte.
int countUtf16Units(unsigned char byte);

}  // namespace turf
