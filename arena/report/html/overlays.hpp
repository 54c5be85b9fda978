// The planner's analysis of a position, as per-tile values for the viewer.
#pragma once

#include <array>

#include "engine/state.hpp"

namespace turf {

struct OverlayKind {
  const char* name;   // the value in links, which never changes
  const char* label;  // the menu text
  const char* description;
  bool hasValues;  // false if the overlay is only a tile mask
};

constexpr std::array<OverlayKind, 6> kOverlayKinds = {{
    {"Boundary", "Boundary", "The line that this side must hold.", false},
    {"Arrival times", "Arrival times", "Turns until this side can have a robot on the tile.", true},
    {"Targets", "Targets",
     "Where free robots head, with each target's cost in steps: the lowest is the best.", true},
    {"Defence demands", "Coverage requests",
     "The robots that the planner requests on the tile after this turn.", true},
    {"Recycler prices", "Recycler values",
     "What a recycler on the tile would gain this side, in tiles at the end.", true},
    {"Turns until grass", "Turns until grass", "How long the tile lasts if no more recyclers are built.",
     true},
}};

struct Overlay {
  void setValue(Cell cell, float value) {
    mask.set(cell);
    values[cell] = value;
  }

  Bitboard mask;
  CellArray<float> values{};
};

// Computes the overlays for seat kMe, in the order of kOverlayKinds.
std::array<Overlay, kOverlayKinds.size()> computeOverlays(const State& state);

}  // namespace turf
