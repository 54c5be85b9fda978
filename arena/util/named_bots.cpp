#include "arena/util/named_bots.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <mutex>

namespace turf {
namespace {

std::vector<NamedBot>& getNamedBots() {
  static std::vector<NamedBot> bots;
  return bots;
}

}  // namespace

void setNamedBots(std::vector<NamedBot> bots) { getNamedBots() = std::move(bots); }

std::vector<std::string> listBotNames() {
  std::vector<std::string> names;
  for (const NamedBot& bot : getNamedBots()) names.push_back(bot.name);
  return names;
}

const NamedBot* prepareNamedBot(std::string_view name) {
  static std::mutex buildMutex;
  for (NamedBot& bot : getNamedBots()) {
    if (!boost::iequals(bot.name, name)) continue;
    const std::scoped_lock lock(buildMutex);
    if (bot.runBuild) bot.runBuild();
    bot.runBuild = nullptr;
    return &bot;
  }
  return nullptr;
}

}  // namespace turf
