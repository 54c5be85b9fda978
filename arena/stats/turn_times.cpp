#include "arena/stats/turn_times.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <numeric>

namespace turf {
namespace {

// The bucket index is the exponent and leading mantissa bits of the float 1 + elapsedMs / kFloorMs.
constexpr double kFloorMs = 0.1;
constexpr int kBucketsPerOctave = 32;
constexpr int kDroppedBits = 18;
constexpr uint32_t kBitsOfOne = 0x3F800000;
constexpr size_t kPackedBytes = 3;

int computeBucketIndex(double elapsedMs) {
  const auto scaled = static_cast<float>(1 + elapsedMs * (1 / kFloorMs));
  uint32_t bits = 0;
  std::memcpy(&bits, &scaled, sizeof bits);
  return std::min(static_cast<int>((bits - kBitsOfOne) >> kDroppedBits), TurnTimeHistogram::kBucketCount - 1);
}

double computeBucketStartMs(int bucket) {
  return (std::ldexp(1 + static_cast<double>(bucket % kBucketsPerOctave) / kBucketsPerOctave,
                     bucket / kBucketsPerOctave) -
          1) *
         kFloorMs;
}

}  // namespace

std::string packTurnTimes(const std::vector<double>& elapsedMs) {
  std::array<uint8_t, TurnTimeHistogram::kBucketCount> counts{};
  int lastBucket = -1;
  for (const double time : elapsedMs) {
    const int bucket = computeBucketIndex(time);
    ++counts[bucket];
    lastBucket = std::max(lastBucket, bucket);
  }
  std::string packed;
  for (int bucket = 0; bucket <= lastBucket; ++bucket) {
    if (counts[bucket] == 0) continue;
    packed +=
        {static_cast<char>(bucket), static_cast<char>(bucket >> CHAR_BIT), static_cast<char>(counts[bucket])};
  }
  return packed;
}

void TurnTimeHistogram::addPacked(std::string_view packed) {
  for (; packed.size() >= kPackedBytes; packed.remove_prefix(kPackedBytes)) {
    const auto getByte = [packed](int index) { return static_cast<uint8_t>(packed[index]); };
    counts_[std::min(getByte(0) | getByte(1) << CHAR_BIT, kBucketCount - 1)] += getByte(2);
  }
}

double TurnTimeHistogram::computeQuantile(double fraction) const {
  double remainingCount = fraction * std::accumulate(counts_.begin(), counts_.end(), 0.0);
  for (const Bucket& bucket : listBuckets()) {
    remainingCount -= static_cast<double>(bucket.turnCount);
    if (remainingCount <= 0) return bucket.upperBoundMs;
  }
  return 0;
}

std::vector<TurnTimeHistogram::Bucket> TurnTimeHistogram::listBuckets() const {
  std::vector<Bucket> nonEmptyBuckets;
  for (int bucket = 0; bucket < kBucketCount; ++bucket) {
    if (counts_[bucket] > 0) nonEmptyBuckets.push_back({computeBucketStartMs(bucket + 1), counts_[bucket]});
  }
  return nonEmptyBuckets;
}

}  // namespace turf
