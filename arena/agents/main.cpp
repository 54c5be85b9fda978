// turf-bot: runs a built-in bot over the contest protocol on stdin and stdout, for use in other arenas.
#include <iostream>
#include <stdexcept>
#include <string>

#include "arena/agents/registry.hpp"
#include "bot/protocol_loop.hpp"

namespace {

constexpr int kUsageExitCode = 2;
constexpr const char* kUsage =
    "Usage: turf-bot [@NAME[:key=value,...] | key=value,...]\n"
    "Plays one game over stdin and stdout. The default bot is @turf.\n"
    "`turf bots` lists the names and parameters.\n";

}  // namespace

int main(int argc, char** argv) {
  std::string spec = argc > 1 ? argv[1] : "@turf";
  if (spec == "--help" || spec == "-h") {
    std::cout << kUsage;
    return 0;
  }
  if (argc > 2) {
    std::cerr << "turf-bot: expected at most 1 argument, got " << argc - 1 << '\n' << kUsage;
    return kUsageExitCode;
  }
  if (spec.find('@') != 0 && spec.find('=') != std::string::npos) spec = "@turf:" + spec;
  try {
    const turf::BuiltinBot bot = turf::createBuiltinBot(spec);
    return turf::runProtocolLoop(*bot.makeAgent(), bot.limits);
  } catch (const std::exception& error) {
    std::cerr << "turf-bot: " << error.what() << '\n';
    return kUsageExitCode;
  }
}
