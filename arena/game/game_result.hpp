// The results of one game and of one group of games, for any game with two to four seats.
#pragma once

#include <bit>
#include <bitset>
#include <memory>
#include <string>
#include <variant>
#include <vector>
#include "arena/players/forfeit_reason.hpp"

namespace turf {

constexpr int kMinSeatCount = 2;
constexpr int kMaxSeatCount = 4;

// A side is an index into a match's lineup of bots. Side kA holds the bot under test, and kB an opponent.
constexpr int kA = 0;
constexpr int kB = 1;

// In each rotation of a group, every side moves on by one seat. The rotation is also side A's seat.
constexpr int mapSideToSeat(int side, int rotation, int seatCount) { return (side + rotation) % seatCount; }
constexpr char getSideLetter(int side) { return static_cast<char>('A' + side); }

using SideSet = std::bitset<kMaxSeatCount>;

// The perspective of a statistic: each of ownSides is compared with each of opponentSides. The expected score
// is then the probability of finishing ahead of one opponent, so Elo means the same for any seat count.
struct Matchup {
  SideSet ownSides = 1 << kA;
  SideSet opponentSides = 1 << kB;

  int getComparisonCount() const { return static_cast<int>(ownSides.count() * opponentSides.count()); }
  int getFirstOwnSide() const { return std::countr_zero(ownSides.to_ulong()); }
  Matchup toOpponentPerspective() const { return {opponentSides, ownSides}; }
};

// Whether bot A has `side` in a match of A against B. The lineups are AB, ABB and ABBA: unlike ABAB, the
// last has four distinct rotations.
constexpr bool isSideOfBotA(int side) { return side == kA || side == kMaxSeatCount - 1; }

// Compares the bot at `side`, on all its sides, with the rest of `lineup`, whose elements identify bots. A
// lineup of a single bot is split like A against B.
template <class BotId>
Matchup createMatchup(const std::vector<BotId>& lineup, int side) {
  Matchup byBot{0, 0};
  Matchup byPattern{0, 0};
  for (int other = 0; other < std::ssize(lineup); ++other) {
    (lineup[other] == lineup[side] ? byBot.ownSides : byBot.opponentSides).set(other);
    (isSideOfBotA(other) == isSideOfBotA(side) ? byPattern.ownSides : byPattern.opponentSides).set(other);
  }
  return byBot.opponentSides.any() ? byBot : byPattern;
}

using AttributeValue = std::variant<double, std::string>;
// Named properties of a seed, such as its map's width.
using Attributes = std::vector<std::pair<std::string, AttributeValue>>;

// Returns nullptr if there is no attribute with this name.
const AttributeValue* findAttribute(const Attributes& attributes, std::string_view name);

// A game's complete log, in its referee's format. It is serialized only if it is saved.
class Replay {
 public:
  virtual ~Replay() = default;
  virtual std::string toText() const = 0;
};

struct SideResult {
  double score = 0;  // higher is better
  ForfeitReason forfeitReason = ForfeitReason::kNone;
  std::string forfeitDetail;
  int skippedOrderCount = 0;  // well-formed but illegal orders
  int blockedMoveCount = 0;   // legal orders that had no effect, which a bot cannot always foresee
  double firstTurnMs = 0;
  double maxTurnMs = 0;  // this and the next two fields exclude the first turn
  double totalTurnMs = 0;
  std::string turnTimes;  // encoded by packTurnTimes
  // Turns that would have timed out but for scheduler delay, and the sum of that delay.
  int excusedTurnCount = 0;
  double excusedMs = 0;
  std::string metrics;  // JSON as from MetricsParser, or empty
};

struct GameResult {
  std::vector<SideResult> sides;
  int turnCount = 0;
  uint64_t hash = 0;                     // equal for games with the same seed and the same moves
  std::string metrics;                   // the referee's, as JSON like {"game": {NAME: VALUE}}, or empty
  std::shared_ptr<const Replay> replay;  // null unless the ReplayFilter selected this game

  // The mean score difference of the matchup's comparisons.
  double getMargin(const Matchup& matchup = {}) const;
  // The sum over the matchup's comparisons of 0 for a loss, 1 for a draw and 2 for a win.
  int getHalfPoints(const Matchup& matchup = {}) const;
};

// One seed, played in every rotation of the seats. With two seats, this is a pair.
struct GroupResult {
  int64_t index = 0;
  int64_t seed = 0;  // for a map from a file, its 1-based index in that file
  Attributes attributes;
  std::vector<GameResult> games;  // indexed by rotation

  int getSeatCount() const { return static_cast<int>(games.size()); }
  // These two are sums over the games.
  int getHalfPoints(const Matchup& matchup = {}) const;
  double getMargin(const Matchup& matchup = {}) const;
  // Commutative, so rotating the lineup gives the same hash.
  uint64_t computeHash() const;
};

}  // namespace turf
