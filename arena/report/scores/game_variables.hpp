// The named values by which games can be filtered and grouped. docs/results.md lists them.
#pragma once

#include <optional>
#include <set>

#include "arena/game/game_traits.hpp"
#include "arena/storage/store.hpp"
#include "arena/util/json_view.hpp"

namespace turf {

constexpr const char* kSeatVariable = "seat";
constexpr std::string_view kGameMetricPrefix = "game.";

struct Variable {
  enum class Kind { kSeat, kSeed, kTurnCount, kOpponentName, kAttributeOrMetric };

  // `traits` maps the name of a dimension, such as "grass", to its attribute.
  Variable(std::string variableName, const GameTraits& traits);

  std::string name;
  Kind kind = Kind::kAttributeOrMetric;
  std::string attribute;
};

// Returns the names of the variables that every game has.
std::vector<std::string> listFixedVariableNames();

// One seat's view of a run.
struct Perspective {
  int side;
  Matchup matchup;  // `side` alone against all the sides of other bots
  std::string opponentNames;
};

// The result is indexed by side.
std::vector<Perspective> listPerspectives(const StoredRun& run);

// The variables of one game.
class GameVariables {
 public:
  GameVariables(const GroupResult& group, int rotation) : group_(group), rotation_(rotation) {}

  // Returns nullopt if the game has no such value.
  std::optional<AttributeValue> findValue(const Variable& variable, const Perspective& perspective) const;
  // Inserts the names of the metrics of the whole game, such as "player.depth".
  void collectMetricNames(std::set<std::string>& names) const;

 private:
  // `reporter` is a side, or kRefereeSide.
  const std::string& getMetricsText(int reporter) const;
  JsonView findScope(int reporter, std::string_view scope) const;
  JsonView findMetric(std::string_view name, const Perspective& perspective) const;
  JsonView findGameMetric(std::string_view name) const;

  const GroupResult& group_;
  int rotation_;
};

}  // namespace turf
