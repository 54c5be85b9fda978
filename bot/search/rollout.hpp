// Evaluation of an action pair by a policy rollout.
#pragma once

#include <optional>

#include "bot/search/parameters.hpp"
#include "bot/search/search_context.hpp"

namespace turf {

// Returns the utility for kMe, or nothing if the budget runs out first. After the action pair, the policy
// plays both seats for `depth` turns. The result is a weighted mean over the visited positions, since search
// exploits the value error of any single position and later positions have different errors.
std::optional<float> evaluateByRollout(const SearchContext& context, const Orders& ownOrders,
                                       const Orders& opponentOrders, int depth,
                                       const SearchParameters& parameters);

}  // namespace turf
