#include "arena/report/html/text_view.hpp"

#include <fmt/core.h>

#include "arena/report/html/playback.hpp"
#include "arena/text/strings.hpp"
#include "engine/referee/input.hpp"
#include "maps/map_file.hpp"
#include "maps/text_file.hpp"

namespace turf {
namespace {

// ANSI blue and orange, matching the HTML viewer.
constexpr std::array<const char*, kSeatCount> kSeatColors = {"\033[1;38;5;33m", "\033[1;38;5;208m"};
constexpr const char* kAnsiReset = "\033[0m";

std::string applySeatColor(const std::string& text, int owner, ColorMode colorMode) {
  return colorMode == ColorMode::kOn && owner != kNoOwner ? kSeatColors[owner] + text + kAnsiReset : text;
}

std::string formatBoard(const State& state, ColorMode colorMode) {
  std::string text = "   ";
  for (int x = 0; x < state.width; ++x) text += fmt::format(" {:<4}", x);
  for (int y = 0; y < state.height; ++y) {
    text += fmt::format("\n{:>2} ", y);
    for (Cell cell = toCell(0, y); cell < toCell(state.width, y); ++cell) {
      text += applySeatColor(fmt::format(" {:<4}", formatTile(state, cell)), state.getOwner(cell), colorMode);
    }
  }
  return text + '\n';
}

std::string formatSeatStatus(const GameRecord& record, const State& state, int seat, ColorMode colorMode) {
  return fmt::format("{}: {} tiles, {} robots, {} matter\n",
                     applySeatColor(fmt::format("{} {}", seat == 0 ? 'a' : 'b',
                                                replaceControlCharacters(record.seats[seat].name)),
                                    seat, colorMode),
                     state.countTiles(seat), state.countRobots(seat), state.matter[seat]);
}

std::string formatReply(const RecordedResponse& reply, const ExecutedResponse& executed) {
  std::string text = "  answer   " + replaceControlCharacters(reply.line.value_or("(none)")) + '\n';
  if (reply.elapsedMs > 0) text += fmt::format("  time     {:.2f} ms\n", reply.elapsedMs);
  for (const SkippedOrder& skipped : executed.skippedOrders)
    text += fmt::format("  skipped  {}: {}\n", skipped.order, skipped.reason);
  for (std::string_view log = reply.stderrText; !log.empty();)
    text += "  stderr   " + replaceControlCharacters(consumeLine(log)) + '\n';
  return text;
}

}  // namespace

std::string formatGame(const GameRecord& record, TurnRange turns, ColorMode colorMode) {
  const Playback playback(record);
  std::string text = record.seed ? fmt::format("Seed {}\n\n", *record.seed) : "";
  for (int turn = turns.first - 1; turn < turns.last; ++turn) {
    text += fmt::format("Turn {} of {}\n", turn + 1, record.turns.size()) +
            formatBoard(playback.positions[turn], colorMode);
    for (int seat = 0; seat < kSeatCount; ++seat) {
      text += formatSeatStatus(record, playback.positions[turn], seat, colorMode);
      text += formatReply(record.turns[turn][seat], playback.turns[turn][seat]);
    }
    text += '\n';
  }
  if (turns.last == static_cast<int>(record.turns.size()))
    text += "The end\n" + formatBoard(playback.positions.back(), colorMode);
  return text + replaceControlCharacters(describeResult(record)) + '\n';
}

std::string formatSeatInput(const GameRecord& record, int seat, TurnRange turns) {
  const Playback playback(record);
  std::string text;
  std::string input;
  for (int turn = turns.first - 1; turn < turns.last; ++turn) {
    State state = playback.positions[turn];
    if (text.empty()) state.turn = 0;
    formatInput(state, seat, input);
    text += input;
  }
  return text;
}

}  // namespace turf
