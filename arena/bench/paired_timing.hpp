// Interleaved timing of two functions, so that changes in system load affect both equally.
#pragma once

#include <functional>

namespace turf {

// Medians, in seconds.
struct PairedTiming {
  double firstSeconds;
  double secondSeconds;
  double ratio;  // median of second / first over the iterations
};

// Calls the functions alternately, each at least once, for about `seconds` in total.
PairedTiming measureInterleaved(double seconds, const std::function<void()>& runFirst,
                                const std::function<void()>& runSecond);

}  // namespace turf
