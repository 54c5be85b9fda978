// The arena's overhead over raw pipe round trips, measured with two minimal process bots.
#include <algorithm>
#include <chrono>
#include <filesystem>

#include "arena/bench/bench.hpp"
#include "arena/bench/paired_timing.hpp"
#include "arena/match/match.hpp"
#include "arena/process/command_line.hpp"
#include "engine/referee/input.hpp"

namespace turf {
namespace {

constexpr int kGroupsPerBatch = 5;

// A map without grass, of the mean official size.
State createOpenMap() {
  constexpr int kWidth = 18;
  constexpr int kHeight = 9;
  constexpr int kScrap = 8;
  State map;
  map.width = kWidth;
  map.height = kHeight;
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) map.setTile(toCell(x, y), kScrap);
  }
  map.setTile(toCell(0, 0), kScrap, 0, 1);
  map.setTile(toCell(0, kHeight - 1), kScrap, 1, 1);
  return map;
}

class RawPipeClient {
 public:
  explicit RawPipeClient(const std::string& program)
      : subprocess_({{program}}, {stdinPipe_.readEnd.get(), stdoutPipe_.writeEnd.get(), STDERR_FILENO}) {
    stdoutPipe_.writeEnd.close();
  }

  void performRoundTrip(const std::string& input) const {
    constexpr size_t kMaxResponseLength = 256;
    std::array<char, kMaxResponseLength> response;
    if (write(stdinPipe_.writeEnd.get(), input.data(), input.size()) < 0 ||
        read(stdoutPipe_.readEnd.get(), response.data(), response.size()) <= 0) {
      throw std::runtime_error("pipe round trip to turf-idle-bot failed");
    }
  }

 private:
  Pipe stdinPipe_ = openPipe();
  Pipe stdoutPipe_ = openPipe();
  Subprocess subprocess_;
};

}  // namespace

void runProcessesBenchmark(BenchmarkRunner& runner) {
  constexpr double kMsPerSecond = 1000;
  constexpr int kGameCount = kSeatCount * kGroupsPerBatch;
  const std::string program = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "turf-idle-bot";
  const Bot bot = resolveBot(quoteShellArgument(program));
  MatchConfig config;
  config.bots = {&bot, &bot};
  config.groupCount = kGroupsPerBatch;
  config.gameConfig.mapSource.maps = {createOpenMap()};
  config.gameConfig.limits.timeScale = kFirstTurnTimeoutMs / kTurnTimeoutMs;

  // The baseline spawns its bots once and preformats the input, so it measures only the round trips.
  const std::array<RawPipeClient, kSeatCount> pipes = {RawPipeClient(program), RawPipeClient(program)};
  State state = createOpenMap();
  std::string input;
  formatInput(state, 0, input);
  for (const RawPipeClient& pipe : pipes) pipe.performRoundTrip(input);
  state.turn = 1;
  formatInput(state, 0, input);

  const auto runRawRoundTrips = [&] {
    for (int roundTripIndex = 0; roundTripIndex < kGameCount * kMaxTurns * kSeatCount; ++roundTripIndex)
      pipes[roundTripIndex % kSeatCount].performRoundTrip(input);
  };
  const auto runMatch = [&] {
    if (playMatch(config).statistics.getBotStatistics(kA).turnCount != kGameCount * (kMaxTurns - 1))
      throw std::runtime_error("a turf-idle-bot game ended before turn 200");
  };
  const PairedTiming timing = measureInterleaved(runner.getDurationSeconds(), runRawRoundTrips, runMatch);
  runner.reportResult("400 bare pipe round trips", timing.firstSeconds / kGameCount * kMsPerSecond, "ms");
  runner.reportResult("200-turn game between idle processes",
                      timing.secondSeconds / kGameCount * kMsPerSecond, "ms");
  runner.reportResult("game over bare round trips", timing.ratio, "times");
}

}  // namespace turf
