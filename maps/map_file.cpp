#include "maps/map_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>
#include <stdexcept>

#include "maps/text_file.hpp"

namespace turf {
namespace {

constexpr std::string_view kFormatName = "turf-map";
constexpr std::string_view kFormatVersion = "1";
constexpr std::string_view kSeparators = " \t,;";
constexpr size_t kMaxMapCount = 200000;
constexpr size_t kMaxLineLength = 10000;
constexpr size_t kMaxQuotedLength = 20;

// The initial robots plus the maximum total income of a game must stay below kMaxRobotCount.
constexpr int kMaxInitialRobotCount = 300;
static_assert(kMaxInitialRobotCount + (kMaxTurns * kBaseIncome + kMaxTiles * kMaxScrap) / kPurchaseCost <
              kMaxRobotCount);

using TokenList = std::vector<std::string>;

// Strips the comment from `line` and splits the remainder into lowercase tokens.
TokenList tokenizeLine(std::string_view line) {
  TokenList tokens;
  line = stripByteOrderMark(line.substr(0, line.find('#')));
  for (size_t start = line.find_first_not_of(kSeparators); start != std::string_view::npos;) {
    const size_t end = line.find_first_of(kSeparators, start);
    std::string& token = tokens.emplace_back(line.substr(start, end - start));
    for (char& character : token)
      character = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
    start = line.find_first_not_of(kSeparators, end);
  }
  return tokens;
}

std::optional<int> consumeInteger(std::string_view& text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || text.front() == '-') return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

bool consumeCharacter(std::string_view& text, char character) {
  if (text.empty() || text.front() != character) return false;
  text.remove_prefix(1);
  return true;
}

class MapParser {
 public:
  void readLine(std::string_view line) {
    ++lineNumber_;
    if (line.size() > kMaxLineLength) {
      throwError(fmt::format("expected at most {} bytes per line, got {}", kMaxLineLength, line.size()));
    }
    const TokenList tokens = tokenizeLine(line);
    if (tokens.empty()) return;
    if (tokens[0] == kFormatName) {
      startMap(tokens);
    } else if (maps_.empty()) {
      throwError("not a map file: expected the header \"turf-map 1\" in UTF-8");
    } else if (tokens[0] == "matter") {
      readMatter(tokens);
    } else {
      readRow(tokens);
    }
  }

  std::vector<State> finishParsing() {
    if (maps_.empty()) throw std::runtime_error("no map found: expected the header \"turf-map 1\"");
    validateLastMap();
    return std::move(maps_);
  }

 private:
  [[noreturn]] static void throwErrorAtLine(int lineNumber, const std::string& message) {
    throw std::runtime_error("line " + std::to_string(lineNumber) + ": " + message);
  }
  [[noreturn]] void throwError(const std::string& message) const { throwErrorAtLine(lineNumber_, message); }

  void startMap(const TokenList& tokens) {
    if (!maps_.empty()) validateLastMap();
    if (tokens.size() != 2 || tokens[1] != kFormatVersion) {
      throwError("unsupported format version: expected the header \"turf-map 1\"");
    }
    if (maps_.size() == kMaxMapCount)
      throwError(fmt::format("expected at most {} maps per file", kMaxMapCount));
    maps_.emplace_back();
    headerLineNumber_ = lineNumber_;
    hasMatter_ = false;
  }

  void readMatter(const TokenList& tokens) {
    if (std::exchange(hasMatter_, true)) throwError("duplicate matter line: expected at most 1 per map");
    for (int seat = 0; seat < kSeatCount; ++seat) {
      std::string_view token = tokens.size() == 1 + kSeatCount ? tokens[1 + seat] : std::string_view();
      const std::optional<int> matter = consumeInteger(token);
      if (!matter || !token.empty()) {
        throwError("matter: expected 2 non-negative integers, as in \"matter 10 10\"");
      }
      maps_.back().matter[seat] = *matter;
    }
  }

