#include "arena/players/forfeit_reason.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "arena/text/strings.hpp"

namespace turf {

ForfeitReason parseForfeitReason(std::string_view name) {
  const auto* found = std::ranges::find(kForfeitReasonNames, name);
  if (found == kForfeitReasonNames.end())
    throw std::runtime_error(fmt::format("unknown forfeit reason '{}'; expected one of {}",
                                         truncateForDisplay(name), fmt::join(kForfeitReasonNames, ", ")));
  return static_cast<ForfeitReason>(found - kForfeitReasonNames.begin());
}

}  // namespace turf
