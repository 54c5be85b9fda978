// The reasons for a forfeit.
#pragma once

#include <array>
#include <string_view>

namespace turf {

enum class ForfeitReason { kNone, kTimeout, kCrash, kInvalidResponse, kOutputLimit, kMemoryLimit };

// Indexed by ForfeitReason. These names are stored in results files and replays.
constexpr std::array<std::string_view, 6> kForfeitReasonNames = {"none",       "timeout", "crash",
                                                                 "bad-answer", "output",  "memory"};

constexpr std::string_view toString(ForfeitReason reason) {
  return kForfeitReasonNames[static_cast<size_t>(reason)];
}
// Throws std::runtime_error if `name` is unknown.
ForfeitReason parseForfeitReason(std::string_view name);

}  // namespace turf