  void readRow(const TokenList& tokens) {
    State& map = maps_.back();
    const int width = static_cast<int>(tokens.size());
    if (width > kMaxWidth)
      throwError(fmt::format("expected at most {} tiles per row, got {}", kMaxWidth, width));
    if (map.height == kMaxHeight) throwError(fmt::format("expected at most {} rows per map", kMaxHeight));
    for (int x = 0; x < width; ++x) readTile(tokens[x], toCell(x, map.height));
    if (map.height > 0 && width != map.width) {
      throwError(fmt::format("expected {} tiles as in the first row, got {}", map.width, width));
    }
    map.width = width;
    ++map.height;
  }

  void readTile(std::string_view token, Cell cell) {
    if (token == ".") return;
    const auto throwTileError = [&](const std::string& message) {
      throwError("tile \"" + std::string(token.substr(0, kMaxQuotedLength)) + "\": " + message);
    };
    std::string_view remaining = token;
    const std::optional<int> scrap = consumeInteger(remaining);
    int owner = kNoOwner;
    if (consumeCharacter(remaining, 'a')) {
      owner = 0;
    } else if (consumeCharacter(remaining, 'b')) {
      owner = 1;
    }
    const bool recycler = owner != kNoOwner && consumeCharacter(remaining, 'r');
    const int robotCount = owner == kNoOwner || recycler ? 0 : consumeInteger(remaining).value_or(0);
    if (!scrap || !remaining.empty())
      throwTileError("expected . or SCRAP[a|b[ROBOTS|r]], as in 8, 8a, 8b2 or 8ar");
    if (scrap > kMaxScrap) throwTileError(fmt::format("expected scrap of at most {}", kMaxScrap));
    if (scrap == 0 && owner != kNoOwner) throwTileError("expected no owner on grass (scrap 0)");
    if (robotCount > kMaxInitialRobotCount)
      throwTileError(fmt::format("expected at most {} robots", kMaxInitialRobotCount));
    maps_.back().setTile(cell, scrap.value_or(0), owner, robotCount, recycler);
  }

  void validateLastMap() const {
    const State& map = maps_.back();
    if (map.height == 0) throwErrorAtLine(headerLineNumber_, "map has no rows, expected at least 1");
    for (int seat = 0; seat < kSeatCount; ++seat) {
      const std::string side = seat == 0 ? "side a" : "side b";
      if (map.countTiles(seat) == 0)
        throwErrorAtLine(headerLineNumber_, side + " owns no tiles, expected at least 1");
      const int totalRobotCount = map.countRobots(seat) + map.matter[seat] / kPurchaseCost;
      if (totalRobotCount > kMaxInitialRobotCount) {
        throwErrorAtLine(headerLineNumber_,
                         fmt::format("{}: expected robots + matter / {} of at most {}, got {}", side,
                                     kPurchaseCost, kMaxInitialRobotCount, totalRobotCount));
      }
    }
  }

  std::vector<State> maps_;
  int lineNumber_ = 0;
  int headerLineNumber_ = 0;
  bool hasMatter_ = false;
};

}  // namespace

std::vector<State> parseMaps(std::string_view text, const std::string& sourceName) {
  try {
    MapParser parser;
    while (!text.empty()) parser.readLine(consumeLine(text));
    return parser.finishParsing();
  } catch (const std::runtime_error& error) {
    if (sourceName.empty()) throw;
    throw std::runtime_error(sourceName + ": " + error.what());
  }
}

std::string formatTile(const State& state, Cell cell) {
  if (state.scrap[cell] == 0) return ".";
  std::string token = std::to_string(state.scrap[cell]);
  if (state.getOwner(cell) != kNoOwner) token += state.getOwner(cell) == 0 ? 'a' : 'b';
  if (state.recyclers.contains(cell)) token += 'r';
  if (state.robots[cell] > 0) token += std::to_string(state.robots[cell]);
  return token;
}

std::string formatMap(const State& map) {
  constexpr size_t kColumnWidth = 5;
  std::string text = std::string(kFormatName) + ' ' + std::string(kFormatVersion) + '\n';
  if (map.matter != State().matter) {
    text += "matter " + std::to_string(map.matter[0]) + ' ' + std::to_string(map.matter[1]) + '\n';
  }
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      std::string token = formatTile(map, toCell(x, y));
      if (x + 1 < map.width) token.resize(std::max(kColumnWidth, token.size() + 1), ' ');
      text += token;
    }
    text += '\n';
  }
  return text;
}

}  // namespace turf
