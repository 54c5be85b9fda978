// The bots that the project file names. The command line sets them before a command runs, and resolveBot
// looks them up, so that every command accepts the names.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace turf {

struct NamedBot {
  std::string name;
  // "@NAME", "git:REF", or a command line to run in `directory`.
  std::string command;
  // Empty for "@NAME" and "git:REF".
  std::string directory;
  // `command` as a bot spec that is valid in turf's working directory.
  std::string spec;
  // Runs the bot's build command, if it has one. Throws std::runtime_error.
  std::function<void()> runBuild;
};

// Not thread-safe.
void setNamedBots(std::vector<NamedBot> bots);
std::vector<std::string> listBotNames();
// Looks up `name` case-insensitively, and builds the bot on first use. Returns nullptr if no bot has the
// name. Thread-safe.
const NamedBot* prepareNamedBot(std::string_view name);

}  // namespace turf
