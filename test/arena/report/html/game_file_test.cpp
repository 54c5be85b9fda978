#include "arena/report/html/game_file.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "arena/report/html/playback.hpp"
#include "test/arena/report/html/sample_game.hpp"
#include "test/support/positions.hpp"

namespace turf {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Json toServerView(const State& map) {
  std::string graphics = fmt::format("{};{}", map.width, map.height);
  for (int x = 0; x < map.width; ++x) {
    for (int y = 0; y < map.height; ++y)
      graphics += fmt::format(";{} {}", map.scrap[toCell(x, y)], map.getOwner(toCell(x, y)));
  }
  for (int seat = 0; seat < kSeatCount; ++seat) {
    graphics += ";4";
    for (Cell cell : map.getStackTiles(seat))
      graphics += fmt::format(";{} {} 1", getColumn(cell), getRow(cell));
  }
  return {{"global", {{"graphics", graphics}}}};
}

Json toServerReplay(const GameRecord& record) {
  Json game = {{"refereeInput", fmt::format("seed={}\n", kLargeNegativeSeed)},
               {"scores", {1.0 * record.seats[0].score, 1.0 * record.seats[1].score}},
               {"agents",
                {{{"index", 1}, {"arenaboss", {{"nickname", "Boss"}}}},
                 {{"index", 0}, {"codingamer", {{"pseudo", "me"}}}}}},
               {"frames", {{{"agentId", -1}, {"view", " 0\n" + toServerView(record.start).dump() + '\n'}}}}};
  for (const auto& turn : record.turns) {
    for (int seat = 0; seat < kSeatCount; ++seat) {
      game["frames"].push_back({{"agentId", seat}, {"stdout", *turn[seat].line + '\n'}, {"stderr", nullptr}});
    }
  }
  return game;
}

GameRecord loadRecord(const Json& document) { return loadGame(document, "game.json").record; }

class ServerReplay : public testing::Test {
 protected:
  // Returns the sample game in server format, with a forfeit by seat 1 on turn 2.
  Json createForfeitedGame(const Json& output, const std::string& summary) const {
    GameRecord truncated = record;
    truncated.turns.resize(2);
    truncated.turns[1][1].line = "oops";
    const Playback playback(truncated);
    for (int seat = 0; seat < kSeatCount; ++seat) truncated.seats[seat].score = playback.scores[seat];
    Json document = toServerReplay(truncated);
    document["frames"][4].update({{"stdout", output}, {"summary", summary}});
    return document;
  }

