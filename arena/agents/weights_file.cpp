#include "arena/agents/weights_file.hpp"

#include <zlib.h>

#include <boost/endian/conversion.hpp>
#include <format>
#include <stdexcept>

#include "arena/util/input_file.hpp"
#include "bot/network/weights.hpp"

namespace turf {
namespace {

constexpr std::string_view kSignature = "turf-net";
constexpr size_t kMaxNetworkMegabytes = 16;
// Version 2 is the bytes of WeightBytes. Version 3 adds a checksum.
constexpr uint8_t kFileVersion = 3;
constexpr size_t kChecksumSize = sizeof(uint32_t);

// The CRC-32 of `data`, little-endian.
std::string computeChecksum(std::string_view data) {
  std::string checksum(kChecksumSize, 0);
  boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(checksum.data()),
                                  computeCrc32({reinterpret_cast<const uint8_t*>(data.data()), data.size()}));
  return checksum;
}

WeightBytes parseWeightsFile(std::string_view text) {
  if (!text.starts_with(kSignature)) {
    throw std::invalid_argument(std::format("not a network file: expected the signature \"{}\"", kSignature));
  }
  WeightBytes bytes(text.begin() + kSignature.size(), text.end());
  if (!bytes.empty() && bytes[0] > kFileVersion) {
    throw std::invalid_argument(
        std::format("network version is {}, expected at most {}: the file is damaged or from a newer turf",
                    bytes[0], kFileVersion));
  }
  if (!bytes.empty() && bytes[0] == kFileVersion) {
    if (bytes.size() <= kChecksumSize ||
        !text.ends_with(computeChecksum(text.substr(0, text.size() - kChecksumSize)))) {
      throw std::invalid_argument("truncated or damaged network: its checksum does not match its contents");
    }
    bytes.resize(bytes.size() - kChecksumSize);
    bytes[0] = kWeightsVersion;
  }
  validateWeights(bytes);
  return bytes;
}

size_t computeWeightsSize(const NetworkArchitecture& architecture) {
  size_t byteCount = kWeightsHeaderSize;
  for (int layer = 0; layer < architecture.getLayerCount(); ++layer) {
    byteCount += static_cast<size_t>(architecture.getOutputCount(layer)) *
                 (kColumnHeaderSize + architecture.getInputCount(layer));
  }
  return byteCount;
}

}  // namespace

uint32_t computeCrc32(std::span<const uint8_t> bytes) { return crc32_z(0, bytes.data(), bytes.size()); }

void validateWeights(const WeightBytes& bytes) {
  if (bytes.size() < kWeightsHeaderSize) {
    throw std::invalid_argument(std::format("truncated network: expected at least {} bytes, got {}",
                                            kWeightsHeaderSize, bytes.size()));
  }
  if (bytes[0] != kWeightsVersion) {
    throw std::invalid_argument(
        std::format("unsupported network version {}, expected {}", bytes[0], kWeightsVersion));
  }
  const NetworkArchitecture architecture = readArchitecture(bytes);
  if (architecture.trunkChannels == 0 || architecture.hiddenChannels == 0 ||
      bytes.size() != computeWeightsSize(architecture)) {
    throw std::invalid_argument(std::format(
        "truncated or damaged network: expected {} bytes for width={}, hidden={}, blocks={}, got {}",
        computeWeightsSize(architecture), architecture.trunkChannels, architecture.hiddenChannels,
        architecture.blockCount, bytes.size()));
  }
}

WeightBytes readWeights(const std::string& path) {
  if (path.empty()) {
    static const WeightBytes submittedWeights = unpackWeights(getPackedWeights());
    return submittedWeights;
  }
  try {
    return parseWeightsFile(readInputFile(path, kMaxNetworkMegabytes));
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(path + ": " + error.what());
  } catch (const std::runtime_error& error) {
    throw std::invalid_argument(error.what());
  }
}

std::string serializeWeights(const WeightBytes& bytes) {
  std::string text = std::string(kSignature).append(bytes.begin(), bytes.end());
  text[kSignature.size()] = kFileVersion;
  return text + computeChecksum(text);
}

}  // namespace turf
