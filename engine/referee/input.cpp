#include "engine/referee/input.hpp"

#include <charconv>
#include <cstring>
#include <string_view>

namespace turf {
namespace {

constexpr int kMaxNumberLength = 11;
constexpr int kMaxLineLength = 32;
constexpr int kHeaderLineCount = 2;

char* writeNumber(char* out, int number, char separator) {
  constexpr int kBase = 10;
  if (number >= 0 && number < kBase) {
    *out++ = static_cast<char>('0' + number);
  } else {
    out = std::to_chars(out, out + kMaxNumberLength, number).ptr;
  }
  *out++ = separator;
  return out;
}

char* writeText(char* out, std::string_view text) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

// Writes the fields owner, units, recycler, canBuild and canSpawn of `cell`.
char* writeOwnership(char* out, const State& state, int seat, Cell cell) {
  const int owner = state.getOwner(cell);
  if (owner == kNoOwner) return writeText(out, "-1 0 0 0 0 ");
  const bool isOwnTile = owner == seat;
  if (state.recyclers.contains(cell)) return writeText(out, isOwnTile ? "1 0 1 0 0 " : "0 0 1 0 0 ");
  if (state.robots[cell] == 0) return writeText(out, isOwnTile ? "1 0 0 1 1 " : "0 0 0 0 0 ");
  out = writeNumber(writeText(out, isOwnTile ? "1 " : "0 "), state.robots[cell], ' ');
  return writeText(out, isOwnTile ? "0 0 1 " : "0 0 0 ");
}

}  // namespace

void formatInput(const State& state, int seat, std::string& text) {
  std::array<char, size_t{kMaxTiles + kHeaderLineCount} * kMaxLineLength> buffer;
  char* out = buffer.data();
  if (state.turn == 0) out = writeNumber(writeNumber(out, state.width, ' '), state.height, '\n');
  out = writeNumber(writeNumber(out, state.matter[seat], ' '), state.matter[1 - seat], '\n');
  const Bitboard inRange = state.recyclers.dilate() & state.land;
  for (int y = 0; y < state.height; ++y) {
    for (Cell cell = toCell(0, y); cell < toCell(state.width, y); ++cell) {
      out = writeOwnership(writeNumber(out, state.scrap[cell], ' '), state, seat, cell);
      out = writeNumber(out, inRange.contains(cell) ? 1 : 0, '\n');
    }
  }
  text.assign(buffer.data(), out - buffer.data());
}

}  // namespace turf
