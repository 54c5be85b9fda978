// Renders only the ratings, as a page that is cheap enough to rewrite while a league runs.
#pragma once

#include <string>

#include "arena/storage/analysis.hpp"

namespace turf {

// The page reloads its file every refreshSeconds, and keeps its scroll position. 0 disables reloading.
std::string formatRatingsPage(const Standings& standings, int refreshSeconds);

}  // namespace turf
