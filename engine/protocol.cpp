#include "engine/protocol.hpp"

#include <cctype>
#include <cstdio>
#include <stdexcept>

namespace turf {
namespace {

constexpr int kMaxMatter = kMaxRobotCount * kPurchaseCost;

std::string formatCell(Cell cell) {
  return ' ' + std::to_string(getColumn(cell)) + ' ' + std::to_string(getRow(cell));
}

[[noreturn]] void throwInputError(int lineNumber, const std::string& message) {
  throw std::runtime_error("input line " + std::to_string(lineNumber) + ": " + message);
}

}  // namespace

bool TurnReader::waitForTurn() {
  // An input file may start with a UTF-8 byte order mark.
  for (const char bomByte : {'\xEF', '\xBB', '\xBF'}) {
    if (state_.width == 0 && static_cast<char>(input_.sgetc()) == bomByte) input_.sbumpc();
  }
  while (std::isspace(input_.sgetc()) != 0) lineNumber_ += input_.sbumpc() == '\n' ? 1 : 0;
  return input_.sgetc() != EOF;
}

int TurnReader::readInteger(const char* name, int minimum, int maximum) {
  constexpr int kBase = 10;
  if (!waitForTurn()) throwInputError(lineNumber_, std::string("unexpected EOF, expected ") + name);
  const bool negative = input_.sgetc() == '-';
  if (negative) input_.sbumpc();
  const bool hasDigits = std::isdigit(input_.sgetc()) != 0;
  int value = 0;
  while (std::isdigit(input_.sgetc()) != 0 && value <= maximum) value = value * kBase + input_.sbumpc() - '0';
  if (negative) value = -value;
  if (!hasDigits || input_.sgetc() > ' ' || value < minimum || value > maximum) {
    constexpr size_t kMaxTokenLength = 20;
    std::string token = hasDigits ? std::to_string(value) : negative ? "-" : "";
    while (std::isgraph(input_.sgetc()) != 0 && token.size() < kMaxTokenLength) {
      token += static_cast<char>(input_.sbumpc());
    }
    throwInputError(lineNumber_, name + (": expected an integer from " + std::to_string(minimum) + " to " +
                                         std::to_string(maximum) + ", got '" + token + "'"));
  }
  return value;
}

void TurnReader::readTile(State& next, Cell cell) {
  const int scrap = readInteger("scrap", 0, kMaxScrap);
  const int owner = readInteger("owner", -1, 1);
  const int robotCount = readInteger("units", 0, kMaxRobotCount);
  const int recycler = readInteger("recycler", 0, 1);
  for (const char* derivedField : {"canBuild", "canSpawn", "inRangeOfRecycler"})
    readInteger(derivedField, 0, 1);
  if (owner < 0 ? robotCount + recycler > 0 : scrap == 0 || robotCount * recycler > 0) {
    throwInputError(lineNumber_, "inconsistent scrap, owner, units and recycler");
  }
  next.setTile(cell, scrap, owner < 0 ? kNoOwner : 1 - owner, robotCount, recycler != 0);
}

const State& TurnReader::readTurn() {
  const bool isFirstTurn = state_.width == 0;
  State next;
  next.width = isFirstTurn ? readInteger("width", 1, kMaxWidth) : state_.width;
  next.height = isFirstTurn ? readInteger("height", 1, kMaxHeight) : state_.height;
  for (int& matter : next.matter) matter = readInteger("matter", 0, kMaxMatter);
  for (int y = 0; y < next.height; ++y) {
    for (int x = 0; x < next.width; ++x) readTile(next, toCell(x, y));
  }
  for (int seat = 0; seat < kSeatCount; ++seat) {
    if (next.countRobots(seat) + next.matter[seat] / kPurchaseCost > kMaxRobotCount)
      throwInputError(lineNumber_, "units + matter / 10 exceeds " + std::to_string(kMaxRobotCount));
  }
  if (!isFirstTurn) {
    const bool hasNoProgress = next.scrap == state_.scrap && next.owned == state_.owned;
    next.turn = state_.turn + 1;
    next.noProgressTurnsLeft = (hasNoProgress ? state_.noProgressTurnsLeft : kMaxNoProgressTurns) - 1;
  }
  return state_ = next;
}

std::string formatOrders(const Orders& orders) {
  // The server's output limit is 10,000 bytes per turn. Only custom positions approach it.
  constexpr size_t kMaxResponseLength = 9900;
  std::string line;
  for (const Order& order : orders) {
    if (line.size() > kMaxResponseLength) break;
    if (!line.empty()) line += ';';
    if (order.action == Action::kBuild) line += "BUILD";
    if (order.action == Action::kSpawn) line += "SPAWN " + std::to_string(order.amount);
    if (order.action == Action::kMove)
      line += "MOVE " + std::to_string(order.amount) + formatCell(order.from);
    line += formatCell(order.to);
  }
  return line.empty() ? "WAIT" : line;
}

}  // namespace turf
