// The game state: a small, trivially copyable value type.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "engine/bitboard.hpp"
#include "engine/grid.hpp"

namespace turf {

constexpr int kSeatCount = 2;
// States passed to a bot are normalized so that the bot is seat 0.
constexpr int kMe = 0;
constexpr int kOpponent = 1;
constexpr int kNoOwner = -1;

constexpr int kPurchaseCost = 10;  // matter per robot or recycler
constexpr int kBaseIncome = 10;
constexpr int kStartMatter = 10;
constexpr int kMaxTurns = 200;
constexpr int kMaxNoProgressTurns = 20;

// Validation limits for external input. Official maps stay well below both: scrap is at most 10, and the
// total matter of a game buys fewer than 500 robots.
constexpr int kMaxScrap = 15;
constexpr int kMaxRobotCount = 1000;  // per seat, including the robots that its matter can buy

struct State {
  int width = 0;
  int height = 0;
  int turn = 0;  // number of completed turns
  int noProgressTurnsLeft = kMaxNoProgressTurns;
  std::array<int, kSeatCount> matter = {kStartMatter, kStartMatter};
  Bitboard land;  // tiles with scrap
  Bitboard recyclers;
  Bitboard occupied;  // tiles with robots
  std::array<Bitboard, kSeatCount> owned;
  CellArray<uint8_t> scrap{};
  CellArray<int16_t> robots{};  // robot counts; the robots belong to the tile's owner

  bool contains(Point point) const {
    return point.x >= 0 && point.x < width && point.y >= 0 && point.y < height;
  }
  Bitboard getPassableTiles() const { return land - recyclers; }
  Bitboard getStackTiles(int seat) const { return owned[seat] & occupied; }
  Bitboard getSpawnableTiles(int seat) const { return owned[seat] - recyclers; }
  Bitboard getBuildableTiles(int seat) const { return getSpawnableTiles(seat) - occupied; }
  // Returns the tiles that each yield 1 matter to `seat` at the end of this turn.
  Bitboard getHarvestedTiles(int seat) const { return (recyclers & owned[seat]).dilate() & land; }
  int countTiles(int seat) const { return owned[seat].countCells(); }
  int getOwner(Cell cell) const {
    return owned[0].contains(cell) ? 0 : owned[1].contains(cell) ? 1 : kNoOwner;
  }
  int getRobotCount(int seat, Cell cell) const { return owned[seat].contains(cell) ? robots[cell] : 0; }
  int countRobots(int seat) const {
    int total = 0;
    for (Cell cell : getStackTiles(seat)) total += robots[cell];
    return total;
  }
  bool isTerminal() const {
    return noProgressTurnsLeft <= 0 || turn >= kMaxTurns || !owned[0].hasAny() || !owned[1].hasAny();
  }

  // Initializes `cell`, keeping the bitboards and arrays consistent. Precondition: `cell` is grass.
  void setTile(Cell cell, int tileScrap, int owner = kNoOwner, int tileRobots = 0, bool recycler = false) {
    scrap[cell] = static_cast<uint8_t>(tileScrap);
    robots[cell] = static_cast<int16_t>(tileRobots);
    if (tileScrap > 0) land.set(cell);
    if (owner != kNoOwner) owned[owner].set(cell);
    if (tileRobots > 0) occupied.set(cell);
    if (recycler) recyclers.set(cell);
  }

  // Returns a copy with the seats permuted so that `seat` is seat 0.
  State toPerspective(int seat) const {
    State view = *this;
    if (seat != kMe) {
      std::swap(view.matter[0], view.matter[1]);
      std::swap(view.owned[0], view.owned[1]);
    }
    return view;
  }
};

}  // namespace turf
