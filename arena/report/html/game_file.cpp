#include "arena/report/html/game_file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/report/html/server_replay.hpp"

namespace turf {
namespace {

void findGames(const Json& value, std::vector<const Json*>& games) {
  if (isTurfReplay(value) || value.contains("frames")) {
    games.push_back(&value);
  } else if (value.is_array()) {
    for (const Json& item : value) findGames(item, games);
  } else {
    for (const char* wrapperKey : {"success", "gameResult"}) {
      if (value.contains(wrapperKey)) findGames(value.at(wrapperKey), games);
    }
  }
}

}  // namespace

LoadedGame loadGame(const Json& document, const std::string& sourceName, size_t gameNumber) {
  std::vector<const Json*> games;
  findGames(document, games);
  if (games.empty()) {
    throw std::runtime_error(sourceName +
                             R"( is not a replay: expected "format": "turf-replay" or a "frames" key)");
  }
  if (gameNumber > games.size()) {
    throw std::runtime_error(fmt::format("{} has no game {}: expected a game number from 1 to {}", sourceName,
                                         gameNumber, games.size()));
  }
  const Json& game = *games[gameNumber - 1];
  if (isTurfReplay(game)) return {parseReplay(game, sourceName), games.size()};
  try {
    return {parseServerReplay(game), games.size()};
  } catch (const std::exception& error) {
    const std::string_view message = error.what();
    const size_t prefixLength = message.starts_with("[json.") ? message.find(' ') + 1 : 0;
    throw std::runtime_error(
        fmt::format("{} is not a valid server replay: {}", sourceName, message.substr(prefixLength)));
  }
}

}  // namespace turf
