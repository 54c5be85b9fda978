#include "engine/referee/response.hpp"

#include <algorithm>
#include <charconv>

namespace turf {
namespace {

constexpr int kMaxMessageLength = 48;  // UTF-16 units
constexpr int kTruncatedMessageLength = 46;

std::string_view trimLikeJava(std::string_view text) {
  const auto isWhitespace = [](char character) { return static_cast<unsigned char>(character) <= ' '; };
  while (!text.empty() && isWhitespace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isWhitespace(text.back())) text.remove_suffix(1);
  return text;
}

bool consumePrefix(std::string_view& text, std::string_view prefix) {
  if (text.substr(0, prefix.size()) != prefix) return false;
  text.remove_prefix(prefix.size());
  return true;
}

enum class SignPolicy { kUnsigned, kSigned };

bool consumeInteger(std::string_view& text, SignPolicy sign, int& number) {
  if (!consumePrefix(text, " ") || (sign == SignPolicy::kUnsigned && consumePrefix(text, "-"))) return false;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc();
}

bool consumePoint(std::string_view& text, SignPolicy sign, Point& point) {
  return consumeInteger(text, sign, point.x) && consumeInteger(text, sign, point.y);
}

std::optional<Command> parseCommand(std::string_view text) {
  Command command{Action::kBuild, 1, {}, {}};
  if (consumePrefix(text, "MOVE") || consumePrefix(text, "WARP")) {
    command.action = Action::kMove;
    if (!consumeInteger(text, SignPolicy::kUnsigned, command.amount)) return std::nullopt;
    if (!consumePoint(text, SignPolicy::kUnsigned, command.from)) return std::nullopt;
  } else if (consumePrefix(text, "SPAWN")) {
    command.action = Action::kSpawn;
    if (!consumeInteger(text, SignPolicy::kUnsigned, command.amount)) return std::nullopt;
  } else if (!consumePrefix(text, "BUILD")) {
    return std::nullopt;
  }
  if (!consumePoint(text, SignPolicy::kSigned, command.to) || !text.empty()) return std::nullopt;
  if (command.action != Action::kMove) command.from = command.to;
  return command;
}

std::string truncateMessage(std::string_view text) {
  int unitCount = 0;
  size_t keptByteCount = 0;
  for (const char byte : text) {
    unitCount += countUtf16Units(byte);
    if (unitCount <= kTruncatedMessageLength) ++keptByteCount;
  }
  return unitCount > kMaxMessageLength ? std::string(text.substr(0, keptByteCount)) + "..."
                                       : std::string(text);
}

bool parseSegment(std::string_view segment, ParsedResponse& response) {
  if (segment == "WAIT") return true;
  if (consumePrefix(segment, "MESSAGE ")) {
    response.message = truncateMessage(segment);
    return true;
  }
  const std::optional<Command> command = parseCommand(segment);
  if (command) response.commands.push_back(*command);
  return command.has_value();
}

}  // namespace

int countUtf16Units(unsigned char byte) {
  constexpr unsigned char kFirstContinuation = 0x80;
  constexpr unsigned char kFirstLead = 0xC0;
  constexpr unsigned char kFirstFourByteLead = 0xF0;
  if (byte >= kFirstContinuation && byte < kFirstLead) return 0;
  return byte >= kFirstFourByteLead ? 2 : 1;
}

ParsedResponse parseResponse(std::string_view line) {
  ParsedResponse response;
  // Matches Java's String.split: trailing empty segments are dropped, but an empty line is one segment.
  if (!line.empty()) {
    line = line.substr(0, line.find_last_not_of(';') + 1);
    if (line.empty()) return response;
  }
  for (size_t start = 0; start <= line.size();) {
    const size_t end = std::min(line.find(';', start), line.size());
    const std::string_view segment = trimLikeJava(line.substr(start, end - start));
    if (!parseSegment(segment, response)) {
      response.protocolError = segment;
      break;
    }
    start = end + 1;
  }
  return response;
}

ParsedResponse createMissingResponse() { return {{}, "", ""}; }

ParsedResponse toResponse(const Orders& orders) {
  ParsedResponse response;
  response.commands.reserve(orders.size());
  for (const Order& order : orders) {
    response.commands.push_back({order.action, order.amount, toPoint(order.from), toPoint(order.to)});
  }
  return response;
}

}  // namespace turf
