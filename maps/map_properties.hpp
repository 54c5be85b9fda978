// Map properties, used for summaries and for grouping match results.
#pragma once

#include <string_view>

#include "engine/state.hpp"

namespace turf {

// The transform from seat 0's half to seat 1's. kNone occurs only in custom maps.
enum class Symmetry { kMirrored, kRotated, kNone };

constexpr int kUnreachableDistance = -1;

struct MapProperties {
  int width;
  int height;
  Symmetry symmetry;
  double grassFraction;  // in [0, 1]
  int scrap;             // sum over all tiles
  int startDistance;     // BFS distance between the seats' nearest tiles, or kUnreachableDistance
};

MapProperties computeMapProperties(const State& map);
// Returns "mirrored", "rotated" or "none".
std::string_view toString(Symmetry symmetry);

}  // namespace turf
