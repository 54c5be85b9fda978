#include "arena/util/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

namespace turf {

ProgressBar::ProgressBar(int64_t totalCount, std::string unit, int64_t initialCount)
    : totalCount_(totalCount),
      unit_(std::move(unit)),
      initialCount_(initialCount),
      isVisible_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() { eraseProgressBar(); }

void ProgressBar::updateProgress(int64_t completedCount, const std::function<std::string()>& formatStatus) {
  constexpr std::chrono::milliseconds kRedrawInterval(100);
  constexpr int64_t kBarWidth = 20;
  if (!isVisible_ || totalCount_ <= 0) return;
  const auto now = std::chrono::steady_clock::now();
  if (now - lastDrawTime_ < kRedrawInterval) return;
  lastDrawTime_ = now;
  completedCount = std::clamp<int64_t>(completedCount, 0, totalCount_);
  const std::string filled(completedCount * kBarWidth / totalCount_, '#');
  std::string line = fmt::format("[{:{}}] {}/{} {}", filled, kBarWidth, completedCount, totalCount_, unit_);
  if (completedCount > initialCount_) {
    const double secondsPerItem = std::chrono::duration<double>(now - startTime_).count() /
                                  static_cast<double>(completedCount - initialCount_);
    line +=
        ", " + formatDuration(secondsPerItem * static_cast<double>(totalCount_ - completedCount)) + " left";
  }
  if (formatStatus) line += ", " + formatStatus();
  // Auto-wrap is disabled while the line is written, so a narrow terminal truncates it.
  fmt::print(stderr, "\r\033[?7l{}\033[K\033[?7h", line);
}

void eraseProgressBar() {
  if (isatty(STDERR_FILENO) != 0) std::fputs("\r\033[K", stderr);
}

std::string formatDuration(double seconds) {
  constexpr int64_t kSecondsPerMinute = 60;
  constexpr int64_t kSecondsPerHour = 60 * kSecondsPerMinute;
  const int64_t roundedSeconds = std::llround(seconds);
  if (roundedSeconds < kSecondsPerMinute) return fmt::format("{} s", roundedSeconds);
  if (roundedSeconds < kSecondsPerHour)
    return fmt::format("{} min {:02} s", roundedSeconds / kSecondsPerMinute,
                       roundedSeconds % kSecondsPerMinute);
  return fmt::format("{} h {:02} min", roundedSeconds / kSecondsPerHour,
                     roundedSeconds % kSecondsPerHour / kSecondsPerMinute);
}

}  // namespace turf
