// The submitted bot. The contest server passes no arguments; `work=N` replaces the time limit by a node
// limit.
#include <cstdlib>
#include <cstring>

#include "bot/network/weights.hpp"
#include "bot/protocol_loop.hpp"
#include "bot/search/searcher.hpp"

int main(int argc, char** argv) {
  constexpr int kDecimalBase = 10;
  const char* const prefix = "work=";
  turf::SearchLimits limits;
  if (argc > 1 && std::strstr(argv[1], prefix) == argv[1]) {
    limits.nodeLimit = static_cast<int>(std::strtol(argv[1] + std::strlen(prefix), nullptr, kDecimalBase));
  }
  turf::Searcher searcher(
      std::make_shared<const turf::Network>(turf::unpackWeights(turf::getPackedWeights())));
  return turf::runProtocolLoop(searcher, limits);
}
