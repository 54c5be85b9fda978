// turf-idle-bot: a minimal bot that plays 200 turns, for timing the arena. It requires the map from
// createOpenMap in processes_bench.cpp, with a robot at x = 0 in the top and bottom rows.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

int main() {
  constexpr int kTurnsPerStep = 15;  // a game ends after 20 turns in which no tile changes owner
  constexpr size_t kBufferBytes = 16384;
  std::array<char, kBufferBytes> buffer;
  long width = 0;
  long height = 0;
  long lineCount = 0;
  for (int turn = 0;; ++turn) {
    do {
      const ssize_t byteCount = read(STDIN_FILENO, buffer.data(), buffer.size() - 1);
      if (byteCount <= 0) return 0;
      if (width == 0) {
        buffer[byteCount] = '\0';
        char* parseEnd = nullptr;
        width = std::strtol(buffer.data(), &parseEnd, 0);
        height = std::strtol(parseEnd, nullptr, 0);
        --lineCount;
      }
      lineCount += std::count(buffer.data(), buffer.data() + byteCount, '\n');
    } while (lineCount <= width * height);
    lineCount = 0;
    const int x = turn / kTurnsPerStep;
    const int length = turn % kTurnsPerStep != 0 ? std::snprintf(buffer.data(), buffer.size(), "WAIT\n")
                                                 : std::snprintf(buffer.data(), buffer.size(),
                                                                 "MOVE 1 %d 0 %d 0;MOVE 1 %d %ld %d %ld\n", x,
                                                                 x + 1, x, height - 1, x + 1, height - 1);
    if (write(STDOUT_FILENO, buffer.data(), length) != length) return 1;
  }
}
