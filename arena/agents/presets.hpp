// Difficulty (`level`) and style (`persona`) presets: named sets of planner parameter values.
#pragma once

#include "arena/agents/registration.hpp"

namespace turf {

struct Preset {
  std::string name;
  std::string summary;
  std::map<std::string, double> numbers;
};

// In ascending order of strength.
const std::vector<Preset>& getDifficultyPresets();
const std::vector<Preset>& getStylePresets();

// Adds to `settings` the values of the presets selected by `level` and `persona`, which default to `bot`.
// Existing values take precedence. Throws std::invalid_argument for an unknown preset name.
void expandPresets(const std::string& bot, Settings& settings);

}  // namespace turf
