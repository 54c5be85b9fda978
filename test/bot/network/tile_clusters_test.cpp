#include "bot/network/tile_clusters.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "bot/network/value_estimate.hpp"
#include "bot/search/candidates.hpp"
#include "bot/search/parameters.hpp"
#include "engine/resolver.hpp"
#include "maps/generator.hpp"
#include "test/support/board.hpp"
#include "test/support/submitted_network.hpp"

namespace turf {
namespace {

// Every tile has the same embedding, so all that may merge do.
TileClusters createSingleCluster(const Observation& root) {
  return {root, std::vector<int16_t>(root.cells.size() * kLaneCount), 1};
}

TEST(RowMap, ListsEachRowsTiles) {
  const RowMap rowMap({0, 1, 0, 3, 1, 0});
  EXPECT_EQ(rowMap.tileRows, (std::vector{0, 1, 0, 2, 1, 0, 3}));
  std::vector<std::vector<int>> tilesByRow;
  for (const RowMap::Row& row : rowMap.rows) {
    std::vector<int>& tiles = tilesByRow.emplace_back(1, row.firstTile);
    while (rowMap.nextTiles[tiles.back()] != 0) tiles.push_back(rowMap.nextTiles[tiles.back()]);
    EXPECT_EQ(row.tileCount, std::ssize(tiles));
  }
  EXPECT_EQ(tilesByRow, (std::vector<std::vector<int>>{{0, 5, 2}, {1, 4}, {3}}));
}

TEST(TileClusters, KeepsFrontAndTilesAtRobotsApart) {
  const Observation root(parseBoard("8a 8a 8a 8a1 8a 8a 8a 8b 8b 8b 8b"));
  EXPECT_EQ(createSingleCluster(root).mapRows(root).tileRows,
            (std::vector{0, 0, 1, 2, 3, 0, 4, 5, 0, 0, 0, 6}));
}

TEST(TileClusters, SplitsOffTilesThatChangedSinceRoot) {
  const TileClusters clusters = createSingleCluster(Observation(parseBoard("8 8 8 8a 8a 8b 8b 8b 8b")));
  EXPECT_EQ(clusters.mapRows(Observation(parseBoard("8a 8 8 8a 8a 8b 8b 8b 8b"))).tileRows,
            (std::vector{0, 1, 1, 1, 2, 3, 1, 1, 1, 4}));
}

TEST(TileClusters, MergesNothingAtToleranceZero) {
  const EvaluatedObservation root(generateMap(4), *getSubmittedNetwork());
  EXPECT_EQ(getSubmittedNetwork()->evaluate(root.observation, {root.observation, root.embeddings, 0}),
            root.outputs);
}

// The two ends of the row are mirror images, so the network's outputs for them are equal.
TEST(TileClusters, MergingEqualTilesIsExact) {
  const EvaluatedObservation root(parseBoard("8 7 9 8a 8a 8a 8a 8b2 8a 8a 8a 8a 9 7 8"),
                                  *getSubmittedNetwork());
  const TileClusters clusters(root.observation, root.embeddings, 0.01F);
  EXPECT_EQ(clusters.mapRows(root.observation).getRowCount(), 10);
  EXPECT_EQ(getSubmittedNetwork()->evaluate(root.observation, clusters), root.outputs);
}

TEST(TileClusters, ApproximatesDifferencesBetweenSuccessorsWithFewerRows) {
  const Network& network = *getSubmittedNetwork();
  Random random(1);
  int tileCount = 0;
  int rowCount = 0;
  float squaredDifference = 0;
  float squaredError = 0;
  for (int seed = 0; seed < 4; ++seed) {
    for (State state = generateMap(seed); state.turn < 8;) {
      const EvaluatedObservation ownView(state, network);
      const EvaluatedObservation opponentView(state.toPerspective(kOpponent), network);
      const TileClusters clusters(ownView.observation, ownView.embeddings, SearchParameters().mergeTolerance);
      float exactDifference = 0;
      float mergedDifference = 0;
      for (const float sign : {1.F, -1.F}) {
        state = ownView.observation.state;
        const Orders ownOrders = sampleAction(ownView, 1, random).orders;
        resolveAndApplyOrders(state, ownOrders, sampleAction(opponentView, 1, random).orders);
        const Observation successor(state);
        exactDifference += sign * ValueEstimate(successor, network.evaluate(successor)).getUtility();
        mergedDifference +=
            sign * ValueEstimate(successor, network.evaluate(successor, clusters)).getUtility();
        tileCount += successor.getTileCount();
        rowCount += clusters.mapRows(successor).getRowCount();
      }
      squaredDifference += std::pow(exactDifference, 2.F);
      squaredError += std::pow(mergedDifference - exactDifference, 2.F);
    }
  }
  EXPECT_LT(rowCount, 0.6 * tileCount);
  EXPECT_LT(std::sqrt(squaredError / squaredDifference), 0.4);
}

}  // namespace
}  // namespace turf
