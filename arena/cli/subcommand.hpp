// A subcommand of `turf`. commands/commands.cpp lists them all.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "arena/cli/options.hpp"

namespace turf {

constexpr int kExitSuccess = 0;
constexpr int kExitCheckFailed = 1;
constexpr int kExitInvalidInput = 2;

class Subcommand {
 public:
  virtual ~Subcommand() = default;

  // Binds the options to members. Help and completion also call it, so it must have no other side effects.
  virtual void declareOptions(Options& options) = 0;
  // Returns the exit status. If it throws, the message is printed and the status is kExitInvalidInput.
  virtual int run() = 0;
};

struct CommandRegistry {
  struct Entry {
    std::string name;
    std::unique_ptr<Subcommand> (*createCommand)();
  };
  std::string version;
  std::vector<Entry> commands;
};

}  // namespace turf
