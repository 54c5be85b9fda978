// A fixture that runs the `turf` executable in a temporary directory.
#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "arena/process/command_line.hpp"
#include "arena/process/subprocess.hpp"
#include "arena/util/json.hpp"
#include "arena/util/temporary_directory.hpp"
#include "maps/text_file.hpp"
#include "test/support/files.hpp"

namespace turf {

inline std::string getBuiltProgramPath(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

// Polls until `isSatisfied` returns true. The 60 s timeout allows for a heavily loaded machine.
template <class Condition>
bool waitUntil(Condition isSatisfied) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!isSatisfied() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  return isSatisfied();
}

class CliTest : public testing::Test {
 protected:
  // For matches between shell scripts: a small map, and timeouts long enough for a loaded machine.
  static constexpr const char* kSmallMatchOptions = " --map small.map --time-scale 1000 -j 1";

  CliTest() { writeFile("small.map", "turf-map 1\n8a1 8 8 8 8 8\n8b1 8 8 8 8 8\n"); }

  void writeFile(const std::string& name, const std::string& text) const {
    turf::writeFile(directory_ / name, text);
  }
  std::string readFile(const std::string& name) const { return turf::readFile(directory_ / name); }
  bool fileExists(const std::string& name) const { return std::filesystem::exists(directory_ / name); }

  // Writes a bot to be run as "sh NAME". `turnScript` runs after each turn's input is read; $turn is 1-based.
  void writeBot(const std::string& name, const std::string& turnScript,
                const std::string& startupScript = "") const {
    writeFile(
        name,
        startupScript +
            "\nread -r w h; turn=0\nwhile read -r _; do\ni=$((w * h)); while [ $i -gt 0 ]; do read -r _; "
            "i=$((i - 1)); done; turn=$((turn + 1))\n" +
            turnScript + "\ndone\n");
  }
  // Writes a bot that captures `moveCount` tiles (at most 5) on small.map.
  void writeScriptedBot(const std::string& name, const std::string& moveCount) const {
    writeBot(name, "x=$((turn - 1)); if [ $turn -le " + moveCount +
                       " ]; then echo \"MOVE 1 $x 0 $turn 0;MOVE 1 $x 1 $turn 1\"; else echo WAIT; fi");
  }

  ProcessCommand createShellCommand(const std::string& script) const {
    const std::string path = "PATH=" + quoteShellArgument(getBuiltProgramPath("")) +
                             ":$PATH; export TURF_CACHE=" + quoteShellArgument(directory_ / "cache");
    return {{"sh", "-c", path + "\n" + script}, directory_.getPath()};
  }
  CompletedProcess runShell(const std::string& script) const {
    return runProcess(createShellCommand(script));
  }
  CompletedProcess runTurf(const std::string& arguments) const { return runShell("exec turf " + arguments); }
  Json runTurfJson(const std::string& arguments, int expectedStatus = 0) const {
    const CompletedProcess completed = runTurf(arguments + " --json");
    EXPECT_EQ(completed.exitStatus.code, expectedStatus) << completed.stderrText;
    return parseJson(completed.stdoutText, "the output");
  }
  testing::AssertionResult failsWithError(const std::string& arguments,
                                          const std::string& expectedMessage) const {
    const CompletedProcess completed = runTurf(arguments);
    if (completed.exitStatus.code != 2)
      return testing::AssertionFailure()
             << "it " << completed.exitStatus.toString() << ": " << completed.stderrText;
    if (completed.stderrText.contains(expectedMessage)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "expected \"" << expectedMessage << "\" in:\n"
                                       << completed.stderrText;
  }
  // Starts turf in the background, with stdout redirected to the file "out" and stderr to "err".
  std::unique_ptr<Subprocess> startTurf(const std::string& arguments) const {
    return std::make_unique<Subprocess>(createShellCommand("exec turf " + arguments + " >out 2>err"),
                                        std::array{0, 1, 2});
  }

  // The fields that must be equal for two runs of the same games, which excludes timings.
  static Json extractDeterministicFields(const Json& summary) {
    Json result;
    for (const char* key : {"games", "wins", "draws", "losses", "pairs", "elo", "elo_error", "margin",
                            "forfeits", "skipped_orders", "breakdown", "worst_maps"}) {
      result[key] = summary.at(key);
    }
    return result;
  }

  TemporaryDirectory directory_;
};

}  // namespace turf
