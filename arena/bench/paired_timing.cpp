#include "arena/bench/paired_timing.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace turf {
namespace {

double measureSeconds(const std::function<void()>& runJob) {
  const auto start = std::chrono::steady_clock::now();
  runJob();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double computeMedian(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

}  // namespace

PairedTiming measureInterleaved(double seconds, const std::function<void()>& runFirst,
                                const std::function<void()>& runSecond) {
  std::vector<double> firstTimes;
  std::vector<double> secondTimes;
  std::vector<double> ratios;
  do {
    firstTimes.push_back(measureSeconds(runFirst));
    secondTimes.push_back(measureSeconds(runSecond));
    ratios.push_back(secondTimes.back() / firstTimes.back());
    seconds -= firstTimes.back() + secondTimes.back();
  } while (seconds > 0);
  return {computeMedian(firstTimes), computeMedian(secondTimes), computeMedian(ratios)};
}

}  // namespace turf
