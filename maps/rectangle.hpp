// Uniform rectangular maps, on which the seats differ only in their initial matter.
#pragma once

#include "engine/state.hpp"

namespace turf {

// Each seat starts with one robot on each of the `width` tiles at its end. Seat 0 has `matter` and seat 1 has
// kStartMatter. `length` is the extent along x, at most kMaxWidth.
inline State createRectangleMap(int width, int length, int matter) {
  constexpr int kScrap = 8;
  State state;
  state.width = length;
  state.height = width;
  state.matter[0] = matter;
  for (int y = 0; y < width; ++y) {
    state.setTile(toCell(0, y), kScrap, 0, 1);
    for (int x = 1; x < length - 1; ++x) state.setTile(toCell(x, y), kScrap);
    state.setTile(toCell(length - 1, y), kScrap, 1, 1);
  }
  return state;
}

}  // namespace turf
