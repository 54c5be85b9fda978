// The text format for custom maps, specified in docs/maps.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/state.hpp"

namespace turf {

constexpr size_t kMaxMapFileMegabytes = 256;

// Parses the one or more maps in `text`. On invalid input, throws std::runtime_error with `sourceName` and
// the line number.
std::vector<State> parseMaps(std::string_view text, const std::string& sourceName = "");

// Formats `map` with its header line. Concatenated results are also a valid map file.
std::string formatMap(const State& map);
// Returns the token for `cell`, such as "8a2".
std::string formatTile(const State& state, Cell cell);

}  // namespace turf
