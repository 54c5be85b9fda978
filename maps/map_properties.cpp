#include "maps/map_properties.hpp"

#include <numeric>

namespace turf {
namespace {

bool hasSymmetry(const State& map, Symmetry symmetry) {
  for (Cell cell : map.land) {
    const int row = symmetry == Symmetry::kRotated ? map.height - 1 - getRow(cell) : getRow(cell);
    const Cell symmetricCell = toCell(map.width - 1 - getColumn(cell), row);
    if (map.scrap[cell] != map.scrap[symmetricCell] || map.robots[cell] != map.robots[symmetricCell] ||
        map.recyclers.contains(cell) != map.recyclers.contains(symmetricCell) ||
        map.owned[0].contains(cell) != map.owned[1].contains(symmetricCell)) {
      return false;
    }
  }
  return true;
}

Symmetry detectSymmetry(const State& map) {
  if (hasSymmetry(map, Symmetry::kMirrored)) return Symmetry::kMirrored;
  return hasSymmetry(map, Symmetry::kRotated) ? Symmetry::kRotated : Symmetry::kNone;
}

int computeStartDistance(const State& map) {
  Bitboard unvisited = map.getPassableTiles();
  Bitboard frontier = map.getSpawnableTiles(0);
  for (int distance = 0; frontier.hasAny(); ++distance) {
    if ((frontier & map.owned[1]).hasAny()) return distance;
    unvisited -= frontier;
    frontier = frontier.getAdjacent() & unvisited;
  }
  return kUnreachableDistance;
}

}  // namespace

MapProperties computeMapProperties(const State& map) {
  const int tileCount = map.width * map.height;
  return {map.width,
          map.height,
          detectSymmetry(map),
          static_cast<double>(tileCount - map.land.countCells()) / tileCount,
          std::accumulate(map.scrap.begin(), map.scrap.end(), 0),
          computeStartDistance(map)};
}

std::string_view toString(Symmetry symmetry) {
  if (symmetry == Symmetry::kNone) return "none";
  return symmetry == Symmetry::kMirrored ? "mirrored" : "rotated";
}

}  // namespace turf
