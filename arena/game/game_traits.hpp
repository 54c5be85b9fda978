// How to classify and display a game's attributes. Statistics and reports know the game only through this.
#pragma once

#include "arena/game/game_config.hpp"
#include "arena/game/game_result.hpp"
#include "maps/map_properties.hpp"

namespace turf {

// The seeds whose `attribute` is a number in [lowerBound, upperBound), or text equal to `label`.
struct AttributeClass {
  std::string dimension;  // such as "start distance"
  std::string label;      // such as "8-11"
  std::string attribute;
  double lowerBound = 0;
  double upperBound = 0;

  bool containsSeed(const Attributes& attributes) const;
};

// A column in a table of seeds.
struct AttributeColumn {
  std::string header;
  char alignment;  // as in TextTable
  std::string (*formatCell)(const Attributes&);
};

struct GameTraits {
  std::string scoreUnit = "points";
  std::vector<AttributeClass> classes;
  std::vector<AttributeColumn> columns;
  std::vector<std::string> exportedAttributes;  // those with their own column in `turf export`
};

const GameTraits& getGameTraits(const RefereeConfig& referee);
// The attributes of the built-in game.
Attributes toAttributes(const MapProperties& map);

}  // namespace turf
