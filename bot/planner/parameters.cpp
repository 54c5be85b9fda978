#include "bot/planner/parameters.hpp"

#include <algorithm>
#include <type_traits>

namespace turf {

void perturbWeights(PlannerParameters& parameters, float noise, Random& random) {
  const auto perturbWeight = [&](auto& weight, double minimum, double maximum) {
    if constexpr (std::is_same_v<decltype(weight), float&>) {
      weight = static_cast<float>(
          std::clamp(weight + (maximum - minimum) * noise * (2 * random.nextFloat() - 1), minimum, maximum));
    }
  };
#define TURF_PARAMETER(type, identifier, name, defaultValue, minimum, maximum, description) \
  perturbWeight(parameters.identifier, minimum, maximum);
#include "bot/planner/parameters.inc"
#undef TURF_PARAMETER
}

}  // namespace turf
