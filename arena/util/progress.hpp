// A progress bar with a remaining-time estimate, drawn on stderr if that is a terminal.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace turf {

class ProgressBar {
 public:
  // `initialCount` items were completed by an earlier run, and are excluded from the rate estimate.
  ProgressBar(int64_t totalCount, std::string unit, int64_t initialCount = 0);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // Rate-limited, so it can be called for every item: `formatStatus` runs only on a redraw. Not thread-safe.
  void updateProgress(int64_t completedCount, const std::function<std::string()>& formatStatus = nullptr);

 private:
  int64_t totalCount_;
  std::string unit_;
  int64_t initialCount_;
  bool isVisible_;
  std::chrono::steady_clock::time_point startTime_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point lastDrawTime_;
};

void eraseProgressBar();
// For example "45 s", "12 min 05 s" or "3 h 20 min".
std::string formatDuration(double seconds);

}  // namespace turf
