// Maps and games recorded from the official referee. See test/data/conformance/README.md.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "maps/generator.hpp"

namespace turf {

struct RecordedMap {
  int64_t seed;
  League league;
  State position;
  uint32_t inputChecksum;  // of seat 0's first input
};

struct RecordedTurn {
  State position;  // before the turn; `turn` and `noProgressTurnsLeft` are not set
  std::array<uint32_t, kSeatCount> inputChecksums;
  std::array<std::optional<std::string>, kSeatCount> responses;
};

struct RecordedGame {
  int64_t seed;
  League league;
  std::vector<RecordedTurn> turns;
  std::array<int, kSeatCount> scores;
};

// Both iterate over the checked-in sample, then over the full set if present, and return the record count.
int forEachRecordedMap(const std::function<void(const RecordedMap&)>& visit);
int forEachRecordedGame(const std::string& kind, const std::function<void(const RecordedGame&)>& visit);

uint32_t computeInputChecksum(const State& state, int seat);

}  // namespace turf
