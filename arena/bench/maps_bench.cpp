#include <stdexcept>

#include "arena/bench/bench.hpp"
#include "maps/reference_set.hpp"

namespace turf {

void runMapsBenchmark(BenchmarkRunner& runner) {
  constexpr double kNanosecondsPerMs = 1e6;
  const double nanoseconds = runner.measureNanosecondsPerOperation(1, [] {
    if (computeReferenceChecksum() != kReferenceChecksum)
      throw std::runtime_error("the reference set's checksum differs from kReferenceChecksum");
  });
  runner.reportResult("generate and check the reference set", nanoseconds / kNanosecondsPerMs, "ms");
}

}  // namespace turf
