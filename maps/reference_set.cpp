#include "maps/reference_set.hpp"

#include <zlib.h>

#include <string>

#include "engine/referee/input.hpp"
#include "maps/generator.hpp"

namespace turf {

uint32_t computeReferenceChecksum() {
  uLong checksum = 0;
  std::string input;
  for (int index = 0; index < kReferenceMapCount; ++index) {
    formatInput(generateMap(getReferenceSeed(index)), 0, input);
    checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(input.data()), input.size());
  }
  return static_cast<uint32_t>(checksum);
}

}  // namespace turf
