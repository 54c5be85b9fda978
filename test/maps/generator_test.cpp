#include "maps/generator.hpp"

#include <gtest/gtest.h>

#include <iostream>

#include "maps/map_properties.hpp"
#include "maps/reference_set.hpp"
#include "maps/summary.hpp"
#include "test/support/board.hpp"
#include "test/support/positions.hpp"
#include "test/support/recordings.hpp"

namespace turf {
namespace {

TEST(Generator, ReproducesRecordedMaps) {
  const int mapCount = forEachRecordedMap([](const RecordedMap& recorded) {
    const State map = generateMap(recorded.seed, recorded.league);
    EXPECT_TRUE(isSameBoard(map, recorded.position)) << "seed " << recorded.seed;
    EXPECT_EQ(computeInputChecksum(map, 0), recorded.inputChecksum) << "seed " << recorded.seed;
  });
  EXPECT_GT(mapCount, 0);
  std::cout << mapCount << " maps checked\n";
}

TEST(Generator, IsDeterministicForSeedZero) { EXPECT_TRUE(isSameBoard(generateMap(0), generateMap(0))); }

TEST(Generator, GeneratesSymmetricMapsWithinLeagueSize) {
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const auto seed = static_cast<int64_t>(random.nextUint64());
    EXPECT_NE(computeMapProperties(generateMap(seed)).symmetry, Symmetry::kNone) << "seed " << seed;
    EXPECT_LE(generateMap(seed, League::kSmallMaps).width, 15) << "seed " << seed;
  }
}

TEST(ReferenceSet, MatchesPublishedChecksum) { EXPECT_EQ(computeReferenceChecksum(), kReferenceChecksum); }

TEST(ReferenceSet, WrapsIndexAround) {
  EXPECT_EQ(getReferenceSeed(0), 1);
  EXPECT_EQ(getReferenceSeed(kReferenceMapCount - 1), kReferenceMapCount);
  EXPECT_EQ(getReferenceSeed(kReferenceMapCount), 1);
}

TEST(MapProperties, ComputesAllFields) {
  const MapProperties properties = computeMapProperties(parseBoard("8a1 . 8b1 \n 4 6 4"));
  EXPECT_EQ(properties.symmetry, Symmetry::kMirrored);
  EXPECT_DOUBLE_EQ(properties.grassFraction, 1.0 / 6);
  EXPECT_EQ(properties.scrap, 30);
  EXPECT_EQ(properties.startDistance, 4);
  EXPECT_EQ(computeMapProperties(parseBoard("8a1 4 \n 4 8b1")).symmetry, Symmetry::kRotated);
  EXPECT_EQ(computeMapProperties(parseBoard("8a1 8b2")).symmetry, Symmetry::kNone);
}

TEST(MapProperties, DetectsDisconnectedPlayers) {
  EXPECT_EQ(computeMapProperties(generateMap(56823)).startDistance, kUnreachableDistance);
}

TEST(Summary, AveragesDistanceOverConnectedMaps) {
  MapSummary summary;
  summary.addMap(computeMapProperties(parseBoard("8a1 4 8b1")));
  summary.addMap(computeMapProperties(parseBoard("8a1 . 8b1")));
  EXPECT_EQ(summary.formatTable(),
            "size        maps  rotated   grass  scrap  distance  apart\n"
            "3 x 1          2     0.0%   16.7%     18       2.0      1\n"
            "all            2     0.0%   16.7%     18       2.0      1\n");
}

}  // namespace
}  // namespace turf
