#include "maps/generator.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "maps/java_random.hpp"

namespace turf {
namespace {

constexpr double kSnakyProbability = 0.1;
constexpr int kMinWidth = 12;
constexpr int kFullWidthCount = 13;
constexpr int kSmallWidthCount = 4;
constexpr double kCenterScrapBias = 3;
constexpr int kMaxGeneratedScrap = 10;
constexpr int kLowScrap = 4;  // replaced by grass on snaky maps
constexpr int kBridgeScrap = 6;
constexpr int kMinStartDistance = 7;

struct ScrapBand {
  double upperBound;
  int scrap;
};
constexpr std::array<ScrapBand, 5> kScrapBands = {
    {{0.15, 0}, {0.35, kLowScrap}, {0.5, 6}, {0.8, 8}, {0.9, 9}}};

int computeManhattanDistance(Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

class MapBuilder {
 public:
  MapBuilder(int64_t seed, League league) : random_(seed) {
    snaky_ = random_.nextDouble() < kSnakyProbability;
    map_.width =
        kMinWidth + random_.nextInt(league == League::kSmallMaps ? kSmallWidthCount : kFullWidthCount);
    map_.height = map_.width / 2;
    rotated_ = random_.nextBoolean();
  }

  State buildMap() {
    generateScrap();
    setStartPositions();
    shuffleGrassCells();
    connectComponents();
    return map_;
  }

 private:
  Cell getSymmetricCell(Cell cell) const {
    return toCell(map_.width - 1 - getColumn(cell), rotated_ ? map_.height - 1 - getRow(cell) : getRow(cell));
  }

  int sampleScrap(Point tile) {
    const Point center = {map_.width / 2, map_.height / 2};
    const double normalizedDistance =
        static_cast<double>(computeManhattanDistance(tile, center)) / (center.x + center.y);
    const double uniformSample = random_.nextDouble();
    const double scrapLevel =
        std::pow(uniformSample * uniformSample, 1 / (1 + (1 - normalizedDistance) * kCenterScrapBias));
    for (const ScrapBand& band : kScrapBands) {
      if (scrapLevel < band.upperBound) return snaky_ && band.scrap == kLowScrap ? 0 : band.scrap;
    }
    return kMaxGeneratedScrap;
  }

  bool isValidStart(Cell cell) const {
    const Point tile = toPoint(cell);
    const int distance = computeManhattanDistance(tile, toPoint(getSymmetricCell(cell)));
    return map_.scrap[cell] == kMaxGeneratedScrap && tile.x > 1 && tile.x < map_.width - 1 && tile.y > 1 &&
           tile.y < map_.height - 1 && distance >= kMinStartDistance && 2 * distance >= map_.width;
  }

  void generateScrap() {
    for (int y = 0; y < map_.height; ++y) {
      for (int x = 0; x < map_.width; ++x) {
        const Cell cell = toCell(x, y);
        if (getSymmetricCell(cell) < cell) continue;
        const int scrap = sampleScrap({x, y});
        map_.setTile(cell, scrap);
        map_.setTile(getSymmetricCell(cell), scrap);
        if (scrap == 0) grassCells_.push_back(cell);
        if (isValidStart(cell)) startCandidates_.push_back(cell);
      }
    }
  }

  void setStartPositions() {
    if (startCandidates_.empty()) startCandidates_.push_back(toCell(1, 1));
    const Cell selectedCell = startCandidates_[random_.nextInt(static_cast<int>(startCandidates_.size()))];
    const int selectedSeat = random_.nextBoolean() ? 0 : 1;
    for (int seat = 0; seat < kSeatCount; ++seat) {
      const Cell start = seat == selectedSeat ? selectedCell : getSymmetricCell(selectedCell);
      map_.setTile(start, std::max<int>(1, map_.scrap[start]), seat);
      for (Cell cell : getNeighbors(start)) {
        map_.setTile(cell, std::max<int>(1, map_.scrap[cell]), seat, 1);
        removeGrassCell(cell);
      }
    }
  }

  void removeGrassCell(Cell cell) {
    grassCells_.erase(std::remove(grassCells_.begin(), grassCells_.end(), cell), grassCells_.end());
  }

  void shuffleGrassCells() {
    for (int size = static_cast<int>(grassCells_.size()); size >= 2; --size) {
      std::swap(grassCells_[size - 1], grassCells_[random_.nextInt(size)]);
    }
  }

  std::vector<Bitboard> findComponents() const {
    std::vector<Bitboard> components;
    for (Bitboard remaining = map_.land; remaining.hasAny();) components.push_back(remaining.popComponent());
    return components;
  }

  // Converts grass cells to bridges until the land is connected. As in the contest's generator, a bridge is
  // not added to any component and its symmetric cell merges none, so rare maps stay disconnected.
  void connectComponents() {
    std::vector<Bitboard> components = findComponents();
    const auto createAdjacencyPredicate = [](Cell grassCell) {
      return [adjacentCells = Bitboard::fromCell(grassCell).getAdjacent()](const Bitboard& component) {
        return (component & adjacentCells).hasAny();
      };
    };
    while (components.size() >= 2) {
      const auto found = std::find_if(grassCells_.begin(), grassCells_.end(), [&](Cell grassCell) {
        return std::count_if(components.begin(), components.end(), createAdjacencyPredicate(grassCell)) >= 2;
      });
      if (found == grassCells_.end()) return;
      const Cell bridge = *found;
      for (const Cell cell : {bridge, getSymmetricCell(bridge)}) {
        map_.setTile(cell, kBridgeScrap, kNoOwner, map_.robots[cell]);
        removeGrassCell(cell);
      }
      const auto firstNonAdjacent =
          std::partition(components.begin(), components.end(), createAdjacencyPredicate(bridge));
      for (auto component = components.begin() + 1; component != firstNonAdjacent; ++component)
        components.front() |= *component;
      components.erase(components.begin() + 1, firstNonAdjacent);
    }
  }

  JavaRandom random_;
  State map_;
  bool snaky_;
  bool rotated_;
  std::vector<Cell> grassCells_;
  std::vector<Cell> startCandidates_;
};

}  // namespace

State generateMap(int64_t seed, League league) { return MapBuilder(seed, league).buildMap(); }

}  // namespace turf
