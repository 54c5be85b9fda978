#include "arena/agents/parameter_reflection.hpp"

#include <fmt/core.h>

namespace turf {

double roundToShortestDecimal(float value) { return std::stod(fmt::format("{}", value)); }

}  // namespace turf