  const GameRecord record = playSampleGame();
  Json game = toServerReplay(record);
};

TEST_F(ServerReplay, LoadsEverySupportedLayout) {
  Json parsedView = game;
  parsedView["frames"][0]["view"] = {0, toServerView(record.start)};
  Json withoutView = game;
  withoutView["frames"][0].erase("view");
  for (const Json& document : {game, parsedView, withoutView, Json{{"gameResult", game}},
                               Json{{"success", game}}, Json{{"success", {{"gameResult", game}}}},
                               Json::array({game}), Json::array({{{"gameResult", game}}})}) {
    const GameRecord loaded = loadRecord(document);
    EXPECT_EQ(loaded.seed, kLargeNegativeSeed);
    EXPECT_TRUE(isSameBoard(Playback(loaded).positions.back(), Playback(record).positions.back()));
    EXPECT_EQ(loaded.seats[0].name, "me");
    EXPECT_EQ(loaded.seats[1].name, "Boss");
  }
}

TEST_F(ServerReplay, InfersLeagueWithoutView) {
  const GameRecord smallMapRecord = playSampleGame(League::kSmallMaps);
  ASSERT_NE(smallMapRecord.start.width, record.start.width);
  Json document = toServerReplay(smallMapRecord);
  document["frames"][0].erase("view");
  EXPECT_TRUE(isSameBoard(loadRecord(document).start, smallMapRecord.start));
}

TEST_F(ServerReplay, SelectsGameFromArray) {
  const Json list = {game, createForfeitedGame(nullptr, "")};
  EXPECT_EQ(loadGame(list, "list.json", 2).record.turns.size(), 2);
  EXPECT_EQ(loadGame(list, "list.json").gameCount, 2);
  EXPECT_THAT([&] { loadGame(list, "list.json", 3); },
              ThrowsMessage<std::runtime_error>(HasSubstr("no game 3: expected a game number from 1 to 2")));
}

TEST_F(ServerReplay, DistinguishesTimeoutFromInvalidResponse) {
  for (const Json& document : {createForfeitedGame("WAIT\n", "$1 timeout!"),
                               createForfeitedGame("WAIT\n", ""), createForfeitedGame(nullptr, ""),
                               createForfeitedGame("MOVE 1", "$1 has not provided 1 lines in time\n")}) {
    const GameRecord loaded = loadRecord(document);
    EXPECT_EQ(loaded.seats[1].forfeitReason, ForfeitReason::kTimeout);
    EXPECT_EQ(loaded.turns.back()[1].line, std::nullopt);
  }
  EXPECT_EQ(loadRecord(createForfeitedGame("oops\n", "$1: invalid input")).seats[1].forfeitReason,
            ForfeitReason::kInvalidResponse);
}

TEST_F(ServerReplay, RejectsInvalidInputWithCause) {
  const std::vector<std::pair<const char*, const char*>> patches = {
      {R"([{"op": "replace", "path": "/scores/0", "value": 288}])", "but \"scores\" is 288 to"},
      {R"([{"op": "add", "path": "/scores/0", "value": 1}])", "expected 2 entries, got 3"},
      {R"([{"op": "remove", "path": "/scores"}])", "key 'scores' not found"},
      {R"([{"op": "replace", "path": "/frames", "value": []}])", "expected at least one turn"},
      {R"([{"op": "replace", "path": "/frames", "value": 3}])", "expected an array, got number"},
      {R"([{"op": "replace", "path": "/frames/1/agentId", "value": 2}])", "expected -1, 0 or 1, got 2"},
      {R"([{"op": "replace", "path": "/frames/1/stdout", "value": "oops"}])", "but the game ends after 1"},
      {R"([{"op": "replace", "path": "/frames/0/view", "value": {"global": {"graphics": "99;99"}}}])",
       "not a valid map: expected an integer from 1 to"},
      {R"([{"op": "remove", "path": "/frames/0/view"}, {"op": "remove", "path": "/refereeInput"}])",
       "expected a seed"},
      {R"([{"op": "replace", "path": "/frames/1/agentId", "value": "0"}])",
       R"("agentId": expected a number, got string)"},
      {R"([{"op": "replace", "path": "/frames/1/stdout", "value": 1}])",
       R"("stdout": expected a string, got number)"},
      {R"([{"op": "replace", "path": "/frames/2", "value": 1}])",
       "frames[2]: expected an object, got number"},
      {R"([{"op": "replace", "path": "/scores/1", "value": null}])",
       "scores[1]: expected a number, got null"},
      {R"([{"op": "replace", "path": "/agents/0/index", "value": 2}])", R"("index": expected 0 or 1, got 2)"},
      {R"([{"op": "remove", "path": "/frames"}])", "game.json is not a replay"}};
  for (const auto& [patch, expectedMessage] : patches) {
    const Json document = game.patch(Json::parse(patch));
    EXPECT_THAT([&] { loadRecord(document); }, ThrowsMessage<std::runtime_error>(HasSubstr(expectedMessage)));
  }
  game["frames"].erase(game["frames"].begin() + 11, game["frames"].end());
  EXPECT_THAT([&] { loadRecord(game); }, ThrowsMessage<std::runtime_error>(HasSubstr("ends after 5 turns")));
}

TEST(GameFile, LoadsNativeReplay) {
  const GameRecord record = playSampleGame();
  EXPECT_EQ(formatReplay(loadRecord(Json::parse(formatReplay(record)))), formatReplay(record));
}

TEST(GameFile, ReproducesScoresOfDownloadedReplay) {
  const char* directory = std::getenv("TURF_RECORDINGS");
  const std::string path =
      std::string(directory != nullptr ? directory : "../shared/conformance") + "/server_replay.json";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "file not found: " << path;
  const GameRecord record = loadRecord(readJsonFile(path));
  EXPECT_EQ(Playback(record).scores, (std::array{49, 26}));
  EXPECT_TRUE(isSameBoard(record.start, generateMap(record.seed.value_or(0))));
}

}  // namespace
}  // namespace turf
