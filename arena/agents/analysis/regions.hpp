// Robot counts per region of the active area, and classification of opponent stacks by reachability.
#pragma once

#include <vector>

#include "bot/analysis/front_line.hpp"

namespace turf {

// A connected component of the active area.
struct Region {
  Bitboard tiles;
  Bitboard boundary;
  std::array<int, kSeatCount> robotCounts{};
};

std::vector<Region> findRegions(const State& state, const FrontLine& frontLine, const Bitboard& activeArea);

// A stack can be in both `incoming` and `targets`.
struct OpponentStackClasses {
  OpponentStackClasses(const State& state, const Territory& territory, const PassabilityMap& passability);

  Bitboard incoming;      // can reach an own tile before grass disconnects it
  Bitboard targets;       // reachable by kMe
  Bitboard disconnected;  // neither
};

}  // namespace turf
