// A set of tiles, stored as one bit per cell.
#pragma once

#include <array>
#include <cstdint>

#include "engine/grid.hpp"

namespace turf {

class Bitboard {
 public:
  static constexpr int kWordBits = 64;
  static constexpr int kWordCount = (kCellCount + kWordBits - 1) / kWordBits;

  // User-provided because the contest server does not optimize implicitly defined constructors, regardless of
  // the optimization pragmas.
  Bitboard() : words_{} {}

  static Bitboard fromCell(Cell cell) {
    Bitboard tiles;
    tiles.set(cell);
    return tiles;
  }

  bool contains(Cell cell) const { return (words_[getWordIndex(cell)] & getBitMask(cell)) != 0; }
  void set(Cell cell) { words_[getWordIndex(cell)] |= getBitMask(cell); }
  void clear(Cell cell) { words_[getWordIndex(cell)] &= ~getBitMask(cell); }

  bool hasAny() const {
    uint64_t combinedBits = 0;
    for (uint64_t word : words_) combinedBits |= word;
    return combinedBits != 0;
  }
  int countCells() const {
    int total = 0;
    for (uint64_t word : words_) total += __builtin_popcountll(word);
    return total;
  }
  // Precondition: the set is not empty.
  Cell getFirstCell() const { return *begin(); }

  Bitboard& operator|=(const Bitboard& other) {
    for (int i = 0; i < kWordCount; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  Bitboard& operator&=(const Bitboard& other) {
    for (int i = 0; i < kWordCount; ++i) words_[i] &= other.words_[i];
    return *this;
  }
  Bitboard& operator-=(const Bitboard& other) {
    for (int i = 0; i < kWordCount; ++i) words_[i] &= ~other.words_[i];
    return *this;
  }
  Bitboard operator|(Bitboard other) const { return other |= *this; }
  Bitboard operator&(Bitboard other) const { return other &= *this; }
  Bitboard operator-(const Bitboard& other) const { return Bitboard(*this) -= other; }
  bool operator==(const Bitboard& other) const { return !((*this - other) | (other - *this)).hasAny(); }
  bool operator!=(const Bitboard& other) const { return !(*this == other); }

  // Returns the neighbors of all cells in the set. The result can include padding cells, so mask it before
  // iterating.
  Bitboard getAdjacent() const {
    Bitboard result;
    for (int i = 0; i < kWordCount; ++i) {
      const uint64_t word = words_[i];
      const uint64_t previousWord = i > 0 ? words_[i - 1] : 0;
      const uint64_t nextWord = i + 1 < kWordCount ? words_[i + 1] : 0;
      result.words_[i] = word << 1 | word >> 1 | word << kStride | word >> kStride |
                         previousWord >> (kWordBits - 1) | previousWord >> (kWordBits - kStride) |
                         nextWord << (kWordBits - 1) | nextWord << (kWordBits - kStride);
    }
    return result;
  }
  Bitboard dilate() const { return *this | getAdjacent(); }

  // Bit-parallel BFS: returns the set plus all cells reachable from it through `passable`.
  Bitboard floodFill(const Bitboard& passable) const {
    Bitboard reached = *this;
    for (Bitboard frontier = reached; frontier.hasAny(); reached |= frontier)
      frontier = (frontier.getAdjacent() & passable) - reached;
    return reached;
  }

  // Removes and returns the connected component of the first cell. Precondition: the set is not empty.
  Bitboard popComponent() {
    const Bitboard component = fromCell(getFirstCell()).floodFill(*this);
    *this -= component;
    return component;
  }

  // Iterates over cells in ascending order. Modifying the set invalidates the iterator.
  class Iterator {
   public:
    Iterator(const uint64_t* words, int index) : words_(words), index_(index - 1) { skipEmptyWords(); }
    Cell operator*() const { return index_ * kWordBits + __builtin_ctzll(remainingBits_); }
    void operator++() {
      remainingBits_ &= remainingBits_ - 1;
      skipEmptyWords();
    }
    bool operator!=(const Iterator& other) const { return remainingBits_ != other.remainingBits_; }

   private:
    void skipEmptyWords() {
      while (remainingBits_ == 0 && ++index_ < kWordCount) remainingBits_ = words_[index_];
    }
    const uint64_t* words_;
    int index_;
    uint64_t remainingBits_ = 0;
  };
  Iterator begin() const { return {words_.data(), 0}; }
  Iterator end() const { return {words_.data(), kWordCount}; }

 private:
  static unsigned getWordIndex(Cell cell) { return static_cast<unsigned>(cell) / kWordBits; }
  static uint64_t getBitMask(Cell cell) { return uint64_t{1} << static_cast<unsigned>(cell) % kWordBits; }

  std::array<uint64_t, kWordCount> words_;
};

}  // namespace turf
