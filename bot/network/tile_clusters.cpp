#include "bot/network/tile_clusters.hpp"

#include <algorithm>
#include <utility>

#include "bot/network/lane_vector.hpp"

namespace turf {
namespace {

// Returns a positive value only for a tile that one of the seats cannot reach soon.
int getFrontDistance(const Territory& territory, Cell cell) {
  constexpr int kFrontTurns = 2;
  constexpr int kSaturationTurns = 12;
  return std::min<int>(std::max(territory.arrivalTurns[kMe][cell], territory.arrivalTurns[kOpponent][cell]),
                       kSaturationTurns) -
         kFrontTurns;
}

// In squared activations.
float computeSquaredDistance(const int16_t* left, const int16_t* right, int channelCount) {
  // Each element loses this many bits, so that the sum cannot overflow.
  constexpr int kShift = 8;
  PairVector squares{};
  for (int channel = 0; channel < channelCount; channel += kLaneCount) {
    const LaneVector difference =
        addSaturated(loadLaneVector(left + channel), -loadLaneVector(right + channel));
    squares += multiplyLanePairs(difference, difference) >> kShift;
  }
  uint32_t sum = 0;
  for (int pair = 0; pair < kLaneCount / 2; ++pair) sum += squares[pair];
  return static_cast<float>(sum) * (1 << kShift) / kActivationScale / kActivationScale;
}

}  // namespace

RowMap::RowMap(const std::vector<int>& leaders) : tileRows(leaders.size() + 1), nextTiles(leaders.size()) {
  rows.reserve(leaders.size());
  int tile = 0;
  for (int leader : leaders) {
    if (leader == tile) {
      tileRows[tile] = getRowCount();
      rows.push_back({tile, 0, 0});
    } else {
      tileRows[tile] = tileRows[leader];
      nextTiles[tile] = std::exchange(nextTiles[leader], tile);
    }
    ++rows[tileRows[tile++]].tileCount;
  }
  for (Row& row : rows) row.tileWeight = static_cast<int16_t>(INT16_MAX / row.tileCount);
  tileRows.back() = getRowCount();
}

std::array<Bitboard, TileClusters::kPropertyCount> TileClusters::listProperties(
    const Observation& observation) {
  const Territory& territory = observation.territory;
  return {territory.permanentTiles, territory.reachedFirst[kMe], territory.reachedFirst[kOpponent],
          observation.state.owned[kMe], observation.state.owned[kOpponent]};
}

// Leader clustering: each tile joins the nearest earlier leader within its tolerance, or becomes one.
TileClusters::TileClusters(const Observation& root, const std::vector<int16_t>& embeddings, float tolerance)
    : rootProperties_(listProperties(root)) {
  const int channelCount = static_cast<int>(embeddings.size()) / root.getTileCount();
  const auto getEmbedding = [&](Cell cell) { return &embeddings[root.nodeIndex[cell] * channelCount]; };
  std::vector<Cell> leaders;
  for (Cell cell : root.cells) {
    const int frontDistance = getFrontDistance(root.territory, cell);
    if (frontDistance <= 0) continue;
    clusteredTiles_.set(cell);
    leaders_[cell] = cell;
    float minDistance = tolerance * tolerance;
    for (Cell leader : leaders) {
      const float distance =
          computeSquaredDistance(getEmbedding(cell), getEmbedding(leader), channelCount) /
          static_cast<float>(std::min(frontDistance, getFrontDistance(root.territory, leader)));
      if (distance < minDistance) {
        minDistance = distance;
        leaders_[cell] = leader;
      }
    }
    if (leaders_[cell] == cell) leaders.push_back(cell);
  }
}

RowMap TileClusters::mapRows(const Observation& observation) const {
  const State& state = observation.state;
  Bitboard mergedTiles =
      clusteredTiles_ - (state.getStackTiles(kMe) | state.getStackTiles(kOpponent)).dilate();
  const auto properties = listProperties(observation);
  for (int index = 0; index < kPropertyCount; ++index)
    mergedTiles -=
        (properties[index] - rootProperties_[index]) | (rootProperties_[index] - properties[index]);
  // A cluster's own leader may have been split off, so its first remaining tile leads it.
  CellArray<int16_t> firstTiles;
  firstTiles.fill(kMaxTiles);
  std::vector<int> leaders;
  leaders.reserve(observation.cells.size());
  for (Cell cell : observation.cells) {
    int16_t leader = observation.nodeIndex[cell];
    if (mergedTiles.contains(cell))
      leader = firstTiles[leaders_[cell]] = std::min(firstTiles[leaders_[cell]], leader);
    leaders.push_back(leader);
  }
  return RowMap(leaders);
}

}  // namespace turf
