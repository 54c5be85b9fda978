// A port of Java's SecureRandom "SHA1PRNG", the PRNG of the contest's map generator.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace turf {

class JavaRandom {
 public:
  explicit JavaRandom(int64_t seed);

  bool nextBoolean();
  double nextDouble();
  int nextInt(int bound);

 private:
  static constexpr size_t kDigestBytes = 20;
  using Digest = std::array<uint8_t, kDigestBytes>;

  static Digest computeSha1(const uint8_t* bytes, size_t size);
  void refillBlock();
  int64_t nextBits(int bitCount);

  Digest state_{};
  Digest block_{};
  size_t usedByteCount_ = kDigestBytes;
};

}  // namespace turf
