// A logarithmic histogram of turn times, with buckets about 3% wide. It has constant size and merges exactly.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace turf {

// Packs one game's turn times (at most 255) as three bytes per non-empty bucket: a little-endian 16-bit index
// and a count. Results files store this format.
std::string packTurnTimes(const std::vector<double>& elapsedMs);

class TurnTimeHistogram {
 public:
  static constexpr int kBucketCount = 768;

  struct Bucket {
    double upperBoundMs;
    int64_t turnCount;
  };

  void addPacked(std::string_view packed);
  // The upper bound in ms of the bucket that contains the `fraction` quantile, or 0 for an empty histogram.
  double computeQuantile(double fraction) const;
  // The non-empty buckets, in ascending order.
  std::vector<Bucket> listBuckets() const;

 private:
  std::array<int64_t, kBucketCount> counts_{};
};

}  // namespace turf
