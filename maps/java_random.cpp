#include "maps/java_random.hpp"

// OpenSSL 3 deprecates SHA1_* in favor of EVP, which allocates and locks for every 20-byte digest.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <climits>

namespace turf {

JavaRandom::Digest JavaRandom::computeSha1(const uint8_t* bytes, size_t size) {
  Digest digest;
  SHA_CTX context;
  SHA1_Init(&context);
  SHA1_Update(&context, bytes, size);
  SHA1_Final(digest.data(), &context);
  return digest;
}

JavaRandom::JavaRandom(int64_t seed) {
  std::array<uint8_t, sizeof seed> bytes{};
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<uint64_t>(seed) >> (CHAR_BIT * i);
  state_ = computeSha1(bytes.data(), bytes.size());
}

void JavaRandom::refillBlock() {
  block_ = computeSha1(state_.data(), state_.size());
  usedByteCount_ = 0;
  const Digest previousState = state_;
  int carry = 1;
  for (size_t i = 0; i < kDigestBytes; ++i) {
    const int sum = static_cast<int8_t>(state_[i]) + static_cast<int8_t>(block_[i]) + carry;
    state_[i] = static_cast<uint8_t>(sum);
    carry = sum >> CHAR_BIT;
  }
  if (state_ == previousState) ++state_[0];
}

int64_t JavaRandom::nextBits(int bitCount) {
  int64_t value = 0;
  int readBitCount = 0;
  for (; readBitCount < bitCount; readBitCount += CHAR_BIT) {
    if (usedByteCount_ == kDigestBytes) refillBlock();
    value = value << CHAR_BIT | block_[usedByteCount_++];
  }
  return value >> (readBitCount - bitCount);
}

bool JavaRandom::nextBoolean() { return nextBits(1) != 0; }

double JavaRandom::nextDouble() {
  constexpr int kHighBits = 26;
  constexpr int kLowBits = 27;
  const int64_t high = nextBits(kHighBits);
  return static_cast<double>(high << kLowBits | nextBits(kLowBits)) / (int64_t{1} << (kHighBits + kLowBits));
}

int JavaRandom::nextInt(int bound) {
  constexpr int kBits = 31;
  if ((bound & (bound - 1)) == 0) return static_cast<int>(bound * nextBits(kBits) >> kBits);
  int64_t sample = nextBits(kBits);
  while (sample - sample % bound + (bound - 1) > INT32_MAX) sample = nextBits(kBits);
  return static_cast<int>(sample % bound);
}

}  // namespace turf
