// A file of named bots, one "NAME = BOT" per line. Blank lines are skipped, and # starts a comment.
#pragma once

#include <string>
#include <vector>

#include "arena/players/bot.hpp"

namespace turf {

class BotList {
 public:
  // An empty `path` gives an empty list. Throws std::runtime_error with the number of the invalid line.
  explicit BotList(const std::string& path);

  std::vector<std::string> getNames() const;
  // Looks up `nameOrSpec` case-insensitively, and falls back to resolveBot(nameOrSpec).
  Bot resolveNameOrSpec(const std::string& nameOrSpec) const;

 private:
  struct Entry {
    std::string name;
    std::string spec;
  };
  // Throws std::invalid_argument.
  void addEntry(std::string_view line);
  const Entry* findEntry(std::string_view name) const;

  std::vector<Entry> entries_;
};

}  // namespace turf
