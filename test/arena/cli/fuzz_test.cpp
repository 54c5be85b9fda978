// Seeded mutation fuzzing of every parser of external input. Each parser must either accept the input and
// preserve an invariant, or throw; the sanitizer build detects other failures. TURF_FUZZ_ROUNDS sets the
// round count.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "arena/game/game_runner.hpp"
#include "arena/players/line_buffer.hpp"
#include "arena/players/metrics_parser.hpp"
#include "arena/process/command_line.hpp"
#include "arena/text/strings.hpp"
#include "engine/protocol.hpp"
#include "engine/referee/input.hpp"
#include "engine/referee/referee.hpp"
#include "maps/map_file.hpp"
#include "test/support/positions.hpp"

namespace turf {
namespace {

std::string mutateText(std::string text, Random& random) {
  using std::string_view_literals::operator""sv;
  static const std::vector<std::string_view> kTokens = splitString(
      " |;|\n|\r|-|-1|0|1|9|15|300|32768|2147483647|-2147483648|99999999999999999999|1e999|nan|a|br|"
      "'|\"|\\|#|[|]|{|=|null|\xFF|\xF0\x9F\x8C\xB1|\0"sv,
      '|');
  for (int editCount = 1 + random.nextInt(3); editCount > 0; --editCount) {
    const size_t offset = random.nextInt(static_cast<int>(text.size()) + 1);
    const size_t length = random.nextInt(random.nextInt(8) == 0 ? 40 : 3);
    const std::string chunk =
        random.nextInt(4) == 0 ? text.substr(random.nextInt(static_cast<int>(offset) + 1), random.nextInt(20))
                               : std::string(kTokens[random.nextInt(static_cast<int>(kTokens.size()))]);
    text.replace(offset, length, random.nextInt(5) == 0 ? "" : chunk);
  }
  return text;
}

// `parseInput` throws to reject the text.
void runFuzzer(const std::string& seedInput,
               const std::function<void(const std::string&, Random&)>& parseInput) {
  const char* roundsOverride = std::getenv("TURF_FUZZ_ROUNDS");
  const int roundCount = roundsOverride != nullptr ? std::stoi(roundsOverride) : 1500;
  Random random(1);
  int acceptedCount = 0;
  for (int round = 0; round < roundCount && !testing::Test::HasFailure(); ++round) {
    const std::string text = mutateText(seedInput, random);
    SCOPED_TRACE(text);
    try {
      parseInput(text, random);
      ++acceptedCount;
    } catch (const std::runtime_error& error) {
      EXPECT_STRNE(error.what(), "");
    } catch (const std::invalid_argument& error) {
      EXPECT_STRNE(error.what(), "");
    }
  }
  EXPECT_GT(acceptedCount, 0) << "the parser rejected every mutated input";
}

void expectValidState(const State& state) {
  EXPECT_FALSE((state.owned[0] & state.owned[1]).hasAny());
  EXPECT_FALSE(((state.owned[0] | state.owned[1]) - state.land).hasAny());
  for (int seat = 0; seat < kSeatCount; ++seat) {
    EXPECT_GE(state.matter[seat], 0);
    for (Cell cell : state.getStackTiles(seat)) EXPECT_GT(state.robots[cell], 0);
  }
}

void playRandomTurns(const State& start, Random& random) {
  Referee referee(start);
  for (int turn = 0; turn < 3 && !referee.isTerminal(); ++turn) {
    referee.playTurn(toResponse(generateRandomOrders(referee.getState(), 0, random)),
                     toResponse(generateRandomOrders(referee.getState(), 1, random)));
    expectValidState(referee.getState());
  }
}

const std::string kMap = "turf-map 1\nmatter 30 10\n8a2 8a . 6 6b\n10 4 2br 8b 8b1\n";

TEST(Fuzz, Responses) {
  const State start = parseMaps(kMap).front();
  runFuzzer("MOVE 1 0 0 4 1;SPAWN 2 0 0; BUILD 1 0;WARP 1 0 0 -3 9;MESSAGE hello;WAIT",
            [&](const std::string& text, Random&) {
              const ParsedResponse response = parseResponse(text);
              Referee referee(start);
              referee.playTurn(response, response);
              expectValidState(referee.getState());
              EXPECT_EQ(referee.getScore(0) == kDisqualifiedScore, response.protocolError.has_value());
            });
}

TEST(Fuzz, Input) {
  std::string input;
  formatInput(parseMaps(kMap).front(), 0, input);
  runFuzzer(input, [](const std::string& text, Random& random) {
    std::istringstream stream(text);
    for (TurnReader reader(stream); reader.waitForTurn();) playRandomTurns(reader.readTurn(), random);
  });
}

TEST(Fuzz, Maps) {
  runFuzzer(kMap + kMap, [](const std::string& text, Random& random) {
    for (const State& map : parseMaps(text)) {
      EXPECT_TRUE(isSamePosition(parseMaps(formatMap(map)).front(), map));
      playRandomTurns(map, random);
    }
  });
}

TEST(Fuzz, Replays) {
  const State start = parseMaps(kMap).front();
  GameRecord record{
      -5, start, {{{"a", 2, ForfeitReason::kNone, ""}, {"b", -1, ForfeitReason::kTimeout, "late"}}}, {}};
  record.turns.push_back({{{"SPAWN 1 0 0", "log", 1.5}, {std::nullopt, "", 50}}});
  runFuzzer(formatReplay(record), [](const std::string& text, Random&) {
    const std::string reformatted = formatReplay(parseReplay(parseJson(text, "it"), "it"));
    EXPECT_EQ(parseReplay(parseJson(reformatted, "it"), "it").turns.size(), 1);
  });
}

TEST(Fuzz, CommandLines) {
  runFuzzer(R"(./bot 'a b' "c\"d" e\ f)", [](const std::string& text, Random&) {
    EXPECT_EQ(splitCommandLine(quoteShellArgument(text)), std::vector{text});
    EXPECT_EQ(splitCommandLine(joinShellArguments(splitCommandLine(text))), splitCommandLine(text));
  });
}

TEST(Fuzz, Metrics) {
  runFuzzer("[PDATA][3] a = 1\n[PDATA+] b = 1e308\n[PDATA+] b = 1e308\n[TDATA] c = x\n",
            [](const std::string& text, Random&) {
              MetricsParser parser;
              parser.parseChunk(text);
              EXPECT_TRUE(parser.toJsonText().empty() || Json::accept(parser.toJsonText()));
            });
}

TEST(Fuzz, LineSplittingIsIndependentOfChunkSize) {
  runFuzzer("a\r\nb\rc\n\r\n\rd\r", [](const std::string& text, Random& random) {
    const auto splitLines = [&](int maxChunkSize) {
      LineBuffer buffer;
      std::vector<std::string> lines;
      for (size_t offset = 0, chunk = 0; offset < text.size(); offset += chunk) {
        chunk = 1 + random.nextInt(maxChunkSize);
        buffer.append(text.substr(offset, chunk));
        while (buffer.hasLine()) buffer.popLine(lines.emplace_back());
      }
      return lines;
    };
    EXPECT_EQ(splitLines(2), splitLines(1000));
  });
}

}  // namespace
}  // namespace turf
